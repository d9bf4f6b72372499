"""The parts that a page is drawn from, as plain data. site/js/draw.js has a way to draw each kind.

A control holds its tap as a function. `wired` swaps each for a name, which the page hands back when it is used.
"""

from collections.abc import Callable, Sequence
from typing import Any

Part = dict[str, Any]
Parts = Sequence[Part | None]  # a part that is None is left out
Act = Callable[[], object]
Change = Callable[[Any], object]


def part(kind: str, parts: Parts = (), **fields: object) -> Part:
    made: Part = {name: value for name, value in fields.items() if value is not None}
    made["is"] = kind
    if inner := [one for one in parts if one]:
        made["parts"] = inner
    return made


def box(look: str, parts: Parts, name: str | None = None) -> Part | None:
    return part("box", parts, look=look, name=name) if any(parts) else None


def buttons(*parts: Part | None) -> Part | None:
    return box("buttons", parts)


def fields(*parts: Part | None) -> Part | None:
    return box("fields", parts)


def items(look: str, parts: Parts, ordered: bool = False) -> Part | None:
    return part("list", parts, look=look, ordered=ordered) if any(parts) else None


def line(text: str, look: str | None = None, lead: str | None = None) -> Part:
    return part("line", text=text, look=look, lead=lead or None)


def words(text: str, look: str | None = None) -> Part:
    return part("words", text=text, look=look)


def heading(text: str, level: int = 3) -> Part:
    return part("heading", text=text, level=level)


def link(text: str, href: str, look: str | None = None) -> Part:
    return part("link", text=text, href=href, look=look)


def mark(look: str, text: str) -> Part:
    """A verdict's colour and icon. A plain mark has neither."""
    return part("mark", look=look, text=text, icon=None if look == "plain" else look)


def count(icon: str, number: object, name: str) -> Part:
    return part("count", icon=icon, text="?" if number is None else str(number), name=name)


def fold(text: str, parts: Parts, look: str | None = None) -> Part:
    return part("fold", parts, text=text, look=look)


def button(text: str, act: Act | None, look: str | None = None, parts: Parts = (), **more: Any) -> Part:
    """`more` may give an `icon`, a `name` to be read out, and whether it is `pressed` or `repeats` at a quick tap."""
    return part("button", parts, text=text, look=look, tap=None if act is None else lambda _: act(), **more)


def menu(text: str, options: Sequence[tuple[Any, str]], chosen: object, change: Change) -> Part:
    """Each option is a value and its words."""
    values = [value for value, _ in options]
    place = values.index(chosen) if chosen in values else 0
    said = [option for _, option in options]
    return part("menu", text=text, options=said, chosen=place, tap=lambda index: change(values[index]))


def tick(text: str, checked: bool, change: Change) -> Part:
    return part("tick", text=text, checked=checked, tap=change)


def field(text: str, value: str, change: Change, **more: Any) -> Part:
    """`more` may give a `hint`, the `keys` to offer, and whether it is `live`, reporting each letter."""
    return part("field", text=text, value=value, tap=change, **more)


def stepper(text: str, number: int | None, change: Change, least: int = 0, most: int = 999) -> Part:
    """A number that is None is unknown."""
    fewer, more = max(least, (number or 0) - 1), min(most, (number or 0) + 1)
    parts = [
        words(text, "label"),
        button("−", lambda: change(fewer), name=f"{text}: one less", repeats=True),
        words("?" if number is None else str(number), "value"),
        button("+", lambda: change(more), name=f"{text}: one more", repeats=True),
    ]
    return part("box", parts, look="stepper", name=text)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def wired(region: str, parts: Parts, taps: dict[str, Change]) -> list[Part]:
    """The parts as plain data, with their taps put in `taps`.

    A tap is named by its control's place, so a control that stays where it is need not be drawn again.
    """
    plain = []
    for place, one in enumerate([one for one in parts if one]):
        if "tap" not in one and "parts" not in one:
            plain.append(one)
            continue
        name = f"{region}.{one.get('at', place)}"
        made = dict(one)
        if "tap" in one:
            taps[name] = one["tap"]
            made["tap"] = name
        if "parts" in one:
            made["parts"] = wired(name, one["parts"], taps)
        plain.append(made)
    return plain
