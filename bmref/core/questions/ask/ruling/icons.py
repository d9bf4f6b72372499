"""The treasure of the room that is built on, once a card has been used on it."""

from bmref.core.cards.effects import AddTreasure, SetTreasure
from bmref.core.questions.ask.reading.sentence import Sentence
from bmref.core.questions.ask.reading.token import Token, having, may_be_one, sure
from bmref.core.questions.ask.ruling.hearing import Hearing, as_used, card_of


def used_on(sentence: Sentence, room: Token | None, built: Token) -> Token | None:
    """The card that the story says has given this room an icon, or taken its icons away."""
    cards = [card for card in sentence.named if card.is_aimed and card.has(AddTreasure, SetTreasure)]
    cards = [card for card in cards if card not in (room, built) and card.tag in ("SPELL", "ROOM")]
    if not (room and room.card and cards):
        return None
    aimed = [card for card in cards if room in sentence.linked(card, "ON") or card in sentence.linked(room, "WITH")]
    sure(len(cards) == len(aimed) == 1 and not room.marks.get("state") and not having(sentence.things, "MINIBOSS"))
    return aimed[0]


def icons_after(hearing: Hearing, thing: Token, room: Token, built: Token) -> str:
    """As a mark of the line. Where its user picks the icon and the question does not say, it is one that matches."""
    from bmref.core.questions.oracle.resolve import resolve_bait

    use, ability = f"1: {as_used(thing)} on 1", thing.abilities[0]
    sure(not hearing.sentence.hero)  # "mage" may be the icon that was picked
    said = hearing.sentence.fact("TREASURE")
    for gain in (effect for effect in ability.does if isinstance(effect, AddTreasure)):
        sure(not said or said in (*gain.picked, *gain.treasure))
        if gain.picked:
            matching = [icon for icon in gain.picked if icon in (card_of(built).treasure or ())]
            use += f" as {said or [*matching, *gain.picked][0]}"
    is_own = may_be_one(thing.owner, room.owner or "me")
    sure(ability.aim != ("yours" if not is_own else "opponents") or not thing.owner)
    if not is_own or ability.aim == "opponents":
        use += " by opponent"
    bait = resolve_bait(hearing.records, [f"{as_used(room)} | 900", "room (treasure: none) | 100"], "mage", uses=[use])
    sure(bait.verdict == "yes" and None not in bait.totals[0].values())
    icons = [icon for icon, number in bait.totals[0].items() for _ in range(number or 0)]
    return f"(treasure: {' '.join(icons) or 'none'})"
