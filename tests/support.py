"""Running the command, and random dungeons."""

import contextlib
import io
import json
import os
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import NamedTuple

from bmref.cli.main import run as run_command
from bmref.core.cards.effects import TREASURES
from bmref.core.cards.stand_in import stand_in
from bmref.core.play.implied import seated
from bmref.core.questions.oracle.naming import Namer
from bmref.core.table.game import Moment
from bmref.core.table.line import read_line
from bmref.core.table.seat import Boss, DamageMark, Miniboss, Room, Seat, Stack
from bmref.core.table.table import Table
from bmref.store.database import with_library

ROOT = Path(__file__).parent.parent
BMREF = [sys.executable, "-m", "bmref"]
ALL_DATA = ROOT / "data"


def owners_files(data):
    """Those in cards/ that are not named for a set."""
    codes = [card_set["code"] for card_set in tomllib.loads((data / "sets.toml").read_text("utf-8"))["set"]]
    return [file for file in data.glob("cards/*.toml") if file.stem not in codes]


class Done(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def said(self):
        """Both streams, unwrapped."""
        return " ".join((self.out + self.err).split())


def run(command, *more):
    """In this process, which is quick."""
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline="") for _ in range(2))
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = run_command([*shlex.split(command), *map(str, more)])
    out.flush()
    return Done(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


def spawn(*args, env=None, **options):
    """As a process of its own."""
    done = subprocess.run([*BMREF, *map(str, args)], capture_output=True, env=os.environ | (env or {}), **options)
    return Done(done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace"))


def random_dungeon(random, cards, *, marks=True, face_down=True):
    """Real cards; with `marks`, also stand-ins and every mark of the line."""

    def pick(kind, *stand_ins):
        if marks and stand_ins and random.random() < 0.15:
            return stand_in(random.choice(stand_ins))
        return random.choice([card for card in cards if card.kind == kind])

    def sometimes(chance):
        return marks and random.random() < chance

    def treasure():
        return tuple(sorted(random.choices(TREASURES, k=random.randint(0, 3)), key=TREASURES.index))

    def count(most):
        return random.randint(0, most) if sometimes(0.5) else None

    def stack(slot):
        depth = random.choice((1, 1, 1, 2, 3))
        rooms = tuple(Room(pick("room", "room", "advanced mage trap room")) for _ in range(depth))
        miniboss = Miniboss(pick("miniboss", "miniboss"), 0, random.randint(1, 3), sometimes(0.1), sometimes(0.1))
        miniboss = miniboss if random.random() < 0.3 else None
        if face_down and sometimes(0.05):
            return Stack(slot, rooms, miniboss, face_down=True)
        damage = DamageMark(random.randint(0, 4), False) if sometimes(0.05) else None
        damage = DamageMark(random.randint(-4, 4), True) if sometimes(0.1) else damage
        return Stack(
            slot, rooms, miniboss, new=sometimes(0.1), deactivated=sometimes(0.1),
            treasure=treasure() if sometimes(0.1) else None, damage=damage,
            counters=random.randint(1, 3) if sometimes(0.05) else None,
            coins=random.randint(0, 3) if sometimes(0.05) else None,
        )  # fmt: skip

    stacks = tuple(stack(slot) for slot in range(1, random.randint(0, 5) + 1))
    if sometimes(0.3):
        return Seat(stacks)
    boss = Boss(pick("boss"), 0, random.random() < 0.5, treasure() if sometimes(0.1) else None)
    return Seat(stacks, boss, bare_souls=count(9), bare_wounds=count(4), coins=count(5), spells=count(4))


def of_kind(cards, *kinds):
    return [card for card in cards if card.kind in kinds]


def table_of(game, *seats, turn=None):
    table = Table(game, moment=turn or Moment())
    for seat in seats:
        table = seated(table, seat)
    return table


def read_back(line):
    return with_library(lambda library: read_line(line, Namer(library, [], {}).find))
