"""A card as an entry in a list, in the terminal and on the site. A ? marks what is unknown or unconfirmed."""

from bmref.core.cards.card import Card, icons


def facts(card: Card) -> list[str]:
    """Such as: Trap Room, thief, 1 damage, 3 copies."""
    found = [card.type_line]
    if card.treasure is not None:
        found.append(_doubted(card, "treasure", icons(card.treasure) if card.treasure else "no treasure"))
    elif "treasure" in card.unknown:
        found.append("? treasure")
    if card.kind == "room":
        found.append("variable damage" if card.variable_damage else _number(card, "damage", "damage"))
    elif card.kind == "boss":
        found.append(_number(card, "xp", "XP"))
    elif card.kind == "hero":
        found.append(_number(card, "health", "Health"))
    elif card.kind == "spell":
        found.append(_doubted(card, "phases", " or ".join(map(str.capitalize, card.phases or ())) or "? phase"))
    if card.explorer and "explorer" not in (card.treasure or ()):
        found.append("explorer symbol")
    found.append(_number(card, "copies", "copy" if card.copies == 1 else "copies"))
    if card.mine:
        found.append("your card" if "id" in card.mine else "has values of yours")
    return found


def abilities(card: Card) -> list[str]:
    """What it does, each ability under its heading."""
    headed = [(ability.heading, ability.sentence) for ability in card.abilities]
    headed += [(heading, f"Your text: {text}") for heading, text in card.printed.items()]
    if not headed and "ability" in card.unknown:
        return ["Its ability is unknown."]
    return [f"{heading}. {text}" if heading else text for heading, text in headed]


def _number(card: Card, field: str, unit: str) -> str:
    value = getattr(card, field)
    return f"? {unit}" if value is None else f"{_doubted(card, field, str(value))} {unit}"


def _doubted(card: Card, field: str, text: str) -> str:
    return f"{text}?" if field in card.unconfirmed else text
