"""A dungeon as a row of boxes, with a mark under each place."""

from collections.abc import Mapping

from bmref.cli.screen import Screen, pad, wrap
from bmref.model.card import Card
from bmref.model.moves import At
from bmref.model.seat import Boss, Seat, Stack

Mark = tuple[str, str]  # text and style
_NARROWEST, _WIDEST, _NEW = 8, 18, 5


def dungeon(screen: Screen, board: Seat, marks: Mapping[At, Mark]) -> None:
    boxes = _boxes(board, marks)
    screen.gap()
    if not boxes:
        screen.say("(an empty dungeon)", "dim")
        return
    wide = len(boxes) - ("new" in marks)
    width = min(_WIDEST, (screen.width - 1 - (_NEW + 1) * ("new" in marks)) // max(wide, 1) - 1)
    if width < _NARROWEST:
        for title, parts, (mark, style) in boxes:
            screen.say(" ".join([*parts, f"[{mark}]" if mark else ""]), style, f"{title:>4}  ")
        return
    widths = [_NEW if title == "new" else width for title, _, _ in boxes]
    inset = " " * (width >= 14)
    bodies = [[inset + row for part in parts for row in wrap(part, width - 2 * len(inset))] for _, parts, _ in boxes]

    def row(cells: list[str], styles: list[str] | None = None) -> str:
        painted = map(screen.paint, map(pad, cells, widths), styles or [""] * len(cells))
        return f"│{'│'.join(painted)}│"

    screen.lines.append(f"┌{'┬'.join(f'{t:─^{w}}' for (t, _, _), w in zip(boxes, widths, strict=True))}┐")
    for n in range(max(1, *map(len, bodies))):
        screen.lines.append(row([body[n] if n < len(body) else "" for body in bodies]))
    if marks:
        screen.lines.append(f"├{'┼'.join('─' * w for w in widths)}┤")
        cells = [text[:w].center(w) for (_, _, (text, _)), w in zip(boxes, widths, strict=True)]
        screen.lines.append(row(cells, [style for _, _, (_, style) in boxes]))
    screen.lines.append(f"└{'┴'.join('─' * w for w in widths)}┘")


def _boxes(board: Seat, marks: Mapping[At, Mark]) -> list[tuple[str, list[str], Mark]]:
    boxes: list[tuple[str, list[str], Mark]] = [("new", [], marks["new"])] if "new" in marks else []
    boxes += [(f" {slot} ", _stack(board.stack(slot)), marks.get(slot, ("", ""))) for slot in board.slots]
    return boxes + ([("boss", _boss(board.boss), ("", ""))] if board.boss else [])


def _name(card: Card) -> str:
    return card.name + " (yours)" * bool(card.mine)


def _stack(stack: Stack) -> list[str]:
    states = {"(new)": stack.new, "deactivated": stack.deactivated, "face down": stack.face_down}
    parts = [_name(stack.top), *(state for state, holds in states.items() if holds)]
    parts += [f"on {_name(room.card)}" for room in stack.rooms[1:2]] + ["…"] * (len(stack.rooms) > 2)
    if miniboss := stack.miniboss:
        marks = {" (new)": miniboss.new, " (reset)": miniboss.reset, " (face down)": miniboss.face_down}
        parts.append(f"+ {_name(miniboss.card)} L{miniboss.level}" + "".join(mark for mark in marks if marks[mark]))
    return parts


def _boss(boss: Boss) -> list[str]:
    return [_name(boss.card), *["(leveled)"] * boss.leveled]
