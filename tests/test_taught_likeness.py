"""A card that is taught `like X`, and has X's numbers, gets X's answers."""

import json
from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

import bmref
from bmref.core.cards.fields import value_of
from bmref.core.cards.stand_in import plain_hero
from bmref.core.play.dungeon.summary import summary
from bmref.core.play.heroes.adventure import with_could_kill
from bmref.core.play.heroes.bait import bait
from bmref.core.play.referee import check
from bmref.core.play.turn.winner import winner
from bmref.core.play.uses.use import can_use
from bmref.core.table.hero import Hero
from bmref.core.table.moves import Run
from bmref.store.database import with_library
from tests.support import of_kind, random_dungeon, table_of
from tests.test_moves import random_move, random_use

NUMBERS = ("set", "kind", "treasure", "room_type", "advanced", "damage", "xp", "health", "epic", "phases", "explorer")
RESULTS = (
    "verdict",
    "lean",
    "cause",
    "disputes",
    "damage",
    "path",
    "dealt",
    "dies_at",
    "health_left",
    "souls",
    "wounds",
)


@pytest.fixture(scope="module")
def models(cards):
    return [card for card in cards if "ability" not in card.unknown]


@pytest.fixture(scope="module")
def twins(models, tmp_path_factory):
    """In the same order as their models, and by way of a real import."""
    folder = tmp_path_factory.mktemp("twins")
    rows = [
        {"id": f"T-{card.id}", "name": f"Twin of {card.id}", "effect": f"like {card.name} ({card.id})"}
        | {column: value_of(card, column) for column in NUMBERS}
        for card in models
    ]
    (folder / "twins.json").write_text(json.dumps(rows))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BMREF_HOME", str(folder))
        bmref.import_file(folder / "twins.json")
        return with_library(lambda library: library.cards_by_id(row["id"] for row in rows))


def model_of(id):
    return id and id.removeprefix("T-")


def gist(answer):
    """All of an answer but its words."""
    seat = answer.table.seats[0] if getattr(answer, "table", None) else None
    return {key: getattr(answer, key, None) for key in RESULTS} | {
        "reasons": {(reason.rule, model_of(reason.card)) for reason in answer.reasons},
        "then": [(model_of(event.card), event.applied) for event in getattr(answer, "then", ())],
        "could_kill": [
            (model_of(kill.card), replace(kill.move, card=None)) for kill in getattr(answer, "could_kill", ())
        ],
        "after": seat and (seat.coins, seat.souls, [(model_of(p.card.id), p.identity) for p in seat.pieces()]),
    }


def answers(seed, cards, game):
    random = Random(seed)
    table = table_of(game, *(random_dungeon(random, cards) for _ in range(2)))
    use = random_use(random, cards, table.seats[0])
    run = Run((Hero(plain_hero("5")),))
    lured = bait(table, [Hero(random.choice(of_kind(cards, "hero")))])
    return {
        "move": gist(check(table, random_move(random, cards, table.seats[0]))),
        "run": gist(with_could_kill(table, run, check(table, run))),
        "use": gist(can_use(table, use, use.card.kind == "spell")),
        "bait": (lured.verdict, lured.totals, [hero.to for hero in lured.heroes]),
        "winner": gist(winner(table)),
        "standing": summary(table, 0),
    }


def test_a_twin_has_its_models_abilities(models, twins):
    for model, twin in zip(models, twins, strict=True):
        assert twin.taught
        assert not twin.unsourced_ability
        if model.abilities:
            assert tuple(replace(ability, taught=False) for ability in twin.abilities) == model.abilities


def test_twins_get_their_models_answers(models, twins, game):
    seen = Counter()
    for seed in range(250):
        expected = answers(seed, models, game)
        assert answers(seed, twins, game) == expected, seed
        seen.update([expected["move"]["verdict"], *(key for key in ("then", "could_kill") if expected["run"][key])])
    assert all(seen[key] for key in ("yes", "no", "unclear", "then", "could_kill"))
