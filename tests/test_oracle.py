"""Exhaustive and seeded properties of the oracle."""

from collections import Counter
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

import bmref
from bmref.api.naming import Namer
from bmref.model.dungeon import Dungeon
from bmref.model.line import read_dungeon, write_dungeon
from bmref.model.stand_in import stand_in
from bmref.oracle.activate import can_activate, can_use_level_three
from bmref.oracle.adventure import adventure
from bmref.oracle.bait import bait
from bmref.oracle.build import can_build
from bmref.oracle.cast import can_cast
from bmref.oracle.force import standing
from bmref.oracle.promote import can_promote
from bmref.oracle.table import PHASES, Game, Turn
from bmref.oracle.winner import Player, winner
from bmref.store.database import with_library
from tests.support import ROOT, random_dungeon, run


@pytest.fixture(scope="module")
def game():
    return with_library(
        lambda library: Game(tuple(library.sets.values()), 5, "classic", library.sets, library.combinations)
    )


def of_kind(cards, *kinds):
    return [card for card in cards if card.kind in kinds]


def random_turn(random, cards):
    spells = tuple(random.sample(of_kind(cards, "spell"), random.choice((0, 0, 1, 2))))
    phase = random.choice((None, None, "build", *PHASES))
    return Turn(phase, None, random.choice((None, 0, 2)), random.random() < 0.2, random.random() < 0.2, spells)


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
    def check(library):
        random = Random(1)
        for _ in range(500):
            dungeon = random_dungeon(random, cards)
            assert read_dungeon(write_dungeon(dungeon), Namer(library, [], {}).find) == dungeon

    with_library(check)


def test_each_slot_equals_the_answer_for_that_place(cards):
    random = Random(2)
    for _ in range(60):
        line, card, turn = (
            write_dungeon(random_dungeon(random, cards)),
            random.choice(of_kind(cards, "room", "miniboss")),
            random_turn(random, cards),
        )
        options = {"phase": turn.phase, "coins": turn.coins, "built": turn.built, "spells": [s.id for s in turn.spells]}
        for question, first in ((bmref.can_build, [card.id]), (bmref.can_promote, []), (bmref.can_activate, [None])):
            for place in question(*first, line, **options).slots:
                alone = question(*first, line, place.at, **options)
                assert (alone.verdict, alone.lean, alone.reasons) == (place.verdict, place.lean, place.reasons)


def test_every_answer_has_reasons_cites_what_exists_and_can_be_drawn(cards, rules):
    random, disputes, ids = Random(3), {d.id for d in bmref.disputes()}, {card.id for card in cards}

    def any_card(*kinds):
        return random.choice(of_kind(cards, *kinds) or cards).id

    def line():
        return write_dungeon(random_dungeon(random, cards, face_down=False))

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
        replace(s, rooms=tuple(map(strip, s.rooms)), miniboss=strip_holder(s.miniboss)) for s in dungeon.stacks
    )
    return Dungeon(stacks, strip_holder(dungeon.boss)), replace(turn, spells=tuple(map(strip, turn.spells)))


def test_an_ability_changes_only_the_questions_that_it_affects(cards, game):
    random = Random(4)
    for _ in range(300):
        dungeon, other, turn = random_dungeon(random, cards), random_dungeon(random, cards), random_turn(random, cards)
        built, spell, hero = (random.choice(of_kind(cards, *k)) for k in (("room", "miniboss"), ("spell",), ("hero",)))
        questions = {
            "build": lambda d, t, built=built: [p.verdict for p in can_build(built, d, None, t, game).slots],
            "promote": lambda d, t: [p.verdict for p in can_promote(d, None, t).slots],
            "timing": lambda d, t, spell=spell: can_cast(spell, d, t, game).moments,
            "bait": lambda d, t, other=other, hero=hero: bait([d, other], [hero], t, game).heroes,
            "damage": lambda d, t, hero=hero: adventure(d, hero, t).damage,
            "score": lambda d, t: d.boss and winner([Player(d.boss, 9, 0)], t, game).over,
        }
        for question, answer in questions.items():
            assert answer(dungeon, turn) == answer(*without(dungeon, turn, question))


def test_naming_a_plain_room_never_flips_a_firm_verdict(cards, game):
    random, firm = Random(5), 0
    harmless = [c for c in of_kind(cards, "room") if c.advanced is False and not any(a.bends for a in c.abilities)]
    for _ in range(500):
        dungeon, turn = random_dungeon(random, cards), random_turn(random, cards)
        built, used = random.choice(of_kind(cards, "room", "miniboss")), random.choice(of_kind(cards, "miniboss"))
        chosen = {slot for slot in dungeon.slots if random.random() < 0.5}

        def verdicts(room, dungeon=dungeon, turn=turn, built=built, used=used, chosen=chosen):
            stacks = tuple(
                replace(s, rooms=(room(), *s.rooms[1:])) if n in chosen else s for n, s in enumerate(dungeon.stacks, 1)
            )
            board = replace(dungeon, stacks=stacks)
            answers = (
                can_build(built, board, None, turn, game),
                can_promote(board, None, turn),
                can_use_level_three(board, None, turn),
            )
            return [
                *(p.verdict for answer in answers for p in answer.slots),
                can_activate(used, 2, board, None, turn).verdict,
            ]

        for plain, real in zip(
            verdicts(lambda: stand_in("room")), verdicts(lambda: random.choice(harmless)), strict=True
        ):
            assert plain in ("unclear", real)
            firm += plain != "unclear"
    assert firm > 3000


def test_destroying_loses_no_card(cards):
    random = Random(6)
    for _ in range(200):
        before = random_dungeon(random, cards)
        for slot in before.slots:
            result = bmref.resolve_destroy(write_dungeon(before), slot)
            after = with_library(lambda library, line=result.dungeon: read_dungeon(line, Namer(library, [], {}).find))
            assert Counter(c.name for c in before.cards()) == Counter(
                [*(c.name for c in after.cards()), *result.discarded]
            )
            assert (after == before) == (result.verdict == "no")


def test_can_build_is_seldom_unclear(cards):
    random = Random(7)
    answers = [
        bmref.can_build(
            random.choice(of_kind(cards, "room", "miniboss")).id,
            write_dungeon(random_dungeon(random, cards, marks=False)),
        )
        for _ in range(1000)
    ]
    places = [place.verdict for answer in answers for place in answer.slots]
    unclear = sum(answer.verdict == "unclear" for answer in answers)
    assert unclear <= len(answers) / 20
    assert places.count("unclear") <= len(places) / 20
    assert f"{unclear} of 1,000" in (ROOT / "docs/oracle.md").read_text("utf-8")


def test_damage_adds_up_and_is_never_negative(cards):
    random, known = Random(8), 0
    for _ in range(1000):
        hero = random.choice([None, random.choice(of_kind(cards, "hero"))])
        result = adventure(random_dungeon(random, cards, face_down=False), hero, Turn())
        for damage, parts in zip(result.damage, result.parts, strict=True):
            amounts = [part.amount for part in parts]
            assert damage is None or damage >= 0
            if None not in amounts:
                assert sum(amounts) == damage
                known += 1
        if result.dealt is not None:
            assert result.dealt == sum(entry.damage for entry in result.entries)
        if result.verdict == "yes":
            assert result.dealt is not None or result.dies_at
    assert known > 1500


def test_a_hero_with_more_health_never_dies_earlier(cards):
    random, compared = Random(9), 0
    for _ in range(150):
        line = write_dungeon(random_dungeon(random, cards, face_down=False))
        runs = [bmref.resolve_adventure(line, health) for health in (1, 2, 4, 6, 8, 13)]
        steps = [len(r.path) if r.dies_at else 99 for r in runs if r.path is not None]
        assert steps == sorted(steps)
        compared += len(set(steps)) > 1
    assert compared > 50


def test_treasure_totals_agree_with_bait(cards):
    """A rival with one icon fewer loses the hero, and one with as many ties."""
    random, compared = Random(10), 0
    for _ in range(100):
        line = write_dungeon(random_dungeon(random, cards, face_down=False))
        for treasure, total in bmref.resolve_adventure(line).treasure.items():
            for rival, to in ((total - 1, 1), (total, None), (total + 1, 2)) if total else ():
                icons = f"{treasure}*{rival}" if rival else "none"
                assert bmref.resolve_bait([line, f"| 1 (treasure: {icons})"], treasure).heroes[0].to == to
                compared += 1
    assert compared > 300


NOT_MODELLED = {
    # What a levelled boss has gained.
    "Klonos",
    # Heroes lured by something that the line does not show.
    "The Fool", "The Brothers", "The Prince", "The King", "The Princess", "Demigod", "Pixel Lincoln",
    # Spells, whose target the line does not show.
    "Ambush", "Annihilator", "Another Castle", "Armor Up!", "Assassin", "Cave-In", "Essence Transfer", "Exhaustion",
    "Fairy Fountain", "Fear", "Finish Him!", "Fireball!", "Freeze", "Giant Size", "Heist", "It's On!",
    "Lightning Bolt!", "Meddling Kids!", "Meteorite", "Not Dead Yet", "Party Up", "Pause", "Pay to Win", "Pity",
    "Rage!", "Sabotage!", "Secret Stash", "Short Circuit", "Shortcut!", "Smash!", "Spirit Dragon", "Super Effective!",
    "Surprise Gift", "T.P.K.", "Teleportation", "Trepidation", "Undead Minion", "Zombie Attack",
}  # fmt: skip


def bearing(cards):
    return [(card, a) for card in cards for a in card.abilities if set(a.affects) - {"coins"}]


def test_the_unmodelled_abilities_are_these_and_the_manual_counts_them(cards):
    assert {card.name for card, a in bearing(cards) if standing(card, a) == "not modelled"} == NOT_MODELLED
    counts, manual = Counter(standing(*pair) for pair in bearing(cards)), (ROOT / "docs/oracle.md").read_text("utf-8")
    for kind in ("modelled", "never in force", "not modelled"):
        assert f"| {kind} | {counts[kind]} |" in manual


def test_each_unmodelled_ability_makes_a_verdict_unclear_by_name(cards):
    for card, ability in bearing(cards):
        if standing(card, ability) != "not modelled":
            continue
        boss = f"{card.id} (leveled)" if card.kind == "boss" else "900"
        options = {"spells": [card.id] if card.kind == "spell" else []}
        line = f"Dark Laboratory, Open Grave + Mageseeker | {boss}"
        questions = {
            "build": [
                *bmref.can_build("Liger's Den", line, **options).slots,
                *bmref.can_build("Dark Altar", line, **options).slots,
            ],
            "promote": [bmref.can_promote(f"room + Spike | {boss}", 1, **options)],
            "timing": [
                bmref.can_cast("Fear", line, **options),
                bmref.can_activate("Dark Altar", f"Dark Altar | {boss}", **options),
            ],
            "bait": [bmref.resolve_bait([line, "| 1"], card.id if card.kind == "hero" else "mage", **options)],
            "damage": [bmref.resolve_adventure(line, 4, **options)],
            "score": [bmref.resolve_winner([f"{boss}:9:0", "1:0:0"], **options)],
        }
        # Taking a room's text away matters to a build only where that text does.
        questions["build"] += bmref.can_build("Beast Menagerie", f"Neanderthal Cave | {boss}", **options).slots
        for question in set(ability.affects) - {"coins"}:
            blamed = {r.card for answer in questions[question] if answer.cause == "unmodelled" for r in answer.reasons}
            assert card.id in blamed, (card.name, question)
