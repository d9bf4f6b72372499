"""Cards as the board draws them: a face, a Hero's token, and the text."""

from collections.abc import Callable, Sequence
from functools import partial

from bmref.core.cards.card import MAX_ICONS, Card
from bmref.core.cards.effects import TREASURES, Treasure
from bmref.core.page.parts import Act, Part, box, button, capital, count, line, part, stepper, words
from bmref.core.play.dungeon.treasure import Totals
from bmref.core.table.hero import Hero


def tone(card: Card) -> str:
    return f"k-{card.kind}{' gold' if card.advanced or card.epic else ''}"


def name(card: Card) -> str:
    if card.id:
        return card.name
    if card.kind == "hero":
        return hero_name(Hero(card))
    return f"Any {card.name}" if card.xp is None else f"Boss with {card.xp} XP"


def called(card: Card) -> str:
    """As in the middle of a sentence: "Build a miniboss?"."""
    return card.name if card.id else f"{'an' if card.name[:1] in 'aeiou' else 'a'} {card.name}"


def treasure(icons: Sequence[Treasure] | None) -> Part:
    said = ", ".join(icons or ()) or "none"
    return part("treasure", icons=None if icons is None else list(icons), name=f"Treasure: {said}")


def totals(counts: Totals) -> list[Part]:
    """Each type that a dungeon has, or may have."""
    held = [kind for kind in TREASURES if counts[kind] != 0]
    if held and all(counts[kind] is None for kind in held):
        return [treasure(None)]
    return [count(kind, counts[kind], kind) for kind in held]


def treasure_steppers(icons: Sequence[Treasure] | None, change: Callable[[list[Treasure]], object]) -> Part | None:
    """Icons that are None are unknown."""
    held = list(icons or ())

    def counted(changed: Treasure, number: int) -> None:
        change([kind for kind in TREASURES for _ in range(number if kind == changed else held.count(kind))])

    numbers = {kind: None if icons is None else held.count(kind) for kind in TREASURES}
    each = [stepper(capital(kind), number, partial(counted, kind), most=MAX_ICONS) for kind, number in numbers.items()]
    return box("steppers", each)


def naming(card: Card, notes: Sequence[str] = ()) -> Part:
    sort = [
        card.type_line,
        f"{card.xp} XP" if card.id and card.xp is not None else "",
        card.id if card.namesake else "",
        "yours" if card.mine else "",
        "" if card.id else "stand-in",
    ]
    said = " · ".join(word for word in sort if word)
    return part("face", name=name(card), type=said, notes=[note for note in notes if note])


def numbers(card: Card, icons: Sequence[Treasure] | None, hearts: int | None) -> Part:
    has_icons = card.kind in ("room", "hero", "boss", "item")
    meaning = {"room": "damage", "hero": "Health"}.get(card.kind)
    parts = [treasure(icons) if has_icons else None, count("heart", hearts, meaning) if meaning else None]
    return part("words", parts, look="numbers")


def printed_face(card: Card, notes: Sequence[str] = ()) -> list[Part]:
    return [naming(card, notes), numbers(card, card.treasure, card.health if card.kind == "hero" else card.damage)]


def hero_name(hero: Hero) -> str:
    said = f"Hero of {hero.name} Health" if hero.name.isdigit() else capital(hero.name)
    return f"{said} with {hero.item.name}" if hero.item else said


def hero_token(hero: Hero, act: Act, place: str) -> Part:
    """`place` is where it is, such as "in town"."""
    card = hero.card
    notes = [hero.item.name if hero.item else "", hero.waits or "", f"hurt {hero.damage}" if hero.damage else ""]
    parts = [
        treasure(card.treasure) if card.treasure else None,
        words(card.name.partition(",")[0]) if card.id else None,
        count("heart", card.health, "Health"),
        *(words(note, "note") for note in notes if note),
    ]
    return button("", act, "token gold" if hero.epic else "token", parts, name=f"{hero_name(hero)}, {place}")


def card_text(card: Card) -> list[Part]:
    texts = [*((ability.heading, ability.sentence) for ability in card.abilities), *card.printed.items()]
    parts = [line(text, lead=f"{heading}." if heading else None) for heading, text in texts]
    if "ability" in card.unknown:
        parts.append(line("No source gives all of its text.", "quiet"))
    return parts or [line("It has no ability." if card.id else "A stand-in has no ability.", "quiet")]
