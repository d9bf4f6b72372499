"""What one card does to another: picks the two cards, and the way to answer the question's verb."""

from bmref.core.cards.effects import AddTreasure, Cancel, Reactivate
from bmref.core.questions.ask.reading.sentence import Sentence
from bmref.core.questions.ask.reading.token import Token, having, seated, sure, without
from bmref.core.questions.ask.ruling import changing, stopping, using
from bmref.core.questions.ask.ruling.hearing import Hearing, card_of, describes, leaves_treasure, no_by_its_text
from bmref.core.questions.ask.ruling.ruling import Ruling
from bmref.core.questions.ask.ruling.scenes import OF_A_SCENE
from bmref.core.questions.ask.ruling.two_cards import BLOCKS, TwoCards

_BY_VERB = {
    "CANCEL": stopping.cancels, "STOP": stopping.stops, "IMMUNE": using.is_immune,
    "SAVE": stopping.saves, "PROTECT": stopping.saves,
    "KILL": stopping.kills, "DIE": stopping.kills, "SURVIVE": stopping.kills,
    "HURT": stopping.hurts, "DEAL": stopping.hurts,
    "BOOST": changing.boosts, "TRIGGER": changing.triggers,
    "DO": using.uses, "USE": using.uses, "WORK": using.uses, "BUILD": using.uses, "": using.uses,
    "AFFECT": using.affects, "PROMOTE": using.promotes,
}  # fmt: skip
_HEEDED = (*OF_A_SCENE, "MOMENT", "GOAL", "RESPOND", "HEALTH")
_SIZES = ("PLUS", "MINUS", "NUMBER", "COIN")
_MARKS = ("level", "state", "side", "at", "held", "hosted", "health", "slot", "spent", "discarded")


def between_cards(hearing: Hearing) -> Ruling:
    sentence, verb = hearing.sentence, hearing.sentence.verb.tag
    cards = _named_cards(sentence)
    frozen = [card for card in cards if card.marks.get("state") == "deactivated"]
    is_at_a_frozen_room = frozen and len(cards) > 1 and (verb == "BOOST" or (verb == "USE" and cards[0] not in frozen))
    if len(cards) > 2 or is_at_a_frozen_room:
        from bmref.core.questions.ask.ruling.listed import among_others

        return among_others(hearing)
    sure(verb in _BY_VERB and (verb in ("TRIGGER", "PROMOTE") or not sentence.asks("PROMOTE")))
    sure(verb != "BOOST" or all(deed.value == "aim" for deed in having(sentence.main, "DO")))  # "a destroyed Armory"
    if verb in ("CANCEL", "STOP", "USE") and any(card.has(Cancel) and card in sentence.main for card in cards):
        _drop_the_purpose(sentence)
    marks = (*_MARKS, "cancelled") if verb == "TRIGGER" else _MARKS
    sentence.heeds_only((*_HEEDED, *_SIZES) if verb in ("BOOST", "TRIGGER") else _HEEDED, marks)
    hearing.check_story(cards, ("PROMOTE",) if verb == "TRIGGER" else ())
    for clause in sentence.story if verb in ("USE", "WORK", "STOP", "BOOST") else []:  # a dead Hero blocks nothing
        sure(not (having(clause, "DIE", "KILL") and any(card.is_on_hero and card in clause for card in cards)))
    plain = [thing for thing in sentence.things if not thing.card]
    if len(cards) == 1:
        cards.append(_stand_in(sentence, cards[0], plain))
    else:
        _check_unnamed(sentence, cards, plain)
    if hearing.settings.seats and seated(sentence.tokens):
        from bmref.core.questions.ask.ruling.seated import mark_as_they_lie

        mark_as_they_lie(hearing, cards)
    two = TwoCards(hearing, cards)
    if all(card in sentence.main for card in cards):
        sure(all(two.word_before(card) != "AND" for card in cards))  # both do it, or it is done to both
    spell, room = having(cards, "SPELL"), having(cards, "ROOM")
    is_of_treasure = verb in ("BOOST", "AFFECT") and sentence.asks("TREASURE") and sentence.opener != "HOWMUCH"
    if is_of_treasure and room and spell and leaves_treasure(spell[0]) and not room[0].has(AddTreasure):
        reading = two.reading("Does {actor} change the treasure of {other}", spell[0], room[0])
        return no_by_its_text(spell[0], "does not change treasure", reading)
    if verb == "WORK" and changing.is_about_a_trigger(two):
        return changing.triggers(two)
    blocked = using.in_spite_of_a_block(two) if verb in ("BOOST", "TRIGGER") else None
    return blocked or _BY_VERB[verb](two)


def _drop_the_purpose(sentence: Sentence) -> None:
    """It is all one to a cancel what the Spell was cast for: "he casts it to get a 6 past my best room"."""
    for clause in sentence.story:
        is_a_purpose = False
        for at, token in enumerate(clause[1:]):
            is_a_purpose = is_a_purpose or (token.tag == "TO" and clause[at].tag == "SPELL")
            is_a_purpose = is_a_purpose and token.tag not in ("AND", "THEN", "IT", "IS")
            if is_a_purpose and token.tag in ("UNKNOWN", "NUMBER", "PLUS", "DO", "KILL", "SURVIVE", "BOOST"):
                token.tag = ""


def _named_cards(sentence: Sentence) -> list[Token]:
    """Of three, one may change nothing."""
    cards = list(sentence.named)
    for thing in sentence.named:
        others = [card for card in cards if card is not thing]
        if len(others) >= 2 and _is_incidental(sentence, thing, others):
            cards = others
    return cards


def _is_incidental(sentence: Sentence, thing: Token, others: list[Token]) -> bool:
    verb = sentence.verb.tag
    if thing.tag == "HERO" and not thing.abilities:
        return not any("Epic" in card_of(card).summary or "ordinary Hero" in card_of(card).summary for card in others)
    aimers = [card for card in without(others, "MINIBOSS") if thing in sentence.linked(card, "ON", "TO")]
    if having(sentence.verbs_on(thing), "DO"):  # "I destroy it with Cave-In"
        aimers += [card for card in sentence.linked(thing, "WITH") if card in others]
        aimers += [card for card in having(others, "SPELL", "ITEM") if thing in sentence.linked(card, "DO")]
    if aimers and (verb == "CANCEL" or any(card.has(Cancel) for card in others)):
        # It is what the cancelled card was aimed at, unless that card is the one that stops or is undone.
        is_the_stopper = verb in ("STOP", "CANCEL") and aimers[0].has(*BLOCKS) and not sentence.asks("PASSIVE")
        is_the_stopper = is_the_stopper and any(card.has(Cancel) for card in _objects(sentence))
        return not (aimers[0].has(Cancel) or is_the_stopper or any(card.has(Reactivate) for card in others))
    if aimers and verb == "TRIGGER":
        # It is what the card was used on, and nothing waits for that room or for its sort.
        waiting = [trigger for card in others for ability in card.abilities for trigger in ability.triggers]
        is_waited_for = any(trigger.rooms and trigger.rooms.type for trigger in waiting)
        if is_waited_for or any(card.waits_for("built", "uncovered") for card in others if card not in aimers):
            return False
        return not any(ability.on for ability in thing.abilities) and thing is not _subject(sentence)
    is_a_host = any(sentence.host_of(miniboss) is thing for miniboss in having(others, "MINIBOSS"))
    return is_a_host and thing is not _subject(sentence) and verb in ("USE", "WORK", "STOP", "CANCEL", "KILL", "SAVE")


def _objects(sentence: Sentence) -> list[Token]:
    """The cards after the verb, but for one that it is done with."""
    after = sentence.main[sentence.main.index(sentence.verb) :]
    return [card for card in after if card.card and not having(sentence.before(card), "WITH", "BY", "USE")]


def _subject(sentence: Sentence) -> Token | None:
    return next((token for token in sentence.main if token.card), None)


def _stand_in(sentence: Sentence, card: Token, plain: list[Token]) -> Token:
    """With one card named, the other is "a Trap room", "an Epic Hero" or "a Spell"."""
    if card.is_on_hero:
        plain = without(plain, "HERO")
    plain = [thing for thing in plain if thing in sentence.main] or plain
    plain = [thing for thing in plain if thing.sorts] or plain
    # The oracle's plain room is an ordinary one, but the question's may be any.
    is_ranked = any(sort in ("advanced", "ordinary") for room in having(plain, "ROOM") for sort in room.sorts)
    sure(is_ranked or not having(plain, "ROOM") or "Advanced" not in card_of(card).summary)
    sure(not sentence.has_loose_ends)
    sure(len(plain) == 1 or {thing.tag for thing in plain} == {"HERO", "ROOM"})
    return plain[0]


def _check_unnamed(sentence: Sentence, cards: list[Token], plain: list[Token]) -> None:
    """What is said of a card that is not named must not matter."""
    texts = " ".join(card_of(card).summary for card in cards)
    for thing in plain:
        if thing.tag == "HERO":
            is_ranked = "epic" in thing.sorts or "ordinary" in thing.sorts
            sure(not is_ranked or not ("Epic" in texts or "ordinary Hero" in texts))
        else:
            sure(describes(thing, cards))
