"""May one card be aimed at another, or paid for with it?"""

from bmref.core.cards.effects import AddHealth, Destroy, Recover
from bmref.core.questions.ask.reading.sentence import Sentence
from bmref.core.questions.ask.reading.token import Token, having, may_be_one, sure
from bmref.core.questions.ask.ruling.hearing import card_of, gives_up_a_room
from bmref.core.questions.ask.ruling.ruling import Ruling, as_told
from bmref.core.questions.ask.ruling.stopping import stops
from bmref.core.questions.ask.ruling.two_cards import TwoCards
from bmref.core.table.line import line_name
from bmref.core.verdicts.verdict import Reason

SWITCHING_OFF = ("off", "deactivate")


def aims(two: TwoCards, user: Token, other: Token) -> Ruling:
    sentence = two.sentence
    senses = [token.value for token in [*having(sentence.main, "DO"), *having(sentence.tokens, "GOAL")]]
    is_a_room_to_switch_off = other.tag == "ROOM" and two.hearing.does(user, "off")
    if any(sense in SWITCHING_OFF for sense in senses) and not is_a_room_to_switch_off:
        return stops(two)
    hero = sentence.hero
    is_the_object = hero and (hero in sentence.linked(user, "ON") or having(sentence.verbs_on(hero), "DO"))
    sure(not (hero in sentence.main and other not in sentence.main and other.tag in ("BOSS", "MINIBOSS", "SPELL")))
    if hero and is_the_object and other.tag == "ROOM":
        sure(other in sentence.linked(hero, "IN", "BY"))
        sure(user.tag == "SPELL" and all(ability.hero not in (None, "target") for ability in user.abilities))
        hero.marks.update({"at": "inside", "owner": other.owner or hero.owner})
        other = hero  # the room only tells where the Hero is
    sure(user.card and "hosted" not in other.marks and (user.tag == "ROOM" or not sentence.says("PLACE")))
    _check_it_is_the_target(sentence, user, other)
    if "price" in two.verb.marks and any(ability.pays.discards for ability in user.abilities):
        return _as_its_price(two, user, other)
    ruling = two.ask("target", user, other)
    if user.tag == "ITEM" and "side" not in user.marks and ruling.verdict == "no":  # its other side may do it
        sure(not (user.has(AddHealth) and two.verb.tag == "BOOST"))
    if two.verb.marks.get("price") == "spend":
        sure(gives_up_a_room(user) or ruling.verdict == "no")
    if _may_be_a_build(two, user, other):
        sure(ruling.verdict == "yes" and not card_of(user).advanced)  # only then do both readings get a yes
    if ruling.verdict != "no":
        _check_what_is_done(two, ruling, user, other, senses)
    return ruling


def _check_it_is_the_target(sentence: Sentence, user: Token, other: Token) -> None:
    """ "Fear against Timebender" and "Assassin in response to Exhaustion" do not aim the one at the other."""
    if user.tag == "SPELL" and not sentence.asks("DO"):
        is_against = sentence.asks("RESPOND") or any(link.word == "against" for link in sentence.main)
        is_no_target = other.tag == "BOSS" or (other.tag == "ROOM" and not user.is_aimed)
        sure(other.tag != "SPELL" and not (is_against and is_no_target))


def _may_be_a_build(two: TwoCards, user: Token, other: Token) -> bool:
    """ "The Omega 42 on Spawn Point?" may ask about its ability, or about building it there."""
    is_vague = (two.verb.tag in ("", "WORK") or two.verb.value == "play") and not two.sentence.names_ability(user)
    is_own = may_be_one(other.owner, user.owner or "me")
    return is_vague and is_own and user.tag == other.tag == "ROOM" and not user.is_played_from_hand


def _check_what_is_done(two: TwoCards, ruling: Ruling, user: Token, other: Token, senses: list[str]) -> None:
    """It may be aimed there, but "can Freeze destroy it" asks for more."""
    sentence, text = two.sentence, card_of(user).summary
    used = [each for each in user.abilities if any(each.sentence in reason.text for reason in ruling.reasons)]
    sure(all(two.hearing.does(user, sense, used) for sense in senses))
    if any(deed.value == "destroy" for deed in sentence.verbs_on(other)):
        sure(user.has(Destroy) or gives_up_a_room(user))  # else it destroys only itself, as its price
    for goal in having(sentence.tokens, "GOAL"):
        sure(not goal.owner or may_be_one(goal.owner, user.owner or "me") == ("to your entrance" in text))
    sure("price" not in two.verb.marks or not two.hearing.does(user, "discards"))
    if "you played" in text:
        sure(may_be_one(user.owner, other.owner) and ("discarded" not in other.marks or sentence.says("GOAL")))
    sure(not (user.has(Recover) and other.tag == "ROOM" and sentence.asks("DUNGEON")))  # it is not yet discarded
    sure(not (other.tag == "ITEM" and having(sentence.linked(other, "ON"), "HERO")))
    sure(other.tag != "MINIBOSS" or "miniboss" in text)  # else only its room can be aimed at
    sure(other.tag == "HERO" or not (sentence.hero and sentence.hero in sentence.linked(user, "ON")))


def _as_its_price(two: TwoCards, user: Token, paid: Token) -> Ruling:
    """May this card be discarded from the hand to pay for the ability?"""
    prices = [ability for ability in user.abilities if ability.pays.discards]
    sure(len(prices) == 1 and two.verb.marks["price"] == "discard" and two.sentence.is_one_clause)
    card, wanted = card_of(paid), prices[0].pays.discards
    sure(paid.card and card.kind in ("room", "spell") and not two.sentence.has_been_built(paid))
    sure(wanted != "same" and "Advanced" not in (prices[0].cost or ""))
    text = f"{card_of(user).label}: {prices[0].sentence} The type of {card.label} is {card.type_line}."
    told = Reason("ability-cost", card_of(user).id, text)
    reading = two.reading("Can {other} be discarded to pay for {actor}", user, paid)
    return as_told(wanted in ("any", card.kind, card.room_type), told, reading, "card", line_name(card_of(user)))
