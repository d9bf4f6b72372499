"""What does this dungeon do to a hero?"""

from collections.abc import Iterator

from bmref.model import Value, extend
from bmref.model.card import Card
from bmref.model.dungeon import Dungeon
from bmref.model.line import write_dungeon
from bmref.model.words import listing
from bmref.oracle.damage import Share, damage_of
from bmref.oracle.force import Power, effects, in_force, in_play, showing, unused
from bmref.oracle.hero_run import Run
from bmref.oracle.table import Turn
from bmref.oracle.treasure import Totals, dungeon_icons, totals, treasure_doubts
from bmref.oracle.verdict import Finding, Verdict, assumed, decide, relies_on, unique, unread


class Part(Value, frozen=True):
    label: str
    card: str | None
    amount: int | None


class Entry(Value, frozen=True):
    slot: int
    damage: int | None


class Adventure(Verdict, frozen=True):
    dungeon: str
    damage: tuple[int | None, ...]  # by slot: to this hero, the first time that it enters
    parts: tuple[tuple[Part, ...], ...]  # by slot
    treasure: Totals
    path: tuple[int, ...] | None
    entries: tuple[Entry, ...] | None  # the path, with the damage of each step
    dealt: int | None
    dies_at: int | None
    health: int | None
    health_left: int | None


def adventure(dungeon: Dungeon, hero: Card | None, turn: Turn) -> Adventure:
    run = Run(dungeon, hero, turn.spells)
    rooms = {slot: run.shares(slot) for slot in dungeon.slots}
    run.go()
    rooms |= dict(reversed(run.steps))
    sure = not run.blind and (not run.may_die_at or (run.dead and len(run.may_die_at) == 1))
    dealt = run.dealt.exact if sure else None
    dies_at = run.may_die_at[0] if sure and run.dead else None
    health = run.health.exact if run.health else None
    left = None if health is None or dealt is None else health - dealt

    findings = [*_reasons(run, rooms), *run.findings, *_notes(dungeon, hero, turn)]
    if hero and not sure and run.health and run.health.exact is None:
        text = f"The Health of {hero.label} turns on something that the line cannot show. Give it as --hero NUMBER."
        findings.append(Finding("depends", "hero-anatomy", text, hero.id, topic=f"the Health of {hero.label}"))
    # An unknown matters unless the hero dies in one known room whatever it is.
    walked = dict(run.steps) if hero else rooms
    for slot, shares in rooms.items():
        findings += _unknowns(slot, shares, matters=dies_at is None and slot in walked, run=run)
    verdict = decide(findings, _headline(hero, dealt, dies_at, left))
    return extend(
        verdict, Adventure, dungeon=write_dungeon(dungeon),
        damage=tuple(damage_of(shares).exact for shares in rooms.values()),
        parts=tuple(tuple(map(_part, shares)) for shares in rooms.values()),
        treasure=totals(dungeon_icons(dungeon), in_force(dungeon, turn.spells), dungeon),
        path=tuple(slot for slot, _ in run.steps) if sure else None,
        entries=tuple(Entry(slot, damage_of(shares).exact) for slot, shares in run.steps) if sure else None,
        dealt=dealt, dies_at=dies_at, health=health, health_left=left,
    )  # fmt: skip


def _part(share: Share) -> Part:
    return Part(share.label, share.power.card.id if share.power else None, share.span.exact)


def _headline(hero: Card | None, dealt: int | None, dies_at: int | None, left: int | None) -> str:
    if hero is None:
        return f"The dungeon deals {dealt} damage"
    name = hero.label if hero.id else "The Hero"
    if dies_at:
        return f"{name} dies in slot {dies_at}"
    return f"{name} survives" + ("" if left is None else f" with {left} Health left")


def _reasons(run: Run, rooms: dict[int, list[Share]]) -> Iterator[Finding]:
    yield Finding("yes", "adventure-damage", "A room deals its damage each time a Hero enters, and it adds up.")
    if run.dead:
        yield Finding("yes", "adventure-death", "A Hero dies on leaving a room with damage at or above its Health.")
    elif run.hero:
        yield Finding("yes", "adventure-wound", "A Hero that gets past the last room alive wounds the boss.")
    shares = [share for visit in (*rooms.values(), *(shares for _, shares in run.steps)) for share in visit]
    powers = [share.power for share in shares if share.power]
    if any(effect.what == "trap" for power in powers for effect in power.ability.bends):
        powers += [power for power, _ in effects(run.powers(), "monsters-are-traps")]
    for power in powers:
        yield Finding("yes", None, power.quote, power.card.id)
        yield from relies_on(power.card, "ability")
        yield from (assumed(f"{power.card.label} is not switched off") for e in power.ability.bends if e.unless)


def _unknowns(slot: int, shares: list[Share], *, matters: bool, run: Run) -> Iterator[Finding]:
    entries = [shares, *(visit for entered, visit in run.steps if entered == slot)]
    open_shares = [s for visit in entries if damage_of(visit).exact is None for s in visit if s.span.exact is None]
    for share in open_shares:
        if not share.unknown:
            continue
        if share.power is None:
            text = f"Slot {slot} turns on {share.unknown}. Mark the room (damage: N)."
        else:
            effect = share.power.ability.bends[0]
            mend = "Name the room's type or treasure, or the card."
            if effect.unseen or effect.provided in ("epic-hero", "half-health"):
                mend = "Mark the room with its bonus: (damage: +N), or (damage: +0) for none."
                mend += ' Or name the Hero: --hero "epic 11".' * (not effect.unseen)
            text = f"{share.power.quote} So slot {slot} turns on {share.unknown}. {mend}"
        fate = _fate(run)
        card = share.power.card.id if share.power else run.start.stack(slot).top.id
        yield Finding("depends" if matters else "warning", "adventure-damage", text, card, topic=share.unknown + fate)


def _fate(run: Run) -> str:
    """What is certain all the same."""
    if run.hero is None or run.blind:
        return ""
    if run.dead:
        return f" (the Hero dies either way, in slot {listing(unique(run.may_die_at), 'or')})"
    return "" if run.may_die_at else " (the Hero survives either way)"


def _notes(dungeon: Dungeon, hero: Card | None, turn: Turn) -> Iterator[Finding]:
    typed = any(e.what != "room" or e.per for p in in_force(dungeon, filter(None, [hero])) for e in p.ability.bends)
    for stack in dungeon.stacks:
        if stack.active:
            printed = stack.damage is None or stack.damage.added
            yield from relies_on(stack.top, *["damage"] * printed, *["room_type", "advanced"] * typed)
        if stack.active and stack.damage:
            yield assumed("a (damage: ...) mark includes any bonus that the line cannot show")
    if hero is None or hero.epic is None:
        yield from _marked_for_epics(dungeon)
    yield from treasure_doubts(dungeon)
    yield from unread([*in_play(dungeon), *turn.spells, *filter(None, [hero])])
    if hero:
        yield from relies_on(hero, "health", "epic")
        yield from unused((Power(hero, ability) for ability in hero.abilities), "damage", dungeon)
    yield from unused(showing(dungeon), "damage", dungeon)


def _marked_for_epics(dungeon: Dungeon) -> Iterator[Finding]:
    """With a Hero of unknown rank, a mark stands for a bonus against Epics, though it may be there for another."""
    for power in in_force(dungeon):
        if (
            power.slot
            and dungeon.stack(power.slot).damage
            and any(e.provided == "epic-hero" for e in power.ability.bends)
        ):
            text = f'{power.quote} The mark is taken to include that. If it does not, give the rank: --hero "epic 11".'
            yield Finding("warning", None, text, power.card.id)
