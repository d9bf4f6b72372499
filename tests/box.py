"""The search box's core, as CPython runs it on the data that the site ships."""

import json
import shlex
from functools import cache

from bmref.store.database import with_library
from bmref.website.content import Content
from bmref.website.scripts import shipped_data
from tests.test_cases import CASES

MY_CARDS = {
    "format": "bmref-cards",
    "version": 2,
    "sets": [{"code": "HOME", "name": "Home Brew"}],
    "cards": [
        {"id": "HOME-zed-hall", "name": "Zed <Hall>", "set": "HOME", "kind": "room", "damage": 7, "room_type": "trap"},
        {"id": "BMA026", "damage": 9},
    ],
}
STORED = {"cards": json.dumps(MY_CARDS)}


@cache
def site_data():
    parts = shipped_data(with_library(Content, mine=False))
    return {key: value for part in parts.values() for key, value in part.items()}


def typed_in_cases(command):
    """The texts of the cases of one command that need no option and nothing stored."""
    plain = (shlex.split(case["run"]) for case in CASES if not case.keys() & {"files", "given"})
    return [" ".join(args) for name, *args in plain if name == command and not any(a.startswith("--") for a in args)]
