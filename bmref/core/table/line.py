"""The dungeon line: a whole dungeon as one line of text, read and written."""

import re
from collections.abc import Callable
from functools import cache

import msgspec
from msgspec.structs import replace

from bmref.core.cards.ability import TREASURES, Treasure
from bmref.core.cards.card import MAX_ICONS, Card, Kind
from bmref.core.cards.polish import in_english
from bmref.core.cards.stand_in import boss_by_xp, is_stand_in, stand_in
from bmref.core.errors import BadInput
from bmref.core.table.seat import MAX_ROOMS, Boss, DamageMark, Miniboss, Room, Seat, Stack
from bmref.core.words import did_you_mean, listing, words

# Gives the card of this name; it prefers one of the kind wanted, and raises BadInput if there is none.
Finder = Callable[[str, Kind], Card]
MAX_LENGTH = 2000
COUNTS = ("coins", "souls", "wounds", "spells")
_MARKS: dict[str, tuple[str, ...]] = {
    "top room": ("new", "deactivated", "face-down", "treasure", "damage", "counters", "coins"),
    "covered room": (),
    "miniboss": ("new", "reset", "face-down"),
    "boss": ("leveled", "treasure", *COUNTS),
}
_WITH_VALUE = ("treasure", "damage", "counters", *COUNTS)
_SPELLINGS = {
    "facedown": "face-down", "levelled": "leveled", "soul": "souls", "wound": "wounds", "coin": "coins",
    "spell": "spells", "counter": "counters",
}  # fmt: skip
_QUOTED = r'["“”][^"“”]*["“”]'
# A collector number, or an id of this project's own such as VOV-robobas.
_ID = r"[A-Za-z]{3} ?[0-9]{1,3}|[A-Z][A-Z0-9]*-[A-Za-z0-9_-]+"
_PLACES: dict[Kind, str] = {
    "room": "A slot starts with a room",
    "miniboss": "Only a miniboss follows +",
    "boss": "Only a boss can stand here",
}
_WHERE: dict[Kind, str] = {
    "room": "Start a slot with it: ROOM, ROOM, or ROOM / ROOM for a stack.",
    "miniboss": "Put it after its room: ROOM + MINIBOSS.",
    "boss": "Put it at the end of the line, after |.",
    "spell": "Cast it with --use, or give a Spell in effect with --spell.",
    "hero": "A Hero is no part of a dungeon.",
    "item": "An Item is no part of a dungeon.",
}


def split(text: str, mark: str) -> list[str]:
    """Split at a mark, but not inside parentheses or double quotes."""
    pieces, depth = [""], 0
    for part in re.findall(f"{_QUOTED}|.", text, re.DOTALL):
        if part == "(":
            depth += 1
        elif part == ")":
            depth -= 1
        if depth not in (0, 1):
            break
        if part == mark and not depth:
            pieces.append("")
        else:
            pieces[-1] += part
    if depth:
        raise BadInput(f'The parentheses in "{text.strip()}" do not pair up. A mark looks like (new).')
    return [piece.strip() for piece in pieces]


def read_line(line: str, find: Finder) -> Seat:
    """The cards have no identities until they are put on a table."""
    if len(line) > MAX_LENGTH:
        raise BadInput(f"A dungeon line may be {MAX_LENGTH} characters long; this one has {len(line)}.")
    rooms, *bosses = split(line, "|")
    if len(bosses) > 1:
        raise BadInput("A dungeon has one boss, so the line has one | at most.")
    slots = split(rooms, ",") if rooms else []
    if "" in slots:
        raise BadInput(f'Slot {slots.index("") + 1} is empty. Remove its comma, or write "room" there.')
    if len(slots) > MAX_ROOMS:
        raise BadInput(
            f"A dungeon has {MAX_ROOMS} slots at most; this line has {len(slots)}. "
            "Write a room built on another as TOP / BOTTOM."
        )
    stacks = tuple(_read_stack(text, slot, find) for slot, text in enumerate(slots, 1))
    return replace(read_boss(bosses[0], find), stacks=stacks) if bosses else Seat(stacks)


def read_boss(text: str, find: Finder) -> Seat:
    """What stands after the |: the boss and its player's counts."""
    name, marks = _name_and_marks(text, "boss")
    card = boss_by_xp(name) or _card("boss" if marks and not name else name, "boss", find)
    return Seat(
        boss=Boss(card, leveled="leveled" in marks, treasure=_read_treasure(marks.get("treasure"))),
        bare_souls=_read_count(marks, "souls"),
        bare_wounds=_read_count(marks, "wounds"),
        coins=_read_count(marks, "coins"),
        spells=_read_count(marks, "spells"),
    )


def read_level(text: str) -> tuple[str, int | None]:
    """Split NAME@2."""
    name, at, level = text.rpartition("@")
    if not at or re.fullmatch(_QUOTED, text.strip()):
        return text, None
    if level.strip() not in ("1", "2", "3"):
        raise BadInput(f'A miniboss has levels 1, 2 and 3, so "{text.strip()}" cannot be. Write @1, @2 or @3.')
    return name.strip(), int(level)


def _read_stack(text: str, slot: int, find: Finder) -> Stack:
    pile, *minibosses = split(text, "+")
    if len(minibosses) > 1:
        raise BadInput(f"Slot {slot} has {len(minibosses)} minibosses; a stack holds one at most.")
    if minibosses and len(split(minibosses[0], "/")) > 1:
        raise BadInput(f"In slot {slot}, write the miniboss after the whole stack: TOP / BOTTOM + MINIBOSS.")
    top, *covered = split(pile, "/")
    name, marks = _name_and_marks(top, "top room")
    names = [name, *(_name_and_marks(room, "covered room")[0] for room in covered)]
    if "face-down" in marks and len(marks) > 1:
        other = next(mark for mark in marks if mark != "face-down")
        raise BadInput(f"Slot {slot} is face down, so it is not yet a room and cannot be marked ({other}).")
    return Stack(
        slot=slot,
        rooms=tuple(Room(_card(name, "room", find)) for name in names),
        miniboss=_read_miniboss(minibosses[0], find) if minibosses else None,
        new="new" in marks,
        deactivated="deactivated" in marks,
        face_down="face-down" in marks,
        treasure=_read_treasure(marks.get("treasure")),
        damage=_read_damage(marks.get("damage")),
        counters=_read_count(marks, "counters"),
        coins=_read_count(marks, "coins"),
    )


def _read_miniboss(text: str, find: Finder) -> Miniboss:
    named, marks = _name_and_marks(text, "miniboss")
    name, level = read_level(named)
    if "face-down" in marks and (len(marks) > 1 or level not in (None, 1)):
        raise BadInput(f'"{text}" is face down, so it has no level yet and takes no other mark.')
    card = _card(name, "miniboss", find)
    return Miniboss(card, level=level or 1, new="new" in marks, reset="reset" in marks, face_down="face-down" in marks)


def _card(name: str, kind: Kind, find: Finder) -> Card:
    if not name:
        raise BadInput(f'A {kind} is missing from the line. Name it, or write "{kind}" as a stand-in.')
    quoted = re.match(_QUOTED, name)
    if kind == "room" and "@" in name and not quoted:
        raise BadInput(f'Only a miniboss has a level, but "{name}" stands where a room goes. {_WHERE["miniboss"]}')
    card = find(unquoted(name), kind) if quoted else stand_in(name) or find(name, kind)
    if card.kind != kind:
        article = "an" if card.kind == "item" else "a"
        raise BadInput(f"{_PLACES[kind]}, but {card.name} is {article} {card.kind}. {_WHERE[card.kind]}")
    return card


def unquoted(name: str) -> str:
    return re.sub(_QUOTED, lambda quoted: quoted[0][1:-1], name, count=1) if re.match(_QUOTED, name) else name


def _name_and_marks(text: str, place: str) -> tuple[str, dict[str, str]]:
    """An id in parentheses stays with the name."""
    name = ""
    marks: dict[str, str] = {}
    for piece in re.findall(rf"{_QUOTED}|\([^()]*\)|.", text, re.DOTALL):
        written = piece[1:-1].strip()
        if not piece.startswith("(") or (re.fullmatch(_ID, written) and written.lower() != "face-down"):
            name += piece
            continue
        name += " "
        # (new, deactivated) is two marks; (treasure: mage, thief) is one.
        for part in re.split(r",(?=[^,]*:)", written) if ":" in written else written.split(","):
            head, _, value = part.partition(":")
            mark = "".join(words(head))
            mark = _SPELLINGS.get(mark, mark)
            if mark not in _MARKS[place] or (value.strip() and mark not in _WITH_VALUE):
                raise BadInput(_wrong_mark(part.strip(), mark, place))
            if mark in marks:
                raise BadInput(f'"{text}" has the mark ({mark}) twice. Keep one.')
            marks[mark] = value.strip()
    return " ".join(name.split()), marks


def _read_count(marks: dict[str, str], mark: str) -> int | None:
    if mark not in marks:
        return None
    if not re.fullmatch("[0-9]{1,3}", marks[mark]):
        raise BadInput(f'"{marks[mark]}" is no number of {mark}. Write a whole number, such as ({mark}: 2).')
    return int(marks[mark])


def _wrong_mark(written: str, mark: str, place: str) -> str:
    homes = [other for other, marks in _MARKS.items() if mark in marks and other != place]
    if homes:
        return f"The mark ({written}) goes after the {listing(homes, 'or the')}, not after a {place}."
    if not _MARKS[place]:
        return f"A {place} takes no marks, so remove ({written})."
    allowed = listing(f"({m}: ...)" if m in _WITH_VALUE else f"({m})" for m in _MARKS[place])
    return f"({written}) is no mark.{did_you_mean(mark, _MARKS[place])} A {place} takes {allowed}."


def _read_treasure(text: str | None) -> tuple[Treasure, ...] | None:
    if text is None:
        return None
    if text.lower() == "none":
        return ()
    treasure: list[Treasure] = []
    for part in re.sub(r"\s*[*×]\s*", "*", in_english(text).lower()).replace(",", " ").split() or [""]:
        name, star, times = part.partition("*")
        found = [t for t in TREASURES if t == in_english(name)]
        if not found or (star and not (re.fullmatch("[0-9]{1,2}", times) and int(times) <= MAX_ICONS)):
            raise BadInput(
                f'"{part}" is no treasure.{"" if found else did_you_mean(name, TREASURES)} Write '
                f"(treasure: none), or any of {listing(TREASURES)}, with *2 up to *{MAX_ICONS} to repeat one."
            )
        treasure += found * int(times or 1)
    return tuple(sorted(treasure, key=TREASURES.index))


def _read_damage(text: str | None) -> DamageMark | None:
    if text is None:
        return None
    found = re.fullmatch(r"([+-]?)\s*([0-9]{1,3})", text.replace("−", "-"))
    if not found:
        raise BadInput(f'"{text}" is no damage. Write (damage: +3) to add to it, or (damage: 4) to replace it.')
    return DamageMark(int(found[1] + found[2]), added=bool(found[1]))


def line_name(card: Card) -> str:
    """A name that reads back as this card: its id, where the name is shared or looks like something else."""
    return card.id if card.id and (card.namesake or _is_misread(card.name)) else card.name


@cache
def _is_misread(name: str) -> bool:
    has_marks = re.search(r'[,/+|@():"“”]', name) or not name.isprintable()
    return bool(has_marks or is_stand_in(name) or boss_by_xp(name))


def write_line(seat: Seat, name: Callable[[Card], str] = line_name) -> str:
    line = ", ".join(_write_stack(stack, name) for stack in seat.stacks)
    if boss := seat.boss:
        counts = [count for count in COUNTS if count != "coins" or seat.coins_in_line]
        line += f" | {name(boss.card)}{_flags(boss, 'leveled')}{_write_treasure(boss.treasure)}"
        line += _write_counts(seat, *counts)
    return line.strip()


def _write_counts(value: msgspec.Struct, *fields: str) -> str:
    return "".join(f" ({field}: {getattr(value, field)})" for field in fields if getattr(value, field) is not None)


def _write_stack(stack: Stack, name: Callable[[Card], str]) -> str:
    top = name(stack.top) + _flags(stack, "new", "deactivated", "face_down")
    top += _write_treasure(stack.treasure)
    if mark := stack.damage:
        top += f" (damage: {mark.amount:+})" if mark.added else f" (damage: {mark.amount})"
    top += _write_counts(stack, "counters", "coins")
    text = " / ".join([top, *(name(room.card) for room in stack.rooms[1:])])
    if miniboss := stack.miniboss:
        level = f"@{miniboss.level}" if miniboss.level > 1 else ""
        text += f" + {name(miniboss.card)}{level}{_flags(miniboss, 'new', 'reset', 'face_down')}"
    return text


def _flags(value: msgspec.Struct, *fields: str) -> str:
    return "".join(f" ({field.replace('_', '-')})" for field in fields if getattr(value, field))


def _write_treasure(treasure: tuple[Treasure, ...] | None) -> str:
    if treasure is None:
        return ""
    parts = [f"{t}*{n}" if (n := treasure.count(t)) > 1 else t for t in dict.fromkeys(treasure)]
    return f" (treasure: {' '.join(parts) or 'none'})"
