"""Sets, and the combination table."""

from bmref.api.cards import Sets, Untaught
from bmref.cli.screen import Screen
from bmref.core.cards.card import KINDS
from bmref.core.cards.sets import CardSet
from bmref.core.words import count
from bmref.store.library import Library

SHOWN = 64  # a whole Vault of Villains


def sets(screen: Screen, found: Sets, library: Library) -> None:
    if len(found.sets) == 1:
        _one(screen, found.sets[0])
    else:
        rows = [(s.code, s.name + " *" * bool(s.mine), *(_cell(s, kind) for kind in KINDS)) for s in found.sets]
        screen.table(("Code", "Set", "Boss", "Mini", "Room", "Spell", "Hero", "Item"), rows)
        yours = " * includes cards of yours." * any(card_set.mine for card_set in found.sets)
        screen.say(f"Copies in the box. 3/15 means 3 known of 15; 7/? that no box count is published.{yours}", "dim")
    screen.gap()
    for card_set in found.sets:
        if (card_set.known or len(found.sets) == 1) and (gap := card_set.gap()):
            enter = f"`bmref template {card_set.code.lower()}` lets an owner enter the rest"
            screen.say(f"{gap} {enter}, and CONTRIBUTING.md says how to add them for everybody.", "warn")
    if found.untaught:
        _untaught(screen, found.untaught)
    screen.heading("Combining sets (from the Vault of Villains insert)")
    for row in found.combinations:
        screen.say(row.goal, lead=f"  {row.row}  ")
        screen.say(f"{row.start} + {library.sets[row.adds].name}", "dim", "     ")


def _untaught(screen: Screen, cards: tuple[Untaught, ...]) -> None:
    screen.heading(f"No effect yet on {count(len(cards), 'card')} of yours (`bmref effects` lists the phrases)")
    for card in cards[:SHOWN]:
        screen.say(f"{card.name} ({card.id}): {', '.join(card.columns)}", lead="  ")
    if len(cards) > SHOWN:
        screen.say(f"and {len(cards) - SHOWN} more; --json lists them all.", "dim", "  ")


def _cell(card_set: CardSet, kind: str) -> str:
    known, boxed = card_set.coverage(tuple(k for k in KINDS if k == kind))
    if not (known or boxed):
        return "-"
    return str(known) if known == boxed else f"{known}/{'?' if boxed is None else boxed}"


def _one(screen: Screen, card_set: CardSet) -> None:
    screen.say(f"{card_set.name} ({card_set.code})", "name")
    screen.say(" · ".join(str(part) for part in (card_set.category, card_set.year) if part))
    if others := [name for name in card_set.names[2:] if name != card_set.name]:
        screen.say(f"Also called {'; '.join(others)}.", "dim")
    screen.gap()
    counts = {kind: card_set.coverage((kind,)) for kind in KINDS}
    rows = [(k.capitalize(), "unknown" if b is None else str(b), str(n)) for k, (n, b) in counts.items() if n or b]
    screen.table(
        ("", "In the box", "Known"), rows + [("Coins", str(card_set.coin_tokens), "")] * bool(card_set.coin_tokens)
    )
    screen.gap()
    if card_set.mine:
        screen.say(f"{card_set.mine} of the known cards are yours.")
    if card_set.note:
        screen.say(card_set.note)
