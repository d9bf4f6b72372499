"""The engine's parts fit together: its layers, its messages and its verbs."""

import ast
import re
from typing import get_args

import pytest

import bmref
from bmref.checks.build import BUILD
from bmref.checks.messages import MESSAGES
from bmref.checks.promote import PROMOTE
from bmref.model import effects
from tests.support import ROOT

LAYERS = ["model", "checks", "engine", "oracle", "api", "cli"]
ENGINE = "\n".join(path.read_text("utf-8") for path in sorted((ROOT / "bmref/engine").glob("*.py")))


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_a_layer_imports_only_those_below_it(layer):
    above = tuple(f"bmref.{name}" for name in LAYERS[LAYERS.index(layer) + 1 :])
    for path in (ROOT / "bmref" / layer).glob("*.py"):
        imports = [node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.ImportFrom)]
        assert not [node.module for node in imports if node.module.startswith(above)], path.name


def test_every_key_that_the_engine_says_has_a_message():
    keys = set(re.findall(r'\b(?:say|say_of|phrase)\(\s*"([a-z0-9-]+)"', ENGINE))
    counts = [name for name in get_args(get_args(effects.Count)[0]) if name != "number"]
    keys |= {f"{kind}-{name}" for kind in ("count", "remedy") for name in (*counts, "rooms")}
    assert len(keys) > 200
    assert not keys - MESSAGES.keys()


def test_every_message_cites_a_rule_and_a_dispute_that_exist(rules):
    disputes = {dispute.id: dispute for dispute in bmref.disputes()}
    for message in (*MESSAGES.values(), *(check.message for check in (*BUILD, *PROMOTE))):
        assert message.rule in (None, *rules), message
        assert message.dispute in (None, *disputes), message
        if message.status == "judge":
            assert disputes[message.dispute].house_question, message
