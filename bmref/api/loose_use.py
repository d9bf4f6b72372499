"""A use as people say it, "Freeze on Goblin Armory by Cy", put into the strict form: "Freeze on 2 by opponent"."""

import re
from contextlib import suppress
from functools import partial

from bmref.api.naming import Namer
from bmref.api.pointing import slot_choices, slot_named, slots_named
from bmref.api.seats import as_one_word, seat_of
from bmref.errors import BadInput
from bmref.find.names import exact, likeliest
from bmref.model.seat import Seat
from bmref.model.stand_in import is_stand_in
from bmref.model.use_text import NUMBERED, split_use
from bmref.model.words import NUMBERS, listing, nearest

_LONGEST = 300
_OPENERS = ("on", "by", "as", "at", "to", "for", *NUMBERED)
_OPENER = re.compile(rf"\s+({'|'.join(_OPENERS)})\s+", re.IGNORECASE)
_LEVEL = re.compile(r"(?:['’]s)?,?\s+(?:at\s+)?(?:(?:level|lvl?)\s*|l)([0-9]|one|two|three)\b", re.IGNORECASE)
_POINTS = ("on", "from", "in", "destroying")
_AFTER_THE_CARD = "@3, on 2, from 2, in 2, destroying 2, with 4, as mage, option 2, hero 2 or by opponent"


def spelled_out(namer: Namer, text: str, seat: Seat) -> str:
    """A mistyped card is left for the namer. Any other word that is not understood is an error, never dropped."""
    is_name = partial(_is_name, namer)
    if len(text) > _LONGEST:
        return text
    with suppress(BadInput):  # a level before loose words looks like a bad level
        if is_name(split_use(text, is_name)[0]):
            return text
    pieces = _OPENER.split(_LEVEL.sub(lambda level: "@" + NUMBERS.get(level[1].lower(), level[1]), text.strip(), 1))
    # A name may hold an opener, as Princess in Peril does, so the card is the longest start that could be one.
    size = next((n for n in range(len(pieces), 1, -2) if _could_be_card(namer, " ".join(pieces[:n]))), 1)
    card, rest = " ".join(pieces[:size]), pieces[size:]
    try:
        return _strict(namer, seat, text, card, list(zip(rest[::2], rest[1::2], strict=True)))
    except BadInput:
        if rest and not _is_or_is_near(namer, card.partition("@")[0]):
            return text  # it may all be the name of a card that bmref lacks
        raise


def user_named(namer: Namer, text: str, seat: Seat) -> int | None:
    """The seat of the player after "by", which the strict form calls an opponent or leaves out."""
    pieces = _OPENER.split(text.strip())
    named = [said for word, said in zip(pieces[1::2], pieces[2::2], strict=True) if _names_player(seat, word, said)]
    return seat_of(namer.seats, named[-1]) if named else None


def _names_player(seat: Seat, word: str, said: str) -> bool:
    return word.lower() == "by" and bool(seat.name) and not said.lower().endswith("opponent")


def _strict(namer: Namer, seat: Seat, text: str, card: str, said: list[tuple[str, str]]) -> str:
    clauses = [_clause(namer, seat, card, opener.lower(), words) for opener, words in said]
    strict = " ".join([card, *filter(None, clauses)])
    left = split_use(strict, partial(_is_name, namer))[0]
    if unread := left[len(card) :].strip() or _target_without_opener(namer, seat, left):
        raise BadInput(f'In "{text}", "{unread}" is not understood. After the card may come {_AFTER_THE_CARD}.')
    return strict


def _is_or_is_near(namer: Namer, name: str) -> bool:
    near = likeliest(namer.library, name, None)
    return _is_name(namer, name) or is_stand_in(name) or bool(near and nearest(name, [near.name], cutoff=0.8))


def _is_name(namer: Namer, words: str) -> bool:
    return "@" not in words and bool(exact(namer.library, words))


def _could_be_card(namer: Namer, start: str) -> bool:
    """It is a name, or near one that has as many openers, as "Princes in Peril" is."""
    near = None if re.search("[0-9]", start) else likeliest(namer.library, start, None)
    return _is_name(namer, start) or bool(near and len(_OPENER.findall(near.name)) == len(_OPENER.findall(start)))


def _target_without_opener(namer: Namer, seat: Seat, name: str) -> str:
    """The end of "Freeze 2" or "Freeze Dark Altar", which is no typo in a name."""
    said = [] if _is_name(namer, name) else name.split()
    for size in range(len(said) - 1, 0, -1):
        card, end = " ".join(said[:size]), " ".join(said[size:])
        points = said[size].isdigit() or slots_named(seat, end) or seat_of(namer.seats, said[size]) is not None
        if points and _is_name(namer, card):
            return end
    return ""


def _clause(namer: Namer, seat: Seat, card: str, word: str, said: str) -> str:
    if _names_player(seat, word, said):
        if (user := seat_of(namer.seats, said)) is None:
            raise BadInput(f'"{said}" is not at the table. Its players are {listing(s.name for s in namer.seats)}.')
        return "" if namer.seats[user].name == seat.name else "by opponent"
    if word in _POINTS and not re.match(r"(slots?\s|rooms?\s)?\s*[0-9]", said, re.IGNORECASE):
        names = [said] if slots_named(seat, said) else re.split(r"\s*,\s*|\s+and\s+", said)
        return f"{word} " + " and ".join(_slot(namer, seat, card, word, name) for name in names if name)
    return f"{word} {said}"


def _slot(namer: Namer, seat: Seat, card: str, word: str, name: str) -> str:
    if name.isdigit():
        return name
    slot = slot_named(seat, re.sub(r"(?i)^my\s+", "", name))
    return str(slot) if slot else _in_a_dungeon(namer, seat, card, word, name)


def _in_a_dungeon(namer: Namer, seat: Seat, card: str, word: str, name: str) -> str:
    """A slot that is given with its player, as in "Ben's 2". It must be in the dungeon that the use acts on."""
    first, _, room = name.partition(" ")
    owners = (seat_of(namer.seats, who) for who in (first, re.sub("['’]?s$", "", first)) if seat.name)
    owner = next((place for place in owners if place is not None), None)
    if owner is not None and namer.seats[owner].name != seat.name:
        other, user = as_one_word(namer.seats[owner].name), as_one_word(seat.name)
        raise BadInput(
            f"Name the player whose dungeon it acts on, not the one who uses it: {other} in place of {user}, "
            f'and then "{card}{f" {word} {room}" if room else ""} by {user}".'
        )
    if owner is not None and room:
        return _slot(namer, seat, card, word, room)
    if not seat.described:
        raise BadInput(f'"{word} {name}" needs a dungeon to point into. Add --dungeon, or a player with --for.')
    choices = f"Give {slot_choices(seat)}." if seat.stacks else "The dungeon is empty."
    whose = f"{seat.name}'s" if seat.name else "this"
    raise BadInput(f'"{word} {name}" names no slot of {whose} dungeon. {choices}')
