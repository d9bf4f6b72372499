"""Does a Hero die, in a dungeon or in one room of it?"""

from msgspec.structs import replace

from bmref.core.cards.effects import HERE, AddDamage, AddHealth, DoubleDamage, Hurt, MoveHero, TakeItem
from bmref.core.play.heroes.adventure import Adventure, Kill
from bmref.core.questions.ask.reading.sentence import Sentence
from bmref.core.questions.ask.reading.token import Token, having, may_be_one, sure, without
from bmref.core.questions.ask.ruling.dungeon import HEEDED, IN_A_LIST, MARKS, Dungeon, dungeon_of
from bmref.core.questions.ask.ruling.hearing import Hearing, card_of, gives_up_a_room, in_words
from bmref.core.questions.ask.ruling.ruling import Ruling, answered
from bmref.core.verdicts.verdict import Reason
from bmref.core.words import listing

_LIVING = ("SURVIVE", "SAVE")
_BEFORE_A_ROOM = ("DOES", "CAN", "IS", "IN", "BY", "ENTER", "SURVIVE", "DIE", "TO", "OF", "HAVE", "DUNGEON", "SAY")


def heros_fate(hearing: Hearing) -> Ruling:
    sentence = hearing.sentence
    sentence.heeds_only((*HEEDED, "MOMENT", "WITHIN"), MARKS)
    sure(sentence.fact("MOMENT") in ("", "after-damage", "before-entry..scoring"))
    for item in having(sentence.main, "ITEM") if sentence.verb.tag in _LIVING else []:
        if not item.owner:
            item.marks.setdefault("side", "hero")
    at = sentence.main.index(sentence.verb)
    is_of_the_room = having(sentence.main[:at][-1:], "ROOM") and having(sentence.main[at:], "HERO")
    sure(not (is_of_the_room and sentence.verb.tag in ("DIE", "SURVIVE")))  # "does the Factory survive the Hero"
    sure(sentence.opener != "CAN" or not any(each.declared for each in (sentence.hero or Token("")).abilities))
    dungeon = dungeon_of(hearing)
    sure(dungeon.used or sentence.verb.tag != "SAVE" or any(thing.is_on_hero for thing in sentence.named))
    result = dungeon.run()
    if not (dungeon.rooms or hearing.seat) and sentence.opener == "CAN" and sentence.verb.tag == "KILL":
        # With no dungeon given, a Hero that is named could have been hurt already.
        is_named = sentence.hero and sentence.hero.card
        sure(not is_named or (result.heroes and result.heroes[0].fate == "dies"))
    slot = _slot_asked(dungeon, len(result.damage))
    if result.verdict == "no" and dungeon.used == without(sentence.named, "HERO") and sentence.verb.tag == "KILL":
        return dungeon.ruling(result, _asked(sentence, slot))  # its one card may not be used on this Hero
    dungeon.kill = _kill_meant(dungeon, result.could_kill)
    result = dungeon.run() if dungeon.kill else result
    if result.heroes and result.heroes[0].fate == "survives":
        _check_it_must_survive(dungeon)
    elif sentence.verb.tag == "SAVE" and not (hearing.seat or sentence.says("PLACE", "THEN", "DUNGEON")):
        # A room that comes to the rescue need not lie on the Hero's way, so its own damage may not count.
        sure(_lists_rooms(sentence) or not any(room in dungeon.used and room.has(AddHealth) for room in dungeon.rooms))
    return _answer(dungeon, slot, result)


def _slot_asked(dungeon: Dungeon, size: int) -> int | None:
    """That of "in Open Grave", "past the first room" or "does the Cave kill". None if it is the whole dungeon."""
    sentence = dungeon.sentence
    if within := sentence.fact("WITHIN"):
        sure(dungeon.rooms or dungeon.hearing.seat)
        sure(within == "last" or (within.isdigit() and int(within) <= size))
        return size if within == "last" else int(within)
    if len(dungeon.rooms) <= 1 and not dungeon.hearing.seat:
        return None
    sure(not any(having(sentence.before(room), "AFTER") for room in dungeon.rooms))
    rooms = [room for room in dungeon.rooms if room in sentence.main and _is_asked_about(dungeon, room)]
    if not rooms:
        return None
    is_a_list = _lists_rooms(sentence)
    # A list with commas runs on out of the clause that asks.
    is_named_once = all(sentence.tokens.count(room) == dungeon.rooms.count(room) for room in rooms)
    is_whole = all(room in rooms for room in dungeon.rooms) or (is_a_list and is_named_once)
    if is_whole and not dungeon.hearing.seat:
        sure(not any(having(sentence.linked(room, "OF"), "ROOM") for room in rooms))
        return None
    slot = dungeon.slot(rooms[0])
    is_in_order = dungeon.hearing.seat or is_a_list or sentence.says("PLACE") or "slot" in rooms[0].marks
    sure(len(rooms) == 1 and is_in_order and (slot == 1 or sentence.fact("PLACE") != "beside"))
    sure(slot == 1 or not sentence.asks("UNAIDED"))  # "the Factory alone" may leave out the rooms before it
    sure(not any(clause[0].tag == "WHILE" for clause in sentence.story))
    return slot


def _lists_rooms(sentence: Sentence) -> bool:
    said = without(sentence.tokens, "WHO", "MINIBOSS", "SPELL")
    links = [at for at, token in enumerate(said[:-1]) if token.tag in IN_A_LIST and said[at + 1].tag == "ROOM"]
    return any(said[at - 1].tag in ("ROOM", "COMMA", "WITH") for at in links)


def _is_asked_about(dungeon: Dungeon, room: Token) -> bool:
    """Not if the clause that asks names it only as a means, a target or a neighbour."""
    said = [Token("DOES"), *without(dungeon.sentence.main, "WHO")]
    link = said[said.index(room) - 1].tag
    if link in ("USE", "PLACE") or (link == "ON" and dungeon.used):
        return False
    if link == "WITH" and said[said.index(room) - 2].tag == "ROOM" and not dungeon.sentence.says("PLACE"):
        return True  # "A plus B"
    if link == "WITH":
        sure(room.is_declared or (dungeon.sentence.tokens.count(room) == 1 and not dungeon.hearing.seat))
        return False
    sure(link in (*_BEFORE_A_ROOM, *IN_A_LIST))
    return True


def _kill_meant(dungeon: Dungeon, kills: tuple[Kill, ...]) -> Kill | None:
    """Of the abilities that would kill the Hero, one that the question allows for: "can I", "with the Ramp"."""
    sentence = dungeon.sentence
    if sentence.says("UNAIDED") or not kills:
        return None
    named = [(thing, kill) for thing in sentence.named for kill in kills if card_of(thing).id == kill.card]
    if sentence.verb.tag == "KILL":
        means = sentence.linked(sentence.hero or Token(""), "WITH")
        is_alone = len(sentence.named) == 1 and sentence.is_one_clause
        meant = [kill for thing, kill in named if thing in means or (is_alone and thing in sentence.main)]
        is_of_a_player = not having(sentence.main[: sentence.main.index(sentence.verb)], "ROOM")
        if meant or (sentence.opener == "CAN" and is_of_a_player):
            sure(not sentence.hero or may_be_one(sentence.hero.owner, dungeon.owner or "me"))
            return [*meant, *kills][0]
    sure(sentence.opener != "CAN" or sentence.verb.tag in _LIVING)
    for thing, _ in named:
        is_the_one_asked = [room for room in having(sentence.main, "ROOM") if room not in dungeon.used] == [thing]
        sure("level" not in thing.marks and not (is_the_one_asked and sentence.verb.tag in ("KILL", "SAVE")))
    return None


def _check_it_must_survive(dungeon: Dungeon) -> None:
    """What the question leaves open could not have killed the Hero."""
    for thing in dungeon.used:  # the room could be given up once it has dealt its damage
        sure(not gives_up_a_room(thing) or len(dungeon.rooms) == 1 or any(each.hero for each in thing.abilities))
    sentence = dungeon.sentence
    _check_what_could_be_used(dungeon)
    if len(dungeon.rooms) == 1 and sentence.verb.tag == "KILL" and not (dungeon.hearing.seat or sentence.is_one_clause):
        sure(not gives_up_a_room(dungeon.rooms[0]) or dungeon.used or sentence.says("DUNGEON", "UNAIDED"))
    for thing in [] if dungeon.rooms or dungeon.hearing.seat else sentence.named:
        sure("level" in thing.marks if thing.tag == "MINIBOSS" else not any(each.choice for each in thing.abilities))


def _check_what_could_be_used(dungeon: Dungeon) -> None:
    """The oracle tries each ability alone and once, and only to kill. "Can I" allows for more."""
    sentence, seat = dungeon.sentence, dungeon.hearing.seat
    cards = list(seat.face_up()) if seat else [card_of(thing) for thing in dungeon.lying]
    abilities = [each for card in cards for each in card.abilities if each.declared and each.side != "hero"]
    sure(sentence.verb.value != "stop" or not any(ability.has(MoveHero) for ability in abilities))
    if sentence.opener != "CAN" or sentence.verb.tag != "KILL" or sentence.says("UNAIDED"):
        return
    takers = [each for card in cards for each in card.abilities if each.has(TakeItem) and each.side is None]
    sure(not (takers and sentence.says("ITEM")))
    harms = [ability for ability in abilities if ability.has(Hurt, AddDamage, DoubleDamage)]
    is_repeated = len(cards) > 2 and any(not harm.limit and harm.pays.destroy not in (None, HERE) for harm in harms)
    sure(len(harms) <= 1 + len(dungeon.used) and not is_repeated)
    for room in dungeon.rooms:  # it could kill on the turn that it is built
        sure("state" in room.marks or "old" in room.marks or not (room.waits_for("built") and room.has(AddDamage)))


def _asked(sentence: Sentence, slot: int | None) -> str:
    verb = "reach" if sentence.verb.value == "reach" else "survive" if sentence.verb.tag in _LIVING else "die in"
    items = "".join(f", carrying {card_of(item).label}," for item in having(sentence.named, "ITEM") if item.is_on_hero)
    return f"Does {in_words(sentence.hero or Token('HERO'))}{items} {verb}" + (f" slot {slot} of" if slot else "")


def _answer(dungeon: Dungeon, slot: int | None, result: Adventure) -> Ruling:
    sentence = dungeon.sentence
    sure(result.verdict != "no")  # a use that is not allowed is no answer to this question
    ruling = dungeon.ruling(result, _asked(sentence, slot))
    ended = result.heroes[0].fate if result.heroes else None
    headline = f"You can kill it {dungeon.kill.text}" if dungeon.kill else result.headline
    if result.verdict == "unclear":
        if ended is None or result.cause != "depends":
            return ruling
        # What is unknown does not change its fate.
        ruling, headline = replace(ruling, cause=None, lean=None, reasons=()), f"The Hero {ended}"
    asks_if_it_lives = sentence.verb.tag in _LIVING
    sure(ended in ("dies", "survives") or not asks_if_it_lives)
    sure(ended in ("dies", "survives") or sentence.verb.value != "stop")
    yes = (ended == "dies") != asks_if_it_lives
    if slot:
        path = result.path or ()
        sure(path and (slot in path or slot > max(path)) and (result.dies_at or ended != "dies"))
        gets_there, dies_there = slot in path, result.dies_at == slot
        sure(gets_there or ended == "dies")  # else it skips the room
        # "Does A next to B kill it" may be about the one room, or about both.
        is_of_all = sentence.verb.tag == "KILL" and all(room in sentence.main for room in dungeon.rooms)
        sure(dies_there or ended != "dies" or not (is_of_all and sentence.asks("PLACE")))
        yes = gets_there and (sentence.verb.value == "reach" or dies_there != asks_if_it_lives)
    sure(slot or sentence.verb.value != "reach")
    steps = [(entry.damage or 0) + (entry.hurt or 0) for entry in result.entries or ()]
    sums = f"{' + '.join(map(str, steps))} = " if len(steps) > 1 else ""
    is_known = steps and all(entry.damage is not None and entry.hurt is not None for entry in result.entries or ())
    told = [f"It takes {sums}{sum(steps)} damage."] if is_known else []
    if result.could_kill:
        told.append(f"You could kill it {listing((kill.text for kill in result.could_kill), 'or')}.")
    ruling = replace(ruling, reasons=(*(Reason(None, None, text) for text in told), *ruling.reasons))
    return answered(ruling, yes, headline)
