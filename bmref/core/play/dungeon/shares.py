"""An ability's share of a number, and what to say if that turns on a count that is unknown."""

from typing import get_args

from msgspec.structs import replace

from bmref.core.cards.effects import Count, Draw, PlayerCount, Recover, Rooms
from bmref.core.play.dungeon.view import View
from bmref.core.play.heroes.runner import Share
from bmref.core.play.unknowns.span import Span
from bmref.core.table.effect import Effect
from bmref.core.table.moves import Use
from bmref.core.verdicts.findings import phrase, say, say_of
from bmref.core.verdicts.messages import Lack, Message, Missing

PLAYER_COUNTS = get_args(PlayerCount)


def share(view: View, span: Span, effect: Effect, unknown: Count | None) -> Share:
    """An ability's share of a number, with what it turns on and how to say that."""
    label, user = effect.card.label, effect.seat if effect.user is None else effect.user
    if unknown is None:
        return Share(label, span, effect)
    key = "rooms" if isinstance(unknown, Rooms) else unknown
    what = phrase(f"count-{key}", number=effect.ability.number)
    theirs = effect.user is None and key in ("rooms", *PLAYER_COUNTS)
    if theirs or key in ("number", "lured"):
        use = Use(effect.card, effect.seat, effect.ability.level, by_opponent=effect.by_opponent, user=effect.user)
        what = phrase("count-theirs", count=what) if theirs else what
        remedy = phrase("remedy-number", card=effect.card.name)
        return Share(label, span, effect, what, remedy, Missing("number", effect.seat, uses=(use,)))
    offers = [offer for offer in view.table.offered if offer.user == user and offer.ability.has(Draw, Recover)]
    if key == "spell" and offers and view.table.seats[user].spells_but_for_offers is not None:
        uses = tuple(Use(offers[0].card, user, offers[0].ability.level, declined=said) for said in (False, True))
        if offers[0].ability.number:
            remedy = phrase("remedy-number", card=offers[0].card.name)
            return Share(label, span, effect, what, remedy, Missing("number", user, uses=uses[:1]))
        remedy = phrase("remedy-offer", card=offers[0].card.name)
        return Share(label, span, effect, what, remedy, Missing("use", user, uses=uses))
    slots = view.seat.slots_of((effect.room,))
    missing = Missing(_GIVEN_AS[key], user, slots[0] if slots else None) if key in _GIVEN_AS else None
    return Share(label, span, effect, what, phrase(f"remedy-{key}"), missing)


_GIVEN_AS: dict[str, Lack] = {
    "soul": "souls", "wound": "wounds", "coin": "coins", "spell": "spells", "coin-here": "room-coins",
    "counter": "counters", "icon": "treasure", "printed-damage": "damage",
}  # fmt: skip


def turns_on(unknown: Share) -> Message:
    if unknown.effect is None:
        said = say("value-unknown", what=unknown.unknown, remedy=unknown.remedy)
    else:
        said = say_of("ability-turns-on", unknown.effect, what=unknown.unknown, remedy=unknown.remedy)
    return replace(said, missing=unknown.missing)
