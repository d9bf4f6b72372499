"""What does this dungeon do to these Heroes?"""

from collections.abc import Iterator

from msgspec.structs import replace

from bmref.core import Value, extend
from bmref.core.cards.effects import TREASURES, AddTokens, Summon
from bmref.core.errors import BadInput
from bmref.core.play.dungeon.damage import total
from bmref.core.play.dungeon.rooms import altering
from bmref.core.play.dungeon.treasure import Totals, treasure_doubts
from bmref.core.play.dungeon.view import View, with_verb
from bmref.core.play.heroes.hero_run import Ran, run_heroes
from bmref.core.play.heroes.queue import heroes_of
from bmref.core.play.heroes.runner import Fate, Runner, Share, Visit
from bmref.core.play.implied import inferences
from bmref.core.play.owed import owed_message
from bmref.core.play.unknowns.answers import Change, changed, look, with_notes
from bmref.core.play.unknowns.attempt import Explored, agreed, explore
from bmref.core.table.hero import Hero, rank
from bmref.core.table.moves import Run, Use
from bmref.core.table.table import Table
from bmref.core.verdicts.findings import phrase, relies_on, say, say_of, taught, unique, unread
from bmref.core.verdicts.messages import Message
from bmref.core.verdicts.verdict import Verdict, decide
from bmref.core.words import count, listing


class Part(Value, frozen=True):
    label: str
    card: str | None
    amount: int | None


class Entry(Value, frozen=True):
    slot: int
    damage: int | None  # the room's
    hurt: int | None = 0  # from Spells and abilities, while it was there
    health_left: int | None = None  # as it leaves the room


class Kill(Value, frozen=True):
    card: str
    use: str  # ready to paste after --use
    text: str  # as in "You could kill it ..."
    move: Use


class HeroResult(Value, frozen=True):
    """A value that turns on an unknown is None."""

    hero: str
    fate: Fate | None
    path: tuple[int, ...] | None
    entries: tuple[Entry, ...] | None  # the path, with the damage of each step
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
    entries: tuple[Entry, ...] | None
    dealt: int | None
    dies_at: int | None
    health: int | None
    health_left: int | None
    heroes: tuple[HeroResult, ...]
    souls: int | None  # what these runs add
    wounds: int | None
    could_kill: tuple[Kill, ...] = ()


def adventure(table: Table, move: Run, anyway: bool = False) -> Adventure:
    return with_could_kill(table, move, run_alone(table, move, anyway))


def with_could_kill(table: Table, move: Run, result: Adventure) -> Adventure:
    """With the abilities in the dungeon that would kill a first Hero who survives."""
    if result.verdict != "yes" or not result.heroes or result.heroes[0].fate != "survives":
        return result
    from bmref.core.play.heroes.could_kill import could_kill

    found = could_kill(table, move, result.path or (), result.health_left or 0)
    return with_notes(replace(result, could_kill=found), taught(kill.move.card for kill in found))


def explore_run(table: Table, move: Run, running: list[Hero], anyway: bool = False) -> Explored[Ran]:
    def fates(ran: Ran) -> object:
        """Where a Hero dies, it does not matter by how much."""
        return tuple((h.fate, _path(h), None if h.fate == "dies" else _steps(h)) for h in ran.heroes)

    def essence(ran: Ran) -> object:
        return fates(ran), look(replace(ran.table, resolved=()))

    return explore(table, "damage", lambda attempt: run_heroes(attempt, move, running), essence, anyway, fates)


def with_use(table: Table, move: Run, running: list[Hero], use: Use) -> Explored[Ran] | None:
    """The run with one more use. None if what that picks is gone by then."""
    try:
        return explore_run(table, replace(move, uses=(*move.uses, use)), running)
    except BadInput:
        return None


def run_alone(table: Table, move: Run, anyway: bool = False) -> Adventure:
    """Without the search for what could kill the Hero."""
    running = heroes_of(table, move)
    explored = explore_run(table, move, running, anyway)
    move = replace(move, heroes=tuple(running))
    runs = explored.results
    names = [_name(hero, len(running) > 1) for hero in running] or [""]
    heroes = [_result(name, [ran.heroes[n] for ran in runs]) for n, name in enumerate(names)]
    findings = [
        say("rooms-deal-damage"),
        *_owed_heroes(table, move),
        *explored.findings,
        *_unknowns(explored, heroes),
        *_notes(table, move),
    ]
    # The answer gives the damage of every room, even one that no Hero reached.
    findings += taught(share.effect.card for ran in runs for room in ran.rooms for share in room if share.effect)
    if not explored.complete:
        findings.append(say("too-much-unknown"))
    verdict = _with_certainty(decide(findings, table.game.house, _headline(table, move, heroes, runs)), runs)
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


def _owed_heroes(table: Table, move: Run) -> Iterator[Message]:
    """Who runs from the entrance cannot be told while a Hero is still to be picked for it."""
    for effect in table.owed if move.from_entrance else ():
        if effect.seat == move.seat and effect.ability.has(Summon):
            yield owed_message(table, effect)


def _name(hero: Hero, several: bool) -> str:
    return hero.name if hero.card.id or (several and hero.card.treasure) else phrase("the-hero")


def _path(hero: Runner) -> tuple[int, ...]:
    return tuple(visit.slot for visit in hero.visits)


def _steps(hero: Runner) -> tuple[object, ...]:
    return (hero.health, hero.dealt, *((total(visit.shares), visit.hurt) for visit in hero.visits))


def _part(share: Share) -> Part:
    return Part(share.label, share.effect.card.id if share.effect else None, share.span.exact)


def _result(name: str, attempts: list[Runner]) -> HeroResult:
    fate, path = agreed([hero.fate for hero in attempts]), agreed([_path(hero) for hero in attempts])
    if fate is None or path is None:
        return HeroResult(name, fate, None, None, None, None, None, None)
    entries = tuple(
        Entry(
            slot,
            agreed([total(h.visits[n].shares).exact for h in attempts]),
            agreed([h.visits[n].hurt.exact for h in attempts]),
            agreed([_left(h.visits[n]) for h in attempts]),
        )
        for n, slot in enumerate(path)
    )
    dealt = agreed([hero.dealt.exact for hero in attempts])
    health = agreed([hero.health.exact if hero.health else None for hero in attempts])
    left = None if health is None or dealt is None else health - dealt
    if left is not None and fate == "dies":
        left = min(left, 0)
    return HeroResult(name, fate, path, entries, dealt, path[-1] if path and fate == "dies" else None, health, left)


def _left(visit: Visit) -> int | None:
    return visit.left.exact if visit.left else None


def _tally(ran: Ran, fate: Fate) -> int | None:
    heroes = [hero for hero in ran.heroes if hero.card and hero.fate == fate and not hero.removed]
    return None if any(hero.epic is None for hero in heroes) else sum(2 if hero.epic else 1 for hero in heroes)


def _unknowns(explored: Explored[Ran], heroes: list[HeroResult]) -> Iterator[Message]:
    """An unknown value matters, unless its Hero dies in one known room whatever it is."""
    for attempt, _ in explored.attempts if not any(attempt.refused for attempt, _ in explored.attempts) else ():
        for runner, finding in attempt.unknowns:
            if attempt.heroes.index(runner) >= len(heroes):
                yield finding  # it is about a Hero that waits
                continue
            result = heroes[attempt.heroes.index(runner)]
            harmless = result.path is not None and (result.fate == "dies" or result.dealt is not None)
            yield replace(finding, status="warning", aside=True) if harmless else finding


def _with_certainty(verdict: Verdict, runs: list[Ran]) -> Verdict:
    """The headline of an unclear answer leads with what is certain all the same."""
    fate = agreed([ran.heroes[0].fate for ran in runs])
    if verdict.cause != "depends" or fate is None or len(runs[0].heroes) > 1 or runs[0].heroes[0].card is None:
        return verdict
    slots = sorted(unique(ran.heroes[0].visits[-1].slot for ran in runs if ran.heroes[0].visits))
    certain = phrase(
        f"either-way-{fate}" if slots or fate != "dies" else "either-way-dies-outside", slots=listing(slots, "or")
    )
    return replace(verdict, headline=certain + verdict.headline[:1].lower() + verdict.headline[1:])


def _headline(table: Table, move: Run, heroes: list[HeroResult], runs: list[Ran]) -> str:
    first = heroes[0]
    if not move.heroes:
        return phrase("headline-deals", damage=first.dealt)
    fates = ["held" if hero.sent == "entrance" else hero.fate for hero in runs[0].heroes] if runs else []
    if len(heroes) > 1:
        told = [(fates.count(fate), fate) for fate in unique(fates)]
        parts = [
            phrase(f"{'one' if number == 1 else 'several'}-{fate}", heroes=count(number, "Hero"))
            for number, fate in told
            if fate
        ]
        return listing(parts)
    before = table.seats[move.seat]
    if move.from_entrance and not move.heroes[0].card.id:  # the line did not say who it is
        name = move.heroes[0].name
        first = replace(first, hero=f"The {name} Hero" if name in ("ordinary", "epic") else f"The {name}")
    if first.dies_at in before.slots and first.dies_at and runs[0].table.seats[move.seat].slots != before.slots:
        # The dungeon is drawn as it lies afterwards, when its slots have other numbers.
        return phrase(
            "headline-dies-in", hero=first.hero, room=before.stack(first.dies_at).top.label, slot=first.dies_at
        )
    if first.fate == "dies":
        return phrase(
            "headline-dies" if first.dies_at else "headline-dies-outside", hero=first.hero, slot=first.dies_at
        )
    if fates == ["held"]:
        return phrase("one-held", heroes=first.hero)
    if first.fate == "leaves":
        return phrase("headline-leaves", hero=first.hero)
    key = "headline-survives" if first.health_left is None else "headline-survives-with"
    return phrase(key, hero=first.hero, left=first.health_left)


def _notes(table: Table, move: Run) -> Iterator[Message]:
    view = View(table, move.seat)
    if all(hero.damage == 0 for hero in move.heroes):
        yield say("assumed-unhurt" if move.heroes else "assumed-plain-hero")
    if not (table.kept or any(hero.item for hero in move.heroes)):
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
    for effect in view.showing:
        stack = view.seat.holding(effect.room)
        if effect.ability.declared and "damage" in effect.ability.affects and effect.card.id not in named:
            yield say_of("not-used", effect)
        counting = any(verb.token == "counter" for _, verb in with_verb([effect], AddTokens))
        unsaid = stack and stack.counters is None and not (stack.damage or stack.new or stack.tokens_known)
        if counting and unsaid and not any(ability.when == "built" for ability in effect.card.abilities):
            yield say_of("counters-not-given", effect)
