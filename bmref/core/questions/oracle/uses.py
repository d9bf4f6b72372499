"""A use from its words: "Boulder Ramp destroying 1", "kid croak level 2 on open grave", "Freeze on 1 by Cy".

A mistyped card is left for the namer. Any other word that is not understood is an error, and is never dropped.
"""

import re
from collections.abc import Sequence
from typing import Any

from bmref.core.cards.card import Card, Kind
from bmref.core.cards.effects import TREASURES
from bmref.core.cards.polish import in_english
from bmref.core.cards.stand_in import is_stand_in, plain_hero
from bmref.core.errors import BadInput
from bmref.core.questions.names import likeliest
from bmref.core.questions.oracle.naming import USABLE, Namer
from bmref.core.questions.oracle.seats import as_one_word, find_seat, seat_of
from bmref.core.questions.oracle.slots import read_slot, slots_named
from bmref.core.table.line import read_level, unquoted
from bmref.core.table.moves import Use
from bmref.core.table.seat import Seat
from bmref.core.table.use_text import NUMBERED
from bmref.core.words import NUMBERS, listing, nearest

MAX_USES, MAX_WORDS = 30, 40
Clauses = dict[str, str]  # what follows each opening word
# "at" and "for" mean nothing in a use, but they show where its card ends.
_OPENERS = ("on", "by", "as", "to", "taking", "at", "for", *NUMBERED)
_BEFORE_A_NUMBER = ("with", "option", "hero", "visit")
_NOT_IN_NAMES = ("on", "by", "taking", "destroying", "option")
_LEVEL = r"(?i)(?:['’]s)?,? (?:at )?(?:(?:level|lvl?) ?|l)([0-9]|one|two|three)$"
_AFTER_THE_CARD = "@3, on 2, from 2, in 2, destroying 2, with 4, as mage, option 2, hero 2, taking mage, to Cy or by Cy"


def read_use(namer: Namer, text: str, seat: Seat, index: int = 0, kinds: Sequence[Kind] = USABLE) -> Use:
    """`seat` is the dungeon that it acts on, and `index` that seat's place at the table."""
    said = text.split()
    if len(said) > MAX_WORDS:
        raise BadInput(f"A use may have {MAX_WORDS} words; this one has {len(said)}.")
    declined = len(said) > 1 and said[-1].lower() == "declined"
    said = said[:-1] if declined else said
    size = _card_size(namer, said, kinds)
    name, level = _name_and_level(namer, " ".join(said[:size]))
    try:
        fields = _read_clauses(namer, name, _clauses(namer, said[size:], text), seat, text)
        _refuse_bare_target(namer, seat, name, kinds, text)
    except BadInput:
        if size == len(said) or said[size].lower() in _NOT_IN_NAMES or _is_or_is_near(namer, name):
            raise
        name, level, fields = " ".join(said), None, {}  # it may all be the name of a card that bmref lacks
    user = namer.seats[fields["user"]] if "user" in fields else seat
    only_spells = list(kinds) == ["spell"]
    card = namer.card(unquoted(name), kinds, otherwise="spell" if only_spells else None, among=_cards_at(user))
    if level and card.kind != "miniboss" and name not in namer.misses:
        raise BadInput(f"Only a miniboss has levels, and {card.name} is not one. Leave the level out.")
    return Use(card, index, level, declined=declined, **fields)


def card_used(namer: Namer, said: list[str]) -> str:
    """The name that a use's words start with."""
    said = [word for word in said if word.lower() != "declined"]
    return re.sub(f"{_LEVEL}|@.*", "", " ".join(said[: _card_size(namer, said[:MAX_WORDS], USABLE)]))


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
    namer.seats = seats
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


def _cards_at(seat: Seat) -> list[Card]:
    return [*seat.cards(), *(item.card for item in seat.items)]


def _ends(said: list[str]) -> list[int]:
    """Where a name that starts with the first word may end, the furthest first: before an opener, or at the end."""
    ends = [len(said)]
    for place in range(len(said) - 1, 0, -1):
        word, after = said[place].lower(), " ".join(said[place + 1 :])
        if word in _OPENERS and after and (word not in _BEFORE_A_NUMBER or after[0].isdigit()):
            ends.append(place)
    return ends


def _card_size(namer: Namer, said: list[str], kinds: Sequence[Kind]) -> int:
    """A name may hold an opener, as Princess in Peril does, so the card is the longest start that could be one."""
    names = {end: re.sub(f"{_LEVEL}|@.*", "", " ".join(said[:end])) for end in _ends(said)}
    names = {end: name for end, name in names.items() if not re.search(r"@\S* ", " ".join(said[:end]))} or names
    tests = (namer.is_name, lambda name: namer.known(name, kinds), lambda name: _is_a_longer_name_mistyped(namer, name))
    for test in tests if len(names) > 1 else ():
        if size := next((end for end, name in names.items() if test(name)), 0):
            return size
    return min(names)


def _is_a_longer_name_mistyped(namer: Namer, start: str) -> bool:
    """It is near a name that has as many openers, as "Princes in Peril" is."""
    near = None if re.search("[0-9]", start) else likeliest(namer.catalogue, start, None)
    return bool(near and len(_ends(near.name.split())) == len(_ends(start.split())))


def _is_or_is_near(namer: Namer, name: str) -> bool:
    if is_stand_in(name) or namer.is_name(name):
        return True
    near = likeliest(namer.catalogue, name, None)
    return bool(near and nearest(name, [near.name], cutoff=0.8))


def _name_and_level(namer: Namer, start: str) -> tuple[str, int | None]:
    if "@" not in start and namer.is_name(start):
        return start, None
    return read_level(re.sub(_LEVEL, lambda level: "@" + NUMBERS.get(level[1].lower(), level[1]), start.rstrip(",")))


def _refuse_bare_target(namer: Namer, seat: Seat, name: str, kinds: Sequence[Kind], text: str) -> None:
    """The end of "Freeze 2" or "Freeze Dark Altar" is no typo in a name."""
    said = name.split()
    for size in range(len(said) - 1, 0, -1) if not namer.known(name, kinds) else ():
        end = " ".join(said[size:])
        is_player = seat_of(namer.seats, said[size]) is not None
        points = said[size].isdigit() or is_player or slots_named(namer.catalogue, seat, end)
        if points and namer.is_name(" ".join(said[:size])):
            raise _not_understood(text, end)


def _not_understood(text: str, part: str) -> BadInput:
    return BadInput(f'In "{text.strip()}", "{part}" is not understood. After the card may come {_AFTER_THE_CARD}.')


def _clauses(namer: Namer, said: list[str], text: str) -> Clauses:
    clauses: Clauses = {}
    while said:
        opener, rest = said[0].lower(), said[1:]
        if opener in clauses:
            raise BadInput(f'"{text}" says "{opener}" twice. Keep one.')
        ends = _ends(rest)
        size = next((end for end in ends[:-1] if _is_card_or_player(namer, " ".join(rest[:end]))), ends[-1])
        clauses[opener] = " ".join(rest[:size]).rstrip(",")
        said = rest[size:]
    return clauses


def _is_card_or_player(namer: Namer, name: str) -> bool:
    return namer.is_name(name) or seat_of(namer.seats, name) is not None


def _read_clauses(namer: Namer, card: str, clauses: Clauses, seat: Seat, text: str) -> dict[str, Any]:
    """As the fields of a Use."""
    fields = _read_user(namer, clauses["by"], seat) if "by" in clauses else {}
    user = namer.seats[fields["user"]] if "user" in fields else seat
    aimed = find_seat(namer.seats, clauses["to"]) if "to" in clauses and len(namer.seats) > 1 else None
    for word, said in clauses.items():
        where = f'In "{text.strip()}", {word}'
        if word == "on":
            dungeon = seat if aimed is None or "by" in clauses else namer.seats[aimed]
            is_one = slots_named(namer.catalogue, dungeon, said)
            names = [said] if is_one else re.split(r"(?i) ?[,&] ?(?:and )?| and ", said)
            fields["on"] = tuple(_slot(namer, dungeon, f"{card} on", name, where) for name in names)
        elif word in ("in", "from", "destroying"):
            fields[NUMBERED[word]] = _slot(namer, seat if word == "in" else user, f"{card} {word}", said, where)
        elif word in _BEFORE_A_NUMBER and re.fullmatch("[0-9]{1,3}", said):
            if word != "with" and not int(said):
                raise BadInput(f'In "{text}", count Heroes, visits and options from 1.')
            fields[NUMBERED[word]] = int(said)
        elif word == "as" and in_english(said).lower() in TREASURES:
            fields["treasure"] = in_english(said).lower()
        elif word == "taking":
            fields |= _read_taken(namer, said)
        elif word == "to" and aimed is not None:
            fields["to"] = aimed
        elif word != "by":
            raise _not_understood(text, f"{word} {said}")
    return fields


def _read_user(namer: Namer, said: str, seat: Seat) -> dict[str, Any]:
    if re.fullmatch("(?i)(?:an |the )?opponent", said):
        return {"by_opponent": True}
    if len(namer.seats) < 2:
        raise BadInput(f'"by {said}" needs a table with that player. Without one, write "by opponent".')
    user = find_seat(namer.seats, said)
    is_own = namer.seats[user].name == seat.name if seat.name else namer.seats[user] is seat
    return {"user": user, "by_opponent": not is_own}


def _read_taken(namer: Namer, said: str) -> dict[str, Any]:
    from bmref.core.questions.oracle.heroes import read_hero

    if "+" in said or plain_hero(said):
        return {"taking": read_hero(namer, said)}
    on_table = [card for seat in namer.seats for card in _cards_at(seat)] + namer.heroes
    card = namer.card(unquoted(said), ("hero", "item", "room", "boss"), otherwise="hero", among=on_table)
    return {"taking": read_hero(namer, card.id or said)} if card.kind == "hero" else {"taking_card": card}


def _slot(namer: Namer, seat: Seat, start: str, said: str, where: str) -> int | None:
    """It may be given with its player, as in "Ben's 2", but it must be in this dungeon."""
    name = re.sub(r"(?i)^(?:my |(?:slots?|rooms?) (?=[0-9]))", "", said)
    first, _, rest = name.partition(" ")
    if seat.name and not (first.isdigit() or slots_named(namer.catalogue, seat, name)):
        owners = [seat_of(namer.seats, who) for who in (first, re.sub("['’]?s$", "", first))]
        owner = next((namer.seats[place] for place in owners if place is not None), None)
        if owner and owner.name != seat.name:
            other, user = as_one_word(owner.name), as_one_word(seat.name)
            use = f"{start} {rest}" if rest else start.rpartition(" ")[0]
            raise BadInput(
                f"Name the player whose dungeon it acts on, not the one who uses it: {other} in place of {user}, "
                f'and then "{use} by {user}".'
            )
        name = rest if owner and rest else name
    return read_slot(namer.catalogue, name, seat, option=where)
