"""One question before the oracle, and its cards as the oracle takes them and as a reading tells them."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from bmref.core.cards.ability import Ability
from bmref.core.cards.card import Card
from bmref.core.cards.effects import (
    HERE,
    AddDamage,
    AddHealth,
    DelayEnd,
    Destroy,
    DoubleDamage,
    Hurt,
    NoDamage,
    Silence,
)
from bmref.core.cards.stand_in import stand_in
from bmref.core.questions.ask.index import Settings
from bmref.core.questions.ask.reading.clauses import VERBS
from bmref.core.questions.ask.reading.sentence import Sentence
from bmref.core.questions.ask.reading.token import Token, Unread, having, may_be_one, sure, without
from bmref.core.questions.ask.ruling.ruling import Ruling, as_told
from bmref.core.questions.oracle.records import Records, needed
from bmref.core.table.line import line_name
from bmref.core.table.seat import Seat
from bmref.core.verdicts.verdict import Reason
from bmref.core.words import listing, singular, words

COUNTS = ("WOUNDS", "SOULS", "COINS", "SPELLS")
STURDY = 99  # the Health of a Hero that is there only to be damaged
_ASIDES = {
    "deactivated": "deactivated", "face-down": "face down", "new": "built this turn",
    "unlevelled": "before its Level Up", "hero": "carried by a Hero", "boss": "its Boss ability",
}  # fmt: skip
# Verbs that change the table, each with the sense that a card must have for it to be that card's doing.
_DEEDS = {
    "CANCEL": "cancel", "STOP": "stop", "BOOST": "boost", "KILL": "kill", "DIE": "kill", "SURVIVE": "survive",
    "LURE": "", "WIN": "", "PROMOTE": "",
}  # fmt: skip


class Hearing:
    def __init__(self, records: Records, sentence: Sentence, settings: Settings, senses: dict[str, list[str]]) -> None:
        self.records, self.sentence, self.settings, self.senses = records, sentence, settings, senses
        self.flat_no = False  # the one card does not do this to the other, however things lie
        self.seat: Seat | None = None  # the player at the remembered table whose dungeon is asked about

    def does(self, thing: Token, sense: str, among: Sequence[Ability] = ()) -> bool:
        """Whether the card's text, or that of these abilities of it, has a word for this sense of data/grammar.toml."""
        cues = self.senses.get(sense, [])
        return any(cue in ability.restated.lower() for ability in among or thing.abilities for cue in cues)

    def check_story(self, cards: list[Token], allowed: tuple[str, ...] = ()) -> None:
        """All that the story says was done, and each price that it says was paid, must be these cards' doing."""
        for clause in self.sentence.story:
            for verb in having(clause, "DO", *_DEEDS):
                sense = _DEEDS.get(verb.tag, verb.value)
                if verb.word == "aliv" and self.sentence.verb.tag == "SURVIVE" and self.sentence.before(verb)[0].card:
                    continue  # "does it get through A, B and C alive"
                if (
                    verb.tag == "LURE"
                    and self.sentence.hero in self.sentence.after(verb)
                    and self.sentence.asks("ROOM")
                ):
                    continue  # "I lured Jesta" only brings her in
                is_a_rooms = verb.tag == "KILL" and having(clause[: clause.index(verb)], "ROOM")
                if is_a_rooms and self.sentence.verb.value == "aim":
                    continue  # "her Graveyard is about to kill a Hero" only tells why it is aimed at
                if not (verb.tag in allowed or sense == "aim" or any(self.does(card, sense) for card in cards)):
                    self.sentence.pass_over(verb)
        costs = [ability.cost or "" for card in cards for ability in card.abilities]
        sure(all(any(_pays(price, cost) for cost in costs) for price in self.sentence.prices))

    def check_boosts_of_the_turn(self, rooms: list[Token]) -> None:
        """The story may tell, in words of its own, that a room has boosted itself: "my Spiked Pit just came down"."""
        sentence = self.sentence
        if any(room.waits_for("hero-survives") and not room.has(Destroy) for room in rooms):
            sure(not any(having(clause, "SURVIVE", "ALREADY") for clause in sentence.story))
        if any(ability.has(AddDamage) and not ability.ongoing for room in rooms for ability in room.abilities):
            understood = [
                verb
                for card in sentence.named
                for verb in sentence.verbs_on(card)
                if card.is_declared or verb.tag != "USE" or verb.value == "play"
            ]
            told = [verb for clause in sentence.story for verb in having(clause, *VERBS, "PAY", "GET", "TAKE", "GO")]
            sure(all(verb in understood for verb in [*told, *having(sentence.main, "BUILD", "TURN")]))

    def game(self) -> dict[str, Any]:
        """The oracle's options for the game at hand. The question's words win, and another size is another game."""
        players = int(self.sentence.fact("PLAYERS") or 0) or self.settings.players
        sets = ",".join(self.settings.sets) if players == self.settings.players else ""
        given = {"players": players, "edition": self.sentence.fact("EDITION") or self.settings.edition, "sets": sets}
        return {option: value for option, value in given.items() if value}

    def hero_words(self) -> str:
        """The question's Hero, with the Item that it carries, as a run takes it."""
        hero = self.sentence.hero or Token("HERO=any")
        health = hero.marks.get("health", "")
        sure(len(having(self.sentence.things, "HERO")) <= 1 and hero.marks.get("at") != "town")
        sure(not (hero.card and health) or health == str(card_of(hero).health))
        ranks = [sort for sort in hero.sorts if sort in ("epic", "ordinary")]
        items = [line_name(card_of(item)) for item in having(self.sentence.named, "ITEM") if item.is_on_hero]
        sure(len(items) <= 1)
        return " + ".join([line_name(hero.card) if hero.card else " ".join([*ranks, health or str(STURDY)]), *items])


def apart_from_the_table(hearing: Hearing, ruling: Ruling) -> Ruling:
    """With a warning, if a room that was asked about with no player named is on the remembered table."""
    rooms = having(hearing.sentence.named, "ROOM")
    for seat in needed(hearing.records.table()).seats if rooms else ():
        if held := [card_of(room).label for room in rooms if lies_with(seat, room)]:
            told = f"This leaves out your table, where {seat.name} has {listing(held)}. Name the player to count it in."
            return replace(ruling, reasons=(*ruling.reasons, Reason(None, None, told)))
    return ruling


def no_by_its_text(thing: Token, why: str, reading: str) -> Ruling:
    card = card_of(thing)
    told = f"{card.label} {why}: {' '.join(ability.sentence for ability in thing.abilities)}"
    return as_told(False, Reason(None, card.id, told), reading, "card", line_name(card))


def _pays(price: Token, cost: str) -> bool:
    """Whether discarding "a Monster room", or "two Spells", is what this cost asks for."""
    asked = [singular(word) for word in words(cost)]
    is_the_sort = all(singular(word) in asked for word in [*price.sorts, price.tag.lower()])
    is_enough = price.marks["price"] != "1" or "2" not in asked
    return is_enough and (is_the_sort or asked[-2:] == ["1", "card"])


def card_of(thing: Token) -> Card:
    """The card that was named, or a stand-in for what was said."""
    if thing.card:
        return thing.card
    if thing.tag == "HERO":
        epic = True if "epic" in thing.sorts else False if "ordinary" in thing.sorts else None
        health = int(thing.marks["health"]) if "health" in thing.marks else None
        return Card("", "the Hero", "hero", health=health, epic=epic, explorer=False)
    if card := stand_in(" ".join([*thing.sorts, thing.tag])):
        return card
    raise Unread


def leaves_treasure(thing: Token) -> bool:
    """It is a Spell that only deals with damage, Health or ability text."""
    effects = [effect for ability in thing.abilities for effect in ability.does or [None]]
    harmless = (AddDamage, DoubleDamage, NoDamage, AddHealth, Hurt, Silence, DelayEnd)
    return thing.tag == "SPELL" and bool(effects) and all(isinstance(effect, harmless) for effect in effects)


def boosts_others(room: Token) -> bool:
    return any(isinstance(effect, (AddDamage, DoubleDamage)) and effect.to.where != "here" for effect in room.effects)


def gives_up_a_room(thing: Token) -> bool:
    return any(ability.pays.destroy not in (None, HERE) for ability in thing.abilities)


def has_a_further_part(thing: Token) -> bool:
    """It is a Spell with an "in addition" that its caster may take or leave."""
    return thing.tag == "SPELL" and any(ability.optional for ability in thing.abilities[1:])


def lasts_a_turn(thing: Token) -> bool:
    """What it does is over after the turn in which it is built, or levels up."""
    return thing.waits_for("built") or any(each.when == "level-up" and each.duration for each in thing.abilities)


def lies_with(seat: Seat, thing: Token) -> bool:
    """Whether this player shows the card, as a room, a miniboss or the boss."""
    return any(card.name == card_of(thing).name for card in seat.face_up())


def describes(plain: Token, cards: list[Token]) -> bool:
    """Whether a card that is not named is just a word for these, as in "they are both Traps"."""
    facts = [
        f"{card.type_line} {' '.join(card.treasure or ())} {'' if card.advanced or card.epic else 'ordinary'}".lower()
        for card in map(card_of, cards)
    ]
    rooms = having(cards, "ROOM") if plain.tag == "ROOM" else []
    is_anothers = bool(rooms) and not any(may_be_one(plain.owner, room.owner) for room in rooms)
    is_aimed_at = any(spell.is_aimed for spell in having(cards, "SPELL"))
    is_elsewhere = (is_anothers and is_aimed_at) or (len(rooms) > 1 and "state" in plain.marks)
    return not is_elsewhere and all(any(sort in fact.split() for fact in facts) for sort in plain.sorts)


def names_all_its_cards(sentence: Sentence) -> bool:
    """Every card that is not named is a Hero, or a word for a room that is. "And a Trap room" would be one more."""
    said = without(sentence.tokens, "WHO")
    for thing in sentence.named:  # "both my Caves", "a second Giant Size"
        is_said_once = len([each for each in sentence.named if each.value == thing.value]) == 1
        is_a_second = thing.tag == "SPELL" and any(thing in sentence.after(word) for word in having(said, "ANOTHER"))
        if is_said_once and (is_a_second or having(sentence.before(thing), "EVERY")):
            return False
    for thing in without(sentence.things, "HERO"):
        is_one_more = said[said.index(thing) - 1].tag in ("AND", "THEN", "WITH", "ANOTHER", "PLACE")
        is_a_price = having(said[: said.index(thing)][-3:], "DO", "USE") and not having(
            said[: said.index(thing)][-3:], "SPELL"
        )
        is_a_word = thing.tag == "ROOM" and (is_a_price or (describes(thing, sentence.named) and not is_one_more))
        if not thing.card and not is_a_word:
            return False
    return True


def as_used(thing: Token) -> str:
    return line_name(card_of(thing)) + (f"@{thing.marks['level']}" if "level" in thing.marks else "")


def in_a_line(thing: Token) -> str:
    coins = f" (coins: {thing.marks['coins']})" if "coins" in thing.marks else ""
    return as_used(thing) + (f" ({thing.marks['state']})" if "state" in thing.marks else "") + coins


def in_words(thing: Token) -> str:
    marks = thing.marks
    if thing.card:
        name = thing.card.label
    else:
        name = " ".join(word.capitalize() for word in [*thing.sorts, thing.tag])
        name = f"an {name}" if name[0] in "AEIO" else f"a {name}"
    name += f" at level {marks['level']}" if "level" in marks else ""
    name += f" with {marks['health']} Health" if "health" in marks else ""
    slot = marks.get("slot", "")
    name += f" in slot {slot}" if slot.isdigit() else " in the last slot" if slot == "last" else ""
    aside = "cancelled" if "cancelled" in marks else _ASIDES.get(marks.get("state") or marks.get("side", ""))
    return f"{name} ({aside})" if aside else name
