"""The phrases in which an owner says what a card does. data/phrases.toml holds them, and explains its blanks."""

import re
from collections.abc import Mapping
from typing import Any, Literal

from bmref.core import Value

_BLANK = re.compile(r"\{(\w+)\}")
_TEXTS = ("effect", "cost", "trigger", "given")  # the keys of an ability that hold words, not values


class Choice(Value, frozen=True):
    words: str
    value: Any = None
    says: str = ""  # in a sentence, where that is not its words
    also: dict[str, Any] | None = None  # further keys of the ability


class Blank(Value, frozen=True):
    label: str  # what a form asks
    choices: tuple[Choice, ...] = ()
    extends: str | None = None  # another blank, whose choices come first
    numbers: tuple[int, int] | None = None  # instead, each number from one to the other, but for 0
    signed: bool = False


class Phrase(Value, frozen=True):
    group: str  # the heading that it is listed under
    words: str
    says: str
    ability: dict[str, Any]
    card: str = ""  # a real card that does the same
    example: dict[str, str] = {}  # noqa: RUF012 (msgspec copies it)
    after: str | None = None  # a lead that it needs
    heroes: Literal["too", "only"] | None = None  # whether a Hero's card may have it

    @property
    def blanks(self) -> list[str]:
        return _BLANK.findall(self.words)

    @property
    def between_blanks(self) -> list[str]:
        """The fixed words before each blank, and after the last."""
        return _BLANK.split(self.words)[::2]


class Filled(Value, frozen=True):
    """A phrase with a choice in each blank."""

    phrase: Phrase
    chosen: dict[str, Choice]

    @property
    def words(self) -> str:
        return " ".join(_BLANK.sub(lambda blank: self.chosen[blank[1]].words, self.phrase.words).split())

    @property
    def says(self) -> str:
        said = _said(self.phrase.says, self.chosen).replace(" .", ".")
        return said[:1].upper() + said[1:]

    @property
    def ability(self) -> dict[str, Any]:
        ability = dict(_filled(self.phrase.ability, self.chosen))
        for choice in self.chosen.values():
            ability |= choice.also or {}
        return ability

    def having(self, blank: str, choice: Choice) -> "Filled":
        return Filled(self.phrase, self.chosen | {blank: choice})


class Phrases(Value, frozen=True):
    blanks: dict[str, Blank]
    phrase: tuple[Phrase, ...]
    lead: tuple[Phrase, ...]

    def choices(self, name: str) -> list[Choice]:
        blank = self.blanks[name]
        if blank.numbers is None:
            return [*(self.choices(blank.extends) if blank.extends else ()), *blank.choices]
        least, most = blank.numbers
        return [Choice(f"{n:+}" if blank.signed else str(n), n) for n in range(least, most + 1) if n]

    def worded(self, phrase: Phrase) -> list[str]:
        """Its blanks that take words, and not a number."""
        return [name for name in phrase.blanks if not self.blanks[name].numbers]

    def example(self, phrase: Phrase) -> Filled:
        chosen = {
            name: choice
            for name in phrase.blanks
            for choice in self.choices(name)
            if choice.words == phrase.example.get(name, "")
        }
        return Filled(phrase, chosen)


def _said(text: str, chosen: Mapping[str, Choice]) -> str:
    return _BLANK.sub(lambda blank: _said(chosen[blank[1]].says or chosen[blank[1]].words, chosen), text)


def _filled(template: Any, chosen: Mapping[str, Choice]) -> Any:
    if isinstance(template, list):
        return [_filled(item, chosen) for item in template]
    if isinstance(template, dict):
        values = {key: _said(v, chosen) if key in _TEXTS else _filled(v, chosen) for key, v in template.items()}
        joining: Any = values.pop("...", [])
        for more in joining if isinstance(joining, list) else [joining]:
            values |= more
        return values
    if isinstance(template, str) and (blank := _BLANK.fullmatch(template)):
        return _filled(chosen[blank[1]].value, chosen)
    return template
