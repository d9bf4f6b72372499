"""For the site: data as a script, the board's scripts joined into one, and the planner's answers."""

import json
from itertools import combinations, product
from typing import Any

import msgspec

from bmref import paths
from bmref.model.rules import cite
from bmref.model.sets import CardSet
from bmref.oracle.setup import set_up
from bmref.website import addresses
from bmref.website.content import Content

# In site/js/board, in the order in which they need each other.
_BOARD_SCRIPTS = (
    "controls", "patch", "game", "address", "command", "cards", "phrases", "own-cards", "card-form", "picker",
    "verdict", "dungeon", "moves", "building", "choices", "using", "run", "bait", "corrections", "card-sheet", "seats",
    "links", "bookmark", "page", "warm-up",
)  # fmt: skip
# Chromium then compiles a script in the background as it loads, and not piece by piece at the first taps.
COMPILE_AT_LOAD = "//# allFunctionsCalledOnLoad"


def script(name: str, value: object) -> bytes:
    """A plain script, since a page opened from a file may not fetch."""
    text = json.dumps(msgspec.to_builtins(value), separators=(",", ":"))
    return f"bmref.{name} = {text.replace('<', chr(92) + 'u003c')};\n".encode()


def board_script() -> bytes:
    """Without indents and comment lines. rjsmin would also take the spaces out of nested template strings."""
    sources = ((paths.SITE / "js" / "board" / f"{name}.js").read_text("utf-8") for name in _BOARD_SCRIPTS)
    lines = (line.strip() for source in sources for line in source.splitlines())
    code = [line for line in lines if line and not line.startswith("//")]
    return "\n".join([COMPILE_AT_LOAD, *code]).encode()


def rule_links(content: Content, slugs: set[str | None]) -> dict[str, list[str]]:
    """Each rule's number, address and sources."""
    rules = (rule for rule in content.rules.values() if rule.id in slugs)
    return {rule.id: [rule.number, addresses.rule(rule), cite(rule.sources, content.sources)] for rule in rules}


def planner_sets(content: Content) -> list[CardSet]:
    boxes = (s for s in content.sets.values() if s.category in ("base", "mini-expansion"))
    return sorted(boxes, key=lambda card_set: not card_set.is_base)


def planner(content: Content) -> dict[str, Any]:
    """Every answer, worked out by the oracle. Each distinct line is stored once."""
    boxes = planner_sets(content)
    marked = [card for card in content.cards.values() if card.explorer or card.min_players]
    mixes = [list(mix) for size in range(1, len(boxes) + 1) for mix in combinations(boxes, size)]
    lines: dict[tuple[str | None, str], int] = {}
    answers = {}
    for mix, players, anniversary in product(mixes, range(2, 7), (False, True)):
        game = content.game(mix, players, anniversary=anniversary)
        setup = set_up(game, players, marked)
        notes = (*(setup.reasons if setup.verdict != "yes" else ()), *setup.warnings)
        headline = lines.setdefault((None, setup.headline), len(lines))
        parts = (
            [lines.setdefault((line.rule, line.text), len(lines)) for line in part] for part in (notes, setup.steps)
        )
        answers[f"{','.join(game.codes)} {players} {game.edition}"] = [setup.verdict, headline, setup.coins, *parts]
    return {
        "answers": answers,
        "lines": list(lines),
        "rules": rule_links(content, {rule for rule, _ in lines}),
        "names": {box.code: box.names for box in boxes},
    }
