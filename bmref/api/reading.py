"""Uses, from their text."""

from collections.abc import Sequence

from msgspec.structs import replace

from bmref.api.loose_use import spelled_out, user_named
from bmref.api.naming import Namer
from bmref.api.options import read_slot
from bmref.api.seats import seat_of
from bmref.errors import BadInput
from bmref.find.names import exact
from bmref.model.card import Kind
from bmref.model.line import unquoted
from bmref.model.moves import Use
from bmref.model.seat import Seat
from bmref.model.use_text import split_use
from bmref.model.words import listing

MAX_USES = 30


def read_use(namer: Namer, text: str, seat: Seat, index: int = 0, kind: Kind | None = None) -> Use:
    """`seat` is the dungeon that it acts on, and `index` that seat's place at the table."""
    use = read_strict_use(namer, spelled_out(namer, text, seat), seat, index, kind)
    return replace(use, user=user_named(namer, text, seat))


def read_strict_use(namer: Namer, text: str, seat: Seat, index: int = 0, kind: Kind | None = None) -> Use:
    """A use as bmref writes it, which is all that the site has to read."""
    name, fields = split_use(text, lambda words: "@" not in words and bool(exact(namer.library, words)))
    card = namer.card(unquoted(name), kind, otherwise="spell" if kind else None, among=seat.cards())
    use = Use(card, index, **fields)
    if use.level not in (None, 1, 2, 3):
        raise BadInput(f"A miniboss has levels 1, 2 and 3, not {use.level}.")
    if use.level and card.kind != "miniboss":
        raise BadInput(f"Only a miniboss has levels, and {card.name} is not one. Leave the level out.")
    if 0 in (use.hero, use.option):
        raise BadInput(f'In "{text}", count Heroes and options from 1.')
    pointing: list[tuple[str, int | None]] = [("on", slot) for slot in use.on]
    pointing += [("from", use.origin), ("in", use.moment), ("destroying", use.destroying)]
    for word, slot in pointing:
        read_slot(slot, seat, option=f'In "{text}", {word}')
    return use


def read_uses(namer: Namer, texts: Sequence[str], seat: Seat, index: int, heroes: int) -> tuple[Use, ...]:
    if len(texts) > MAX_USES:
        raise BadInput(f"A question takes up to {MAX_USES} uses; this one has {len(texts)}.")
    uses = tuple(read_use(namer, text, seat, index) for text in texts)
    for text, use in zip(texts, uses, strict=True):
        if (use.hero or 1) > max(heroes, 1):
            raise BadInput(f'"{text}" names Hero {use.hero}, and there is no such Hero here.')
    return uses


def read_seated_uses(namer: Namer, texts: Sequence[str], seats: Sequence[Seat], heroes: int = 1) -> list[Use]:
    """Each is "N: USE", where N is a seat's place, or its player's name."""
    uses: list[Use] = []
    for text in texts:
        who, _, rest = text.partition(":")
        if (index := seat_of(seats, who)) is None or not rest.strip():
            choices = listing((seat.name for seat in seats), "or") if seats[0].name else f"from 1 to {len(seats)}"
            example = f"{seats[0].name or 1}: {rest.strip() or text}"
            raise BadInput(f'Say whose dungeon a use acts on, {choices}, as in "{example}".')
        namer.player = index + 1
        uses += read_uses(namer, [rest], seats[index], index, heroes)
    return uses


def revealed(seat: Seat) -> Seat:
    for stack in seat.stacks:
        if stack.hidden:
            raise BadInput(f"Slot {stack.slot} is face down, but every card is revealed before Bait. Remove the mark.")
    return seat
