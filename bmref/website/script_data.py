"""What the site's scripts read: the board's cards and checks, and the planner's answers."""

import json
from itertools import combinations, product
from typing import Any

import msgspec

from bmref.checks import Check
from bmref.checks.build import BUILD
from bmref.checks.promote import PROMOTE
from bmref.engine.findings import relies_on, unread
from bmref.engine.include import belongs
from bmref.model import effects, words
from bmref.model.ability import LEVELS
from bmref.model.card import Card
from bmref.model.game import PHASE_NAMES
from bmref.model.line import line_name
from bmref.model.rules import cite
from bmref.model.sets import CardSet
from bmref.model.stand_in import stand_in
from bmref.model.table import Power
from bmref.oracle.setup import set_up
from bmref.website import addresses
from bmref.website.content import Content

STAND_INS = (
    "room", "cleric room", "fighter room", "mage room", "thief room", "monster room", "trap room",
    "advanced cleric room", "advanced fighter room", "advanced mage room", "advanced thief room", "miniboss",
)  # fmt: skip
_BOARD_READS = ("advanced", "treasure", "room_type")


def script(name: str, value: object) -> bytes:
    """A plain script, since a page opened from a file may not fetch."""
    text = json.dumps(msgspec.to_builtins(value), separators=(",", ":"))
    return f"bmref.{name} = {text.replace('<', chr(92) + 'u003c')};\n".encode()


def board_cards(content: Content) -> dict[str, Card]:
    """By the key that the board's address uses."""
    stand_ins = {words.slug(name): card for name in STAND_INS if (card := stand_in(name))}
    return stand_ins | {id: card for id, card in content.cards.items() if card.kind in ("room", "miniboss", "boss")}


def board(content: Content) -> dict[str, Any]:
    every = list(content.sets.values())
    games = {"small": content.game([s for s in every if not s.seats_six], 4), "large": content.game(every, 5)}

    def entry(card: Card) -> dict[str, Any]:
        name = line_name(card)
        return {
            "id": card.id, "label": card.label, "mine": bool(card.mine), "kind": card.kind,
            "advanced": card.advanced, "type": card.room_type, "treasure": card.treasure,
            # What is safe between a shell's double quotes.
            "line": name if all(c.isalnum() or c in " '.-" for c in name) and name[0] != "-" else card.id,
            "five": bool(card.explorer) or (card.set in content.sets and content.sets[card.set].seats_six),
            "powers": [_power(Power(card, ability, 0, 0)) for ability in card.abilities],
            "deck": {size: [f for f in belongs(card, game) if f.status != "yes"] for size, game in games.items()},
            "notes": [*unread([card]), *relies_on(card, *(f for f in card.unconfirmed if f in _BOARD_READS))],
        }  # fmt: skip

    cited = {check.message.rule for check in (*BUILD, *PROMOTE)} | {
        r for r in content.rules if r.startswith(("vov-", "combine-", "iod-"))
    }
    return {
        "cards": {key: entry(card) for key, card in board_cards(content).items()},
        "build": [*map(_check, BUILD)], "promote": [*map(_check, PROMOTE)],
        "phases": PHASE_NAMES, "levels": LEVELS,
        "rules": _rule_links(content, cited),
    }  # fmt: skip


def _check(check: Check) -> dict[str, Any]:
    return {"when": check.when, "each": check.each, **msgspec.structs.asdict(check.message)}


def _power(power: Power) -> dict[str, Any]:
    ability = power.ability
    return {
        "level": ability.level or 1, "afterLevelUp": ability.after_level_up or ability.when == "level-up",
        "inForce": ability.ongoing, "quote": power.quote, "cost": ability.cost,
        "bends": [bend for effect in ability.does if (bend := _bend(effect))], "unmodelled": {},
    }  # fmt: skip


def _bend(effect: effects.Effect) -> dict[str, Any] | None:
    match effect:
        case effects.Bar():
            return {
                "does": "bar",
                "where": effect.where,
                "what": "advanced" if effect.advanced else effect.type or "room",
            }
        case effects.WaiveMatch():
            return {"does": "waive-match", "where": effect.to}
        case effects.AddTreasure(to="here"):
            return {"does": "add-treasure", "treasure": effect.treasure}
        case effects.StartLevel() | effects.FreePromotion():
            return {"does": effect.__struct_config__.tag}
    return None


def _rule_links(content: Content, slugs: set[str | None]) -> dict[str, list[str]]:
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
        "rules": _rule_links(content, {rule for rule, _ in lines}),
        "names": {box.code: box.names for box in boxes},
    }
