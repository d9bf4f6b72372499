"""Exhaustive and seeded properties of the oracle."""

from collections import Counter
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

import bmref
from bmref.core.cards.stand_in import stand_in
from bmref.core.play.building.build import can_build
from bmref.core.play.building.promote import can_promote
from bmref.core.play.heroes.adventure import adventure
from bmref.core.play.heroes.bait import bait
from bmref.core.play.turn.winner import winner
from bmref.core.play.uses.use import can_use, can_use_level_three
from bmref.core.table.game import PHASES, Moment
from bmref.core.table.hero import Hero
from bmref.core.table.line import write_line
from bmref.core.table.moves import Run, Use
from bmref.core.table.seat import Room
from tests.support import ROOT, of_kind, random_dungeon, read_back, run, table_of

pytestmark = pytest.mark.usefixtures("one_library")


def random_turn(random, cards):
    spells = tuple(random.sample(of_kind(cards, "spell"), random.choice((0, 0, 1, 2))))
    return Moment(random.choice((None, None, "build", *PHASES)), None, spells)


def test_every_arrangement_of_minibosses():
    """The insert: a miniboss goes on a room, and not next to another. The guide: nor on a room that has one."""
    places = 0
    for size in range(6):
        for held in product((False, True), repeat=size):
            line = ", ".join("room + miniboss" if has else "room" for has in held)
            taken = {slot for slot, has in enumerate(held, 1) if has}
            allowed = {slot for slot in range(1, size + 1) if all(abs(slot - other) >= 2 for other in taken)}
            answer = bmref.can_build("Robobas", line)
            assert {p.at: p.verdict for p in answer.slots} == {
                at: "yes" if at in allowed else "no" for at in ["new", *range(1, size + 1)]
            }
            assert answer.verdict == ("yes" if allowed else "no")
            for place in answer.slots[1:]:
                broken = {"miniboss-one-per-room"} if place.at in taken else set()
                broken |= {"miniboss-adjacent"} if taken & {place.at - 1, place.at + 1} else set()
                assert not broken or {reason.rule for reason in place.reasons} == broken
            places += len(answer.slots)
    assert places == 321


def test_a_line_prints_and_reads_back_the_same(cards):
    random = Random(1)
    for _ in range(500):
        dungeon = random_dungeon(random, cards)
        assert read_back(write_line(dungeon)) == dungeon


def test_each_slot_equals_the_answer_for_that_place(cards):
    random = Random(2)
    for _ in range(60):
        line, card, turn = (
            write_line(random_dungeon(random, cards)),
            random.choice(of_kind(cards, "room", "miniboss")),
            random_turn(random, cards),
        )
        options = {"phase": turn.phase, "spells": [spell.id for spell in turn.spells]}
        options |= {"coins": random.choice((None, 0, 2)), "built": random.random() < 0.2}
        for question, first in ((bmref.can_build, [card.id]), (bmref.can_promote, []), (bmref.can_activate, [None])):
            for place in question(*first, line, **options).slots:
                alone = question(*first, line, place.at, **options)
                assert (alone.verdict, alone.lean, alone.reasons) == (place.verdict, place.lean, place.reasons)


def test_every_answer_has_reasons_cites_what_exists_and_can_be_drawn(cards, rules):
    random, disputes, ids = Random(3), {d.id for d in bmref.disputes()}, {card.id for card in cards}

    def any_card(*kinds):
        return random.choice(of_kind(cards, *kinds) or cards).id

    def line():
        return write_line(random_dungeon(random, cards, face_down=False))

    for _ in range(40):
        players, sets = random.randint(2, 6), random.sample([s.code for s in bmref.sets().sets[:8]], 3)
        common = [
            "--edition",
            random.choice(("classic", "2023")),
            "--phase",
            random.choice(PHASES),
            "--spell",
            any_card("spell"),
        ]
        for command, *args in (
            ("can build", any_card(), "--dungeon", line(), *common),
            ("can promote", "--dungeon", line(), *common),
            ("can activate", any_card(), *common),
            ("can cast", any_card("spell"), "--dungeon", line(), *common),
            ("can include", any_card(), "--players", players, "--sets", ",".join(sets)),
            ("can combine", *sets, "--players", players),
            ("setup", *sets, "--players", players),
            ("resolve destroy", "--dungeon", "room / room + Spike, Dark Altar", "--at", random.randint(1, 2)),
            ("resolve bait", *(f"--dungeon={line()}" for _ in range(players)), "--town", f"mage*3, {any_card('hero')}"),
            ("resolve adventure", "--dungeon", line(), "--hero", any_card("hero")),
            (
                "resolve order",
                "--active",
                any_card("boss"),
                *(f"--play={any_card('boss')}:{any_card()}" for _ in range(3)),
            ),
            (
                "resolve winner",
                *(
                    f"--player={any_card('boss')}:{random.randint(8, 11)}:{random.randint(3, 5)}"
                    for _ in range(players)
                ),
            ),
        ):
            done, drawn = run(command, *args, "--json"), run(command, *args)
            assert done.status == drawn.status == {"yes": 0, "no": 1, "unclear": 3}[done.json["verdict"]], drawn.err
            assert max(map(len, drawn.out.splitlines())) <= 80
            answer = done.json
            entries = answer["reasons"] + answer["warnings"] + answer.get("steps", [])
            assert answer["reasons"]
            assert {entry["rule"] for entry in entries} <= {None, *rules}
            assert {entry.get("card") for entry in entries} <= {None, *ids}
            assert set(answer["disputes"]) <= disputes


def without(dungeon, turn, question):
    """The same table, less every ability whose `affects` omits the question."""

    def strip(card):
        return replace(card, abilities=tuple(a for a in card.abilities if question in a.affects))

    def strip_holder(holder):
        return holder and replace(holder, card=strip(holder.card))

    stacks = tuple(
        replace(s, rooms=tuple(map(strip_holder, s.rooms)), miniboss=strip_holder(s.miniboss)) for s in dungeon.stacks
    )
    return replace(dungeon, stacks=stacks, boss=strip_holder(dungeon.boss)), replace(
        turn, spells=tuple(map(strip, turn.spells))
    )


def test_an_ability_changes_only_the_questions_that_it_affects(cards, game):
    random = Random(4)
    for _ in range(300):
        dungeon, other, turn = random_dungeon(random, cards), random_dungeon(random, cards), random_turn(random, cards)
        built, hero = random.choice(of_kind(cards, "room", "miniboss")), random.choice(of_kind(cards, "hero"))
        questions = {
            "build": lambda table, built=built: [place.verdict for place in can_build(table, 0, built).slots],
            "promote": lambda table: [place.verdict for place in can_promote(table, 0).slots],
            "bait": lambda table, hero=hero: bait(table, [Hero(hero)]).heroes,
            "damage": lambda table, hero=hero: adventure(table, Run((Hero(hero),))).damage,
            "score": lambda table: winner(table.with_seat(0, bare_souls=9, bare_wounds=0)).over,
        }
        for question, answer in questions.items():
            bare, bare_turn = without(dungeon, turn, question)
            whole, stripped = table_of(game, dungeon, other, turn=turn), table_of(game, bare, other, turn=bare_turn)
            assert answer(whole) == answer(stripped), (question, write_line(dungeon), [s.name for s in turn.spells])


def test_naming_a_plain_room_never_flips_a_firm_verdict(cards, game):
    random, firm = Random(5), 0
    harmless = [c for c in of_kind(cards, "room") if c.advanced is False and not any(a.affects for a in c.abilities)]
    for _ in range(200):
        dungeon, turn = random_dungeon(random, cards), random_turn(random, cards)
        built, used = random.choice(of_kind(cards, "room", "miniboss")), random.choice(of_kind(cards, "miniboss"))
        chosen = {slot for slot in dungeon.slots if random.random() < 0.5}

        def verdicts(room, dungeon=dungeon, turn=turn, built=built, used=used, chosen=chosen):
            stacks = tuple(
                replace(s, rooms=(Room(room()), *s.rooms[1:])) if n in chosen else s
                for n, s in enumerate(dungeon.stacks, 1)
            )
            table = table_of(game, replace(dungeon, stacks=stacks), turn=turn)
            answers = (
                can_build(table, 0, built),
                can_promote(table, 0),
                can_use_level_three(table, 0, None),
            )
            return [
                *(p.verdict for answer in answers for p in answer.slots),
                can_use(table, Use(used, level=2), casting=False).verdict,
            ]

        for plain, real in zip(
            verdicts(lambda: stand_in("room")), verdicts(lambda: random.choice(harmless)), strict=True
        ):
            assert plain in ("unclear", real)
            firm += plain != "unclear"
    assert firm > 1200


def test_destroying_loses_no_card(cards):
    random = Random(6)
    for _ in range(200):
        before = random_dungeon(random, cards)
        for slot in before.slots:
            result = bmref.resolve_destroy(write_line(before), slot)
            after = read_back(result.dungeon)
            assert Counter(c.name for c in before.cards()) == Counter(
                [*(c.name for c in after.cards()), *result.discarded]
            )
            assert (after.stacks == before.stacks) <= (result.verdict != "yes")


def test_can_build_is_seldom_unclear(cards):
    random = Random(7)
    answers = [
        bmref.can_build(
            random.choice(of_kind(cards, "room", "miniboss")).id,
            write_line(random_dungeon(random, cards, marks=False)),
        )
        for _ in range(1000)
    ]
    places = [place.verdict for answer in answers for place in answer.slots]
    unclear = sum(answer.verdict == "unclear" for answer in answers)
    assert unclear <= len(answers) / 20
    assert places.count("unclear") <= len(places) / 20
    assert f"{unclear} of 1,000" in (ROOT / "docs/oracle.md").read_text("utf-8")


def test_damage_adds_up_and_is_never_negative(cards, game):
    random, known = Random(8), 0
    for _ in range(1000):
        hero = random.choice([None, random.choice(of_kind(cards, "hero"))])
        table = table_of(game, random_dungeon(random, cards, face_down=False))
        result = adventure(table, Run((Hero(hero),) if hero else ()))
        for damage, parts in zip(result.damage, result.parts, strict=True):
            amounts = [part.amount for part in parts]
            assert damage is None or damage >= 0
            if amounts and None not in amounts:
                assert sum(amounts) == damage
                known += 1
        if result.dealt is not None:
            assert result.dealt >= sum(entry.damage + entry.hurt for entry in result.entries)
        if result.verdict == "yes":
            assert result.dealt is not None or result.heroes[0].fate == "dies"
    assert known > 1500


def test_a_hero_with_more_health_never_dies_earlier(cards):
    random, compared = Random(9), 0
    for _ in range(150):
        line = write_line(random_dungeon(random, cards, face_down=False))
        runs = [bmref.resolve_adventure(line, health) for health in (1, 2, 4, 6, 8, 13)]
        steps = [len(r.path) if r.dies_at else 99 for r in runs if r.path is not None]
        assert steps == sorted(steps)
        compared += len(set(steps)) > 1
    assert compared > 50


def test_treasure_totals_agree_with_bait(cards):
    """A rival with one icon fewer loses the hero, and one with as many ties."""
    random, compared = Random(10), 0
    for _ in range(100):
        line = write_line(random_dungeon(random, cards, face_down=False))
        for treasure, total in bmref.resolve_adventure(line).treasure.items():
            for rival, to in ((total - 1, 1), (total, None), (total + 1, 2)) if total else ():
                icons = f"{treasure}*{rival}" if rival else "none"
                assert bmref.resolve_bait([line, f"| 1 (treasure: {icons})"], treasure).heroes[0].to == to
                compared += 1
    assert compared > 300
