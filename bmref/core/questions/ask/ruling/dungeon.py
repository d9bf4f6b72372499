"""The dungeon that a question lists, with the cards that are used on it."""

from typing import Any

from bmref.core.cards.effects import (
    AddDamage,
    AddHealth,
    Cancel,
    Destroy,
    DoubleDamage,
    Hurt,
    Measured,
    MoveHero,
    Rooms,
    SkipNext,
)
from bmref.core.play.heroes.adventure import Adventure, Kill
from bmref.core.questions.ask.reading.sentence import Sentence
from bmref.core.questions.ask.reading.token import Token, having, may_be_one, sure, without
from bmref.core.questions.ask.ruling.hearing import (
    COUNTS,
    Hearing,
    as_used,
    gives_up_a_room,
    has_a_further_part,
    in_a_line,
    in_words,
    names_all_its_cards,
)
from bmref.core.questions.ask.ruling.ruling import Ruling, ruled
from bmref.core.questions.oracle.resolve import resolve_adventure
from bmref.core.words import listing

HEEDED = (*COUNTS, "PAID", "PLACE", "PLAYERS", "EDITION", "UNAIDED")
MARKS = ("level", "state", "side", "at", "health", "hosted", "slot", "coins")
IN_A_LIST = ("COMMA", "THEN", "AND")
_HARMLESS_ROOM = "room (damage: 0)"


def dungeon_of(hearing: Hearing) -> "Dungeon":
    if hearing.seat is None:
        return Dungeon(hearing)
    from bmref.core.questions.ask.ruling.seated import SeatedDungeon

    return SeatedDungeon(hearing)


class Dungeon:
    """`rooms` are those that the question names. `where` gives the dungeon to the oracle, and `place` in words."""

    def __init__(self, hearing: Hearing) -> None:
        self.hearing, sentence = hearing, hearing.sentence
        self.sentence = sentence
        self.used = [thing for thing in sentence.named if _is_used(sentence, thing)]
        self.kill: Kill | None = None  # one more use, which the question allows for
        self.lying = [thing for thing in sentence.named if not (thing in self.used and thing.is_played_from_hand)]
        self.rooms: list[Token] = []
        self.where: dict[str, Any] = {}
        self.owner, self.place = "", ""
        self.lay_out()
        self._check_the_cards()
        self._check_the_story()

    def lay_out(self) -> None:
        sentence = self.sentence
        self.lying = [thing for thing in self.lying if not self._lies_elsewhere(thing)]
        self.rooms = _in_order(sentence, having(self.lying, "ROOM"))
        self.owner = self._one_owner()
        # One room that is named need not be the whole dungeon.
        sure(len(self.rooms) > 1 or sentence.says("DUNGEON", "THEN") or not any(map(_counts_rooms, sentence.named)))
        line = ", ".join(self._stacks()) + self._boss()
        self.where = {"dungeon": line, **self.hearing.game()}
        self.place = f'"{line}"' if self.rooms else "a room that deals no damage"

    def _check_the_cards(self) -> None:
        """Each card has its place: no room is only a sort, lies on another, or is given up to nothing."""
        sentence = self.sentence
        sure(names_all_its_cards(sentence))
        sure(not any(room.sorts and not room.card for room in having(sentence.main, "ROOM") if room in sentence.things))
        sure(all(item.is_on_hero or item in self.used for item in having(self.lying, "ITEM")))
        sure(not sentence.hero or sentence.hero.marks.get("slot") in (None, "1"))  # else it is partway through
        aims = [aim for thing in self.used for aim in self._aims(thing)]
        for room in (room for room in self.rooms if room not in self.used):
            deeds = [verb for verb in having(sentence.verbs_on(room), "USE", "DO") if verb.value != "play"]
            sure((room in aims or not deeds) and not having(sentence.linked(room, "ON"), "ROOM"))

    def _check_the_story(self) -> None:
        """All that is said to be done or paid must be part of a use."""
        sentence = self.sentence
        self.hearing.check_story(sentence.named)
        self.hearing.check_boosts_of_the_turn([room for room in self.rooms if room not in self.used])
        costs = [ability.cost or "" for thing in self.used for ability in thing.abilities]
        is_paid_for = any("coin" in cost for cost in costs) or any(map(is_paid_down, self.rooms))
        sure((is_paid_for or sentence.fact("PAID") in ("", "0")) and (self.used or not sentence.prices))
        sure(len(self.rooms) == 1 or not any(verb.word == "had" for verb in having(sentence.tokens, "HAVE")))
        payers = [thing for thing in sentence.named if any(ability.number for ability in thing.abilities)]
        sure(len(payers) <= 1 or not sentence.says("PAID"))
        is_boostable = sentence.hero and any(ability.declared for ability in sentence.hero.abilities)
        sure(not (is_boostable and sentence.says("BOOST", "ABILITY")))
        sure(not sentence.says("CANCEL") or any(thing.has(Cancel) for thing in self.used))
        if any(gives_up_a_room(room) and room not in self.used for room in self.rooms):  # it may be the one that is fed
            sure(not sentence.says("FOR") or not any(having(sentence.verbs_on(room), "DO") for room in self.rooms))
        doers = [thing for thing in sentence.named if thing in self.used or thing.is_on_hero or "state" in thing.marks]
        for clause in sentence.story:
            deeds = [deed for deed in having(clause, "DO") if deed.value != "aim"]
            sure(all(any(self.hearing.does(thing, deed.value) for thing in doers) for deed in deeds))
            sure(not having(clause, "HURT") or any(thing.has(Hurt) for thing in self.used))  # else Health is lost
            sure(not (having(clause, "BOOST") and having(clause, "WITH")) or any(each in clause for each in self.used))
            sure(not (having(clause, "ANOTHER") and having(clause, "HERO")))
            if having(clause, "SPELL") and not having(clause, "ROOM") and sentence.opener != "CAN":
                # A Spell that is only held, or that could be cast, may not be.
                sure(not having(clause, "CAN") and (having(clause, "USE") or not having(clause, "HAVE")))
        for spell in having(self.used, "SPELL"):  # to "can I kill it", one that is held is cast only if it helps
            helps = spell.has(Hurt, AddDamage, DoubleDamage) == (sentence.verb.tag in ("KILL", "DIE"))
            sure(helps or sentence.opener != "CAN" or not having(sentence.before(spell), "HAVE"))
        for thing in having(self.used, "SPELL", "ITEM") if len(self.rooms) > 1 else []:
            # What moves the Hero, or destroys the room that it is in, turns on where the Hero is by then.
            sure(not thing.has(MoveHero, SkipNext, Destroy) or (thing.is_aimed and self._aims(thing)))

    def _lies_elsewhere(self, thing: Token) -> bool:
        """It is a room or a miniboss that another player uses on this dungeon."""
        owners = [room.owner for room in having(self.lying, "ROOM") if room is not thing]
        if thing not in self.used or thing.tag not in ("ROOM", "MINIBOSS") or not (thing.owner and owners):
            return False
        return not may_be_one(thing.owner, next(filter(None, owners), "me"))

    def _one_owner(self) -> str:
        """Of the cards that lie there, of the dungeon, and of whoever is asked to kill."""
        sentence = self.sentence
        things = [*having(self.lying, "ROOM", "MINIBOSS", "BOSS"), *having(sentence.tokens, "DUNGEON")]
        things += [hero for hero in having(sentence.things, "HERO") if "at" in hero.marks]
        owners = [thing.owner for thing in things if thing.owner]
        if sentence.verb.tag == "KILL" and not self.used:
            players = having(sentence.main[: sentence.main.index(sentence.verb)], "WHO")
            owners += [player.value for player in players if player.value != "they"]  # "they" may be the rooms
        sure(all(may_be_one(owner, other) for owner in owners for other in owners))
        # In "A, B, and he has C", the last lies elsewhere.
        later = having(self.lying, "ROOM")[1:] if not any(room.owner for room in having(self.lying, "ROOM")[:1]) else []
        sure(all(room.owner in ("", "me") or not having(sentence.before(room), "HAVE", "WITH") for room in later))
        return owners[0] if owners else ""

    def _stacks(self) -> list[str]:
        stacks = [in_a_line(room) for room in self.rooms] or [_HARMLESS_ROOM]
        for miniboss in having(self.lying, "MINIBOSS"):
            host = self.sentence.host_of(miniboss)
            if host in self.rooms:
                at = self.slot(host) - 1
            elif miniboss.marks.get("slot", "").isdigit():
                at = int(miniboss.marks["slot"]) - 1
            else:
                level = int(miniboss.marks.get("level", 1))
                showing = [ability for ability in miniboss.abilities if (ability.level or 1) <= level]
                sure(len(stacks) == 1 or not any("host" in ability.effect for ability in showing))
                at = 0
            sure(at < len(stacks) and " + " not in stacks[at])
            stacks[at] += f" + {in_a_line(miniboss)}"
        # An ability that may be meant needs another room to give up.
        is_asked = self.sentence.verb.tag in ("KILL", "SAVE") and self.sentence.is_one_clause
        is_asked = is_asked and not self.sentence.says("DUNGEON", "UNAIDED")
        needs_one = any(map(gives_up_a_room, self.lying if is_asked else self.used))
        return [*stacks, f"monster {_HARMLESS_ROOM}"] if needs_one and len(stacks) == 1 else stacks

    def _boss(self) -> str:
        """A boss that is named is there for its ability, so it has levelled up or the question must say so."""
        bosses = having(self.sentence.named, "BOSS")
        counts = "".join(f" ({tag.lower()}: {self.sentence.fact(tag)})" for tag in COUNTS if self.sentence.says(tag))
        if not bosses:
            return f" | boss{counts}" if counts else ""
        if bosses[0].marks.get("state") == "unlevelled":
            return f" | {as_used(bosses[0])}{counts}"
        is_levelled = self.sentence.says("LEVELLED", "LEVELUP") or bosses[0] in self.used or len(self.rooms) == 5
        sure(len(bosses) == 1 and is_levelled)
        return f" | {as_used(bosses[0])} (leveled){counts}"

    def slot(self, room: Token | None) -> int:
        return next(at for at, each in enumerate(self.rooms, 1) if each is room)

    def user(self, thing: Token) -> str:
        """Who uses it, unless that is the dungeon's own player."""
        is_anothers = thing not in self.rooms and not may_be_one(thing.owner, self.owner or "me")
        return "opponent" if is_anothers else ""

    def _aims(self, thing: Token) -> list[Token]:
        sentence = self.sentence
        aims = [] if thing.tag == "MINIBOSS" else sentence.linked(thing, "ON")
        if having(aims, "IT") and len(self.rooms) == 1:
            aims = self.rooms
        if thing.tag == "SPELL":
            aims = [*aims, *(room for room in self.rooms if thing in sentence.linked(room, "WITH"))]
            if thing in sentence.main and sentence.verb.tag in ("WORK", "DO", "BOOST"):  # "does it work on the Altar"
                aims += [room for room in self.rooms if room in sentence.main]
        return [room for room in aims if room in self.rooms and room is not thing]

    def use(self, thing: Token) -> str:
        sentence, text, aims = self.sentence, as_used(thing), self._aims(thing)
        if aims and any(ability.target for ability in thing.abilities):
            text += f" on {self.slot(aims[0])}"
        elif aims and gives_up_a_room(thing):
            text += f" destroying {self.slot(aims[0])}"
        if sentence.says("PAID") and any(ability.pays.any_coins for ability in thing.abilities):
            text += f" with {sentence.fact('PAID')}"
        choices = [ability for ability in thing.abilities if ability.choice]
        if choices and choices[0].needs and thing.kills and not sentence.says(*COUNTS):
            text += " option 1"  # the other turns on a count that the question does not give
        may_double = has_a_further_part(thing) and thing.abilities[-1].has(DoubleDamage)
        if may_double and (sentence.opener == "CAN" or sentence.says("BOOST")):
            sure(sentence.verb.tag != "SAVE")
            text += " option 2"
        if slot := self._moment(thing):
            text += f" in {slot}"
        return f"{text} by {self.user(thing)}" if self.user(thing) else text

    def _moment(self, thing: Token) -> int | None:
        """The slot that the Hero is in when a Spell is cast. None if that is as early as it can be."""
        sentence, hero = self.sentence, self.sentence.hero
        if thing.tag != "SPELL" or not hero or not self.rooms:
            return None
        aims = self._aims(thing) or (self.rooms if len(self.rooms) == 1 else [])
        if thing.kills and thing.has(Destroy):  # it kills only a Hero that is in the room
            sure(aims and (sentence.verb.tag == "KILL" or sentence.says("IN")))
            sure(all(room is aims[0] or not room.card for room in sentence.linked(hero, "IN")))
            return self.slot(aims[0])
        whens = [clause for clause in sentence.story if clause[0].tag in ("WHILE", "AFTER") and hero in clause]
        rooms = [room for clause in whens for room in clause if room in self.rooms]
        is_late = sentence.fact("MOMENT") == "after-damage" or (whens and len(self.rooms) > 1)
        if not is_late or (thing.abilities[0].needs_hero_inside and not rooms):
            return None
        sure(len(self.rooms) == 1 or len(rooms) == 1)
        return self.slot([*rooms, *self.rooms][0])

    def run(self) -> Adventure:
        return resolve_adventure(self.hearing.records, **self._options())

    def _options(self) -> dict[str, Any]:
        uses = [self.use(thing) for thing in self.used]
        uses += [f"{as_used(room)} with {self.sentence.fact('PAID') or 0}" for room in self.rooms if is_paid_down(room)]
        uses += [self.kill.use] if self.kill else []
        return {**self.where, "hero": self.hearing.hero_words(), "uses": uses}

    def ruling(self, result: Adventure, question: str) -> Ruling:
        """`question` is the reading, up to the dungeon."""
        used = f", with {listing(map(in_words, self.used))}" if self.used else ""
        used += f", {self.kill.text}" if self.kill else ""
        used += f", given {self.sentence.fact('PAID') or 'no'} coins paid" if any(map(is_paid_down, self.rooms)) else ""
        return ruled(result, f"{question} {self.place}{used}?", ["resolve", "adventure"], self._options())


def is_paid_down(room: Token) -> bool:
    """Its damage turns on coins that opponents may hand over. If the question tells of none, none were."""
    return any(ability.ongoing and "coins" in (ability.number or "") for ability in room.abilities)


def _counts_rooms(thing: Token) -> bool:
    return any(isinstance(effect, Measured) and isinstance(effect.per, Rooms) for effect in thing.effects)


def _is_used(sentence: Sentence, thing: Token) -> bool:
    if thing.tag == "SPELL" or thing.marks.get("side") == "boss":
        return True
    # "A with level 2 Spike" may only tell what lies there.
    is_its_power = sentence.names_ability(thing) and not having(sentence.before(thing), "WITH")
    is_its_power = is_its_power or (thing.tag == "ROOM" and sentence.names_ability(thing))
    is_the_rescuer = sentence.verb.tag == "SAVE" and thing.has(AddHealth, MoveHero)
    is_asked_of = thing.is_declared and thing in sentence.main and (is_its_power or is_the_rescuer)
    return thing.tag != "ITEM" and (sentence.is_used(thing) or is_asked_of)


def _in_order(sentence: Sentence, rooms: list[Token]) -> list[Token]:
    """The order in which they are named, unless the question gives their slots or their places."""
    said = [*without(sentence.tokens, "WHO", "IS", "ANOTHER"), Token("END")]
    order: list[Token] = []
    for at, room in enumerate(said):
        if room in rooms:
            is_a_target = having(said[at - 2 : at], "ON") and having(said[at - 2 : at], "SPELL")
            is_listed = at > 1 and said[at - 1].tag in IN_A_LIST and said[at - 2] in rooms
            is_a_second_copy = is_listed and said[at + 1].tag in (*IN_A_LIST, "END")
            if not (is_a_target and room in said[at + 1 :]) and (room not in order or is_a_second_copy):
                order.append(room)
    if all("slot" in room.marks for room in order):
        order.sort(key=lambda room: room.marks["slot"])
    for at, token in enumerate(said):
        if token.tag == "PLACE":
            before, after = ([room for room in part if room in rooms] for part in (said[:at], said[at:]))
            order = _placed(order, token.value, before[-1:], after)
    for slot, room in enumerate(order, 1):
        sure(room.marks.get("slot") in (None, str(slot), "last" if slot == len(order) else None))
    return order


def _placed(order: list[Token], place: str, before: list[Token], after: list[Token]) -> list[Token]:
    """The order, once "A is left of B" or the like is heeded."""
    is_one_sided = any("directly" in ability.effect for room in order for ability in room.abilities)
    if place == "between":
        middle = [room for room in order if room not in after[:2]]
        sure(len(order) == 3 and len(after) > 1 and len(middle) == 1 and not is_one_sided)
        return [after[0], middle[0], after[1]]
    sure(before and place != "apart" and (place != "beside" or not is_one_sided))
    subject = before[0]
    others = [room for room in (order if len(order) == 2 else after) if room is not subject]
    sure(others)
    if len(order) == 2:
        return [others[0], subject] if place == "right" else [subject, others[0]]
    step = order.index(others[0]) - order.index(subject)
    sure(step == {"left": 1, "right": -1}.get(place) or (place == "beside" and abs(step) == 1))
    return order
