"""The phrases in which an owner says what a card does. data/phrases.toml holds them, and explains its blanks."""

import re
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any

from bmref.model import Value

_BLANK = re.compile(r"\{(\w+)\}")
_TEXTS = ("effect", "cost")  # the keys of an ability that hold words, not values


class Choice(Value, frozen=True):
    words: str
    value: Any
    says: str = ""  # in a sentence, where that is not its words


class Blank(Value, frozen=True):
    choices: tuple[Choice, ...] = ()
    numbers: tuple[int, int] | None = None  # instead, each number from one to the other, but for 0
    signed: bool = False

    @property
    def offered(self) -> tuple[Choice, ...]:
        if self.numbers is None:
            return self.choices
        least, most = self.numbers
        return tuple(Choice(f"{n:+}" if self.signed else str(n), n) for n in range(least, most + 1) if n)


class Phrase(Value, frozen=True):
    words: str
    says: str
    card: str  # a real card that does the same
    ability: dict[str, Any]
    example: dict[str, str] = {}  # noqa: RUF012 (msgspec copies it)

    @property
    def blanks(self) -> list[str]:
        return _BLANK.findall(self.words)


class Filled(Value, frozen=True):
    """A phrase with a choice in each blank."""

    phrase: Phrase
    chosen: dict[str, Choice]

    @property
    def words(self) -> str:
        return _BLANK.sub(lambda blank: self.chosen[blank[1]].words, self.phrase.words)

    @property
    def says(self) -> str:
        return _said(self.phrase.says, self.chosen)

    @property
    def ability(self) -> dict[str, Any]:
        return dict(_filled(self.phrase.ability, self.chosen))


class Phrases(Value, frozen=True):
    blanks: dict[str, Blank]
    phrase: tuple[Phrase, ...]
    lead: tuple[Phrase, ...]

    def every_way(self, phrase: Phrase) -> Iterator[Filled]:
        for choices in product(*(self.blanks[name].offered for name in phrase.blanks)):
            yield Filled(phrase, dict(zip(phrase.blanks, choices, strict=True)))

    def example(self, phrase: Phrase) -> Filled:
        chosen = {
            name: choice
            for name in phrase.blanks
            for choice in self.blanks[name].offered
            if choice.words == phrase.example.get(name)
        }
        return Filled(phrase, chosen)


def _said(text: str, chosen: Mapping[str, Choice]) -> str:
    return _BLANK.sub(lambda blank: _said(chosen[blank[1]].says or chosen[blank[1]].words, chosen), text)


def _filled(template: Any, chosen: Mapping[str, Choice]) -> Any:
    if isinstance(template, list):
        return [_filled(item, chosen) for item in template]
    if isinstance(template, dict):
        values = {key: _said(v, chosen) if key in _TEXTS else _filled(v, chosen) for key, v in template.items()}
        joining: Any = values.pop("...", {})
        return values | joining
    if isinstance(template, str) and (blank := _BLANK.fullmatch(template)):
        return _filled(chosen[blank[1]].value, chosen)
    return template
