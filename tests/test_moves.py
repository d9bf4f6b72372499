"""Seeded properties of moves and uses."""

from collections import Counter
from itertools import product
from random import Random

import pytest
from msgspec.structs import replace

import bmref
from bmref.core.cards.effects import TREASURES, Destroy, Poach, TakeBack, Unbuild
from bmref.core.cards.stand_in import plain_hero
from bmref.core.play.heroes.adventure import adventure, run_alone
from bmref.core.play.referee import apply, check
from bmref.core.table.hero import Hero
from bmref.core.table.line import write_line
from bmref.core.table.moves import Build, DestroyRoom, NextTurn, Promote, Run, Use
from bmref.core.table.use_text import write_use
from tests.support import of_kind, random_dungeon, read_back, table_of

pytestmark = pytest.mark.usefixtures("one_library")


def random_use(random, cards, seat):
    """Mostly of a card that is there, and with any of the words that a use may have."""
    own = [card for card in seat.face_up() if any(ability.declared for ability in card.abilities)]
    card = random.choice(own if own and random.random() < 0.6 else of_kind(cards, "spell", "item"))

    def slot(chance):
        return random.choice(seat.slots) if seat.slots and random.random() < chance else None

    aimed = any(ability.target for ability in card.abilities)
    on = tuple({slot(0.8), slot(0.2)} - {None}) if aimed else ()
    return Use(
        card, on=on, moment=slot(0.15), destroying=slot(0.1), number=random.choice((None, 1, 3)),
        level=random.choice((None, 2, 3)) if card.kind == "miniboss" else None,
        option=random.choice((None, None, None, 1, 2)), by_opponent=random.random() < 0.1,
    )  # fmt: skip


def random_move(random, cards, seat):
    slot = random.choice(seat.slots) if seat.slots else None
    kind = random.choice(("build", "promote", "destroy", "use", "run", "run", "next") if slot else ("build",))
    if kind == "build":
        return Build(random.choice(of_kind(cards, "room", "miniboss")), random.choice(["new", *seat.slots]))
    if kind == "run":
        items = [None, None, None, random.choice(of_kind(cards, "item"))]
        heroes = [
            Hero(random.choice(of_kind(cards, "hero")), random.choice(items)) for _ in range(random.randint(1, 2))
        ]
        return Run(tuple(heroes), tuple(random_use(random, cards, seat) for _ in range(random.randint(0, 2))))
    if kind == "use":
        return random_use(random, cards, seat)
    return {"promote": Promote(slot), "destroy": DestroyRoom(slot), "next": NextTurn()}[kind]


@pytest.fixture(scope="module")
def allowed(cards, game):
    """Random moves that `check` allows: the table, the move and its verdict."""
    random, found = Random(11), []
    for _ in range(3000):
        table = table_of(game, random_dungeon(random, cards, face_down=False))
        move = random_move(random, cards, table.seats[0])
        if (verdict := check(table, move)).verdict == "yes" and verdict.table:
            found.append((table, move, verdict))
    assert min(Counter(type(move) for _, move, _ in found).values()) > 20
    return found


def test_a_move_that_check_allows_never_fails_in_apply(allowed):
    for table, move, verdict in allowed:
        assert apply(table, move) == (verdict.table, verdict.then)


def test_a_move_loses_no_card(allowed):
    """Every card afterwards was there before, once, or was built. One that is gone has a reason."""
    for table, move, verdict in allowed:
        before = {piece.identity: piece.card for piece in table.seats[0].pieces()}
        after = [(piece.identity, piece.card) for piece in verdict.table.seats[0].pieces()]
        assert len(dict(after)) == len(after)
        assert [card for identity, card in after if before.get(identity) != card] in ([], [getattr(move, "card", None)])
        told = {note.card for note in (*verdict.reasons, *verdict.warnings) if note.rule in LEAVING}
        removers = [one for one in verdict.table.resolved if one.ability.has(Destroy, TakeBack, Unbuild, Poach)]
        for identity in before.keys() - dict(after).keys():
            assert (before[identity].id or None) in told or removers or verdict.then


LEAVING = ("destroy-top", "miniboss-room-destroyed", "miniboss-reveal-cost")


def test_after_reads_back_as_itself(allowed):
    lines = [verdict.after for _, move, verdict in allowed if not isinstance(move, NextTurn)]
    assert [write_line(read_back(line)) for line in lines] == lines


def every_use(seat, card):
    """Far more than are legal: each word that the card's abilities could need, in every combination."""
    slots, abilities = seat.slots, card.abilities
    levels = sorted({a.level for a in abilities if a.declared}) if card.kind == "miniboss" else [None]
    pairs = [(one, other) for one in slots for other in slots if one < other]
    targets = [(), *((slot,) for slot in slots)] if any(a.target for a in abilities) else [()]
    targets += pairs if any(a.target and a.target.many > 1 for a in abilities) else []
    given_up = [None, *slots] if any(a.pays.destroy for a in abilities) else [None]
    numbers = (1, 3, 6) if any(a.number for a in abilities) else [None]
    options = [None, 1, 2] if any(a.choice or any(e.option for e in a.does) for a in abilities) else [None]
    treasures = [None, TREASURES[0]] if "bait" in {topic for a in abilities for topic in a.affects} else [None]
    origins = slots if seat.cards().count(card) > 1 else [None]
    for level, on, origin, moment, destroying, number, treasure, option in product(
        levels, targets, origins, [None, *slots], given_up, numbers, treasures, options
    ):
        yield Use(card, 0, level, on, origin, moment, destroying, number, treasure, option)


def test_each_could_kill_kills_when_added_and_no_other_single_use_does(cards, game):
    random, offered, tried = Random(12), 0, 0
    usable = [
        card for card in cards if card.kind != "room" or any(a.declared for a in card.abilities) or not card.abilities
    ]
    for _ in range(70):
        seat = replace(random_dungeon(random, usable, marks=False), coins=3, spells=2, bare_souls=2, bare_wounds=1)
        if (total := adventure(table_of(game, seat), Run()).dealt) is None:
            continue
        line, health, table = write_line(seat), total + random.randint(1, 2), table_of(game, seat)
        result = bmref.resolve_adventure(line, health)
        if result.verdict != "yes" or result.heroes[0].fate != "survives":
            continue
        for kill in result.could_kill:
            assert bmref.resolve_adventure(line, health, uses=[kill.use]).heroes[0].fate == "dies"
            offered += 1
        others = {card for card in seat.face_up() if card.id not in [kill.card for kill in result.could_kill]}
        for card in sorted(others, key=lambda card: card.id):
            for use in every_use(seat, card) if any(ability.declared for ability in card.abilities) else ():
                run = run_alone(table, Run((Hero(plain_hero(str(health))),), (use,)), anyway=False)
                assert not (run.verdict == "yes" and run.heroes[0].fate == "dies"), (line, health, write_use(use))
                tried += 1
    assert offered > 15
    assert tried > 500


def test_two_copies_of_a_card_are_never_confused(cards):
    """A copy under a face-down copy is the judge's call that it would be under any other room."""
    usable = [card for card in of_kind(cards, "room") if any(a.when == "activated" for a in card.abilities)]
    assert len(usable) > 20
    for card in usable:
        twin = bmref.can_activate(card.id, f"{card.id} (face-down) / {card.id}, monster room, trap room")
        other = bmref.can_activate(card.id, f"room (face-down) / {card.id}, monster room, trap room")
        assert (twin.verdict, twin.lean) == (other.verdict, other.lean), card.name
    result = bmref.resolve_adventure("Bottomless Pit, Bottomless Pit", 9, uses=["Bottomless Pit from 2"])
    assert (result.dies_at, result.after) == (2, "Bottomless Pit")
