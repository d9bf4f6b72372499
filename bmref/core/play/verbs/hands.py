"""Cards in hand. The table counts only the Spells, but any discard may set something off.

A seat that is None is an opponent who is not named.
"""

from msgspec.structs import replace

from bmref.core.cards import effects as verbs
from bmref.core.cards.card import Card
from bmref.core.play.dungeon.counts import size
from bmref.core.play.dungeon.view import is_heros
from bmref.core.play.unknowns.attempt import Attempt
from bmref.core.play.uses.events import announce, discard_listeners
from bmref.core.table.effect import Effect


def change_spells(attempt: Attempt, seat: int | None, change: int | None) -> None:
    """A change that is unknown leaves the count unknown."""
    if seat is None or change == 0:
        return

    def changed(count: int | None) -> int | None:
        return None if count is None or change is None else max(0, count + change)

    was = attempt.table.seats[seat]
    if was.spells is not None or was.spells_but_for_offers is not None:
        counts = {"spells": changed(was.spells), "spells_but_for_offers": changed(was.spells_but_for_offers)}
        attempt.table = attempt.table.with_seat(seat, **counts)


def discard_cards(attempt: Attempt, seat: int | None, cards: verbs.Cards, number: int, by: int | None) -> None:
    """`by` is the player who makes them do it."""
    spells = None if seat is None else attempt.table.seats[seat].spells
    if number == 0 or (cards == "spell" and spells == 0):
        return
    if cards == "any" and spells == 0:
        cards = "room"
    # Whoever takes the discarded card gains a Spell only if there surely was one to discard.
    kind: verbs.Cards = "any" if cards == "spell" and spells is None and by != seat else cards
    card = None if kind == "any" else Card("", "spell", "spell") if kind == "spell" else Card("", "room", "room")
    for effect, sure in discard_listeners(attempt, seat, by, cards):
        attempt.set_off.append((replace(effect, taken_card=card), sure))
    change_spells(attempt, seat, _spells_among(cards, -number))


def _spells_among(cards: verbs.Cards, number: int | None) -> int | None:
    if cards == "any":
        return 0 if number == 0 else None
    return number if cards == "spell" else 0


def _players(attempt: Attempt, who: verbs.Who, effect: Effect) -> list[int | None]:
    if who == "you":
        return [effect.user]
    if who == "everyone":
        return [*attempt.table.playing]
    if who != "opponents":
        return [effect.opponent]
    if effect.user is None:
        return [effect.seat]
    return [*attempt.table.opponents(effect.user)] or [None]


def _number(attempt: Attempt, verb: verbs.Measured, effect: Effect) -> int | None:
    return size(attempt.view(effect.seat), verb, effect).exact


def draw(attempt: Attempt, verb: verbs.Draw, effect: Effect) -> None:
    for seat in _players(attempt, verb.who, effect):
        change_spells(attempt, seat, _spells_among(verb.cards, _number(attempt, verb, effect)))


def recover(attempt: Attempt, verb: verbs.Recover, effect: Effect) -> None:
    if verb.cards == "same":  # it never reaches the discard pile
        card = effect.taken_card
        change_spells(attempt, effect.user, None if card is None else int(card.kind == "spell"))
        return
    number = _number(attempt, verb, effect)
    change_spells(attempt, effect.user, _spells_among(verb.cards, number))
    if effect.user is not None and number != 0:
        announce(attempt, "recovered", effect.user, effect.user)


def discard(attempt: Attempt, verb: verbs.Discard, effect: Effect) -> None:
    for seat in _players(attempt, verb.who, effect):
        before = None if seat is None else attempt.table.seats[seat].spells
        if verb.shared and (before == 0 or _opponents_hold_none(attempt, seat)):
            continue
        discard_cards(attempt, seat, verb.cards, verb.amount, None if is_heros(effect) else effect.user)
        if verb.whole_hand and seat is not None:
            attempt.table = attempt.table.with_seat(seat, spells=before if verb.redraw else 0)


def _opponents_hold_none(attempt: Attempt, seat: int | None) -> bool:
    table = attempt.table
    return table.kept and all(table.seats[other].spells == 0 for other in table.opponents(seat))


def steal(attempt: Attempt, verb: verbs.Steal, effect: Effect) -> None:
    victim = effect.opponent
    held = None if victim is None else attempt.table.seats[victim].spells
    if held == 0 or verb.cards not in ("spell", "any") or victim == effect.user:
        return
    stolen = min(verb.amount, held) if verb.cards == "spell" and held is not None else None
    change_spells(attempt, victim, None if stolen is None else -stolen)
    change_spells(attempt, effect.user, stolen)
