"""What the `resolve` commands worked out."""

from itertools import accumulate

from bmref.cli.draw.cards import ruling
from bmref.cli.draw.dungeon import Mark, dungeon
from bmref.cli.draw.verdicts import Ruler
from bmref.cli.screen import Screen
from bmref.model.ability import TREASURES
from bmref.oracle.adventure import Adventure, Part
from bmref.oracle.bait import Bait
from bmref.oracle.destroy import Destruction
from bmref.oracle.order import Order
from bmref.oracle.verdict import At
from bmref.oracle.winner import Outcome
from bmref.store.library import Library


def _shown(number: int | None) -> str:
    return "?" if number is None else str(number)


def destruction(screen: Screen, result: Destruction, library: Library) -> None:
    ruler = Ruler(screen, result, library)
    dungeon(screen, result.dungeon, {}, library)
    screen.say(f'"{result.dungeon}"', lead="Afterwards: " if result.discarded else "Unchanged: ")
    ruler.close()


def bait(screen: Screen, result: Bait, library: Library) -> None:
    ruler = Ruler(screen, result, library)
    screen.gap()
    fates = [f"dungeon {h.to}" if h.to else "stays in town" if h.settled else "cannot be told" for h in result.heroes]
    screen.table(("Hero", "Goes to"), [(lure.hero, fate) for lure, fate in zip(result.heroes, fates, strict=True)])
    screen.gap()
    rows = [(str(n), *(_shown(totals[t]) for t in TREASURES)) for n, totals in enumerate(result.totals, 1)]
    screen.table(("Dungeon", *TREASURES), rows)
    ruler.close()


def adventure(screen: Screen, result: Adventure, library: Library) -> None:
    ruler = Ruler(screen, result, library)
    marks: dict[At, Mark] = {
        slot: (f"{_shown(damage)}, dies", "yes") if slot == result.dies_at else (f"{_shown(damage)} dmg", "bold")
        for slot, damage in enumerate(result.damage, 1)
    }
    dungeon(screen, result.dungeon, marks, library)
    for slot, (damage, parts) in enumerate(zip(result.damage, result.parts, strict=True), 1):
        screen.say(f"{_shown(damage)} = {', '.join(map(_part, parts))}", lead=f"Slot {slot}:   ")
    _run(screen, result)
    treasure = [f"{name} {number}" for name, number in result.treasure.items() if number]
    screen.say("unknown" if None in result.treasure.values() else ", ".join(treasure) or "none", lead="Treasure: ")
    ruler.close()


def _part(part: Part) -> str:
    if part.label == "deactivated":
        return part.label
    if part.label in ("printed", "yours"):
        return f"{part.label} {_shown(part.amount)}"
    return f"{'+?' if part.amount is None else f'{part.amount:+}'} {part.label}"


def _run(screen: Screen, result: Adventure) -> None:
    if result.entries is None:
        screen.say("cannot be told", lead="Path:     ")
        return
    steps = [*(str(entry.slot) for entry in result.entries), "dies" if result.dies_at else "the boss"]
    screen.say(f"{' → '.join(steps)}; {_shown(result.dealt)} damage in all", lead="Path:     ")
    if result.health is not None and result.dealt is not None:
        left = accumulate((-(entry.damage or 0) for entry in result.entries), initial=result.health)
        screen.say(" → ".join(map(str, left)), lead="Health:   ")


def order(screen: Screen, result: Order, library: Library) -> None:
    ruler = Ruler(screen, result, library)
    screen.gap()
    for n, position in enumerate(result.order or (), 1):
        screen.say(f"{result.plays[position - 1]} (play {position})", lead=f"{n:>3}. ", lead_style="bold")
    ruler.close()
    if result.rulings:
        screen.heading("Rulings on these cards")
        for one in result.rulings:
            ruling(screen, one, library)


def outcome(screen: Screen, result: Outcome, library: Library) -> None:
    ruler = Ruler(screen, result, library)
    fates = dict.fromkeys(result.eliminated, "is out") | {result.winner or 0: "wins"}
    rows = [
        (f"{s.position} {s.boss}", str(s.souls), str(s.wounds), str(s.net), _shown(s.xp), fates.get(s.position, ""))
        for s in result.scores
    ]
    screen.gap()
    screen.table(("Player", "Souls", "Wounds", "Score", "XP", ""), rows)
    ruler.close()
