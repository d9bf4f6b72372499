"""A seat is corrected to how it really lies, allowed or not."""

from msgspec.structs import replace

from bmref.core import extend
from bmref.core.play.building.replay import revealed
from bmref.core.play.implied import seated
from bmref.core.play.unknowns.answers import Change, look
from bmref.core.play.verbs.items import without_item
from bmref.core.table.effect import Effect
from bmref.core.table.hero import Hero, Item
from bmref.core.table.line import write_line
from bmref.core.table.moves import SetSeat
from bmref.core.table.seat import WOUNDS_TO_LOSE, Seat, Stack
from bmref.core.table.table import Table, Turn
from bmref.core.verdicts.verdict import decide


def set_seat(table: Table, move: SetSeat) -> Change:
    after = _corrected(table, move)
    if after.position == table.position:
        after = table
    else:
        after = _with_build_phase(table, replace(after, over=False, winner=None), move)
    return extend(decide([], {}), Change, after=write_line(after.seats[move.seat]), table=after)


def corrected(before: Table, after: Table) -> Table:
    """A table that was changed by hand, made whole: each new card gets an identity, and the reveal is final."""
    if len(after.seats) < len(before.seats):  # the seats have other numbers now
        names = [seat.name for seat in after.seats]
        moved = {old: names.index(seat.name) for old, seat in enumerate(before.seats) if seat.name in names}
        kept = (e for e in after.resolved if e.seat in moved and e.user in (None, *moved))
        resolved = tuple(replace(e, seat=moved[e.seat], user=None if e.user is None else moved[e.user]) for e in kept)
        after = replace(after, resolved=resolved, owed=(), offered=())
    table = replace(after.renumbered(), turn=Turn(after.turn.number, after.turn.phase), over=False, winner=None)
    for index, seat in enumerate(table.seats):
        was = before.seats[index] if len(before.seats) == len(table.seats) else seat
        if seat.stacks != was.stacks or not all(piece.identity for piece in seat.pieces()):
            table = seated(replace(table, owed=tuple(e for e in table.owed if e.seat != index)), seat, index)
        table = table.with_seat(index, out=seat.out and (seat.wounds or 0) >= min(was.wounds or 0, WOUNDS_TO_LOSE))
    return table


def _with_build_phase(before: Table, after: Table, move: SetSeat) -> Table:
    """The correction is made before the reveal too, if that gives the same table. If not, the reveal is final."""
    turn = before.turn
    if turn.unrevealed:
        earlier = replace(before.at(turn.unrevealed), identities=after.identities)
        was, shown, now = (table.seats[move.seat] for table in (earlier, before, after))
        seat = replace(
            now, coins=_carried_back(was.coins, shown.coins, now.coins),
            spells=_carried_back(was.spells, shown.spells, now.spells),
        )  # fmt: skip
        if now.stacks == shown.stacks:
            seat = replace(seat, stacks=was.stacks, boss=was.boss if now.boss == shown.boss else now.boss)
        if now.scored == shown.scored and now.souls == shown.souls and now.wounds == shown.wounds:
            seat = replace(seat, scored=was.scored, bare_souls=was.bare_souls, bare_wounds=was.bare_wounds)
        seat = replace(seat, entrance=was.entrance, this_turn=was.this_turn)
        seats = tuple(seat if index == move.seat else other for index, other in enumerate(earlier.seats))
        again = revealed(replace(earlier, seats=seats), turn.after_reveal)[0]
        if look(again) == look(after) and (len(again.owed), len(again.offered)) == (
            len(after.owed),
            len(after.offered),
        ):
            return replace(after, turn=again.turn, identities=again.identities).at(again.position)
    return replace(after, turn=Turn(turn.number, turn.phase))


def _carried_back(was: int | None, shown: int | None, now: int | None) -> int | None:
    if now == shown:
        return was
    return now if was is None or shown is None or now is None else max(0, was + now - shown)


def _corrected(table: Table, move: SetSeat) -> Table:
    index, before = move.seat, table.seats[move.seat]
    seat = _with_line(before, move.line) if move.line else before
    if move.boss:
        seat = replace(with_counts(seat, move.boss), boss=move.boss.boss)
    seat = with_counts(seat, Seat(coins=move.coins, bare_souls=move.souls, bare_wounds=move.wounds, spells=move.spells))
    seat = replace(
        seat,
        name=move.name or seat.name,
        built=seat.built if move.built is None else move.built,
        promoted=seat.promoted if move.promoted is None else move.promoted,
        out=seat.out and (seat.wounds or 0) >= min(before.wounds or 0, WOUNDS_TO_LOSE),
    )
    if before.boss and seat.boss and (move.boss or seat.boss.card != before.boss.card):
        table = replace(table, resolved=tuple(e for e in table.resolved if e.source != before.boss.identity))
    if move.line or move.boss:
        owed = tuple(effect for effect in table.owed if effect.seat != index)
        table = _with_level_up(seated(replace(table, owed=owed), seat, index), index, before)
    else:
        table = replace(table, seats=tuple(seat if n == index else other for n, other in enumerate(table.seats)))
    held = table.claimed(move.item) if move.item else None
    if move.item and not (held and held[0] == index and not held[1].face_down and not held[1].new):
        table = replace(without_item(table, move.item), identities=table.identities + 1)
        table = table.with_seat(index, items=(*table.seats[index].items, Item(move.item, table.identities)))
    return table


def _with_level_up(table: Table, index: int, before: Seat) -> Table:
    """A boss that is now set as levelled up may have done so this turn, so its Level Up can still be given as a use."""
    boss = table.seats[index].boss
    if boss is None:
        return table
    table = table.with_seat(index, boss=replace(boss, inferred=False))
    if not boss.leveled or (before.boss and before.boss.leveled and before.boss.card == boss.card):
        return table
    abilities = [ability for ability in boss.card.abilities if ability.when == "level-up" and not ability.permanent]
    offers = [Effect(boss.card, ability, index, index, boss.identity) for ability in abilities]
    seats = table.opponents(index)
    offers = [replace(e, seat=seat) for e in offers for seat in (seats if e.ability.each else [index])]
    return replace(table, offered=(*table.offered, *offers))


def _with_line(seat: Seat, typed: Seat) -> Seat:
    seat, left = with_counts(seat, typed), list(seat.stacks)
    stacks = tuple(_with_marks_kept(stack, left) for stack in typed.stacks)
    if typed.boss is None or seat.boss is None:
        return replace(seat, stacks=stacks, boss=seat.boss or typed.boss)
    unnamed = not typed.boss.card.id and typed.boss.card.xp is None
    boss = typed.boss
    if unnamed or typed.boss.card == seat.boss.card:
        # A boss levels up once a game, so typing the line again does not take that back.
        lasts = unnamed or any(ability.permanent for ability in boss.card.abilities)
        treasure = seat.boss.treasure if lasts and boss.treasure is None else boss.treasure
        boss = replace(seat.boss, leveled=seat.boss.leveled or boss.leveled, treasure=treasure)
    only_marks = unnamed and not typed.stacks  # such as "| (wounds: 3)"
    return replace(seat, stacks=seat.stacks if only_marks else stacks, boss=boss)


def _with_marks_kept(typed: Stack, left: list[Stack]) -> Stack:
    """A card that stays keeps this turn's marks and its tokens. Each stack in `left` can be claimed once."""
    same = [stack for stack in left if stack.top == typed.top]
    if not same or typed.face_down:
        return typed
    old = next((stack for stack in same if stack.slot == typed.slot), same[0])
    left.remove(old)
    miniboss, was = typed.miniboss, old.miniboss
    if miniboss and was and miniboss.card == was.card and not miniboss.face_down:
        miniboss = replace(
            miniboss, new=miniboss.new or was.new, reset=miniboss.reset or (was.reset and miniboss.level == 1)
        )
    return replace(
        typed, miniboss=miniboss, new=typed.new or old.new, deactivated=typed.deactivated or old.deactivated,
        counters=old.counters if typed.counters is None else typed.counters,
        coins=old.coins if typed.coins is None else typed.coins, tokens_known=old.tokens_known,
    )  # fmt: skip


def with_counts(seat: Seat, given: Seat) -> Seat:
    if given.coins is not None:
        seat = replace(seat, coins=given.coins)
    if given.spells is not None:
        seat = replace(seat, spells=given.spells, spells_but_for_offers=None)
    if given.bare_souls is not None:
        scored, bare = _with_total(seat.scored, True, given.bare_souls)
        seat = replace(seat, scored=scored, bare_souls=bare)
    if given.bare_wounds is not None:
        scored, bare = _with_total(seat.scored, False, given.bare_wounds)
        seat = replace(seat, scored=scored, bare_wounds=bare)
    return seat


def _with_total(scored: tuple[Hero, ...], face_down: bool, total: int) -> tuple[tuple[Hero, ...], int]:
    """The Heroes stay, and the rest is a bare number. If they are worth too much, nobody knows which of them went."""
    worth = sum(hero.worth for hero in scored if hero.face_down == face_down)
    if worth <= total:
        return scored, total - worth
    return tuple(hero for hero in scored if hero.face_down != face_down), total
