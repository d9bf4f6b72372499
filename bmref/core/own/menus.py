"""The phrases that fit a kind of card, as menus for a form."""

from collections.abc import Callable

from bmref.core import Value
from bmref.core.cards.ability import Ability
from bmref.core.cards.card import Kind
from bmref.core.own.phrases import Filled, Phrase, Phrases
from bmref.core.own.placing import NotTaught
from bmref.core.own.teacher import Teacher

# What a lead is tried before.
_ON_A_HERO = (": draw a card", ": it gets +1 health", ", when it dies: draw a card")
_OTHERWISE = (": +1 damage to all rooms", ": draw a card")
# The choices in these blanks say where, so that some fit only a card that is in a room. The others fit or fail alike.
_PLACES = ("which", "room", "hero", "built", "sacrifice")


class Menu(Value, frozen=True):
    """One blank of a phrase."""

    name: str
    label: str
    choices: tuple[str, ...]
    chosen: str


class Offer(Value, frozen=True):
    group: str
    words: str  # with each blank as {name}
    example: str
    blanks: tuple[Menu, ...]
    after: str | None = None  # a lead that it needs


class Menus(Value, frozen=True):
    effects: tuple[Offer, ...]
    leads: tuple[Offer, ...]  # these go before a colon


def menus(teacher: Teacher, kind: Kind, column: str = "effect") -> Menus:
    """A phrase, or a choice in it, is offered if the teacher takes it on such a card."""

    def read(text: str) -> tuple[Ability, ...]:
        try:
            return teacher.read(text, column, kind)
        except NotTaught:
            return ()

    def effect_fits(way: Filled) -> bool:
        needs_moment = kind == "hero" and way.phrase.heroes == "too" and way.words != "none"
        lead = "when it dies" if needs_moment else way.phrase.after
        return bool(read(f"{lead}: {way.words}" if lead else way.words))

    def lead_fits(way: Filled) -> bool:
        """It must also make a difference: a Spell takes "once a turn", and is the same without it."""
        lead = f"{way.phrase.after}, {way.words}" if way.phrase.after else way.words
        return any(
            read(f"{lead}{rest}") not in ((), read(rest[2:])) for rest in (_ON_A_HERO if kind == "hero" else _OTHERWISE)
        )

    table = teacher.phrases
    effects = [_offer(table, phrase, effect_fits) for phrase in table.phrase]
    leads = [_offer(table, lead, lead_fits) for lead in table.lead]
    return Menus(tuple(offer for offer in effects if offer), tuple(offer for offer in leads if offer))


def _offer(table: Phrases, phrase: Phrase, fits: Callable[[Filled], bool]) -> Offer | None:
    example, places = table.example(phrase), [name for name in phrase.blanks if name in _PLACES]
    variants = [example.having(name, choice) for name in places for choice in table.choices(name)]
    start = next((way for way in [example, *variants] if fits(way)), None)
    if start is None:
        return None
    blanks = []
    for name in phrase.blanks:
        choices = [each.words for each in table.choices(name) if name not in places or fits(start.having(name, each))]
        blanks.append(Menu(name, table.blanks[name].label, tuple(choices), start.chosen[name].words))
    return Offer(phrase.group, phrase.words, start.words, tuple(blanks), phrase.after)
