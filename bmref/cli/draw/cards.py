"""A card as a player reads it, and a table of several."""

from collections.abc import Sequence

from bmref.cli.screen import Screen
from bmref.find.names import Cards
from bmref.model.ability import LEVELS
from bmref.model.card import LEVEL_COSTS, Card, icons
from bmref.model.rules import Ruling, cite
from bmref.model.words import count
from bmref.store.library import Library


def looked_up(screen: Screen, found: Cards, library: Library) -> None:
    _found(screen, found, library, whole=len({card.name for card in found.cards}) == 1)


def searched(screen: Screen, found: Cards, library: Library) -> None:
    _found(screen, found, library, whole=len(found.cards) == 1)


def _found(screen: Screen, found: Cards, library: Library, *, whole: bool) -> None:
    if found.correction:
        screen.say(f"No exact match. Showing {found.correction}.", "warn")
    if not found.cards:
        screen.say("No card found.", "bold")
    elif whole:
        for one in found.cards:
            card(screen, one, library)
    else:
        table(screen, found.cards)
    if found.suggestions:
        screen.say(f"Did you mean: {'; '.join(found.suggestions)}?")
    if found.notes:
        screen.gap()
        stand_in = 'A stand-in such as "miniboss" still gets a ruling, and `bmref add` enters your own card.'
        screen.say(" ".join([*found.notes, stand_in]), "warn")


def table(screen: Screen, cards: Sequence[Card]) -> None:
    rows = [(c.name + " *" * bool(c.mine), c.id, c.type_line, _treasure(c), _number(c)) for c in cards]
    screen.table(("Name", "Number", "Kind", "Treasure", ""), rows)
    keys = [count(len(cards), "card") + ".", *["* has values of yours."] * any(card.mine for card in cards)]
    keys += ["? is unknown or unconfirmed."] * any("?" in row[3] + row[4] for row in rows)
    screen.say(" ".join(keys), "dim")


def _treasure(card: Card) -> str:
    if card.treasure is None:
        return "?" * ("treasure" in card.unknown)
    text = " ".join(t[:3] for t in card.treasure) if len(set(card.treasure)) > 2 else icons(card.treasure)
    return text + "?" * ("treasure" in card.unconfirmed)


def _number(card: Card) -> str:
    if card.kind == "spell":
        return (
            ("either" if len(card.phases) > 1 else card.phases[0]) + "?" * ("phases" in card.unconfirmed)
            if card.phases
            else "?"
        )
    field, unit = {"room": ("damage", "dmg"), "boss": ("xp", "XP"), "hero": ("health", "health")}.get(
        card.kind, ("", "")
    )
    if not field:
        return "explorer" * bool(card.explorer and card.kind == "miniboss")
    value = "X" if card.variable_damage else getattr(card, field)
    return f"{'?' if value is None else value}{'?' * (field in card.unconfirmed)} {unit}"


def card(screen: Screen, card: Card, library: Library) -> None:
    screen.heading(card.name + (f", {card.subtitle}" if card.subtitle else ""), "name")
    marks = ["explorer symbol"] * bool(card.explorer) + ["your card"] * ("id" in card.mine)
    screen.say(" · ".join([card.type_line, library.sets[card.set].name, card.id, *marks]))
    screen.say(" · ".join(f"{label}: {value}" for label, value in card.stats.items()))
    screen.gap()
    if card.kind == "miniboss":
        for level, heading in LEVELS.items():
            screen.say(f"{heading} ({LEVEL_COSTS[level]})", "bold")
            sentences = [ability.sentence for ability in card.abilities if ability.level == level]
            printed = [f"Your text: {card.printed[heading]}"] if heading in card.printed else []
            for text in sentences + printed or ["Unknown."]:
                screen.say(text, lead="  ")
    else:
        for ability in card.abilities:
            screen.say(ability.sentence, lead=f"{ability.heading}: " if ability.heading else "", lead_style="bold")
        if not (card.abilities or card.text):
            screen.say("Its ability is unknown." if "ability" in card.unknown else "No ability.", "dim")
    if card.text:
        screen.say(card.text, lead="Your text: ", lead_style="bold")
    screen.gap()
    for doubt in card.doubts:
        screen.say(doubt, "warn")
    if card.aliases:
        screen.say(f"Also called {'; '.join(card.aliases)}.", "dim")
    if card.sources:
        restated = "Abilities are restated; the printed card wins. " * bool(card.abilities)
        screen.say(f"{restated}Sources: {cite(card.sources, library.sources)}.", "dim")
    if card.rulings:
        screen.heading("Rulings")
        for one in card.rulings:
            ruling(screen, one, library)


def ruling(screen: Screen, ruling: Ruling, library: Library) -> None:
    screen.say(ruling.question, lead="  Q ", lead_style="bold")
    screen.say(ruling.answer, lead="  A ", lead_style="bold")
    screen.say(f"{ruling.authority.capitalize()}: {cite(ruling.sources, library.sources)}", "dim", "    ")
    for flag in ruling.flags:
        screen.say(f"Note: {flag}.", "warn", "    ")
