"""What does this dungeon do to these Heroes?"""

from collections.abc import Iterator

from msgspec.structs import replace

from bmref.engine.answers import Change, changed, with_notes
from bmref.engine.could_kill import Kill, could_kill
from bmref.engine.damage import total
from bmref.engine.findings import Finding, phrase, relies_on, say, say_of, taught, unique, unread
from bmref.engine.hero_run import Ran, run_heroes, worth
from bmref.engine.implied import inferences
from bmref.engine.play import Explored, agreed, explore
from bmref.engine.rooms import altering
from bmref.engine.runner import Fate, Runner, Share, rank
from bmref.engine.treasure import Totals, treasure_doubts
from bmref.engine.verdict import decide
from bmref.engine.view import View, effects
from bmref.model import Value, extend
from bmref.model.effects import TREASURES, AddTokens
from bmref.model.moves import Hero, Run
from bmref.model.table import Table
from bmref.model.words import count, listing


class Part(Value, frozen=True):
    label: str
    card: str | None
    amount: int | None


class Step(Value, frozen=True):
    slot: int
    damage: int | None  # the room's
    hurt: int | None = 0  # from Spells and abilities, while it was there


class HeroResult(Value, frozen=True):
    """A value that turns on an unknown is None."""

    hero: str
    fate: Fate | None
    path: tuple[int, ...] | None
    entries: tuple[Step, ...] | None  # the path, with the damage of each step
    dealt: int | None
    dies_at: int | None
    health: int | None
    health_left: int | None


class Adventure(Change, frozen=True, kw_only=True):
    """From `path` to `health_left`, it tells of the first Hero."""

    damage: tuple[int | None, ...]  # by slot: to the first Hero on its first entry, or at the end if it never came
    parts: tuple[tuple[Part, ...], ...]  # by slot
    treasure: Totals
    path: tuple[int, ...] | None
    entries: tuple[Step, ...] | None
    dealt: int | None
    dies_at: int | None
    health: int | None
    health_left: int | None
    heroes: tuple[HeroResult, ...]
    souls: int | None  # what these runs add
    wounds: int | None
    could_kill: tuple[Kill, ...] = ()


def adventure(table: Table, move: Run, anyway: bool = False) -> Adventure:
    result = run_alone(table, move, anyway)
    if result.verdict != "yes" or not move.heroes or result.heroes[0].fate != "survives":
        return result

    def kills(attempt: Run) -> bool:
        tried = run_alone(table, attempt, False)
        return tried.verdict == "yes" and tried.heroes[0].fate == "dies"

    found = could_kill(table, move, result.path or (), result.health_left or 0, kills)
    return with_notes(replace(result, could_kill=found), taught(kill.move.card for kill in found))


def run_alone(table: Table, move: Run, anyway: bool) -> Adventure:
    """Without the search for what could kill the Hero."""

    def essence(ran: Ran) -> object:
        """Where a Hero dies, it does not matter by how much."""
        return tuple((h.fate, _path(h), None if h.fate == "dies" else _steps(h)) for h in ran.heroes), ran.seats

    explored = explore(table, "damage", lambda play: run_heroes(play, move), essence, anyway)
    runs = explored.results
    names = [_name(hero) for hero in move.heroes] or [""]
    heroes = [_result(name, [ran.heroes[n] for ran in runs]) for n, name in enumerate(names)]
    findings = [say("rooms-deal-damage"), *explored.findings, *_unknowns(explored, heroes), *_notes(table, move)]
    # The answer gives the damage of every room, even one that no Hero reached.
    findings += taught(share.power.card for ran in runs for room in ran.rooms for share in room if share.power)
    if not explored.complete:
        findings.append(say("too-much-unknown"))
    findings = [_with_certainty(finding, runs) for finding in findings]
    verdict = decide(findings, table.game.house, _headline(move, heroes))
    slots = range(len(table.seats[move.seat].stacks))
    first = heroes[0]
    return extend(
        changed(verdict, table, move.seat, explored, anyway), Adventure,
        damage=tuple(agreed([total(ran.rooms[n]).exact for ran in runs]) for n in slots),
        parts=tuple(agreed([tuple(map(_part, ran.rooms[n])) for ran in runs]) or () for n in slots),
        treasure={treasure: agreed([ran.treasure[treasure] for ran in runs]) for treasure in TREASURES},
        path=first.path, entries=first.entries, dealt=first.dealt, dies_at=first.dies_at, health=first.health,
        health_left=first.health_left, heroes=tuple(heroes) if move.heroes else (),
        souls=agreed([_tally(ran, "dies") for ran in runs]), wounds=agreed([_tally(ran, "survives") for ran in runs]),
    )  # fmt: skip


def _name(hero: Hero) -> str:
    return hero.card.label if hero.card.id else phrase("the-hero")


def _path(hero: Runner) -> tuple[int, ...]:
    return tuple(visit.slot for visit in hero.visits)


def _steps(hero: Runner) -> tuple[object, ...]:
    return (hero.health, hero.dealt, *((total(visit.shares), visit.hurt) for visit in hero.visits))


def _part(share: Share) -> Part:
    return Part(share.label, share.power.card.id if share.power else None, share.span.exact)


def _result(name: str, attempts: list[Runner]) -> HeroResult:
    fate, path = agreed([hero.fate for hero in attempts]), agreed([_path(hero) for hero in attempts])
    if fate is None or path is None:
        return HeroResult(name, fate, None, None, None, None, None, None)
    entries = tuple(
        Step(
            slot,
            agreed([total(h.visits[n].shares).exact for h in attempts]),
            agreed([h.visits[n].hurt.exact for h in attempts]),
        )
        for n, slot in enumerate(path)
    )
    dealt = agreed([hero.dealt.exact for hero in attempts])
    health = agreed([hero.health.exact if hero.health else None for hero in attempts])
    left = None if health is None or dealt is None else health - dealt
    if left is not None and fate == "dies":
        left = min(left, 0)
    return HeroResult(name, fate, path, entries, dealt, path[-1] if path and fate == "dies" else None, health, left)


def _tally(ran: Ran, fate: Fate) -> int | None:
    heroes = [hero for hero in ran.heroes if hero.card and hero.fate == fate]
    return None if any(hero.epic is None for hero in heroes) else sum(map(worth, heroes))


def _unknowns(explored: Explored[Ran], heroes: list[HeroResult]) -> Iterator[Finding]:
    """An unknown value matters, unless its Hero dies in one known room whatever it is."""
    for play, _ in explored.attempts if not any(play.refused for play, _ in explored.attempts) else ():
        for runner, finding in play.unknowns:
            result = heroes[play.heroes.index(runner)]
            harmless = result.path is not None and (result.fate == "dies" or result.dealt is not None)
            yield replace(finding, status="warning", aside=True) if harmless else finding


def _with_certainty(finding: Finding, runs: list[Ran]) -> Finding:
    """The headline of an unclear answer says what is certain all the same."""
    fate = agreed([ran.heroes[0].fate for ran in runs])
    if finding.status != "depends" or fate is None or len(runs[0].heroes) > 1 or runs[0].heroes[0].card is None:
        return finding
    slots = sorted(unique(ran.heroes[0].visits[-1].slot for ran in runs if ran.heroes[0].visits))
    return replace(finding, topic=finding.topic + phrase(f"either-way-{fate}", slots=listing(slots, "or")))


def _headline(move: Run, heroes: list[HeroResult]) -> str:
    first = heroes[0]
    if not move.heroes:
        return phrase("headline-deals", damage=first.dealt)
    if len(heroes) > 1:
        fates = [hero.fate for hero in heroes]
        told = [(fates.count(fate), fate) for fate in unique(fates)]
        parts = [
            phrase(f"{'one' if number == 1 else 'several'}-{fate}", heroes=count(number, "Hero"))
            for number, fate in told
            if fate
        ]
        return listing(parts)
    if first.fate == "dies":
        return phrase(
            "headline-dies" if first.dies_at else "headline-dies-outside", hero=first.hero, slot=first.dies_at
        )
    if first.fate == "leaves":
        return phrase("headline-leaves", hero=first.hero)
    key = "headline-survives" if first.health_left is None else "headline-survives-with"
    return phrase(key, hero=first.hero, left=first.health_left)


def _notes(table: Table, move: Run) -> Iterator[Finding]:
    view = View(table, move.seat)
    yield say("assumed-unhurt" if move.heroes else "assumed-plain-hero")
    if not any(hero.item for hero in move.heroes):
        yield say("assumed-no-items")
    yield from inferences(view, "damage")
    yield from taught(altering(view))
    yield from (replace(doubt, aside=True) for doubt in treasure_doubts(view.seat))
    yield from unread([*view.seat.face_up(), *(card for h in move.heroes for card in (h.card, h.item) if card)])
    for hero in move.heroes:
        yield from relies_on(hero.card, "health", "epic")
        if hero.card.epic is None and rank(hero.card) is not None:
            yield say("assumed-epic" if rank(hero.card) else "assumed-ordinary", health=hero.card.health)
    named = [use.card.id for use in move.uses]
    for power in view.showing:
        stack = view.seat.holding(power.room)
        if power.ability.declared and "damage" in power.ability.affects and power.card.id not in named:
            yield say_of("not-used", power)
        counting = any(effect.token == "counter" for _, effect in effects([power], AddTokens))
        if counting and stack and stack.counters is None and not (stack.damage or stack.new or table.kept):
            yield say_of("counters-not-given", power)
