"""Which dungeon lures each Hero in town?"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bmref.core import Value, extend
from bmref.core.cards.card import Card
from bmref.core.cards.effects import TREASURES, HideTreasure, IgnoreText, LuredBy, Treasure
from bmref.core.play.building.replay import after_bait, at_bait
from bmref.core.play.dungeon.counts import unmodelled
from bmref.core.play.dungeon.treasure import Icons, Totals, dungeon_icons, totals, treasure_doubts
from bmref.core.play.dungeon.view import View, with_verb
from bmref.core.play.game.settings import assumptions
from bmref.core.play.heroes.luring import Places, by_score, by_treasure, by_word, wanted_treasure
from bmref.core.play.heroes.runner import Runner
from bmref.core.play.implied import inferences
from bmref.core.play.unknowns.answers import begin, events, overruled
from bmref.core.play.unknowns.attempt import Attempt, Event, agreed, explore
from bmref.core.play.uses.meanings import meanings
from bmref.core.play.uses.picks import distinct, hero_verb
from bmref.core.play.uses.plans import make_now, plan_uses
from bmref.core.table.effect import UNNAMED_HERO, Effect
from bmref.core.table.hero import Hero
from bmref.core.table.moves import Use
from bmref.core.table.table import Table, Turn
from bmref.core.verdicts.findings import because, not_modelled, phrase, say, say_of, unread
from bmref.core.verdicts.messages import Message
from bmref.core.verdicts.messages.windows import window
from bmref.core.verdicts.verdict import Verdict, decide
from bmref.core.words import count


class Lure(Value, frozen=True):
    hero: str
    to: int | None  # None: it stays in town, or, if not `settled`, it cannot be told
    settled: bool
    player: str | None = None  # the name of the player at `to`, where the table has names
    killed: bool = False  # a card has killed it in town


class Bait(Verdict, frozen=True, kw_only=True):
    heroes: tuple[Lure, ...]
    totals: tuple[Totals, ...]  # by dungeon
    players: tuple[str, ...]  # by dungeon: a name, or its place
    then: tuple[Event, ...] = ()  # what its uses set off
    table: Table | None = None  # afterwards, where the bait is recorded


class Baited(Value, frozen=True):
    """One attempt at the Bait phase."""

    places: Places
    totals: list[Totals]
    findings: list[Message]


def bait(table: Table, town: Sequence[Hero] | None = None, uses: Sequence[Use] = ()) -> Bait:
    """`town` has the oldest Hero first, and is the table's own if it is None. The uses are made in the Build phase."""
    table = at_bait(table) if town is None else _with_town(at_bait(table), town)
    heroes = table.town
    explored = explore(
        table, "bait", lambda attempt: _bait(attempt, heroes, uses), lambda b: tuple(sorted(b.places.items()))
    )
    attempts = explored.results
    left = [hero.identity for _, hero in explored.attempts[0][0].table.waiting_heroes()]
    lures = []
    for index, hero in enumerate(heroes):
        place = agreed([(index in baited.places, baited.places.get(index)) for baited in attempts])
        known, to = place or (False, None)
        lures.append(
            Lure(
                hero.card.name if hero.card.id else hero.name,
                to,
                known,
                table.seats[to - 1].name or None if to else None,
            )
        )
    if attempts:
        lures = [replace(lure, killed=hero.identity not in left) for lure, hero in zip(lures, heroes, strict=True)]
    told = [f for baited in attempts for f in baited.findings if f in attempts[0].findings or f.status != "yes"]
    findings = [say("bait-counts"), *explored.findings, *told, *_notes(table, [hero.card for hero in heroes], uses)]
    lured = sum(lure.to is not None for lure in lures)
    headline = phrase(
        "headline-lured", lured=count(lured, "Hero"), left=sum(not (lure.to or lure.killed) for lure in lures)
    )
    seats = range(len(table.seats))
    counts = tuple({name: agreed([a.totals[seat][name] for a in attempts]) for name in TREASURES} for seat in seats)
    return extend(
        decide(findings, table.game.house, headline), Bait, heroes=tuple(lures), totals=counts,
        players=tuple(map(table.player, seats)), then=events(explored),
    )  # fmt: skip


def _with_town(table: Table, typed: Sequence[Hero]) -> Table:
    """A Hero that is in the table's town keeps its identity, and so whatever was aimed at it."""
    left, town = list(table.town), []
    for number, hero in enumerate(typed, table.identities + 1):
        same = [other for other in left if other.fits(hero)][:1]
        left = [other for other in left if other not in same]
        town.append(replace(hero, identity=same[0].identity if same else number))
    return replace(table, town=tuple(town), town_entered=True, identities=table.identities + len(town))


def lure_heroes(table: Table, anyway: bool = False) -> Bait:
    """The Bait phase at a table. `anyway` leaves in town each Hero whose place cannot be told."""
    result = bait(table)
    if any(seat.this_turn.lured is not None for seat in table.seats):
        result = overruled(result, [say("baited-already")])
    if result.verdict != "yes" and not anyway:
        return result
    places = {hero.identity: lure.to for hero, lure in zip(at_bait(table).town, result.heroes, strict=True)}
    return replace(result, table=after_bait(table, lambda baited: _with_lured(baited, places)))


def _with_lured(table: Table, places: dict[int, int | None]) -> Table:
    """`places` are by identity."""
    after = replace(table, turn=Turn(table.turn.number, "adventure"))
    for index, seat in enumerate(table.seats):
        lured = [hero for hero in table.town if places.get(hero.identity) == index + 1]
        number = (seat.this_turn.lured or 0) + len(lured) if table.town_entered else None
        after = after.with_seat(
            index,
            entrance=(*seat.entrance, *(replace(hero, lured=True) for hero in lured)),
            this_turn=replace(seat.this_turn, lured=number),
        )
    return replace(after, town=tuple(hero for hero in table.town if not places.get(hero.identity)))


def _notes(table: Table, town: Sequence[Card], uses: Sequence[Use]) -> Iterator[Message]:
    yield from assumptions(table.game)
    if not table.kept:
        yield say("assumed-no-items")
    yield from unread(town)
    named = [use.card.id for use in uses]
    for index, seat in enumerate(table.seats):
        view = View(table, index)
        yield from treasure_doubts(seat)
        yield from inferences(view, "bait")
        yield from unread(seat.face_up())
        for effect in view.showing:
            if effect.ability.declared and "bait" in effect.ability.affects and effect.card.id not in named:
                yield say_of("not-used", effect)
        if not seat.boss:
            yield say("assumed-no-boss", player=table.player(index))


def _bait(attempt: Attempt, town: Sequence[Hero], uses: Sequence[Use]) -> Baited:
    for plan in plan_uses(attempt, tuple(uses)):
        plan.use = _with_hero(attempt, plan.use, town)
        if plan.use.taking in town and plan.use.taking not in attempt.table.town:
            attempt.findings.append(say("hero-taken-first", plan.use.card))
        else:
            make_now(attempt, plan, window("build"))
    seats = [index for index, seat in enumerate(attempt.table.seats) if not seat.out]
    begin(attempt, seats)
    _bind_unnamed(attempt)
    table = attempt.table
    views = [View(table, index) for index in range(len(table.seats))]
    icons = [_icons(view) for view in views]
    findings = [finding for own in icons for effect in own.effects for finding in because(effect)]
    attempt.findings += [not_modelled(e) for view in views for e in unmodelled(view, "bait") if not e.ability.permanent]
    # A Hero that a card has taken out of town is where that card put it.
    entrances = {hero.identity: seat + 1 for seat, hero in table.waiting_heroes() if seat is not None}
    in_town = [hero.identity for hero in table.town]
    places: Places = {n: entrances.get(hero.identity) for n, hero in enumerate(town) if hero.identity not in in_town}
    groups: dict[tuple[Treasure, ...], list[int]] = {}
    for index, hero in enumerate(town):
        if index in places:
            continue
        own = [Effect(hero.card, ability, 0, 0) for ability in hero.card.abilities if ability.ongoing]
        aimed = [effect for effect in table.resolved[::-1] if hero.identity in (effect.hero, effect.source)]
        lures = with_verb([*aimed, *own], LuredBy)
        if lures and lures[0][1].by:
            places |= by_word(table, index, *lures[0], findings)
        elif lures and lures[0][1].count:
            places |= by_score([views[seat] for seat in seats], index, *lures[0], findings)
        elif wanted := wanted_treasure(hero.card, lures, findings):
            if seen := _without_room_text(attempt, hero, wanted, icons):
                found = by_treasure(table, wanted, 1, {seat: seen[seat] for seat in seats}, findings)
                places |= dict(zip([index], found, strict=False))
            else:
                groups.setdefault(wanted, []).append(index)
    for wanted, heroes in groups.items():
        found = by_treasure(table, wanted, len(heroes), {seat: icons[seat] for seat in seats}, findings)
        places |= dict(zip(heroes, found, strict=False))
    return Baited(places, [totals(own) for own in icons], findings)


def _icons(view: View) -> Icons:
    """Those that Heroes heed."""
    icons = dungeon_icons(view)
    hiding = [effect for effect, _ in view.in_force(HideTreasure)]
    known = tuple(icon for icon in icons.known if all(icon != effect.treasure for effect in hiding))
    return Icons(known, icons.unknown, (*icons.effects, *hiding))


def _with_hero(attempt: Attempt, use: Use, town: Sequence[Hero]) -> Use:
    """`hero 2` is the second Hero in town. Away from a table, a use that names none means the oldest."""
    effects = [effect for effect in meanings(attempt.view(use.seat), use) if _picks_from_town(effect)]
    if not effects or use.taking or not town or (attempt.table.kept and use.hero is None):
        return use
    if use.hero is None and len(town) > 1:
        attempt.findings.append(say_of("assumed-oldest-hero", effects[0]))
    return replace(use, taking=town[(use.hero or 1) - 1], hero=None)


def _picks_from_town(effect: Effect) -> bool:
    verb = hero_verb(effect)
    return effect.ability.hero == "town" or (verb is not None and verb.source == "town")


def _bind_unnamed(attempt: Attempt) -> None:
    """What was aimed at a Hero in a town that had not been entered was aimed at one of these."""
    for effect in attempt.table.resolved:
        heroes = [hero for hero in attempt.table.town if effect.taken is None or hero.fits(effect.taken)]
        if effect.hero == UNNAMED_HERO and effect.ability.hero == "town" and heroes:
            hero = attempt.choose(distinct(heroes), say_of("which-hero", effect))
            attempt.table = attempt.table.with_resolved(replace(effect, hero=hero.identity), instead_of=effect)


def _without_room_text(attempt: Attempt, hero: Hero, wanted: tuple[Treasure, ...], icons: list[Icons]) -> list[Icons]:
    """The icons as a Hero that ignores rooms' text counts them; none if it counts them as other Heroes do."""
    ignoring = [ability for ability in hero.card.abilities if ability.has(IgnoreText)]
    if not ignoring:
        return []
    table = attempt.table
    seen = [_icons(View(table, index, Runner(hero.identity, hero))) for index in range(len(table.seats))]
    if all(
        sum(icon in wanted for icon in one.known) == sum(icon in wanted for icon in other.known)
        for one, other in zip(seen, icons, strict=True)
    ):
        return []
    return seen if attempt.disputed(say_of("room-text-in-bait", Effect(hero.card, ignoring[0], 0, 0))) else []
