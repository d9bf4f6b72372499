"""Small programs of the subset, each on a point where JavaScript would differ from Python if left to itself."""

import json
import math
import re
from contextlib import suppress
from functools import cache, cached_property, partial
from itertools import combinations, pairwise, product
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec.structs import asdict, replace

Colour = Literal["red", "green"]
COLOURS = get_args(Colour)
FIRST, SECOND = 1, (2, 3)
WORDS = {name: re.compile(rf"\b{name}s?\b") for name in COLOURS}


class Shape(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True, tag_field="is"):
    colour: Colour | None = None


class Square(Shape, frozen=True, tag="square"):
    side: Annotated[int, msgspec.Meta(ge=1, le=9)]
    notes: tuple[str, ...] = ()

    def __post_init__(self):
        if self.side == 7:
            raise ValueError("not seven")

    def __add__(self, other):
        return Square(self.side + other.side)

    @property
    def area(self):
        return self.side * self.side

    def count(self, more=0):
        return self.side + more


class Dot(Shape, frozen=True, tag="dot"):
    size: float = msgspec.field(default=1.5, name="across")


class Drawing(msgspec.Struct, frozen=True):
    shapes: tuple[Square | Dot, ...]
    labels: dict[str, tuple[int, str]] = {}
    extra: Any = None


class Tally(msgspec.Struct):
    name: str
    marks: list[int] = msgspec.field(default_factory=list)


class Bag(msgspec.Struct):
    held: set[int] = set()


class Counter:
    def __init__(self, start, *, step=1):
        self.now, self.step = start, step

    def find(self, by=1):
        self.now += by * self.step
        return self.now

    def side(self, *more, times=1):
        return [self.now * times, more]

    @cached_property
    def first(self):
        return self.find()


class Mistake(ValueError):
    def __init__(self, message, mend):
        super().__init__(f"{message}!")
        self.mend = mend


def tuples_and_lists():
    pair = (1, 2)
    same = pair
    pair += (3,)
    items = [1]
    alias = items
    items += (2,)
    return [pair, same, alias, pair[:2] == (1, 2), same == [1, 2], (1, 2) in [same], isinstance(pair[1:], tuple)]


def keys():
    table = {(1, (2, 3)): "a", Square(2): "b", 3: "c", 1: "d", "__proto__": "e"}
    table[True] = "f"
    table[3.0] = "g"
    del table[Square(2)]
    table.update(dict({1: "h"}, i="i"), j="j")
    letters = {"a"}
    letters.update("bc")
    table["letters"] = sorted(letters)
    flags = {True: "yes", 2.0: "two"}
    flags[1] = "again"
    return [list(table.values()), [str(key) for key in flags], flags[2], (1, (2, 3)) in table, ((1, 2), 3) in table]


def floats():
    numbers = (4 / 2, 1 / 3, 2.0 * 3, -0.0, 1e16, 1e-5, math.inf, math.sqrt(9), 0.5 + 0.5, -7 % 3, True + True)
    return [[f"{number}" for number in numbers], isinstance(4 / 2, int), f"{0:+}", int(-0.5), numbers[3] or "empty"]


def characters():
    text = "a😀b\uffff"
    found = re.search("b", text)
    return [len(text), text[1], text[::-1], text.find("b"), found.span(), sorted(text), int(" ٣_1 "), "²".isdigit()]


def generators_stay_open():
    numbers = (number for number in range(9))
    for number in numbers:
        if number:
            break
    return [any(number > 2 for number in numbers), 5 in numbers, next(numbers), next(iter(numbers)), [*numbers]]


def methods_go_by_their_owner():
    counter, names = Counter(0, step=2), []
    callbacks = [counter.find, Square(3).count, names.append]
    return [[call(2) for call in callbacks], names, counter.find(by=1), "abc".find("c"), counter.first, counter.first]


def a_method_may_have_the_name_of_a_field():
    counter = Counter(2)
    kept = counter.side
    return [Square(3).side, counter.side(), kept(1), kept(1, times=2), counter.side(times=3), Counter(start=4).side()]


def closures():
    total = 0

    def add(number):
        nonlocal total
        total += number
        return total

    late = [lambda: number for number in range(2)]  # noqa: B023
    return [0 < add(1) < add(2), total, [call() for call in late], [last := n for n in (4, 5)], last]


def what_grows_as_it_is_read():
    items, seen, places = [1], {1}, {1: 0}
    items += (item for item in (2, 2, 1) if item not in items)
    items += items
    items.extend(len(items) for _ in "ab")
    seen.update(len(seen) + 1 for _ in "ab")
    places.update((item, len(places)) for item in (2, 3))
    return [items, sorted(seen), list(places.values())]


def the_right_side_comes_first():
    outer = Counter(Counter(0))
    old = outer.now

    def moved():
        outer.now = Counter(1)
        return 5

    outer.now.step = moved()
    return [old.step, outer.now.step]


def a_text_is_compared_only_as_a_text():
    words = ["a", "b"]
    return [words == "a b".split(), words != "a b".split(), words[0] == "a"]  # noqa: SIM905


def objects_have_only_their_own_attributes():
    return [hasattr(value, name) for value in (Square(1), Counter(0)) for name in ("constructor", "valueOf", "area")]


def numbers_from_text():
    found = []
    for text in ("\ufeff1", "\x851\u3000", "\x1c1"):
        with suppress(ValueError):
            found.append([text, int(text)])
    return [found, json.dumps(json.loads('[NaN, "NaN", Infinity, -Infinity, -0, 1E2]'))]


def _arguments(first, second=2, *rest, flag=False, **more):
    return [first, second, rest, flag, more]


@cache
def _remembered(key):
    return [key]


def arguments():
    head, *middle, (left, right) = [1, 2, 3, SECOND]
    return [
        _arguments(FIRST),
        _arguments(1, 2, 3, flag=True, other=4),
        _arguments(second=5, **{"first": 0}),
        partial(_arguments, 1, flag=1)(7, **{"size": 2}),
        _remembered((1, 2)) is _remembered((1, 2)),
        [head, middle, left, right],
    ]


def records():
    one, other = Tally("a"), Tally("a")
    same = one == other
    one.marks.append(1)
    Bag().held.add(1)
    square = replace(Square(2, colour="red") + Square(1), notes=("x",))
    return [
        same,
        other.marks,
        len(Bag().held),
        square.area,
        asdict(square),
        type(square).__name__,
        getattr(square, "size", None),
    ]


def matching():
    def named(value):
        match value:
            case Square() | 3:
                return "small"
            case Shape() if value.colour:
                return value.colour
            case "a" | 2:
                return "plain"
            case _:
                return isinstance(value, Dot | list)

    return [named(value) for value in (Square(1), None, Dot(colour="red"), 2, Dot(), (), [])]


def exceptions():
    log = []
    try:
        try:
            raise Mistake("no", mend="yes")
        except KeyError:
            log.append("wrong")
        finally:
            log.append("finally")
    except ValueError as error:
        log += [str(error), error.mend]
    with suppress(IndexError):
        log.append(log[9])
    return log


def an_error_reaches_the_page():
    raise Mistake("no", "yes")


def library():
    rows = [(1, "b"), (0, "z"), (1, "a")]
    rows.sort(key=lambda row: row[0], reverse=True)
    return [
        rows,
        max(rows, key=lambda row: row[0]),
        min([], default=None),
        [list(items) for items in (product("ab", (1, 2)), combinations("abc", 2), pairwise("abc"))],
        f"{1.0} {{b}} {None}",
        [name for name, pattern in WORDS.items() if pattern.search("greens éred")],
        json.dumps(json.loads('{"2": 1.0, "1": ["é\\"", null, 3, {}]}'), indent=1),
    ]


def _converted(data):
    try:
        return msgspec.to_builtins(msgspec.convert(data, Drawing))
    except msgspec.ValidationError as error:
        return str(error)


def conversions():
    square = {"is": "square", "side": 2}
    shapes = [
        *(square | change for change in ({}, {"side": 0}, {"side": 7}, {"side": "2"}, {"side": True}, {"x": 1})),
        *(square | change for change in ({"is": "ring"}, {"colour": "blue"}, {"colour": 1}, {"notes": ["a", 1]})),
        *({"is": "dot", "across": 2}, {"is": "square"}, {"side": 1}, None, Square(4)),
        *({"is": "square"} | two for two in ({"notes": 1, "side": 0}, {"x": 1, "side": 0}, {"notes": 1}, {"x": 1})),
    ]
    drawings = [
        *({"shapes": [shape]} for shape in shapes),
        *({"shapes": [], "labels": {"a": label}, "extra": [1]} for label in ([1, "b"], [1], ["b", 1])),
        *({"shapes": [square] * 3}, {}, []),
    ]
    return [[_converted(drawing) for drawing in drawings], msgspec.convert([1, 2], tuple[int, ...]) == (1, 2)]
