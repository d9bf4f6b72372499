"""The engine's parts fit together: its messages and its verbs."""

import re
from typing import get_args

import bmref
from bmref.core.cards import effects
from bmref.core.verdicts.messages.build import BUILD
from bmref.core.verdicts.messages.by_key import MESSAGES
from bmref.core.verdicts.messages.promote import PROMOTE
from tests.support import ROOT

ENGINE = "\n".join(
    path.read_text("utf-8") for path in sorted((ROOT / "bmref/core").rglob("*.py")) if "own" not in path.parts
)


def test_every_key_that_the_engine_says_has_a_message():
    keys = set(re.findall(r'\b(?:say|say_of|(?<!": )phrase)\(\s*"([a-z0-9-]+)"', ENGINE))
    counts = [name for name in get_args(get_args(effects.Count)[0]) if name != "number"]
    keys |= {f"{kind}-{name}" for kind in ("count", "remedy") for name in (*counts, "rooms")}
    assert len(keys) > 200
    assert sorted(keys - MESSAGES.keys()) == []


def test_every_message_cites_a_rule_and_a_dispute_that_exist(rules):
    disputes = {dispute.id: dispute for dispute in bmref.disputes()}
    for message in (*MESSAGES.values(), *(check.message for check in (*BUILD, *PROMOTE))):
        assert message.rule in (None, *rules), message
        assert message.dispute in (None, *disputes), message
        if message.status == "judge":
            assert disputes[message.dispute].house_question, message
