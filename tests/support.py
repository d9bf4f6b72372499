"""Running the command, and random dungeons."""

import contextlib
import io
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from bmref.cli.main import run as run_command
from bmref.model.ability import TREASURES
from bmref.model.dungeon import Boss, DamageMark, Dungeon, Miniboss, Stack
from bmref.model.stand_in import stand_in

ROOT = Path(__file__).parent.parent
BMREF = [sys.executable, "-m", "bmref"]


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

    def stack():
        rooms = tuple(pick("room", "room", "advanced mage trap room") for _ in range(random.choice((1, 1, 1, 2, 3))))
        miniboss = Miniboss(pick("miniboss", "miniboss"), random.randint(1, 3), sometimes(0.1), sometimes(0.1))
        miniboss = miniboss if random.random() < 0.3 else None
        if face_down and sometimes(0.05):
            return Stack(rooms, miniboss, face_down=True)
        damage = DamageMark(random.randint(0, 4), False) if sometimes(0.05) else None
        damage = DamageMark(random.randint(-4, 4), True) if sometimes(0.1) else damage
        return Stack(
            rooms, miniboss, sometimes(0.1), sometimes(0.1), False, treasure() if sometimes(0.1) else None, damage
        )

    boss = Boss(pick("boss"), random.random() < 0.5, treasure() if sometimes(0.1) else None)
    return Dungeon(tuple(stack() for _ in range(random.randint(0, 5))), None if sometimes(0.3) else boss)
