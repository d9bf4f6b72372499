"""Which dungeon lures each hero in town?"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bmref.model import Value, extend
from bmref.model.ability import TREASURES, Treasure
from bmref.model.card import Card
from bmref.model.dungeon import Dungeon
from bmref.model.words import count, listing
from bmref.oracle.force import Power, effects, in_force, in_play, not_modelled, showing, unmodelled, unused
from bmref.oracle.table import Game, Turn
from bmref.oracle.treasure import Icons, Totals, dungeon_icons, totals, treasure_doubts
from bmref.oracle.verdict import Finding, Verdict, assumed, decide, relies_on, unread
from bmref.oracle.xp import by_xp


class Lure(Value, frozen=True):
    hero: str
    to: int | None  # None: it stays in town, or, if not `settled`, it cannot be told
    settled: bool


class Bait(Verdict, frozen=True):
    heroes: tuple[Lure, ...]
    totals: tuple[Totals, ...]  # by dungeon


def bait(dungeons: Sequence[Dungeon], town: Sequence[Card], turn: Turn, game: Game) -> Bait:
    icons = [dungeon_icons(dungeon) for dungeon in dungeons]
    findings = [
        finding for n, dungeon in enumerate(dungeons, 1) for finding in _dungeon_notes(dungeon, icons[n - 1], n)
    ]
    findings += [not_modelled(p, *dungeons) for p in unmodelled(in_force(Dungeon(), turn.spells), "bait")]
    blind = any(finding.status == "unmodelled" for finding in findings)
    findings += unread([*town, *turn.spells])

    groups: dict[tuple[Treasure, ...], list[int]] = defaultdict(list)
    for index, hero in enumerate(town):
        wanted, notes = _wants(hero)
        findings += notes
        if wanted:
            groups[wanted].append(index)
    places: dict[int, int | None] = {}
    for wanted, heroes in groups.items():
        destinations, notes = _lure(wanted, len(heroes), icons, dungeons, game)
        findings += notes
        if destinations is not None and not blind:
            places.update(zip(heroes, destinations, strict=True))
    lured = sum(to is not None for to in places.values())
    verdict = decide(findings, f"{count(lured, 'Hero')} lured, {len(town) - lured} left in town")
    lures = tuple(Lure(hero.name, places.get(index), index in places) for index, hero in enumerate(town))
    counts = (totals(own, in_force(d, turn.spells), *dungeons) for own, d in zip(icons, dungeons, strict=True))
    return extend(verdict, Bait, heroes=lures, totals=tuple(counts))


def _dungeon_notes(dungeon: Dungeon, icons: Icons, position: int) -> Iterator[Finding]:
    yield Finding("yes", "bait-count", "Each dungeon counts the icons on its active top rooms and its boss.")
    for power in icons.powers:
        yield Finding("yes", "bait-count", power.quote, power.card.id)
        yield from relies_on(power.card, "ability")
    yield from (not_modelled(power, dungeon) for power in unmodelled(in_force(dungeon), "bait"))
    yield from treasure_doubts(dungeon)
    yield from unused(showing(dungeon), "bait", dungeon)
    yield from unread(in_play(dungeon))
    if not dungeon.boss:
        yield assumed(f"dungeon {position} names no boss, so no boss treasure is counted")


def _wants(hero: Card) -> tuple[tuple[Treasure, ...], list[Finding]]:
    """The treasures whose sum lures this hero; none if that cannot be told."""
    powers = in_force(Dungeon(), [hero])
    if special := unmodelled(powers, "bait"):
        return (), [
            Finding("unmodelled", "bait-special", not_modelled(p).text, hero.id, topic=hero.label) for p in special
        ]
    told: list[tuple[Power, tuple[Treasure, ...]]] = [(p, e.treasure) for p, e in effects(powers, "lured-by")]
    wanted = tuple(t for t in TREASURES if t in (told[0][1] if told else hero.treasure or ()))
    notes = list(relies_on(hero, "treasure", *["ability"] * bool(told)))
    if not wanted:
        text = f"It is unknown what lures {hero.label}. Write its treasure in its place."
        return (), [Finding("depends", "bait-count", text, hero.id, topic=f"what lures {hero.label}")]
    if len(wanted) == 2:
        text = f"{hero.label} counts {listing(wanted)} together. The FAQ says so; the rulebooks are silent."
        notes.append(Finding("yes", "bait-hybrid", text, hero.id, "hybrid-lure"))
    elif told:
        notes.append(Finding("yes", "bait-special", told[0][0].quote, hero.id))
    return wanted, notes


def _lure(
    wanted: tuple[Treasure, ...], heroes: int, icons: list[Icons], dungeons: Sequence[Dungeon], game: Game
) -> tuple[list[int | None] | None, list[Finding]]:
    """Where each of these heroes goes, oldest first; None if that cannot be told."""
    name = "all treasure" if len(wanted) == len(TREASURES) else " + ".join(wanted)
    counts = [sum(dungeon.known[treasure] for treasure in wanted) for dungeon in icons]
    leaders = [index for index, number in enumerate(counts) if number == max(counts)]
    unknown = [index for index, dungeon in enumerate(icons) if dungeon.unknown]
    score = f"{name.capitalize()} is {' to '.join(f'{n}+' if i in unknown else str(n) for i, n in enumerate(counts))}"
    # Unknown icons can only add, so they do not matter in the dungeon that already leads alone.
    if unknown and not (unknown == leaders and len(leaders) == 1 and max(counts)):
        places = listing(f"{place} of dungeon {index + 1}" for index in unknown for place in icons[index].unknown)
        text = f"{score}: the treasure of {places} is unknown. Mark it with (treasure: ...)."
        copies = [power for index in unknown for power, _ in effects(icons[index].powers, "copy-treasure")]
        causes = [(text, None), *((power.quote, power.card.id) for power in copies)]
        return None, [Finding("depends", "bait-count", *cause, topic=f"the treasure of {places}") for cause in causes]
    stay: list[int | None] = [None] * heroes
    if not max(counts):
        text = f"{score}: nobody lures with none, so it stays in town."
        return stay, [Finding("yes", "bait-none", text, dispute="five-six-split-zero" if game.five_six else None)]
    if len(leaders) == 1:
        return [leaders[0] + 1] * heroes, [Finding("yes", "bait-lure", f"{score}: dungeon {leaders[0] + 1} lures.")]
    if not game.five_six:
        partial = len(leaders) < len(dungeons)
        text = f"{score}: a tie for first, so it stays in town."
        text += ' (Some books say only when "all" players tie.)' * partial
        return stay, [Finding("yes", "bait-tie", text, dispute="bait-partial-tie" if partial else None)]
    return _split(score, len(wanted), heroes, leaders, dungeons, game)


def _split(
    score: str, types: int, heroes: int, leaders: list[int], dungeons: Sequence[Dungeon], game: Game
) -> tuple[list[int | None] | None, list[Finding]]:
    stay: list[int | None] = [None] * heroes
    dealt = heroes - heroes % len(leaders)
    findings = []
    if not game.seats_six and dealt:
        text = (
            f"{score}. Without Crash Landing the format is unofficial. For staying in town: the split is that "
            "set's rule. For splitting: there are five or more players."
        )
        return stay, [
            Finding("judge", "five-six-without-crl", text, None, "five-six-no-crl", "yes", "they stay in town")
        ]
    if types > 1 and game.seats_six:
        text = (
            f"{score}. The split goes by treasure type, and no source fits such a Hero into it. Recommended: a "
            "special Hero stays, and Hybrids split only among those of the same pair. Or: they join a type's split."
        )
        topic = "split within the pair" if dealt and types == 2 else "it stays in town"
        findings.append(Finding("judge", "five-six-split", text, None, "five-six-split-special", "yes", topic))
    if not dealt or types > 2:
        text = f"{score}: a tie, with too few such Heroes for each tied player to get one, so none moves."
        return stay, [*findings, Finding("yes", "five-six-split", text)]
    order, notes = by_xp([dungeons[index].boss for index in leaders], "five-six-split-order")
    findings += [
        *notes,
        Finding("yes", "five-six-split", f"{score}: with 5–6 players, those tied for first share these Heroes."),
        Finding("yes", "five-six-split-order", "They are dealt oldest first, from the highest XP down."),
    ]
    if dealt < heroes:
        findings.append(Finding("yes", "five-six-split-remainder", "Those too few for another round stay in town."))
    if order is None:
        return None, findings
    return [leaders[order[n % len(order)]] + 1 if n < dealt else None for n in range(heroes)], findings
