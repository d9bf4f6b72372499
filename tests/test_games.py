"""Seeded random games over all sets, held to what must be true after every move."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from bmref.core.cards import effects as verbs
from bmref.core.errors import BadInput
from bmref.core.play.legal import legal_moves, legal_uses, responses
from bmref.core.play.owed import owed_choices
from bmref.core.play.referee import check
from bmref.core.play.turn.next_step import next_step
from bmref.core.play.unknowns.answers import look
from bmref.core.table.hero import Hero
from bmref.core.table.moves import Build, ChangeTown, LureHeroes, NextTurn, Run, SetSeat, Use
from bmref.core.table.seat import Boss, Seat
from tests.support import of_kind, table_of

GAMES, TURNS = 8, 7


def new_table(random, cards, game, fewest=2):
    bosses = random.sample(
        [card for card in of_kind(cards, "boss") if card.xp and card.treasure], random.randint(fewest, 4)
    )
    counts = {"bare_souls": 0, "bare_wounds": 0, "coins": 3, "spells": 4}
    seats = [Seat(boss=Boss(boss), name=f"P{place}", **counts) for place, boss in enumerate(bosses)]
    return replace(table_of(replace(game, players=5), *seats), kept=True)


def unsigned(use):
    """As a hurried host gives it, with no word of who makes it."""
    return replace(use, by_opponent=False, user=None, number=None)


class Players:
    """They follow `next_step`, and now and then cast a Spell or use a card."""

    def __init__(self, seed, cards, game):
        self.random = random = Random(seed)
        known = [card for card in cards if card.set != "VOV" or (card.abilities and card.kind == "miniboss")]
        self.rooms, self.spells = of_kind(known, "room", "miniboss"), of_kind(known, "spell")
        self.heroes = [card for card in of_kind(known, "hero") if card.health and card.epic is not None]
        self.items = random.sample(of_kind(known, "item"), 20)
        self.table, self.played, self.passed = new_table(random, known, game), [], []

    def make(self, move, anyway=False):
        result = check(self.table, move, anyway)
        if result.table and (anyway or result.verdict == "yes"):
            self.played.append((self.table, move, result.table))
            self.table = result.table
        return result.table is self.table

    def play(self):
        while self.table.turn.number <= TURNS and not self.table.over:
            step = next_step(self.table, self.passed)
            if step.kind in ("build", "bait", "end") and self.random.random() < 0.6:
                self.use(self.random.choice(self.table.playing))
                step = next_step(self.table, self.passed)
            getattr(self, step.kind)(step.seat)
        return self.played

    def arrive(self, _):
        heroes = [Hero(self.random.choice(self.heroes)) for _ in self.table.seats]
        assert self.make(ChangeTown((replace(heroes[0], item=self.items.pop()), *heroes[1:])))
        self.make(SetSeat(self.random.choice(self.table.playing), spells=3))

    def build(self, seat):
        for _ in range(4):
            slots = self.table.seats[seat].slots
            at = self.random.choice(slots) if slots and self.random.random() < 0.3 else "new"
            if self.make(Build(self.random.choice(self.rooms), at, seat)):
                return
        self.passed.append(seat)

    def use(self, seat):
        moves = legal_moves(self.table, seat) if self.random.random() < 0.5 else []
        moves = moves or legal_uses(self.table, Use(self.random.choice(self.spells), seat))
        if moves:
            move = self.random.choice(moves)
            if not (isinstance(move, Use) and self.random.random() < 0.3 and self.make(unsigned(move))):
                self.make(move)

    def owed(self, _):
        choice = owed_choices(self.table)[0]
        assert self.make(self.random.choice(choice.uses)), choice.text

    def bait(self, _):
        assert self.make(LureHeroes(), anyway=True)

    def run(self, seat):
        run, slots = Run(seat=seat, from_entrance=True), self.table.seats[seat].slots
        spell = Use(self.random.choice(self.spells), seat, user=self.random.choice(self.table.playing))
        uses = responses(self.table, run, 1, self.random.choice([None, *slots]), self.random.choice((None, spell)))
        if not (uses and self.make(replace(run, uses=(self.random.choice(uses),)))) and not self.make(run):
            self.end(None)  # it turns on something that nobody has said

    def end(self, _):
        assert self.make(NextTurn(), anyway=True)
        self.passed = []


@pytest.fixture(scope="module")
def played(cards, game):
    """Each move of each game, with the table before and after."""
    moves = [move for seed in range(GAMES) for move in Players(seed, cards, game).play()]
    assert min(Counter(type(move) for _, move, _ in moves)[kind] for kind in (Build, Use, Run, NextTurn)) > 30
    return moves


def resolved_by(before, after):
    """A replayed Build phase may resolve an earlier move's abilities anew, so those count too."""
    if after.turn.number > before.turn.number:
        return [ability for seat in before.seats for card in seat.face_up() for ability in card.abilities]
    settled = [effect for effect in before.owed if effect not in after.owed]
    since = after.resolved[0 if before.turn.unrevealed else len(before.resolved) :]
    return [effect.ability for effect in (*settled, *since)]


def any_does(abilities, test):
    return any(test(verb) for ability in abilities for verb in ability.does)


def heroes(table):
    return [hero for _, hero in table.waiting_heroes()] + [hero for seat in table.seats for hero in seat.scored]


def items(table):
    claimed = [item.card.id for seat in table.seats for item in seat.items]
    return claimed + [hero.item.id for hero in heroes(table) if hero.item]


def test_nothing_is_doubled(played):
    for _, move, after in played:
        pieces = [piece.identity for seat in after.seats for piece in seat.pieces()]
        identities = pieces + [hero.identity for hero in heroes(after)]
        assert len(set(identities)) == len(identities), move
        assert len(set(items(after))) == len(items(after)), move


def test_a_hero_or_an_item_leaves_only_when_a_card_removes_it(played):
    for before, move, after in played:
        removing = any_does(resolved_by(before, after), lambda verb: getattr(verb, "to", None) == "away")
        arrived = len(move.arriving) if isinstance(move, ChangeTown) else 0
        assert removing or len(heroes(after)) == len(heroes(before)) + arrived, move
        assert removing or set(items(before)) <= set(items(after)), move


def test_a_room_leaves_only_when_a_card_takes_it(played):
    taking = (verbs.Destroy, verbs.TakeBack, verbs.Unbuild, verbs.ExtraBuild)
    for before, move, after in played:
        was, now = (
            {r.identity for s in table.seats for stack in s.stacks for r in stack.rooms} for table in (before, after)
        )
        abilities = resolved_by(before, after) + [effect.ability for effect in before.resolved]
        assert was <= now or any(ability.has(*taking) or ability.pays.destroy for ability in abilities), move


def test_a_miniboss_leaves_only_with_its_room_or_when_a_card_takes_it_back(played):
    def minibosses(table):
        return {stack.miniboss.identity: stack for seat in table.seats for stack in seat.stacks if stack.miniboss}

    for before, move, after in played:
        rooms = {stack.identity for seat in after.seats for stack in seat.stacks}
        lost = [s for key, s in minibosses(before).items() if key not in minibosses(after) and s.identity in rooms]
        unpaid = all(stack.miniboss.new for stack in lost) and before.turn.unrevealed
        assert not lost or unpaid or any(a.has(verbs.TakeBack) for a in resolved_by(before, after)), move


def test_coins_come_only_from_a_card_that_gives_them(played):
    for before, move, after in played:
        was, now = ([seat.coins for seat in table.seats] for table in (before, after))
        # A replayed Build phase may give back a coin that was paid at the reveal.
        if None not in was + now and not before.turn.unrevealed and sum(now) > sum(was):
            assert any(ability.has(verbs.GainCoins) for ability in resolved_by(before, after)), move


def test_coins_paid_to_a_player_leave_another(cards, game):
    random, paid = Random(3), 0
    passing = [c for c in cards if any(a.has(verbs.HandCoins, verbs.SwapHoards, verbs.Poach) for a in c.abilities)]
    by_name = {card.name: card for card in cards}
    for card in passing * 4:
        table = new_table(random, cards, game, fewest=3)
        table = replace(table, seats=tuple(replace(seat, spells=None) for seat in table.seats))
        for seat in table.playing:
            table = check(table, Build(by_name["Open Grave"], "new", seat)).table
            table = check(table, SetSeat(seat, coins=random.randint(2, 6))).table
        table = check(table, NextTurn()).table
        if card.kind == "boss":
            table = check(table, SetSeat(0, boss=Seat(boss=Boss(card, leveled=True)))).table
        if card.kind == "spell":
            table = check(check(table, Build(by_name["Spike"], 1, 1)).table, NextTurn()).table
        before = [seat.coins for seat in table.seats]
        if card.kind == "room":
            table = check(table, Build(card, 1, 0), anyway=True).table
        uses = legal_uses(table, Use(card)) if card.kind == "spell" else legal_moves(table, 0) + legal_moves(table, 1)
        uses = [use for use in uses if getattr(use, "card", None) == card]
        use = random.choice(uses) if uses else None
        ends = [check(table, use).table, check(table, unsigned(use)).table or table] if use else [table]
        for end in ends:
            assert sum(seat.coins for seat in end.seats) == sum(before), card.name
            assert sorted(c.id for s in end.seats for c in s.cards()) == sorted(
                c.id for s in table.seats for c in s.cards()
            )
        paid += [seat.coins for seat in ends[0].seats] != before
    assert paid > 2 * len(passing)


def test_a_build_phase_recorded_in_another_order_ends_alike(played, cards):
    """Each player builds, and one casts a Spell, in two orders. A room's slot is the same in both."""
    random, compared = Random(5), 0
    rooms = [card for card in of_kind(cards, "room") if card.abilities and card.advanced is False]
    spells = [card for card in of_kind(cards, "spell") if "build" in card.phases and not card.abilities[0].target]
    starts = [after for _, move, after in played if isinstance(move, ChangeTown) and not after.owed]
    for table in starts * 2:
        moves = [Build(random.choice(rooms), "new", seat) for seat in table.playing]
        moves.append(Use(random.choice(spells), random.choice(table.playing), phase="build"))
        ends = [recorded(table, moves), recorded(table, random.sample(moves, len(moves)))]
        if None not in ends:
            assert look(ends[0])[:2] == look(ends[1])[:2], moves
            assert len(ends[0].owed) == len(ends[1].owed)
            compared += 1
    assert compared > 15


def recorded(table, moves):
    """None if one of them is not allowed."""
    for move in moves:
        try:
            table = table and check(table, move).table
        except BadInput:
            return None
    return table
