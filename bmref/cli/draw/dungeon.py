"""A dungeon as a row of boxes, with a mark on the bottom edge of each place."""

from collections.abc import Mapping

from bmref.cli.screen import Screen, pad, wrap
from bmref.core.cards.card import Card
from bmref.core.table.moves import At
from bmref.core.table.seat import Boss, Seat, Stack

Mark = tuple[str, str]  # text and style
_NARROWEST, _WIDEST, _NEW = 8, 26, 5


def dungeon(screen: Screen, board: Seat, marks: Mapping[At, Mark]) -> None:
    boxes = _boxes(board, marks)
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
    inset = " " * (width >= 15)
    bodies = [[inset + row for part in parts for row in wrap(part, width - 2 * len(inset))] for _, parts, _ in boxes]

    screen.lines.append(f"┌{'┬'.join(f'{t:─^{w}}' for (t, _, _), w in zip(boxes, widths, strict=True))}┐")
    for n in range(max(1, *map(len, bodies))):
        cells = [body[n] if n < len(body) else "" for body in bodies]
        screen.lines.append(f"│{'│'.join(map(pad, cells, widths))}│")
    edges = [_bottom_edge(screen, mark, w) for (_, _, mark), w in zip(boxes, widths, strict=True)]
    screen.lines.append(f"└{'┴'.join(edges)}┘")


def _bottom_edge(screen: Screen, mark: Mark, width: int) -> str:
    text, style = mark
    label = f" {text} " if 0 < len(text) <= width - 2 else text[:width]
    spare = width - len(label)
    return "─" * (spare // 2) + screen.paint(label, style) + "─" * (spare - spare // 2)


def _boxes(board: Seat, marks: Mapping[At, Mark]) -> list[tuple[str, list[str], Mark]]:
    boxes: list[tuple[str, list[str], Mark]] = [("new", [], marks["new"])] if "new" in marks else []
    boxes += [(f" {slot} ", _stack(board.stack(slot)), marks.get(slot, ("", ""))) for slot in board.slots]
    return boxes + ([("boss", _boss(board.boss), ("", ""))] if board.boss else [])


def _name(card: Card) -> str:
    return card.name + " (yours)" * bool(card.mine)


def _stack(stack: Stack) -> list[str]:
    states = {" (new)": stack.new, " (deactivated)": stack.deactivated, " (face down)": stack.face_down}
    parts = [_name(stack.top) + "".join(state for state in states if states[state])]
    more = f" and {len(stack.rooms) - 2} more" * (len(stack.rooms) > 2)
    parts += [f"on {_name(room.card)}{more}" for room in stack.rooms[1:2]]
    if miniboss := stack.miniboss:
        marks = {" (new)": miniboss.new, " (reset)": miniboss.reset, " (face down)": miniboss.face_down}
        parts.append(f"+ {_name(miniboss.card)} L{miniboss.level}" + "".join(mark for mark in marks if marks[mark]))
    return parts


def _boss(boss: Boss) -> list[str]:
    return [_name(boss.card) + " (leveled)" * boss.leveled]
