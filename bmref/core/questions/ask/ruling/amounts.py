"""How much damage a room or a dungeon deals, how much treasure a room shows, and how much Health a Hero has."""

from typing import Any

from msgspec.structs import replace

from bmref.core.cards.effects import TREASURES, AddDamage, AddTreasure, Deactivate, DoubleDamage, Hurt, Lift, SetOff
from bmref.core.questions.ask.reading.clauses import OUTCOMES
from bmref.core.questions.ask.reading.sentence import Sentence
from bmref.core.questions.ask.reading.token import KINDS, PRONOUNS, Token, having, may_be_one, sure, without
from bmref.core.questions.ask.ruling.dungeon import HEEDED, IN_A_LIST, MARKS, dungeon_of, is_paid_down
from bmref.core.questions.ask.ruling.hearing import (
    COUNTS,
    Hearing,
    boosts_others,
    card_of,
    gives_up_a_room,
    has_a_further_part,
    in_words,
    lasts_a_turn,
    leaves_treasure,
    names_all_its_cards,
)
from bmref.core.questions.ask.ruling.ruling import Ruling, answered, as_told, counted
from bmref.core.questions.ask.ruling.scenes import OF_A_SCENE, agreed, from_finding, piece, scene_in_words, settings_for
from bmref.core.questions.pairs.amounts import amount
from bmref.core.table.line import line_name
from bmref.core.verdicts.verdict import Reason
from bmref.core.words import listing

_NOUNS = ("DAMAGE", "TREASURE", "HEALTH")


def how_much(hearing: Hearing) -> Ruling:
    """Also "does it deal 5", which is a yes if that is how much, and "does it show treasure", if it is any."""
    sentence = hearing.sentence
    guesses = having(sentence.main, "NUMBER")
    sure(len(guesses) == (0 if sentence.opener == "HOWMUCH" or sentence.verb.value == "any" else 1))
    for guess in guesses:
        guess.tag = ""
    ruling = _amount(hearing)
    if sentence.opener == "HOWMUCH":
        return ruling
    yes = ruling.number == int(guesses[0].value) if guesses else bool(ruling.number)
    return replace(answered(ruling, yes, ruling.headline), number=None)


def _amount(hearing: Hearing) -> Ruling:
    sentence = hearing.sentence
    nouns = having(sentence.main, *_NOUNS) or having(sentence.main, "HURT", "DEAL") or having(sentence.tokens, *_NOUNS)
    is_bare = not without(sentence.main, "HOWMUCH", "IS", "IT", "TOTAL", "WHO", "WITH", "ON", "PLACE", *KINDS, "END")
    is_bare = is_bare and len(having(sentence.named, "ROOM")) == 1
    is_bare = is_bare and (sentence.says(*COUNTS) or len(sentence.named) > 1)
    if is_bare and not nouns and any(thing.has(AddDamage) for thing in sentence.named):  # "..., how much?"
        sure(all(thing.tag == "ROOM" or len(thing.abilities) == 1 for thing in sentence.named))
        nouns = [Token("DAMAGE")]
    sure(nouns)
    # "How much extra" and "how much does it stop" ask for a share, and not the whole.
    sure(not sentence.asks("BONUS", "DO") and having(sentence.main, *OUTCOMES) == having(sentence.main, "HURT"))
    cards = having(sentence.main, *KINDS)
    if cards and cards[0].has(Hurt) and (cards[0].tag == "SPELL" or sentence.names_ability(cards[0])):
        sure(nouns[0].tag not in ("TREASURE", "HEALTH") and not sentence.asks("AND", "WITH", "TOTAL", "COMBINE"))
        return _of_an_ability(hearing, cards[0])
    hurting = [card for card in having(sentence.named, "MINIBOSS") if card.has(Hurt) and "level" in card.marks]
    is_about_it = having(cards[:1], "MINIBOSS") and cards[0].has(Hurt)
    if sentence.says("USE"):  # it may ask for the miniboss's own damage, or for its room's
        sure(not (is_about_it or (hurting and having(cards[:1], "HERO"))))
    kinds = {noun.value for noun in having(sentence.main, "TREASURE") if noun.value}
    sure(len(kinds) <= 1 and all(kind in TREASURES for kind in kinds))
    sure(not any(having(clause, "TRIGGER") for clause in sentence.story) or not sentence.says("SPELLS"))
    if nouns[0].tag != "TREASURE":  # "after The Catapult" is more likely a time than a place
        afters = [without(clause, "WHO", "END")[1:] for clause in sentence.story if clause[0].tag == "AFTER"]
        sure(not any(len(said) == 1 and said[0].tag == "ROOM" and said[0].has(Deactivate) for said in afters))
    room = _room_asked_about(sentence)
    sure(not (room and sentence.names_ability(room) and cards[:1] == [room]))
    sure(not sentence.asks("GIVE") or (nouns[0].tag == "TREASURE" and cards[:1] == [room]))
    if nouns[0].tag == "HEALTH" or room is None:
        return _of_a_run(hearing, nouns[0])
    if sentence.says("TOTAL") and nouns[0].tag != "TREASURE":  # "A with B overall" may ask for the sum of the two
        others = [thing for thing in sentence.named if thing is not room]
        sure(not any(thing.has(Hurt) for thing in others))
        beside = having(sentence.linked(room, "WITH", "PLACE"), "ROOM")
        sure(all(sentence.says("PLACE") and boosts_others(other) for other in beside))
    if hearing.seat or _needs_a_dungeon(sentence, room):
        sure(nouns[0].tag != "TREASURE")
        return _in_a_dungeon(hearing, room)
    return _beside(hearing, room, nouns[0])


def _room_asked_about(sentence: Sentence) -> Token | None:
    """None if it is a whole list of rooms."""
    rooms = having(sentence.named, "ROOM")
    for place in having(sentence.main, "PLACE"):  # "the room next to the Armory" is not the Armory
        sure(all(room.card for room in having(sentence.before(place), "ROOM")))
    if len(rooms) <= 1:
        return next(iter(rooms), None)
    said = [*without(sentence.main, "WHO"), Token("END")]
    asked = [room for at, room in enumerate(said) if room in rooms and said[at - 1].tag not in ("WITH", "USE")]
    is_listed = asked and said[said.index(asked[0]) + 1].tag in IN_A_LIST
    if is_listed and having(sentence.linked(asked[0], *IN_A_LIST), "ROOM"):
        return None
    if not asked and sentence.asks("DUNGEON", "TOTAL", "HERO", "COMBINE"):
        return None
    if asked:
        return asked[0]
    # "It" is the one room that is not used, and that boosts no other.
    idle = [room for room in rooms if not having(sentence.verbs_on(room), "USE") and not boosts_others(room)]
    idle = [room for room in idle if not (room.is_declared and having(sentence.linked(room, "ON"), "ROOM"))]
    if len(idle) == 1 and not sentence.says("THEN") and len(rooms) == 2:
        return idle[0]
    is_bare = not without(sentence.main, "HOWMUCH", "DAMAGE", "IS", "DOES", "DEAL", "END")
    sure(not sentence.says("PLACE") and (is_bare or any(token.word in ("that", "they") for token in sentence.main)))
    return None


def _needs_a_dungeon(sentence: Sentence, room: Token) -> bool:
    """The other cards' places matter in a way that one setting cannot tell."""
    rooms = having(sentence.named, "ROOM")
    hosts = [sentence.host_of(miniboss) for miniboss in having(sentence.named, "MINIBOSS")]
    aims = [aim for spell in having(sentence.named, "SPELL") for aim in sentence.linked(spell, "ON") if aim.card]
    links = ("COMMA", "AND") if sentence.says("DUNGEON") else ("COMMA",)
    is_a_list = any(having(sentence.linked(each, *links), "ROOM") for each in rooms) and not sentence.says("PLACE")
    if sentence.is_used(room):
        sure(not room.has(Hurt))  # the question could be about the room alone, or about its ability too
        return True
    if "coins" in room.marks or (card_of(room).damage is None and sentence.says(*COUNTS)):
        return True
    is_paid_for = is_paid_down(room) and not sentence.asks("TREASURE")
    if is_paid_for or any(each.marks.get("state") == "deactivated" for each in rooms):
        return len(rooms) == 1 or sentence.says("PLACE", "THEN") or not any(map(boosts_others, rooms))
    if sentence.says("PLACE") and any(hosts):
        return True
    if sentence.hero and "against" in card_of(room).summary:  # its damage turns on the Hero
        return bool(sentence.hero.card or "epic" in sentence.hero.sorts or "ordinary" in sentence.hero.sorts)
    return len(rooms) > 2 or (is_a_list and len(rooms) > 1) or any(each and each is not room for each in hosts + aims)


def _beside(hearing: Hearing, room: Token, noun: Token) -> Ruling:
    sentence = hearing.sentence
    sentence.heeds_only((*OF_A_SCENE, "MOMENT"), MARKS)
    sure(not any("coins" in thing.marks for thing in sentence.things))
    sure(sentence.fact("MOMENT") in ("", "bait" if noun.tag == "TREASURE" else "before-entry..scoring"))
    hearing.check_story(sentence.named)
    hearing.check_boosts_of_the_turn([room])
    sure(names_all_its_cards(sentence))
    beside = [thing for thing in without(sentence.named, "HERO") if thing is not room]
    beside += [hero for hero in having(sentence.things, "HERO") if hero.abilities]
    for miniboss in having(beside, "MINIBOSS"):
        miniboss.marks.setdefault("level", "1")
        if room.owner in PRONOUNS and miniboss.owner and may_be_one(room.owner, miniboss.owner):
            room.marks["owner"] = miniboss.owner
        # "A level 3 Brassknuckle" may or may not have used its power.
        is_a_power = any(a.declared and a.has(AddDamage, DoubleDamage) for a in miniboss.abilities[-1:])
        sure(noun.tag == "TREASURE" or not (is_a_power and "rank" in miniboss.marks) or sentence.says("USE"))
        sure(all(deed.value == "aim" for deed in having(sentence.after(miniboss), "DO")))
    _check_they_act(sentence, room, beside)
    for dungeon in having(sentence.main, "DUNGEON"):
        if dungeon.owner:
            room.marks.setdefault("owner", dungeon.owner)
    # The setting is seen from the one card whose place or owner can matter.
    actors = having(beside, "ROOM") or beside or [Token("")]
    scenes = settings_for(hearing, actors[0], room)
    anothers = [thing for thing in beside if not may_be_one(thing.owner, room.owner or "me")]
    sure(not having(anothers, "MINIBOSS"))
    is_anyones = all(ability.aim == "any" and ability.declared for thing in anothers for ability in thing.abilities)
    if is_anyones and not (anothers and room.waits_for("cast")):
        scenes = [replace(scene, whose=None) for scene in scenes]
    else:
        sure(len(beside) == 1)
    if is_paid_down(room) and noun.tag != "TREASURE" and not sentence.says("PAID"):
        scenes = [replace(scene, paid=0) for scene in scenes]
    what: Any = "treasure" if noun.tag == "TREASURE" else "damage"
    kind: Any = noun.value or None
    idle = [thing for thing in beside if what == "treasure" and len(beside) == 1 and leaves_treasure(thing)]
    pieces = [piece(thing) for thing in beside if thing not in idle]
    finding = agreed([amount(hearing.records, what, piece(room), pieces, scene, kind) for scene in scenes])
    sure(finding.verdict != "unclear")
    sure(sentence.opener == "HOWMUCH" or noun.tag != "TREASURE" or not room.has(AddTreasure))  # it may give some away
    # One option of a card may leave what the other takes away.
    sure(finding.number or not any(len([a for a in thing.abilities if a.choice]) > 1 for thing in beside))
    measure = f"{kind} treasure" if kind else what
    given = scene_in_words(scenes[0], actors[0])
    company = f", with {listing(map(in_words, beside))}" if beside else ""
    reading = f"How much {measure} does {in_words(room)} {'deal' if what == 'damage' else 'show'}{company}{given}?"
    return counted(from_finding(finding, reading), finding.number, measure)


def _check_they_act(sentence: Sentence, asked: Token, beside: list[Token]) -> None:
    """The scene has each of these cards act on the room, so none may be only held, only lie there, or be a price."""
    feeds_on_rooms = not sentence.asks("TREASURE") and asked.may_be_used_to(AddDamage)
    for room in having(beside, "ROOM"):
        sure(boosts_others(room) or not feeds_on_rooms)
        sure(not (gives_up_a_room(room) and asked in sentence.linked(room, "ON")))
    sure(not any(thing.has(SetOff, Lift) for thing in beside))
    # The count of Spells may be from before the cast, or after it.
    sure(not (sentence.says("SPELLS") and having(beside, "SPELL") and "you hold" in card_of(asked).summary))
    abilities = [ability for thing in (asked, *beside) for ability in thing.abilities]
    sure(sentence.fact("PAID") in ("", "0") or any(each.number or "coin" in (each.cost or "") for each in abilities))
    sure(not (any(map(has_a_further_part, beside)) and sentence.says("BOOST")))
    sure(not any("old" in thing.marks and lasts_a_turn(thing) for thing in beside))
    for room in having(beside, "ROOM") if sentence.says("PLACE") else []:
        sure(sentence.is_used(room) or sentence.linked(room, "ON") or not (room.is_declared and room.is_aimed))
    for spell in having(beside, "SPELL"):
        sure(sentence.linked(spell, "ON") or not having(sentence.before(spell), "HAVE"))


def _in_a_dungeon(hearing: Hearing, room: Token) -> Ruling:
    hearing.sentence.heeds_only(HEEDED, MARKS)
    dungeon = dungeon_of(hearing)
    result = dungeon.run()
    sure(result.verdict == "yes" and dungeon.rooms.count(room) == 1)
    at = dungeon.slot(room) - 1
    parts = listing(f"{part.amount} ({part.label})" for part in result.parts[at])
    to = f" to {in_words(hearing.sentence.hero)}" if hearing.sentence.hero else ""
    ruling = dungeon.ruling(result, f"How much damage does {in_words(room)} deal{to} in")
    ruling = replace(ruling, reasons=(Reason("adventure-damage", None, f"It is made of {parts}."),))
    return counted(ruling, result.damage[at], "damage")


def _of_an_ability(hearing: Hearing, thing: Token) -> Ruling:
    """The damage that it deals to a Hero, where that is one number whatever the room."""
    sentence, card = hearing.sentence, card_of(thing)
    sentence.heeds_only((), ("level",))
    sure(sentence.is_one_clause and all(other is thing or other.tag == "ROOM" for other in sentence.named))
    hurts = [effect for effect in thing.effects if isinstance(effect, Hurt)]
    sure(thing.abilities[-1].has(Hurt) and all(hurt.per is None and hurt.amount == hurts[0].amount for hurt in hurts))
    told = Reason(None, card.id, f"{card.label}: {next(each for each in thing.abilities if each.has(Hurt)).sentence}")
    reading = f"How much damage does the ability of {in_words(thing)} deal?"
    return counted(as_told(True, told, reading, "card", line_name(card)), hurts[0].amount, "damage")


def _of_a_run(hearing: Hearing, noun: Token) -> Ruling:
    sentence = hearing.sentence
    sentence.heeds_only((*HEEDED, "HEALTH"), MARKS)
    dungeon = dungeon_of(hearing)
    result, hero = dungeon.run(), sentence.hero or Token("HERO")
    sure(noun.tag != "TREASURE" and result.verdict != "no" and result.cause != "judge")
    sure(result.heroes and result.heroes[0].fate == "survives")
    for room in dungeon.rooms:  # "after the Factory" is partway through
        is_one_of_many = hearing.seat or (len(dungeon.rooms) > 1 and sentence.tokens.count(room) > 1)
        sure(not (is_one_of_many and having(sentence.before(room), "AFTER", "ENTER", "IN", "BY", "SURVIVE")))
    is_laid_out = dungeon.rooms or hearing.seat
    if noun.tag != "HEALTH":
        sure(is_laid_out)
        return counted(dungeon.ruling(result, f"How much damage does {in_words(hero)} take in"), result.dealt, "damage")
    counting = [thing for thing in sentence.named if " per " in card_of(thing).summary]
    counts_the_dungeon = any(not (sentence.says("PAID") and thing.abilities[0].number) for thing in counting)
    sure((hero.card or "health" in hero.marks) and (is_laid_out or not counts_the_dungeon))
    return counted(dungeon.ruling(result, f"How much Health has {in_words(hero)} after"), result.health_left, "Health")
