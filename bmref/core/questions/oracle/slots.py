"""A slot, by its number or by a card that lies face up in it."""

from collections.abc import Sequence

from bmref.core.cards.card import Card
from bmref.core.cards.catalogue import Catalogue
from bmref.core.errors import BadInput
from bmref.core.questions.oracle.short_names import is_short_for
from bmref.core.table.moves import At
from bmref.core.table.seat import Seat, Stack
from bmref.core.words import listing, name_key


def _showing(stack: Stack) -> list[Card]:
    return [stack.top, stack.miniboss.card] if stack.miniboss else [stack.top]


def _goes_by(card: Card, typed: str) -> bool:
    return name_key(typed) in [name_key(name) for name in (card.label, card.id, *card.names) if name]


def slots_named(catalogue: Catalogue, seat: Seat, typed: str) -> list[int]:
    """By a whole name or a short one, never a misspelt one. Spike is never short for Spiked Pit."""
    whole = [stack.slot for stack in seat.stacks if any(_goes_by(card, typed) for card in _showing(stack))]
    if whole or any(card.kind in ("room", "miniboss") for card in catalogue.cards_by_key(name_key(typed))):
        return whole
    return [stack.slot for stack in seat.stacks if any(is_short_for(typed, card.name) for card in _showing(stack))]


def slot_named(catalogue: Catalogue, seat: Seat, typed: str) -> int | None:
    slots = slots_named(catalogue, seat, typed)
    if len(slots) > 1:
        raise BadInput(f'"{typed}" is in slots {listing(slots)}. Give the number of the one you mean.')
    return slots[0] if slots else None


def slot_choices(seat: Seat, slots: Sequence[int] = ()) -> str:
    """As in a sentence: 1 (Dark Altar) or 2 (Open Grave)."""
    stacks = [seat.stack(slot) for slot in slots or seat.slots]
    return listing((f"{stack.slot} ({stack.top.name})" if stack.top.id else stack.slot for stack in stacks), "or")


def read_place(catalogue: Catalogue, at: int | str | None, seat: Seat) -> At | None:
    if at is not None and str(at).strip().lower() == "new" and seat.described:
        return "new"
    return read_slot(catalogue, at, seat, also=', or "new"')


def read_slot(
    catalogue: Catalogue, at: int | str | None, seat: Seat, also: str = "", option: str = "--at"
) -> int | None:
    if at is None:
        return None
    if not seat.described:
        raise BadInput(f'{option} needs a dungeon to point into. Add --dungeon "room, room + miniboss", or use --for.')
    typed = str(at).strip()
    if typed in [str(slot) for slot in seat.slots]:
        return int(typed)
    if slot := slot_named(catalogue, seat, typed):
        return slot
    empty = 'The dungeon is empty, so give "new".' if also else "The dungeon is empty."
    choices = f"Give {slot_choices(seat)}{also}." if seat.stacks else empty
    whose = f" of {seat.name}'s dungeon" if seat.name else ""
    raise BadInput(f"{option} {at} names no slot{whose}. {choices}")


def slot_to_destroy(catalogue: Catalogue, at: int | str | None, seat: Seat) -> int:
    if (slot := read_slot(catalogue, at, seat)) is None:
        raise BadInput("Say which room is destroyed: its name, or its slot as in --at 1.")
    return slot


def slot_to_promote(catalogue: Catalogue, at: int | str | None, seat: Seat) -> int:
    """It may be left out where the dungeon has one miniboss."""
    hosts = [stack.slot for stack in seat.stacks if stack.miniboss]
    if slot := read_slot(catalogue, at, seat):
        return slot
    if len(hosts) == 1:
        return hosts[0]
    if not hosts:
        raise BadInput("The dungeon has no miniboss, so there is nothing to promote.")
    raise BadInput(f"Say which miniboss is promoted: its name, or --at {listing(hosts, 'or')}.")
