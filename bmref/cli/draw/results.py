"""What the `resolve` commands worked out."""

from collections.abc import Sequence
from itertools import accumulate

from bmref.cli.draw.cards import ruling
from bmref.cli.draw.dungeon import Mark, dungeon
from bmref.cli.draw.verdicts import Ruler
from bmref.cli.screen import Screen
from bmref.engine.adventure import Adventure, HeroResult, Part
from bmref.engine.answers import Change
from bmref.engine.bait import Bait
from bmref.engine.play import Event
from bmref.engine.winner import Outcome
from bmref.model.effects import TREASURES
from bmref.model.moves import At
from bmref.model.words import count
from bmref.oracle.order import Order
from bmref.store.library import Library


def _shown(number: int | None) -> str:
    return "?" if number is None else str(number)


def change(screen: Screen, result: Change, library: Library) -> None:
    ruler = Ruler(screen, result, library)
    if board := (result.table.seats[0] if result.table else result.board):
        dungeon(screen, board, {})
    _aftermath(screen, result)
    ruler.close()


def _aftermath(screen: Screen, result: Change) -> None:
    unchanged = isinstance(result, Adventure) and result.after == result.dungeon
    if result.after is not None and not unchanged:
        screen.say(f'"{result.after}"', lead="Afterwards: ")
    then(screen, result.then)


def then(screen: Screen, events: Sequence[Event]) -> None:
    if events:
        screen.heading("Then:")
    for event in events:
        screen.say(f"{event.player}: {event.text}" if event.player else event.text, lead="  - ")


def bait(screen: Screen, result: Bait, library: Library) -> None:
    ruler = Ruler(screen, result, library)
    screen.gap()
    fates = [
        result.players[h.to - 1] if h.to else "stays in town" if h.settled else "cannot be told" for h in result.heroes
    ]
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
    if result.board:
        dungeon(screen, result.board, marks)
    for slot, (damage, parts) in enumerate(zip(result.damage, result.parts, strict=True), 1):
        screen.say(f"{_shown(damage)} = {', '.join(map(_part, parts))}", lead=f"Slot {slot}:   ")
    for number, hero in enumerate(result.heroes, 1):
        if len(result.heroes) > 1:
            screen.say(hero.hero, "bold", f"Hero {number}:   ")
        _run(screen, hero)
    if len(result.heroes) > 1 and result.souls is not None and result.wounds is not None:
        screen.say(f"{count(result.souls, 'Soul')} and {count(result.wounds, 'Wound')}", lead="In all:   ")
    treasure = [f"{name} {number}" for name, number in result.treasure.items() if number]
    screen.say("unknown" if None in result.treasure.values() else ", ".join(treasure) or "none", lead="Treasure: ")
    if result.could_kill:
        screen.gap()
        screen.say(f"You could kill it {', or '.join(kill.text for kill in result.could_kill)}.", "bold")
        for kill in result.could_kill:
            screen.say(f'--use "{kill.use}"', "dim", "  ")
    _aftermath(screen, result)
    ruler.close()


def _part(part: Part) -> str:
    if part.label == "deactivated":
        return part.label
    if part.label in ("printed", "yours"):
        return f"{part.label} {_shown(part.amount)}"
    return f"{'+?' if part.amount is None else f'{part.amount:+}'} {part.label}"


def _run(screen: Screen, hero: HeroResult) -> None:
    if hero.entries is None:
        screen.say("cannot be told", lead="Path:     ")
        return
    end = "the boss" if hero.fate == "survives" else str(hero.fate)
    steps = [*(str(entry.slot) for entry in hero.entries), end]
    screen.say(f"{' → '.join(steps)}; {_shown(hero.dealt)} damage in all", lead="Path:     ")
    if hero.health is not None and hero.dealt is not None:
        losses = [(entry.damage or 0) + (entry.hurt or 0) for entry in hero.entries]
        before_entry = hero.dealt - sum(losses)
        left = accumulate((-loss for loss in [before_entry] * bool(before_entry) + losses), initial=hero.health)
        screen.say(" → ".join(map(str, left)), lead="Health:   ")


def order(screen: Screen, result: Order, library: Library) -> None:
    ruler = Ruler(screen, result, library)
    screen.gap()
    for n, position in enumerate(result.order or (), 1):
        fate = ", cancelled" if position in (result.cancelled or ()) else ""
        screen.say(f"{result.plays[position - 1]} (play {position}{fate})", lead=f"{n:>3}. ", lead_style="bold")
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
