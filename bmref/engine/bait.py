"""Which dungeon lures each Hero in town?"""

from collections.abc import Iterator, Sequence

from bmref.engine.counts import count as count_for
from bmref.engine.counts import unmodelled
from bmref.engine.findings import Finding, because, not_modelled, phrase, relies_on, say, say_of, unique, unread
from bmref.engine.implied import inferences
from bmref.engine.in_effect import begin
from bmref.engine.plans import make_now, plan_uses
from bmref.engine.play import Play, agreed, explore
from bmref.engine.settings import assumptions
from bmref.engine.timing import window
from bmref.engine.treasure import Icons, Totals, dungeon_icons, totals, treasure_doubts
from bmref.engine.verdict import Verdict, decide, settled
from bmref.engine.view import View, effects
from bmref.engine.xp import by_xp
from bmref.model import Value, extend
from bmref.model.card import Card
from bmref.model.effects import TREASURES, LuredBy, Summon, Treasure
from bmref.model.moves import Use
from bmref.model.table import Power, Table
from bmref.model.words import count, listing

Places = dict[int, int | None]  # by a Hero's index in town: its dungeon's position, or None if it stays


class Lure(Value, frozen=True):
    hero: str
    to: int | None  # None: it stays in town, or, if not `settled`, it cannot be told
    settled: bool
    player: str | None = None  # the name of the player at `to`, where the table has names


class Bait(Verdict, frozen=True, kw_only=True):
    heroes: tuple[Lure, ...]
    totals: tuple[Totals, ...]  # by dungeon
    players: tuple[str, ...]  # by dungeon: a name, or its place


class Baited(Value, frozen=True):
    """One attempt at the Bait phase."""

    places: Places
    totals: list[Totals]
    findings: list[Finding]


def bait(table: Table, town: Sequence[Card], uses: Sequence[Use] = ()) -> Bait:
    """`town` has the oldest Hero first. The uses are made in the Build phase."""
    explored = explore(table, "bait", lambda play: _bait(play, town, uses), lambda b: tuple(sorted(b.places.items())))
    attempts = explored.results
    lures = []
    for index, hero in enumerate(town):
        place = agreed([(index in attempt.places, attempt.places.get(index)) for attempt in attempts])
        known, to = place or (False, None)
        lures.append(Lure(hero.name, to, known, table.seats[to - 1].name or None if to else None))
    told = [f for attempt in attempts for f in attempt.findings if f in attempts[0].findings or f.status != "yes"]
    findings = [say("bait-counts"), *explored.findings, *told, *_notes(table, town, uses)]
    lured = sum(lure.to is not None for lure in lures)
    headline = phrase("headline-lured", lured=count(lured, "Hero"), left=len(town) - lured)
    seats = range(len(table.seats))
    counts = tuple({name: agreed([a.totals[seat][name] for a in attempts]) for name in TREASURES} for seat in seats)
    verdict = decide(findings, table.game.house, headline)
    return extend(verdict, Bait, heroes=tuple(lures), totals=counts, players=tuple(map(table.player, seats)))


def _notes(table: Table, town: Sequence[Card], uses: Sequence[Use]) -> Iterator[Finding]:
    yield from assumptions(table.game)
    yield say("assumed-no-items")
    yield from unread(town)
    named = [use.card.id for use in uses]
    for index, seat in enumerate(table.seats):
        view = View(table, index)
        yield from treasure_doubts(seat)
        yield from inferences(view, "bait")
        yield from unread(seat.face_up())
        for power in view.showing:
            if power.ability.declared and "bait" in power.ability.affects and power.card.id not in named:
                yield say_of("not-used", power)
        if not seat.boss:
            yield say("assumed-no-boss", player=table.player(index))


def _bait(play: Play, town: Sequence[Card], uses: Sequence[Use]) -> Baited:
    places: Places = {}
    for plan in plan_uses(play, tuple(uses)):
        use, earlier = plan.use, len(play.table.resolved)
        make_now(play, plan, window("build"))
        for power, summon in effects(play.table.resolved[earlier:], Summon):
            # A Hero that has left town cannot be fetched again, but one that no dungeon may lure still can.
            index = (use.hero or 1) - 1
            if summon.ordinary and town[index].epic:
                play.refuse([say_of("target-unfit", power)])
            if places.get(index) is None:
                places[index] = None if summon.stays else use.seat + 1
            if use.hero is None and len(town) > 1:
                play.findings.append(say_of("assumed-oldest-hero", power))
    seats = [index for index, seat in enumerate(play.table.seats) if not seat.out]
    begin(play, seats)
    views = [View(play.table, index) for index in range(len(play.table.seats))]
    icons = [dungeon_icons(view) for view in views]
    findings = [finding for own in icons for power in own.powers if power.ability.does for finding in because(power)]
    play.findings += [not_modelled(p) for view in views for p in unmodelled(view, "bait") if not p.ability.permanent]
    groups: dict[tuple[Treasure, ...], list[int]] = {}
    for index, hero in enumerate(town):
        if index in places:
            continue
        powers = [Power(hero, ability, 0, 0) for ability in hero.abilities if ability.ongoing]
        lures = effects(powers, LuredBy)
        if special := [power for power in powers if "bait" in power.ability.affects and not power.ability.does]:
            findings.append(say_of("lure-not-modelled", special[0]))
        elif lures and lures[0][1].count:
            places |= _by_score([views[seat] for seat in seats], index, *lures[0], findings)
        elif wanted := _wanted(hero, lures, findings):
            groups.setdefault(wanted, []).append(index)
    for wanted, heroes in groups.items():
        found = _lure(play.table, wanted, len(heroes), {seat: icons[seat] for seat in seats}, findings)
        places |= dict(zip(heroes, found, strict=False))
    return Baited(places, [totals(own) for own in icons], findings)


def _by_score(views: list[View], index: int, power: Power, lure: LuredBy, findings: list[Finding]) -> Places:
    """It goes to the one player with the fewest, or the most, and waits on a tie."""
    spans = [
        count_for(view, lure.count or "score", Power(power.card, power.ability, view.index, view.index))
        for view in views
    ]
    findings += relies_on(power.card, "ability")
    table = views[0].table
    numbers = [span.exact for span in spans if span.exact is not None]
    if len(numbers) < len(spans):
        what = phrase(f"count-{lure.count}")
        findings.append(say_of("lure-counts-missing", power, what=what, remedy=phrase(f"remedy-{lure.count}")))
        return {}
    leading = min(numbers) if lure.fewest else max(numbers)
    leaders = [view.index for view, number in zip(views, numbers, strict=True) if number == leading]
    names = listing(table.player(seat) for seat in leaders)
    findings.append(say_of("special-lured" if len(leaders) == 1 else "special-tie", power, players=names))
    return {index: leaders[0] + 1 if len(leaders) == 1 else None}


def _wanted(hero: Card, lures: list[tuple[Power, LuredBy]], findings: list[Finding]) -> tuple[Treasure, ...]:
    """The treasures whose sum lures this Hero; none if that cannot be told."""
    named = lures[0][1].treasure if lures else hero.treasure or ()
    wanted = tuple(treasure for treasure in TREASURES if treasure in named)
    findings += relies_on(hero, "treasure", "ability") if lures else relies_on(hero, "treasure")
    if not wanted:
        findings.append(say("lure-unknown", hero))
    elif len(wanted) == 2:
        findings.append(say("hybrid-lure", hero, treasures=listing(wanted)))
    elif lures:
        findings.append(say_of("special-lure", lures[0][0]))
    return wanted


def _lure(
    table: Table, wanted: tuple[Treasure, ...], heroes: int, icons: dict[int, Icons], findings: list[Finding]
) -> list[int | None]:
    """Where each of these Heroes goes, oldest first; nothing if that cannot be told."""
    name = phrase("all-treasure") if len(wanted) == len(TREASURES) else " + ".join(wanted)
    counts = {seat: sum(icon in wanted for icon in own.known) for seat, own in icons.items()}
    most = max(counts.values(), default=0)
    leaders = [seat for seat, number in counts.items() if number == most]
    unknown = [seat for seat, own in icons.items() if own.unknown]
    words = {"treasure": name, "players": listing(table.player(seat) for seat in leaders), "most": most}
    # Unknown icons can only add, so they do not matter in the dungeon that already leads alone.
    if unknown and not (unknown == leaders and len(leaders) == 1 and most):
        places = [
            phrase("place-of", place=p, player=table.player(seat)) for seat in unknown for p in icons[seat].unknown
        ]
        findings.append(say("treasure-unknown", places=listing(places)))
        copies = unique(power for seat in unknown for power in icons[seat].powers if power.ability.permanent)
        findings += [say_of("treasure-copied", power, places=listing(places)) for power in copies]
        return []
    stay: list[int | None] = [None] * heroes
    if not most:
        findings.append(say("nobody-lures-five-six" if table.game.five_six else "nobody-lures", None, **words))
        return stay
    if len(leaders) == 1:
        findings.append(say("lured", None, **words))
        return [leaders[0] + 1] * heroes
    if not table.game.five_six:
        findings.append(say("tie-of-some" if len(leaders) < len(counts) else "tie", None, **words))
        return stay
    return _split(table, len(wanted), heroes, leaders, phrase("tied", **words), findings)


def _split(
    table: Table, types: int, heroes: int, leaders: list[int], tie: str, findings: list[Finding]
) -> list[int | None]:
    """With five or six players, those tied for the lead share the Heroes."""
    game = table.game
    stay: list[int | None] = [None] * heroes
    dealt = heroes - heroes % len(leaders)
    if not game.seats_six and dealt:
        findings.append(settled(say("split-without-crash-landing", tie=tie), game.house))
        return stay
    if types > 1 and game.seats_six:
        splits = dealt and types == 2
        findings.append(settled(say("split-hybrids" if splits else "split-special", tie=tie), game.house))
        if (agreed_on := game.house.get("five-six-split-special")) and agreed_on.ruling == "no":
            return stay
    if not dealt or types > 2:
        findings.append(say("too-few-to-split", tie=tie))
        return stay
    order, notes = by_xp([table.seats[seat].boss for seat in leaders], "five-six-split-order", game.house)
    findings += [*notes, say("split", tie=tie), say("split-order")]
    if dealt < heroes:
        findings.append(say("split-remainder"))
    if order is None:
        return []
    return [leaders[order[n % len(order)]] + 1 if n < dealt else None for n in range(heroes)]
