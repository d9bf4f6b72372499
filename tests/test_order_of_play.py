"""Moves that are typed in another order than they are played, and what the table says of them."""

import json

import pytest

from bmref.cli.shell.answering import answer_lines
from tests.support import run

SETS = "base tnl rmb thk iod ksa tpu"
FOUR = "Golem Factory, Golem Factory, Golem Factory, Golem Factory"
FIVE_SEATS = (
    "new base crl --seat Ann:Draculord --seat Ben:Xyzax --seat Cy:Cerebellus --seat Di:Robobo --seat Ed:Gorgona"
)


def new(ann="Draculord", ben="Xyzax", sets=SETS):
    return f"new {sets} --seat Ann:{ann} --seat Ben:{ben}"


SHELLDA = f"{new('Shellda')}; set Ann Dizzygas, Golem Factory, Bottomless Pit | Shellda (leveled)"
SWAP = "use Ann Shellda on 2 and 3"
BLOCKPILE = f"{new()}; set Ann Blockpile Puzzle / Dizzygas, Golem Factory"
VIX = (
    f"{new('Lady Vix')}; set Ann {FOUR}; set Ben Golem Factory, Open Grave --item Blast Box; town mage 4 + Ice Rod; "
    "ann dark altar"
)
MAGNET = f"{new(ben='Robobo')}; set Ann Dark Altar, Golem Factory; town cleric 4 + Super Magnet; bait"
BOX = f"{new(ben='Robobo')}; set Ann Golem Factory; town cleric 4 + Surprise Box; bait"
SPIKE = f"{new()}; set Ann Golem Factory; ann spike"
ROBOBO = (
    f"{new('Robobo')}; set Ann {FOUR}; set Ben Open Grave, Dark Altar; ann golem; use Ben Robobo on Dark Altar; "
    "use Ben Dark Altar"
)
SMITHY = f"{new()}; set Ann Orcish Smithy / Golem Factory; town mage 4"
SETUP = "new base rmb --setup --seat Draculord --seat Robobo; draculord open grave"
PRINCESS = "set Ann Golem Factory; town mage 4; ann princess"


@pytest.fixture
def last(home, capsys):
    def answer(lines, as_json=False):
        """What the last line says."""
        *earlier, line = lines.split("; ")
        answer_lines(earlier, False)
        capsys.readouterr()
        answer_lines([line], as_json)
        said = "".join(capsys.readouterr())
        return json.loads(said) if as_json else " ".join(said.split())

    return answer


@pytest.mark.parametrize(
    ("lines", "verdict"),
    [
        # A choice for the End of Turn is made before or after `next`, and never ahead of a Hero.
        (f"{SHELLDA}; {SWAP} --phase build", "no"),
        (f"{BLOCKPILE}; use Ann Blockpile Puzzle on 2 --phase build", "no"),
        (f"{SHELLDA}; ann 6; {SWAP}", "yes"),
        (f"{SHELLDA}; {SWAP}; ann 6", "no"),
        (f"{SHELLDA}; {SWAP}; bait", "no"),
        (f"{SHELLDA}; {SWAP}; next; ann 6", "yes"),
        (f"{SHELLDA}; next; {SWAP}; ann 6", "yes"),
        (f"{SHELLDA}; next; {SWAP}; {SWAP}; ann 6", "no"),
        (f"{SHELLDA}; next; ann 6; {SWAP}; {SWAP}", "no"),
        (f"{new('Gorgona')}; set Ann {FOUR}; town mage 4; ben freeze on ann 1; ann dark altar; ann gorgona", "no"),
        # An owed choice comes first.
        (f"{VIX}; can activate Blast Box --for Ben --phase adventure", "unclear"),
        (f"{VIX}; run Ben 8 --use Blast Box in 1", "unclear"),
        (f"{VIX}; use Ann Lady Vix taking Ice Rod; run Ben 8 --use Blast Box in 1", "yes"),
        (f"{new('Umbra')}; set Ann {FOUR} --item Blast Box; set Ben --wounds 1 --item Staff of Healing; "
         "ann dark altar; use Ben Staff of Healing --phase adventure", "unclear"),
        (f"{BLOCKPILE}; next; ann neanderthal on 1", "unclear"),
        (f"{BLOCKPILE}; next; ben freeze on ann 1", "unclear"),
        (f"{BLOCKPILE}; next; ann neanderthal", "yes"),
        (f"{BLOCKPILE} / Vampire Lab --wounds 5; next", "unclear"),
        (f"{new()}; set Ann Blockpile Puzzle / Vampire Lab --wounds 5; next", "unclear"),
        (f"{BLOCKPILE} --wounds 5; next", "yes"),
        # A ban on building meets a miniboss alike in either order.
        (f"{SPIKE}; ben kobold strike", "unclear"),
        (f"{SPIKE}; bait; ben kobold strike", "unclear"),
        (f"{new()}; set Ann Golem Factory, Dark Altar, Open Grave; set Ben Open Grave + Jinx; ann spike on 1; "
         "use Ben Traitor on 1 with 3 by Ann", "unclear"),
        # An Item works at the entrance.
        (f"{MAGNET}; can activate Dark Altar --for Ann --phase adventure", "no"),
        (f"{MAGNET}; use Ann Dark Altar --phase adventure", "no"),
        (f"{SETUP}; bait", "no"),
        (f"{SETUP}; draculord 4", "no"),
        (f"{SMITHY}; use Ann Orcish Smithy", "no"),
        (f"{SMITHY}; set Ben --item Goblin Suit; use Ann Orcish Smithy taking mage 4 + Goblin Suit", "no"),
        (f"{new(sets='base crl')}; set Ann Dark Altar; ann alien ooze", "unclear"),
    ],
)  # fmt: skip
def test_verdict(last, lines, verdict):
    assert last(lines, as_json=True)["verdict"] == verdict


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (f"{SHELLDA}; {SWAP}", "! Shellda is taken at the End of Turn"),
        (f"{new()}; set Ann Blockpile Puzzle / Vampire Lab --wounds 5; next", 'use Ann "Blockpile Puzzle"'),
        (f"{SPIKE}; house set miniboss-under-build-ban no; ben kobold strike", "Yes. Ann has 3 coins"),
        (f"{SPIKE}; bait; ben kobold strike --anyway", "Ann has 3 coins"),
        (f"{MAGNET}; ann giant size on 2; ann run", "The cleric 4 dies in slot 2"),
        (f"{new(sets='base tpu')}; {PRINCESS}", "use Ann Princess in Peril run Ann princess"),
        (f"{new(sets='base tpu')}; {PRINCESS} taking mage 4", "At Ann's entrance: mage 4"),
        (f"{new(sets='base')}; {PRINCESS}", "At Ann's entrance: mage 4"),
        (f"{BOX}; can cast Giant Size --for Ann", "- Surprise Box"),
        (f"{BOX}; can cast Freeze --for Ann", "! Surprise Box"),
        (ROBOBO, "Robobo's Level Up is taken back"),
        (f"{ROBOBO}; log", "Ann uses Robobo"),
        (f"{new('Gorgona')}; set Ann Dark Altar, room, room, room; town mage 4; ann dizzygas; use Ann Dark Altar",
         "undo it and add --phase adventure"),
        (f"{FIVE_SEATS}; set Ann --souls 9 --wounds 8; set Ben --souls 8; who is winning", "Ben leads"),
        (f"{FIVE_SEATS}; set Ann --souls 9 --wounds 8; set Ben --souls 8; who has the most souls", "Ann leads"),
        (f"{FIVE_SEATS}; set Di {FOUR} --souls 1; "
         + "".join(f"set {who} Dark Altar, Open Grave, Dizzygas; " for who in ("Ann", "Ben", "Cy", "Ed"))
         + "di dark altar; who is winning", "Di leads"),
        (f"{SPIKE}; ann secret stash on 1 as mage", "undo the build and record this first"),
        (f"{SMITHY}; use Ann Orcish Smithy taking mage 4 + Goblin Suit", "Assumed: Goblin Suit"),
        (f"{new()}; town mage 4; ann mimic vault; town thief 6", "2 Heroes in town"),
        (f"{new()}; set Ann --souls 1; ben heart container on ann; ann run", "The ordinary Hero survives"),
        (f"{new('Lamia')}; set Ann {FOUR}; ann neanderthal", "Yes. Ann levels up. Then"),
        (f"{new()}; set Ann Golem Factory; set Ben Open Grave + Spike@3; ann jinx on 1; ben spike on ann 1",
         "this one: Spike's Level Three"),
    ],
)  # fmt: skip
def test_wording(last, lines, words):
    assert words in last(lines)


def test_a_spell_from_another_set_gets_the_same_no_when_asked_and_when_cast(home):
    assert run("table new base --seat Ann:Draculord --seat Ben:Robobo").status == 0
    assert run("table set Ann 'Dark Altar'").status == 0
    for line in ("can cast 'Lightning Bolt' --for Ann", "table run Ann --hero 4 --use 'Lightning Bolt'"):
        answer = run(line)
        assert answer.status == 1 and "rule 15.8" in " ".join(answer.out.split())
