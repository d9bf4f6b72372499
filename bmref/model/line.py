"""The dungeon line: a whole dungeon as one line of text, read and written."""

import re
from collections.abc import Callable

import msgspec

from bmref.errors import BadInput
from bmref.model.ability import TREASURES, Treasure
from bmref.model.card import MAX_ICONS, Card, Kind
from bmref.model.dungeon import MAX_ROOMS, Boss, DamageMark, Dungeon, Miniboss, Stack
from bmref.model.stand_in import boss_by_xp, is_stand_in, stand_in
from bmref.model.words import did_you_mean, listing, words

# Gives the card of this name; it prefers one of the kind wanted, and raises BadInput if there is none.
Finder = Callable[[str, Kind], Card]
MAX_LENGTH = 2000
_MARKS: dict[str, tuple[str, ...]] = {
    "top room": ("new", "deactivated", "face-down", "treasure", "damage"),
    "covered room": (),
    "miniboss": ("new", "reset"),
    "boss": ("leveled", "treasure"),
}
_SPELLINGS = {"facedown": "face-down", "levelled": "leveled"}
_PLACES: dict[Kind, str] = {
    "room": "A slot starts with a room",
    "miniboss": "Only a miniboss follows +",
    "boss": "Only a boss can stand here",
}
_WHERE: dict[Kind, str] = {
    "room": "Start a slot with it: ROOM, ROOM, or ROOM / ROOM for a stack.",
    "miniboss": "Put it after its room: ROOM + MINIBOSS.",
    "boss": "Put it at the end of the line, after |.",
    "spell": "Give a Spell in effect with --spell.",
    "hero": "A Hero is no part of a dungeon.",
    "item": "An Item is no part of a dungeon.",
}


def split(text: str, mark: str) -> list[str]:
    """Split at a mark, but not inside parentheses."""
    pieces, depth = [""], 0
    for char in text:
        depth += (char == "(") - (char == ")")
        if depth not in (0, 1):
            break
        if char == mark and not depth:
            pieces.append("")
        else:
            pieces[-1] += char
    if depth:
        raise BadInput(f'The parentheses in "{text.strip()}" do not pair up. A mark looks like (new).')
    return [piece.strip() for piece in pieces]


def read_dungeon(line: str, find: Finder) -> Dungeon:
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
    return Dungeon(stacks, read_boss(bosses[0], find) if bosses else None)


def read_boss(text: str, find: Finder) -> Boss:
    name, marks = _name_and_marks(text, "boss")
    card = boss_by_xp(name) or _card(name, "boss", find)
    return Boss(card, "leveled" in marks, _read_treasure(marks.get("treasure")))


def read_level(text: str) -> tuple[str, int | None]:
    """Split NAME@2."""
    name, at, level = text.rpartition("@")
    if not at:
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
        rooms=tuple(_card(name, "room", find) for name in names),
        miniboss=_read_miniboss(minibosses[0], find) if minibosses else None,
        new="new" in marks,
        deactivated="deactivated" in marks,
        face_down="face-down" in marks,
        treasure=_read_treasure(marks.get("treasure")),
        damage=_read_damage(marks.get("damage")),
    )


def _read_miniboss(text: str, find: Finder) -> Miniboss:
    named, marks = _name_and_marks(text, "miniboss")
    name, level = read_level(named)
    return Miniboss(_card(name, "miniboss", find), level or 1, "new" in marks, "reset" in marks)


def _card(name: str, kind: Kind, find: Finder) -> Card:
    if not name:
        raise BadInput(f'A {kind} is missing from the line. Name it, or write "{kind}" as a stand-in.')
    if kind == "room" and "@" in name:
        raise BadInput(f'Only a miniboss has a level, but "{name}" stands where a room goes. {_WHERE["miniboss"]}')
    card = stand_in(name) or find(name, kind)
    if card.kind != kind:
        article = "an" if card.kind == "item" else "a"
        raise BadInput(f"{_PLACES[kind]}, but {card.name} is {article} {card.kind}. {_WHERE[card.kind]}")
    return card


def _name_and_marks(text: str, place: str) -> tuple[str, dict[str, str]]:
    marks: dict[str, str] = {}
    for written in re.findall(r"\(([^()]*)\)", text):
        # (new, deactivated) is two marks; (treasure: mage, thief) is one.
        for part in [written] if ":" in written else written.split(","):
            head, _, value = part.partition(":")
            mark = "".join(words(head))
            mark = _SPELLINGS.get(mark, mark)
            if mark not in _MARKS[place] or (value.strip() and mark not in ("treasure", "damage")):
                raise BadInput(_wrong_mark(part.strip(), mark, place))
            if mark in marks:
                raise BadInput(f'"{text}" has the mark ({mark}) twice. Keep one.')
            marks[mark] = value.strip()
    return " ".join(re.sub(r"\([^()]*\)", " ", text).split()), marks


def _wrong_mark(written: str, mark: str, place: str) -> str:
    homes = [other for other, marks in _MARKS.items() if mark in marks and other != place]
    if homes:
        return f"The mark ({written}) goes after the {listing(homes, 'or the')}, not after a {place}."
    if not _MARKS[place]:
        return f"A {place} takes no marks, so remove ({written})."
    allowed = listing(f"({m}: ...)" if m in ("treasure", "damage") else f"({m})" for m in _MARKS[place])
    return f"({written}) is no mark.{did_you_mean(mark, _MARKS[place])} A {place} takes {allowed}."


def _read_treasure(text: str | None) -> tuple[Treasure, ...] | None:
    if text is None:
        return None
    if text.lower() == "none":
        return ()
    treasure: list[Treasure] = []
    for part in re.sub(r"\s*[*×]\s*", "*", text.lower()).replace(",", " ").split() or [""]:
        name, star, times = part.partition("*")
        found = [t for t in TREASURES if t == name]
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
    if not card.id:
        return card.name
    unsafe = re.search(r"[,/+|@():]", card.name) or not card.name.isprintable()
    return card.id if card.namesake or unsafe or is_stand_in(card.name) or boss_by_xp(card.name) else card.name


def write_dungeon(dungeon: Dungeon) -> str:
    line = ", ".join(_write_stack(stack) for stack in dungeon.stacks)
    if boss := dungeon.boss:
        line += f" | {line_name(boss.card)}{_flags(boss, 'leveled')}{_write_treasure(boss.treasure)}"
    return line.strip()


def _write_stack(stack: Stack) -> str:
    top = line_name(stack.top) + _flags(stack, "new", "deactivated", "face_down")
    top += _write_treasure(stack.treasure)
    if mark := stack.damage:
        top += f" (damage: {mark.amount:+})" if mark.added else f" (damage: {mark.amount})"
    text = " / ".join([top, *map(line_name, stack.rooms[1:])])
    if miniboss := stack.miniboss:
        level = f"@{miniboss.level}" if miniboss.level > 1 else ""
        text += f" + {line_name(miniboss.card)}{level}{_flags(miniboss, 'new', 'reset')}"
    return text


def _flags(value: msgspec.Struct, *fields: str) -> str:
    return "".join(f" ({field.replace('_', '-')})" for field in fields if getattr(value, field))


def _write_treasure(treasure: tuple[Treasure, ...] | None) -> str:
    if treasure is None:
        return ""
    parts = [f"{t}*{n}" if (n := treasure.count(t)) > 1 else t for t in dict.fromkeys(treasure)]
    return f" (treasure: {' '.join(parts) or 'none'})"
