"""Turns a question, or the text that answers one, into search terms."""

from collections.abc import Mapping
from itertools import pairwise

from bmref.core import Value
from bmref.core.cards.card import MAX_NAME_WORDS
from bmref.core.questions.ask.stems import stem
from bmref.core.words import singular

LONGEST_SAYING = 4  # in words
# Stands for any word that shows a question to be about something other than the rules.
ELSEWHERE = "(elsewhere)"


class Scope(Value, frozen=True):
    """Rules that hold only in some games, and the words that show a question to be about such a game."""

    name: str
    words: tuple[str, ...]
    rules: tuple[str, ...]
    instead_of: tuple[str, ...] = ()


class Notice(Value, frozen=True):
    """What to say first to a question that has one of these sayings."""

    words: tuple[str, ...]
    text: str
    page: str | None = None
    rules: tuple[str, ...] = ()


class Slang(Value, frozen=True):
    """data/slang.toml, which explains each list."""

    filler: tuple[str, ...]
    plain: tuple[str, ...]
    means: dict[str, tuple[str, ...]]
    chatter: tuple[str, ...] = ()
    faint: tuple[str, ...] = ()
    asking: tuple[str, ...] = ()
    disputing: tuple[str, ...] = ()
    elsewhere: tuple[str, ...] = ()
    everyday_names: tuple[str, ...] = ()
    scope: tuple[Scope, ...] = ()
    notice: tuple[Notice, ...] = ()


class Vocabulary(Value, frozen=True):
    """Slang, made ready for reading text."""

    filler: dict[str, bool]  # its keys, which are quick to look up
    sayings: dict[str, tuple[str, ...]]  # stems, joined by spaces, to the terms that they mean

    def terms(self, said: list[str]) -> list[str]:
        """The stems of these folded words, with slang replaced and filler dropped."""
        stems = [stem(word) for word in said]
        found: list[str] = []
        at = 0
        while at < len(said):
            size, meant = self._saying(stems[at : at + LONGEST_SAYING])
            if size > 1 or said[at] not in self.filler:
                found += meant
            at += size
        return found

    def _saying(self, stems: list[str]) -> tuple[int, tuple[str, ...]]:
        """The length of the longest saying that starts these stems, and what it means."""
        for size in range(len(stems), 0, -1):
            meant = self.sayings.get(" ".join(stems[:size]))
            if meant is not None:
                return size, meant
        return 1, (stems[0],)


class Name(Value, frozen=True, array_like=True):
    """The card that some words name. Several cards may share a name."""

    ids: tuple[str, ...]
    kind: str
    label: str = ""
    hints: tuple[str, ...] = ()  # terms for what sort of card it is, such as those of "advanced trap"
    everyday: bool = False  # the words may not mean the card


class Mention(Value, frozen=True):
    """A name among a sentence's words, from `start` up to `end`."""

    start: int
    end: int
    name: Name


def spelling(said: list[str]) -> str:
    """What the ways to spell one name share: "Minotaur's Maze" and "minotaur maze", "Cave-In" and "cavein"."""
    return "".join(map(singular, said))


def spellings(said: list[str]) -> dict[tuple[int, int], str]:
    """Each run of words that could be a name, by its start and end: from the left, and the longest first."""
    singulars = [singular(word) for word in said]
    return {
        (start, end): "".join(singulars[start:end])
        for start in range(len(said))
        for end in range(min(len(said), start + MAX_NAME_WORDS), start, -1)
    }


def mentions_in(said: list[str], names: Mapping[str, Name]) -> list[Mention]:
    found: list[Mention] = []
    for (start, end), key in spellings(said).items():
        if key in names and (not found or start >= found[-1].end):
            found.append(Mention(start, end, names[key]))
    return found


def terms_with_kinds(said: list[str], named: list[Mention], vocabulary: Vocabulary) -> list[str]:
    """The terms, with each card's kind in place of its name: to the rules, Goblin Armory is a Room and no goblin.

    A name of one word also stays, since it often says what the card does: Freeze, Counterspell.
    """
    plain = list(said)
    for mention in reversed(named):
        if not mention.name.everyday:
            kept = plain[mention.start : mention.end] if mention.end - mention.start == 1 else []
            plain[mention.start : mention.end] = [*kept, mention.name.kind]
    return vocabulary.terms(plain)


def pairs(terms: list[str]) -> list[str]:
    """Neighbouring terms, in either order: "level up" is more than "level" and "up"."""
    return [" ".join(sorted(pair)) for pair in pairwise(terms) if pair[0] != pair[1]]
