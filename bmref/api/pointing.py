"""A slot, named by a card that lies face up in it."""

from bmref.errors import BadInput
from bmref.model.card import Card
from bmref.model.seat import Seat, Stack
from bmref.model.words import listing, name_key


def _showing(stack: Stack) -> list[Card]:
    return [stack.top, stack.miniboss.card] if stack.miniboss else [stack.top]


def _goes_by(card: Card, typed: str) -> bool:
    return name_key(typed) in {name_key(name) for name in (card.name, card.label, card.id, *card.aliases) if name}


def slots_named(seat: Seat, typed: str) -> list[int]:
    """Those whose top room or miniboss has this name. It never takes a near name."""
    return [stack.slot for stack in seat.stacks if any(_goes_by(card, typed) for card in _showing(stack))]


def slot_named(seat: Seat, typed: str) -> int | None:
    slots = slots_named(seat, typed)
    if len(slots) > 1:
        raise BadInput(f'"{typed}" is in slots {listing(slots)}. Give the number of the one you mean.')
    return slots[0] if slots else None


def slot_choices(seat: Seat) -> str:
    """As in a sentence: 1 (Dark Altar) or 2 (Open Grave)."""
    return listing((f"{stack.slot} ({stack.top.name})" if stack.top.id else stack.slot for stack in seat.stacks), "or")
