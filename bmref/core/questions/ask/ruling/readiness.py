"""A yes takes a card to be ready for use. These are the ways in which a story may tell that it is not."""

from bmref.core.cards.ability import Ability
from bmref.core.questions.ask.reading.sentence import Sentence
from bmref.core.questions.ask.reading.token import KINDS, Token, having, may_be_one, sure


def check_it_is_ready(sentence: Sentence, user: Token, other: Token | None, used: list[Ability]) -> None:
    """`used` are the abilities that the yes rests on, and `other` is the card that they are used on."""
    if any(ability.limit or ability.side == "boss" for ability in used) and sentence.opener == "CAN":
        sure(not _has_been_used(sentence, user, other))
    if user.tag == "MINIBOSS":
        sure(user.marks.get("state") != "new" or all(ability.level == 1 for ability in used))
        sure(not any("state" in room.marks and not room.card for room in having(sentence.things, "ROOM")))
    if other and any("your own part" in ability.effect for ability in used):
        _check_it_is_their_go(sentence, user, other)


def is_in_already(sentence: Sentence, room: Token) -> bool:
    """The Hero has entered this room, so what is done to the room now may come too late."""
    places = sentence.linked(sentence.hero, "IN") if sentence.hero and room.tag == "ROOM" else []
    has_passed = any(having(sentence.after(verb), "IT") for verb in having(sentence.tokens, "ENTER"))
    return has_passed or any(place is room or place.tag == "IT" for place in places)


def _has_been_used(sentence: Sentence, user: Token, other: Token | None) -> bool:
    """ "I used it earlier", "it has cancelled a Spell". What it did to the other card is what is asked about."""
    for clause in sentence.story:
        deeds = [deed for deed in having(clause, "USE", "CANCEL") if deed.is_passive]
        is_the_deed = other in clause and not sentence.asks("ANOTHER")
        is_anothers = any(card.card and card is not user for card in having(clause, *KINDS)) and user not in clause
        if deeds and not (is_the_deed or is_anothers or having(clause, "SAY")):
            return True
    return False


def _check_it_is_their_go(sentence: Sentence, user: Token, spell: Token) -> None:
    """A Spell that needs a Hero in its caster's dungeon is cast on the caster's go."""
    player = user.owner or sentence.asker or "me"
    goes = [who.value for who in having(sentence.tokens, "WHO") if having(sentence.after(who), "GO", "TURN")]
    goes += [moment.owner for moment in having(sentence.tokens, "MOMENT") if moment.owner]
    if all(ability.needs_hero_inside and ability.aim == "yours" for ability in spell.abilities[:1]):
        goes += [spell.owner] if spell.card and spell.owner else []
    sure(all(go == player or (may_be_one(go, player) and not spell.owner) for go in goes))
