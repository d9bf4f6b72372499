"""An answer that an owner's effect changes must say so. The cards are made up."""

from random import Random

from msgspec.structs import replace

from bmref import paths
from bmref.core.own.teacher import Teacher
from bmref.core.play.heroes.adventure import with_could_kill
from bmref.core.play.heroes.bait import bait
from bmref.core.play.referee import check
from bmref.core.table.hero import Hero
from bmref.core.table.moves import Build, Run, Use
from bmref.core.verdicts.findings import say
from bmref.store.data import read_phrases
from tests.support import of_kind, random_dungeon, table_of
from tests.test_moves import random_move
from tests.test_phrases import random_effect

PHRASES = read_phrases(paths.DATA)
OUTCOME = ("verdict", "damage", "dies_at", "health_left", "souls", "wounds", "totals", "heroes")


def outcome(answer):
    values = {name: getattr(answer, name, None) for name in OUTCOME}
    return values | {"could_kill": [kill.use for kill in getattr(answer, "could_kill", ())]}


def unowned_answers(cards, game, seed, rounds):
    """Asks each question twice, with one card taught an effect and taught `none`. Gives the silent differences."""
    random, teacher = Random(seed), Teacher(PHRASES, cards)
    known = [card for card in cards if not card.unknown or card.kind != "room"]
    differing, silent = 0, []
    for _ in range(rounds):
        seat = random_dungeon(random, known, marks=False)
        if not seat.stacks:
            continue
        stack = random.choice(seat.stacks)
        like = f"like {random.choice(of_kind(cards, 'room')).id}"
        effect = random.choice([like, *(random_effect(random, PHRASES, simple=True) for _ in range(4))])
        blank = replace(stack.top, id="X", name="Example", abilities=(), variable_damage=False, damage=1)
        taught, plain = (teacher.teach(replace(blank, effect=text)) for text in (effect, "none"))
        if not taught.taught:
            continue
        heroes = [Hero(card) for card in random.sample(of_kind(cards, "hero"), 2)]
        rival = random_dungeon(random, known, marks=False)
        move = random.choice([None, Run((heroes[0],)), *(random_move(random, known, seat) for _ in range(2))])
        uses = [move] if isinstance(move, Use) else getattr(move, "uses", ())
        if any(use.card is stack.top for use in uses) or (isinstance(move, Build) and move.card is stack.top):
            continue
        answers = []
        for card in (taught, plain):
            rooms = (replace(stack.rooms[0], card=card), *stack.rooms[1:])
            stacks = tuple(replace(stack, rooms=rooms) if other is stack else other for other in seat.stacks)
            table = table_of(game, replace(seat, stacks=stacks), rival)
            answer = check(table, move) if move else bait(table, heroes)
            answers.append(with_could_kill(table, move, answer) if isinstance(move, Run) else answer)
        if outcome(answers[0]) != outcome(answers[1]):
            differing += 1
            if say("as-taught", taught).text not in [note.text for note in answers[0].warnings if not note.aside]:
                changed = [name for name, value in outcome(answers[0]).items() if value != outcome(answers[1])[name]]
                silent.append((effect, type(move).__name__, changed, answers[0].headline))
    return differing, silent


def test_an_answer_that_an_effect_changes_names_the_card_and_its_owner(cards, game):
    differing, silent = unowned_answers(cards, game, seed=1, rounds=1200)
    assert differing > 40
    assert silent == []
