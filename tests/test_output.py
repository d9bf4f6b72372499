"""Where an export goes, and what happens when it cannot."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.support import BMREF, run

pytestmark = pytest.mark.usefixtures("home")
with_devices = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full and /dev/stdout")


@pytest.mark.parametrize("name", ["my-cards.json", "my-cards.previous.json", "my-cards.lock", "cache/any.db"])
@pytest.mark.parametrize("command", ["export spike --format csv", "template vov --overwrite"])
def test_bmrefs_own_files_are_never_written_over(command, name, home):
    Path("link.csv").symlink_to(home / name)
    assert "bmref keeps your data" in run(f"{command} --out link.csv").said
    assert not (home / name).exists()


def test_a_private_file_stays_private():
    Path("mine.csv").touch(0o600)
    assert run("export spike --out mine.csv").status == 0
    assert Path("mine.csv").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("command", ["export spike", "template vov"])
def test_a_file_holds_what_its_name_says(command):
    assert run(f"{command} --out x.tsv").status == 0
    assert Path("x.tsv").read_text("utf-8-sig").startswith("id\tname\tset\t")
    for name in ("x.ods", "x.XLS"):
        assert "End the name with .xlsx or .csv" in run(f"{command} --out {name}").said
        assert not Path(name).exists()


@with_devices
def test_standard_output_by_its_name_is_added_to():
    Path("log").write_text("kept\n")
    with Path("log").open("ab") as log:
        subprocess.run([*BMREF, "export", "RMB055", "--out", "/dev/stdout"], stdout=log, check=True)
    assert [line.split(",")[0] for line in Path("log").read_text("utf-8").splitlines()] == [
        "kept",
        "\ufeffid",
        "RMB055",
    ]


@with_devices
@pytest.mark.parametrize("argument", ["sets", "--help"])
def test_a_full_disk_is_no_fault_of_bmrefs(argument):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*BMREF, argument], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2
    assert done.stderr.startswith("bmref: Cannot write")
    assert done.stderr.endswith("No space left on device.\n")


@with_devices
def test_nor_is_a_closed_output():
    done = subprocess.run([*BMREF, "sets"], stderr=subprocess.PIPE, text=True, preexec_fn=lambda: os.close(1))
    assert done.returncode == 2
    assert "Standard output is closed" in done.stderr
