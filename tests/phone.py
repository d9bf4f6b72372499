"""Uses the board as its page does, with no browser: it taps the parts that the core describes."""

import json
import shlex
from functools import cache
from urllib.parse import parse_qsl

from bmref.core.page import board
from tests.box import site_data
from tests.support import run


@cache
def board_data():
    """Rules and disputes are there only as the board cites them."""
    return {key: value for key, value in site_data().items() if key not in ("rules", "disputes", "rulings", "names")}


def walk(parts):
    for part in parts:
        yield part
        yield from walk(part.get("parts", ()))


def words_of(parts):
    said = [str(part[key]) for part in walk(parts) for key in ("lead", "name", "text") if part.get(key)]
    return " ".join(said)


def label(part):
    if face := next((one for one in walk([part]) if one["is"] in ("face", "words") and one.get("name")), None):
        return face["name"]
    return part.get("name") or part.get("text") or next(one["text"] for one in walk([part]) if one.get("text"))


class Phone:
    """`storage` is the browser's, and may be shared with another tab."""

    def __init__(self, query="", storage=None, fragment="", shared=None):
        self.storage, self.taps = {} if storage is None else storage, 0
        self.open(query, fragment, shared)

    def open(self, query="", fragment="", shared=None, returning=False):
        readings = [parse_qsl(text, keep_blank_values=True) for text in (query, query.replace("+", "%2B"))]
        self.address = {"readings": json.loads(json.dumps(readings)), "fragment": fragment, "shared": shared}
        self.query, self.regions, self.downloads = query, {}, {}
        self.board = board.load(board_data(), dict(self.storage), self.address | {"returning": returning})
        self.show(board.view(self.board))
        return self

    def reload(self):
        return self.open(self.query, self.address["fragment"], self.address["shared"], returning=True)

    def show(self, view):
        view = json.loads(json.dumps(view))
        self.storage.update(board.dump(self.board))
        self.regions |= view["regions"]
        self.sheet, self.verdict = view["sheet"], view.get("verdict", getattr(self, "verdict", ""))
        if view.get("forget_address"):
            self.query, self.address = "", self.address | {"fragment": "", "shared": None}
        if download := view.get("download"):
            self.downloads[download["name"]] = download["text"]
        if view.get("unfinished"):
            self.show(board.ask(self.board))

    def controls(self):
        parts = self.sheet["parts"] if self.sheet else [part for region in self.regions.values() for part in region]
        return [part for part in walk(parts) if "tap" in part]

    def control(self, name):
        """By its whole name, or else by the start of it."""
        controls = self.controls()
        found = [one for one in controls if label(one) == name] or [o for o in controls if label(o).startswith(name)]
        assert found, f"No {name} among {[label(one) for one in controls]}. {self.text('headline', 'answer-parts')}"
        return found[0]

    def offers(self, name):
        return any(label(one).startswith(name) for one in self.controls())

    def use(self, control, value=None):
        self.show(board.play(self.board, control["tap"], value))

    def tap(self, *names):
        for name in names:
            self.taps += 1
            self.use(self.control(name))

    def close(self):
        self.use({"tap": "close"})

    def fill(self, name, value):
        self.use(self.control(name), value)

    def choose(self, name, option):
        menu = self.control(name)
        self.use(menu, next(n for n, text in enumerate(menu["options"]) if text.startswith(option)))

    def pick(self, name):
        self.fill("Card name", name)
        self.tap(name)

    def rows(self):
        return {part["at"]: part for part in walk(self.regions["dungeon"]) if "at" in part}

    def place(self, at):
        self.taps += 1
        self.use(self.rows()[at]["parts"][0])

    def marks(self):
        return {at: row["verdict"] for at, row in self.rows().items() if "verdict" in row}

    @property
    def main(self):
        return next(part for part in walk(self.regions["dock"]) if part.get("look") == "main")

    def go_on(self, expected):
        assert self.main["text"].startswith(expected), self.text("headline", "answer-parts", "dock")
        self.taps += 1
        self.use(self.main)

    def build(self, name, at="new"):
        self.tap("Build")
        self.pick(name)
        self.place(at)

    def seat(self, number):
        self.use(self.regions["seats"][number - 1])

    def type_line(self, line):
        self.tap("Seats and sets")
        self.fill("This seat's dungeon as a line", line)
        assert "problem" not in json.dumps(self.sheet), self.text()
        self.close()

    def text(self, *regions):
        """Of these regions, or else of the sheet."""
        return words_of([part for name in regions for part in self.regions[name]] if regions else self.sheet["parts"])

    @property
    def headline(self):
        return self.text("headline")

    @property
    def table(self):
        return self.board.session.table

    def saved(self, name):
        self.tap("Your data", f"Save {name}")
        self.close()
        return self.downloads[name]

    def terminal(self):
        """What the commands that the page shows answer."""
        *setting, asking = next(p["text"] for p in self.regions["terminal"] if p["is"] == "command").splitlines()
        for command in setting:
            run("", *shlex.split(command)[1:])
        return run("", *shlex.split(asking)[1:], "--json").json


def game(*lines):
    """Ann, Ben and perhaps Cy, with these dungeons, at the start of turn 1."""
    phone = Phone(f"seats={len(lines)}&sets=BMA,THK,RMB,VOV")
    phone.tap("Seats and sets")
    for number, name in enumerate(("Ann", "Ben", "Cy")[: len(lines)], 1):
        phone.fill(f"Seat {number}", name)
    phone.close()
    for number, line in enumerate(lines, 1):
        phone.seat(number)
        phone.type_line(line)
    phone.tap("End turn")
    phone.seat(1)
    return phone
