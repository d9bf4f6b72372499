"""Reads data/sayings.toml and data/grammar.toml, whose comments explain how they are written."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

from bmref import paths
from bmref.core.cards.sets import CardSet
from bmref.core.errors import DataError
from bmref.core.questions.ask.index import STEMS, Grammar, Phrase
from bmref.core.questions.ask.reading.phrases import GAP
from bmref.core.questions.ask.stems import stem
from bmref.core.words import name_words


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((paths.DATA / name).read_text("utf-8"))


def read_grammar() -> Grammar:
    grammar = _read("grammar.toml")
    phrases = [_phrase(line, grammar["classes"]) for line in grammar["phrases"]]
    return Grammar(phrases, grammar["senses"], {cue: tags.split() for cue, tags in grammar["topics"].items()})


def read_sayings(sets: Iterable[CardSet]) -> dict[str, dict[str, str]]:
    """Each saying's tags, grouped by its first two letters, so that a question loads few of them."""
    sayings: dict[str, str] = {}
    for tags, text in _read("sayings.toml").items():
        for saying in _spelt_out(text):
            if sayings.setdefault(saying, tags) != tags:
                raise DataError([f'sayings.toml: "{saying}" is both "{sayings[saying]}" and "{tags}".'])
    for card_set in sets:
        for title in card_set.names if card_set.category != "home-made" else ():
            sayings.setdefault(" ".join(name_words(title)), f"SET={card_set.code}")
    # Of the sayings that share their stems, the shortest that means something stands for them.
    for saying in sorted(sayings, key=lambda saying: (not sayings[saying], len(saying))):
        if sayings[saying] or " " not in saying:  # "going to" says nothing, but "goes to" does
            sayings.setdefault(" ".join(map(stem, saying.split())) + STEMS, sayings[saying])
    groups: dict[str, dict[str, str]] = {}
    for saying, tags in sayings.items():
        groups.setdefault(saying.partition(" ")[0][:2], {})[saying] = tags
    return groups


def _spelt_out(text: str) -> Iterator[str]:
    for saying in text.split(","):
        choices = [[*part.removesuffix("?").split("|"), *[""] * part.endswith("?")] for part in saying.split()]
        yield from (" ".join(filter(None, chosen)) for chosen in product(*choices))


def _is_common(tags: list[str]) -> tuple[bool, int]:
    """The rarest need comes first, since it rules the phrase out for most questions."""
    return any(tag in ("END", "WHO", "ROOM", "CAN", "DOES", "IS", "ON", "COMMA") for tag in tags), len(tags)


def _phrase(line: str, classes: dict[str, str]) -> Phrase:
    left, _, result = line.partition("->")
    pattern = []
    for part in left.split():
        name = part.removesuffix("?")
        tags = [re.sub(r"(?<=[A-Z])[0-9]", "", tag) for tag in name.split("|")]
        pattern.append((name, [each for tag in tags for each in classes.get(tag, tag).split("|")], part != name))
    needs = [
        sorted({re.split("[=:]", tag)[0] for tag in tags})
        for name, tags, optional in pattern
        if not optional and name != GAP
    ]
    return Phrase(pattern, result.split(), sorted(needs, key=_is_common)[:3])
