"""What the `resolve` commands worked out."""

from typing import TYPE_CHECKING

from bmref.cli.draw.dungeon import Mark, dungeon
from bmref.cli.draw.ruler import Ruler, kill_options, then
from bmref.cli.screen import Screen, number_or_unknown
from bmref.core.cards.effects import TREASURES
from bmref.core.table.moves import At
from bmref.core.table.seat import Seat
from bmref.core.words import count
from bmref.store.library import Library

if TYPE_CHECKING:
    from bmref.core.play.heroes.adventure import Adventure, HeroResult, Part
    from bmref.core.play.heroes.bait import Bait
    from bmref.core.play.turn.winner import Outcome
    from bmref.core.play.unknowns.answers import Change
    from bmref.core.play.uses.order import Order

_OWN_DAMAGE = {"printed": "printed", "yours": "as you gave it"}


def change(screen: Screen, result: "Change", library: Library) -> None:
    ruler = Ruler(screen, result, library)
    if board := _seat_after(result) or result.board:
        dungeon(screen, board, {})
    ruler.reasons(result.reasons, told=[event.text for event in result.then])
    _aftermath(screen, result)
    ruler.close()


def _seat_after(result: "Change") -> Seat | None:
    name = result.board.name if result.board else ""
    return next((seat for seat in result.table.seats if seat.name == name), None) if result.table else None


def _aftermath(screen: Screen, result: "Change") -> None:
    then(screen, result.then)
    before, after = result.board, _seat_after(result)
    if before and after and before.coins != after.coins:
        screen.say(
            f"{number_or_unknown(before.coins)} → {number_or_unknown(after.coins)}", lead="Coins: ", lead_style="bold"
        )
    unchanged = hasattr(result, "heroes") and result.after == result.dungeon
    if result.after is not None and not unchanged:
        screen.say(f'"{result.after}"', lead="Afterwards: ", lead_style="bold")


def bait(screen: Screen, result: "Bait", library: Library) -> None:
    """One row a dungeon: its treasure, and the Heroes that it lures."""
    ruler = Ruler(screen, result, library)
    treasure_table(screen, result)
    going: dict[str, list[str]] = {}
    for lure in result.heroes:
        where = f"To {result.players[lure.to - 1]}" if lure.to else "Left in town" if lure.settled else "Unclear"
        where = "Killed in town" if lure.killed else where
        going.setdefault(where, []).append(lure.hero)
    for where, heroes in sorted(going.items(), key=lambda group: not group[0].startswith("To ")):
        names = [hero + f" ×{heroes.count(hero)}" * (heroes.count(hero) > 1) for hero in dict.fromkeys(heroes)]
        screen.say(", ".join(names), lead=f"{where}: ", lead_style="bold")
    ruler.reasons(result.reasons)
    ruler.close()


def treasure_table(screen: Screen, result: "Bait") -> None:
    explorers = any(totals["explorer"] for totals in result.totals) or any(
        "explorer" in lure.hero.lower() for lure in result.heroes
    )
    treasures = [treasure for treasure in TREASURES if treasure != "explorer" or explorers]
    rows = [
        (player[:1].upper() + player[1:], *(number_or_unknown(totals[treasure]) for treasure in treasures))
        for player, totals in zip(result.players, result.totals, strict=True)
    ]
    screen.table(("", *treasures), rows)


def adventure(screen: Screen, result: "Adventure", library: Library) -> None:
    ruler = Ruler(screen, result, library)
    worked_out = result.verdict != "no" or result.after is not None
    marks: dict[At, Mark] = {
        slot: (f"{number_or_unknown(damage)}, dies", "yes")
        if slot == result.dies_at
        else (f"{number_or_unknown(damage)} dmg", "bold")
        for slot, damage in enumerate(result.damage, 1)
    }
    if result.board:
        dungeon(screen, result.board, marks if worked_out else {})
    if worked_out:
        _damage(screen, result)
        runs(screen, result)
    ruler.reasons(result.reasons, told=[event.text for event in result.then])
    if result.could_kill:
        screen.say(f"You could kill it {', or '.join(kill.text for kill in result.could_kill)}.", "bold")
        kill_options(screen, result)
    _aftermath(screen, result)
    ruler.close()


def _damage(screen: Screen, result: "Adventure") -> None:
    """The board shows each room's damage, so a short answer gives a sum only where there is one."""
    for slot, (damage, parts) in enumerate(zip(result.damage, result.parts, strict=True), 1):
        if len(parts) > 1:
            screen.say(f"{number_or_unknown(damage)} damage: {', '.join(map(_part, parts))}", lead=f"Slot {slot}: ")
        elif parts and screen.why:
            screen.say(
                f"{number_or_unknown(damage)} damage ({_OWN_DAMAGE.get(parts[0].label, parts[0].label)})",
                "",
                f"Slot {slot}: ",
            )
    if screen.why:
        icons = ", ".join(f"{number} {name}" for name, number in result.treasure.items() if number)
        screen.say("unknown" if None in result.treasure.values() else icons or "none", lead="Treasure: ")


def _part(part: "Part") -> str:
    if part.label == "marked":
        return f"{part.amount:+} as marked" if part.amount else "as marked"
    if part.label in _OWN_DAMAGE:
        return f"{number_or_unknown(part.amount)} {_OWN_DAMAGE[part.label]}"
    amount = "+?" if part.amount is None else f"{part.amount:+}"
    return f"{amount} from {part.label}" if part.card or part.label == "counters" else f"{amount} {part.label}"


def runs(screen: Screen, result: "Adventure") -> None:
    if len(result.heroes) == 1:
        _run(screen, result.heroes[0], len(result.damage), "")
        return
    for number, hero in enumerate(result.heroes, 1):
        fate = f"dies in slot {hero.dies_at}" if hero.dies_at else hero.fate or "has an unclear fate"
        screen.say(f"{hero.hero} {fate}.", lead=f"{number}. ", lead_style="bold")
        _run(screen, hero, len(result.damage), "  ")
    if result.heroes and result.souls is not None and result.wounds is not None:
        screen.say(f"{count(result.souls, 'Soul')} and {count(result.wounds, 'Wound')}", lead="In all: ")


def _run(screen: Screen, hero: "HeroResult", slots: int, indent: str) -> None:
    """A short answer gives the path only where it is not straight through."""
    if hero.entries is None:
        return
    path = [entry.slot for entry in hero.entries]
    straight = list(range(1, (slots if hero.fate == "survives" else len(path)) + 1))
    if screen.why or path != straight:
        end = "the boss" if hero.fate == "survives" else str(hero.fate)
        screen.say(" → ".join([*(f"slot {slot}" for slot in path), end]), lead=f"{indent}Path: ")
    if hero.health is not None and hero.dealt is not None:
        lefts = [entry.health_left for entry in hero.entries]
        left = [hero.health, *map(number_or_unknown, lefts)] if lefts else [hero.health, hero.health - hero.dealt]
        killed = ", then killed" * (hero.fate == "dies" and hero.dealt < hero.health)
        screen.say(f"{' → '.join(map(str, left))}{killed} ({hero.dealt} damage in all)", lead=f"{indent}Health: ")


def order(screen: Screen, result: "Order", library: Library) -> None:
    ruler = Ruler(screen, result, library)
    for n, position in enumerate(result.order or (), 1):
        fate = ", cancelled" if position in (result.cancelled or ()) else ""
        screen.say(f"{result.plays[position - 1]} (play {position}{fate})", lead=f"{n:>2}. ", lead_style="bold")
    ruler.reasons(result.reasons)
    if result.rulings and screen.why:
        from bmref.cli.draw.cards import ruling

        screen.heading("Rulings on these cards")
        for one in result.rulings:
            ruling(screen, one, library)
    ruler.close()


def outcome(screen: Screen, result: "Outcome", library: Library) -> None:
    ruler = Ruler(screen, result, library)
    fates = dict.fromkeys(result.eliminated, "is out") | {result.winner or 0: "wins"}
    rows = [
        (
            s.player[:1].upper() + s.player[1:],
            str(s.souls),
            str(s.wounds),
            str(s.net),
            number_or_unknown(s.xp),
            fates.get(s.position, ""),
        )
        for s in result.scores
    ]
    if rows:
        screen.table(("", "Souls", "Wounds", "Score", "XP", ""), rows)
    ruler.reasons(result.reasons)
    ruler.close()
