"""A card as a player reads it, and a list of several."""

from collections.abc import Sequence

from bmref.cli.screen import Screen, width_of
from bmref.core.cards import brief
from bmref.core.cards.ability import LEVELS
from bmref.core.cards.card import LEVEL_COSTS, Card
from bmref.core.cards.rules import Ruling, cite
from bmref.core.questions.messages import message
from bmref.core.questions.names import Cards
from bmref.core.words import count
from bmref.store.library import Library


def looked_up(screen: Screen, found: Cards, library: Library) -> None:
    """Cards that were named are shown whole, and so are one or two guesses."""
    _found(screen, found, library, whole=not found.correction or len(found.names) <= 2)


def searched(screen: Screen, found: Cards, library: Library) -> None:
    _found(screen, found, library, whole=len(found.cards) == 1)


def _found(screen: Screen, found: Cards, library: Library, *, whole: bool) -> None:
    if found.reading:
        screen.say(message("read-as", query=found.reading), "dim")
    if found.correction:
        screen.say(message("corrected", shown=found.correction), "warn")
    if not found.cards:
        screen.say(message("no-card"), "bold")
    elif whole:
        for one in found.cards:
            card(screen, one, library)
    else:
        card_list(screen, found.cards)
    if found.suggestions:
        screen.say(message("suggestions", names="; ".join(found.suggestions)))
    if found.notes:
        screen.gap()
        stand_in = 'A stand-in such as "miniboss" still gets a ruling, and `bmref add` enters your own card.'
        screen.say(" ".join(found.notes if found.cards else [*found.notes, stand_in]), "warn")


def card_list(screen: Screen, cards: Sequence[Card]) -> None:
    for one in cards:
        name = f"{one.name} * ({one.id})" if one.mine else f"{one.name} ({one.id})"
        facts = " · ".join(brief.facts(one))
        if width_of(f"{name}  {facts}") <= screen.width:
            screen.say(facts, lead=f"{name}  ", lead_style="name")
        else:
            screen.say(name, "name")
            screen.say(facts, lead="  ")
        for ability in brief.abilities(one):
            screen.say(ability, lead="    ")
    screen.gap()
    doubtful = any("?" in fact for one in cards for fact in brief.facts(one))
    screen.say(count(len(cards), "card") + (". ? is unknown or unconfirmed." if doubtful else "."), "dim")


def card(screen: Screen, card: Card, library: Library) -> None:
    screen.heading(card.name + (f", {card.subtitle}" if card.subtitle else ""), "name")
    marks = [mark for mark, holds in (("explorer symbol", card.explorer), ("your card", "id" in card.mine)) if holds]
    number = [f"number {card.late_number}"] if card.late_number else []
    screen.say(" · ".join([card.type_line, library.sets[card.set].name, card.id, *number, *marks]))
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
    if card.other_names:
        screen.say(f"Also called {'; '.join(card.other_names)}.", "dim")
    if card.sources:
        restated = "Abilities are restated; the printed card wins. " if card.abilities else ""
        screen.say(f"{restated}Sources: {cite(card.sources, library.sources)}.", "dim")
    if card.rulings:
        screen.heading("Rulings")
        for one in card.rulings:
            ruling(screen, one, library)


def ruling(screen: Screen, ruling: Ruling, library: Library) -> None:
    screen.say(ruling.question, lead="  Q ", lead_style="bold")
    screen.say(ruling.answer, lead="  A ", lead_style="bold")
    standing = "Official" if ruling.authority == "official" else "Unofficial"
    screen.say(f"{standing} ruling. Sources: {cite(ruling.sources, library.sources)}.", "dim", "    ")
    for dispute in library.disputes_by_id([ruling.dispute]).values() if ruling.dispute else ():
        screen.say(dispute.in_brief, "warn", "    ")
    for flag in ruling.flags:
        screen.say(f"Note: {flag}.", "warn", "    ")
