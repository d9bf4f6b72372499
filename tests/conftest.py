import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import bmref
from bmref import paths
from bmref.core.table.game import Game
from bmref.store import database, unchanged
from bmref.store.database import with_library
from bmref.store.library import Library
from tests.support import ALL_DATA, owners_files

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=150, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure(config):
    """The tests pin counts and answers that any owner's cards would change, so they get the data without those.

    tests/test_owners_files.py checks all of it.
    """
    folder = tempfile.TemporaryDirectory()
    config.add_cleanup(folder.cleanup)
    paths.DATA = shutil.copytree(ALL_DATA, Path(folder.name, "data"))
    for file in owners_files(paths.DATA):
        file.unlink()


@pytest.fixture(scope="session", autouse=True)
def warm_home(tmp_path_factory):
    """No test touches the real home. This one has a database, and never any card of the user's."""
    home = tmp_path_factory.mktemp("warm")
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("BMREF_")]:
            patch.delenv(name)
        patch.setenv("BMREF_HOME", str(home))
        patch.setenv("BMREF_DATA", str(paths.DATA))
        bmref.sets()
        yield home


@pytest.fixture
def home(warm_home, tmp_path, monkeypatch):
    """A home of the test's own, to change. The test also runs in an empty folder."""
    shutil.copytree(warm_home, tmp_path / "home")
    (tmp_path / "work").mkdir()
    monkeypatch.setenv("BMREF_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setattr(unchanged, "SETTLED_SECONDS", 0)  # or each command reads all the data again
    return tmp_path / "home"


@pytest.fixture
def one_library(request, warm_home):
    """For tests that ask thousands of questions: the database is opened once, unless the test has a home to change."""
    if "home" in request.fixturenames:
        yield
        return
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.deserialize(next(warm_home.glob("cache/*.db")).read_bytes())
        token = database._open.set(Library(connection))
        yield
        database._open.reset(token)


@pytest.fixture(scope="session")
def cards(warm_home):
    return with_library(lambda library: library.cards(), mine=False)


@pytest.fixture(scope="session")
def rules(warm_home):
    return {rule.id: rule for rule in bmref.rule().rules}


@pytest.fixture(scope="session")
def site(warm_home, tmp_path_factory):
    """The built site, in a sub-folder so that it can be served from a sub-path."""
    out = tmp_path_factory.mktemp("www") / "bmref"
    bmref.build_site(out, public=True)
    return out


@pytest.fixture(scope="session")
def game():
    """Every set, with five players."""
    return with_library(
        lambda library: Game(tuple(library.sets.values()), 5, "classic", library.sets, library.combinations)
    )
