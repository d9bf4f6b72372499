"""Finds which kind of question a sentence is. Each kind is imported only when it is asked."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from bmref.core.cards.effects import Hurt, Kill
from bmref.core.errors import BadInput
from bmref.core.questions.ask.index import Index, Settings
from bmref.core.questions.ask.reading.asides import without_asides
from bmref.core.questions.ask.reading.clauses import OUTCOMES
from bmref.core.questions.ask.reading.phrases import joined
from bmref.core.questions.ask.reading.pronouns import with_pronouns_named
from bmref.core.questions.ask.reading.sentence import COUNTED, Sentence
from bmref.core.questions.ask.reading.token import KINDS, Token, Unread, having, may_be_one, seated, sure, without

if TYPE_CHECKING:
    from bmref.core.questions.ask.ruling.hearing import Hearing
    from bmref.core.questions.ask.ruling.ruling import Ruling
    from bmref.core.questions.oracle.records import Records

_A_HEROS_FATE = ("KILL", "DIE", "SURVIVE", "SAVE")
# A question with no verb is read by where it puts its cards, unless one of these shows that it asks something else.
_LOOSE_ENDS = ("GET", "GIVE", "TAKE", "MAKE", "KEEP", "HAVE", "PAY", "DRAW", "DAMAGE", "TREASURE", "BONUS", "ENTER")


def ruling_on(records: "Records", index: Index, tokens: list[Token], settings: Settings) -> "Ruling | None":
    """None if the question cannot be read for sure, or tells of a table that cannot be."""
    told = with_pronouns_named(without_asides(tokens, index.grammar.topics))
    try:
        return heard(records, index, Sentence(joined(told, index.grammar.phrases)), settings)
    except (Unread, BadInput):
        return None


def heard(records: "Records", index: Index, sentence: Sentence, settings: Settings) -> "Ruling":
    _check(sentence)
    answer = _kind(sentence, settings)
    from bmref.core.questions.ask.ruling.hearing import Hearing, apart_from_the_table
    from bmref.core.questions.ask.ruling.ruling import turned_round

    hearing = Hearing(records, sentence, settings, index.grammar.senses)
    ruling = answer(hearing)
    sure(hearing.flat_no or not sentence.has_loose_ends)
    if settings.seats and not seated(sentence.tokens):
        with suppress(BadInput):  # this ruling does not need the table, so a damaged one does not stop it
            ruling = apart_from_the_table(hearing, ruling)
    of_a_ban = [token.tag for token in sentence.main[:2]] == ["CAN", "TURNED"] and sentence.verb.tag in ("BUILD", "USE")
    return turned_round(ruling, of_a_ban=of_a_ban and not sentence.says("TRUE")) if sentence.turned else ruling


def _check(sentence: Sentence) -> None:
    """What no kind of ruling can heed."""
    sure(not sentence.says("DOUBT") and not sentence.asks("UNKNOWN", "EVERY"))
    sure(sentence.says("BOSS") or not (sentence.says("LEVELLED") and sentence.says("MINIBOSS")))  # to which level?
    is_after_it = any([token.tag for token in clause[:-1]] == ["AFTER", "IT"] for clause in sentence.story)
    sure(not (is_after_it and len(having(sentence.named, "ROOM")) > 1))  # it may be a place or a time
    outcomes = {token.tag for token in having(sentence.main, *OUTCOMES)}
    sure(len(outcomes) <= 1 or outcomes == {"KILL", "DIE"})  # "does it cancel the Spell and draw" is two questions
    if not sentence.verb.tag and sentence.opener != "HOWMUCH":
        # "Is Freeze good on Boulder Ramp?" and "Freeze vs Boulder Ramp?" do not ask whether it is allowed.
        is_open = sentence.opener == "IS" or any(link.word in ("v", "vs", "versus") for link in sentence.main)
        sure(sentence.opener != "DOES" or sentence.asks("GO", "PLAYERS", "SET") or sentence.asks_if_legal)
        sure(not sentence.asks(*_LOOSE_ENDS) and (not is_open or sentence.asks_if_legal or sentence.says("PLAYERS")))
    sure(not sentence.asks("INCLUDE") or sentence.verb.tag == "INCLUDE")  # "twice in a game"
    # "From dying" and "out of being killed" ask the opposite of their verb, and so may "get him killed".
    lead = without(sentence.main[: sentence.main.index(sentence.verb)], "PASSIVE", "IS") if outcomes else []
    is_a_means = having(lead[-1:], "BY") and lead[-1].word == "by"  # "by cancelling it"
    sure(is_a_means or not having(lead[-1:], "BY", "OF"))
    sure(not (having(lead[-1:], "HERO") and having(lead[-2:], "GET", "TAKE")))
    for item in having(sentence.main, "ITEM") if sentence.verb.tag == "KILL" and sentence.asker else []:
        # "Can I kill it with The Bomb" may be about either side.
        sure(not (item.is_on_hero and item.card and any(each.has(Hurt, Kill) for each in item.card.abilities[1:])))
    for count in having(sentence.tokens, *COUNTED):  # a card counts its own player's Spells or Wounds
        counters = [thing for thing in sentence.named if thing.card and COUNTED[count.tag] in thing.card.summary]
        sure(all(may_be_one(count.owner, thing.owner) for thing in counters if not thing.is_on_hero))
    for coins in having(sentence.tokens, "COINS"):
        is_told_apart = any(who.value == sentence.asker for clause in sentence.story for who in having(clause, "WHO"))
        sure(
            coins.owner in ("", "me", sentence.asker) or (may_be_one(coins.owner, sentence.asker) and not is_told_apart)
        )
    for card in sentence.things:
        if card.marks.get("state") == "new":
            sure(card.tag != "HERO" and card.marks.get("level", "1") == "1")
            if card.tag == "MINIBOSS" and sentence.verb.tag not in ("BUILD", "PROMOTE", "TRIGGER", "USE", ""):
                card.marks["level"] = "1"  # it cannot be promoted in the turn that it is built
        sure(not ("always" in card.marks and "level" in card.marks and sentence.verb.tag == "USE"))
        for verb in sentence.verbs_on(card):
            sure(not (outcomes and verb.value == "aim" and verb in sentence.main))
            sure(not (card.card and verb.value == "draw" and verb is not sentence.verb))
            if verb.tag == "USE" and verb in sentence.main and card.tag != "HERO" and card.owner and sentence.asker:
                sure((card.owner == "me") == (sentence.asker == "me"))  # nobody uses another player's card
            # To discard a card is to use it only if that is its price.
            if card.card and verb.tag == "USE" and verb.value in ("discard", "spend") and "held" not in card.marks:
                sure(card.tag != "SPELL" and (verb.value == "spend" or card.is_played_from_hand))


def _kind(sentence: Sentence, settings: Settings) -> "Callable[[Hearing], Ruling]":
    verb = sentence.verb.tag
    if settings.seats and _is_about_the_table(sentence):
        from bmref.core.questions.ask.ruling.at_table import at_table

        return at_table
    sure(sentence.opener not in ("WHOM", "WHERE", "WHAT") and (sentence.named or sentence.says("SET")))
    sure(not sentence.stacks_rooms or (_is_a_build(sentence) and not _asks_how_much(sentence)))
    if not sentence.named or _is_about_the_decks(sentence):
        from bmref.core.questions.ask.ruling.the_game import in_the_game

        return in_the_game
    if _asks_how_much(sentence) and verb != "BOOST":
        from bmref.core.questions.ask.ruling.amounts import how_much

        return how_much
    if verb in _A_HEROS_FATE and _is_a_run(sentence):
        from bmref.core.questions.ask.ruling.fate import heros_fate

        return heros_fate
    if (verb == "PROMOTE" and not sentence.asks("BOSS")) or _is_a_build(sentence):
        from bmref.core.questions.ask.ruling.building import building, promoting

        return promoting if verb == "PROMOTE" else building
    if _is_one_use(sentence):
        from bmref.core.questions.ask.ruling.moments import one_use

        return one_use
    from bmref.core.questions.ask.ruling.between import between_cards

    return between_cards


def _asks_how_much(sentence: Sentence) -> bool:
    is_a_guess = sentence.verb.tag in ("DEAL", "HURT") and (sentence.asks("NUMBER") or sentence.verb.value == "any")
    return sentence.opener == "HOWMUCH" or is_a_guess


def _is_about_the_table(sentence: Sentence) -> bool:
    verb = sentence.verb.tag
    if verb in ("LURE", "WIN"):
        return True
    if verb == "USE" and without(sentence.named[1:], "ROOM"):
        return False  # the table holds no Spell that is being cast, and no Hero on its way
    # Damage turns on all of a seated player's dungeon, and not just on the cards that are named.
    is_a_boost = verb == "BOOST" and sentence.says("ROOM") and not sentence.asks("TREASURE")
    is_a_run = verb in _A_HEROS_FATE and (_is_a_run(sentence) or not sentence.named)
    spells = [spell for spell in having(sentence.main, "SPELL") if any(each.target for each in spell.abilities)]
    is_aimed = spells and seated(having(sentence.main, "ROOM")) and (verb == "WORK" or sentence.verb.value == "aim")
    if is_a_boost or is_a_run or is_aimed or _asks_how_much(sentence):
        return bool(seated(sentence.tokens))
    return bool(seated(sentence.main)) and verb in ("BUILD", "PROMOTE", "USE")


def _is_about_the_decks(sentence: Sentence) -> bool:
    """With no number of players, "should I use Boulder Ramp" is more likely about its ability."""
    verb = sentence.verb
    if verb.tag == "INCLUDE":
        return True
    is_we = sentence.opener == "DOES" and any(player.word == "we" for player in having(sentence.main, "WHO"))
    is_plain = verb.tag in ("USE", "") and verb.value in ("", "play") and not sentence.says("MOMENT", "TWICE")
    return is_plain and len(sentence.things) == 1 and (sentence.says("PLAYERS") or is_we)


def _is_a_run(sentence: Sentence) -> bool:
    """A Hero of known Health meets damage, and not just a card that kills whatever the Health."""
    hero = sentence.hero
    if not (hero and (hero.card or "health" in hero.marks)):
        return False
    cards = [thing for thing in without(sentence.named, "HERO") if not thing.is_on_hero]
    killers = [card for card in cards if card.kills and not any(ability.needs for ability in card.abilities)]
    return not killers or sentence.says("UNAIDED") or len(cards) > (2 if sentence.verb.tag == "SAVE" else 1)


def _is_a_build(sentence: Sentence) -> bool:
    verb, cards = sentence.verb, without(having(sentence.main, *KINDS), "HERO")
    if verb.tag == "BUILD":
        is_blocked = any(card.is_on_hero for card in sentence.named)
        return not is_blocked and (bool(having(sentence.named, "ROOM", "MINIBOSS")) or len(sentence.named) == 1)
    if not having(cards[:1], "ROOM", "MINIBOSS") or (verb.tag and verb.value != "play"):
        return False
    if cards[0].tag == "MINIBOSS":
        return "level" not in cards[0].marks and not sentence.asks("ABILITY")
    # With no place, to "play" a room may be to use its ability; and so it may with a room that is aimed.
    is_aimed = any(ability.target and ability.declared for ability in cards[0].abilities)
    is_on_top = any(word.value == "top" for word in having(sentence.main, "ON"))
    is_placed = bool(sentence.linked(cards[0], "ON", "PLACE")) and not sentence.asks("HERO", "SPELL")
    return is_placed and (is_on_top or sentence.asks("PLACE") or not is_aimed)


def _is_one_use(sentence: Sentence) -> bool:
    """One card, but for its host, or for a Hero whose place only tells the moment."""
    card, verb = sentence.named[0], sentence.verb.tag
    host = sentence.host_of(card) if card.tag == "MINIBOSS" else None
    others = [thing for thing in sentence.things if thing not in (card, host)]
    if any(thing.card or thing.sorts or "health" in thing.marks for thing in others):
        return False
    if sentence.says("TWICE"):
        return verb != "BOOST"
    has_object = any(thing in sentence.main for thing in others)
    is_aimed = has_object and (verb == "DO" or bool(sentence.linked(card, "ON")))
    return not is_aimed and (verb in ("USE", "WORK", "DO", "") or (verb == "CANCEL" and sentence.says("MOMENT")))
