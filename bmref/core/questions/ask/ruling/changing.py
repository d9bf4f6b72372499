"""Does one card raise or lower another's damage or treasure? Does it set the other off?"""

from bmref.core.cards.effects import (
    HERE,
    AddDamage,
    AddHealth,
    AddTreasure,
    Cancel,
    Deactivate,
    Discard,
    DoubleDamage,
    DoubleTreasure,
    SetOff,
    SetTreasure,
)
from bmref.core.questions.ask.reading.clauses import OUTCOMES
from bmref.core.questions.ask.reading.sentence import Sentence
from bmref.core.questions.ask.reading.token import KINDS, PRONOUNS, Token, having, sure
from bmref.core.questions.ask.ruling.aiming import aims
from bmref.core.questions.ask.ruling.hearing import boosts_others, card_of, gives_up_a_room, no_by_its_text
from bmref.core.questions.ask.ruling.ruling import Ruling, answered, counted
from bmref.core.questions.ask.ruling.two_cards import BLOCKS, CHANGES_DAMAGE, CHANGES_TREASURE, TwoCards
from bmref.core.questions.pairs.values import Finding
from bmref.core.words import singular, words

_BUILDS = ("built", "miniboss-played")


def boosts(two: TwoCards) -> Ruling:
    sentence = two.sentence
    actor, other = _booster_and_boosted(two)
    lowers = two.verb.value == "down"
    sure(all(aim is other or aim.tag == "IT" or "price" in aim.marks for aim in sentence.linked(actor, "ON")))
    sure(sentence.asks("PASSIVE") or actor not in sentence.main or two.word_before(actor) != "BOOST")  # or the reverse
    # With nothing after it, "does the Armory give its bonus" is about what it does to other rooms.
    subjects = having(sentence.main[: sentence.main.index(two.verb)], *KINDS)
    is_passive = sentence.asks("PASSIVE") or two.verb.word in ("go", "rise", "grow")
    sure(is_passive or subjects != [other] or actor in sentence.main)
    # "The bonus that it gives" is not the room's own damage.
    is_of_a_gift = sentence.asks("GIVE", "PLACE") and sentence.asks("BONUS")
    sure(not (is_of_a_gift and actor.tag != "ROOM" and boosts_others(other)))
    if actor.tag == "ITEM" and other.tag == "ROOM":
        actor.marks.setdefault("side", "hero" if lowers else "boss")
    gains = CHANGES_DAMAGE if other.tag == "ROOM" else (AddHealth,)
    is_self_made = _waits(other) and other.has(AddDamage, AddHealth) and not actor.has(*gains)
    sure(sentence.opener != "HOWMUCH" or (other.tag == "ROOM" and not is_self_made and two.verb.value != "double"))
    if is_self_made:  # it boosts itself when the other card is played
        sure(not lowers)
        return two.ask("trigger", other, actor)
    if other.tag == "HERO":
        sure(not lowers and actor.is_declared and two.hearing.does(actor, "health") and not sentence.asks("DAMAGE"))
        return aims(two, actor, other)
    sure(not sentence.says("HEALTH", "COIN"))
    icons = having(sentence.main, "TREASURE")
    only_treasure = actor.has(*CHANGES_TREASURE) and not actor.has(*CHANGES_DAMAGE) and not sentence.asks("DAMAGE")
    sure(icons or not (only_treasure and actor.tag == "MINIBOSS"))  # to "buff" a room is more often its damage
    sure(icons or not (only_treasure and other.has(AddDamage)))  # and icons may raise that
    finding = two.find("treasure" if icons or only_treasure else "damage", actor, other)
    kind = icons[0].value if icons else ""
    sure(" " not in kind)
    what = f"{kind} {finding.relation}".strip()
    way = {"down": "lower", "double": "double"}.get(two.verb.value, "raise")
    if sentence.opener == "HOWMUCH":
        sure(finding.verdict == "yes" and (finding.change < 0) == lowers and not icons)
        size = _size_of(actor)
        sure(finding.number is None or abs(finding.number - (finding.before or 0)) == size)
        asked = f"By how much does {{actor}} {way} the damage of {{other}}"
        return counted(two.ruling(finding, actor, other, asked), size, "damage")
    ruling = two.ruling(finding, actor, other, f"Does {{actor}} {way} the {what} of {{other}}")
    if finding.verdict != "yes":
        # A room may boost itself at the price of another room, such as this one.
        is_fed = other.may_be_used_to(AddDamage)
        sure(other.tag != "SPELL" and not (is_fed and actor.tag == "ROOM" and not actor.has(*CHANGES_DAMAGE)))
        return ruling
    if any("always" in card.marks for card in two.cards):
        sure(all(ability.ongoing for ability in actor.abilities if ability.has(*CHANGES_DAMAGE, *CHANGES_TREASURE)))
    sure(not (gives_up_a_room(other) and actor.tag == "ROOM" and sentence.says("USE") and not actor.is_declared))
    sure(not (other.waits_for("hero-survives") and sentence.says("SURVIVE")))
    sure(not (actor.waits_for("destroyed") and sentence.says("BUILD")))
    goes_that_way = (finding.change < 0) == lowers
    has_options = any(effect.option for effect in actor.effects)
    sure(finding.change and (goes_that_way or not (has_options or actor.has(Deactivate))))
    sure(not (actor.has(SetTreasure) and kind in (card_of(other).treasure or ())))  # it may end with fewer of those
    is_of_its_bonus = any(other in sentence.before(word) for word in having(sentence.main, "BONUS"))
    is_of_its_bonus = is_of_its_bonus and not any(word.word in ("stronger", "harder") for word in sentence.main)
    sure(not (is_of_its_bonus and other.has(AddDamage) and other.tag == "ROOM"))
    is_the_way = two.verb.value != "double" or actor.has(DoubleDamage, DoubleTreasure)
    if not (goes_that_way and is_the_way) or (kind and not _changes_icons(actor, other, kind)):
        return answered(ruling, False)
    _check_the_size(two, finding, actor)
    return two.in_time(ruling, actor)


def _size_of(actor: Token) -> int | None:
    """That of its one change to damage, if it is always the same."""
    changes = [effect for effect in actor.effects if isinstance(effect, CHANGES_DAMAGE)]
    only = changes[0] if len(changes) == 1 else None
    return abs(only.amount) if isinstance(only, AddDamage) and only.per is None else None


def _booster_and_boosted(two: TwoCards) -> tuple[Token, Token]:
    """Only a room, a Hero or a boss can be boosted. A Hero's own text changes the damage of a room."""
    rooms, bosses = having(two.cards, "ROOM"), having(two.cards, "BOSS")
    if rooms and bosses and rooms[0].has(*CHANGES_TREASURE) and two.sentence.asks("TREASURE"):
        return two.roles()
    takers = [card for card in having(two.cards, "HERO") if not (card.is_on_hero and rooms)] or rooms
    takers = takers or bosses
    if len(takers) == 1:
        return two.other_than(takers[0]), takers[0]
    boosters = [room for room in rooms if boosts_others(room)]
    is_told = any(having(clause, "PLACE", "THEN") for clause in two.sentence.story) and not two.sentence.asks("ROOM")
    if len(rooms) == 2 and len(boosters) == 1 and is_told:  # "A is next to B. Any bonus?"
        return boosters[0], two.other_than(boosters[0])
    return two.roles(lambda card: card.has(*CHANGES_DAMAGE, *CHANGES_TREASURE))


def _changes_icons(actor: Token, room: Token, treasure: str) -> bool:
    """Whether a card that changes the room's icons changes those of this treasure."""
    for effect in actor.effects:
        if isinstance(effect, AddTreasure) and treasure in (*effect.treasure, *effect.picked):
            return True
        if isinstance(effect, SetTreasure) and treasure in effect.treasure:
            return True
    return actor.has(SetTreasure, DoubleTreasure) and treasure in (card_of(room).treasure or ())


def _check_the_size(two: TwoCards, finding: Finding, actor: Token) -> None:
    """A yes to "+2" must be a yes to just that."""
    for size in having(two.sentence.tokens, "PLUS", "MINUS", "NUMBER"):
        before, after = finding.before, finding.number
        sure(int(size.value) == (_size_of(actor) if before is None or after is None else abs(after - before)))


def _waits(thing: Token) -> bool:
    """Something other than its own coming into play sets it off."""
    return any(
        ability.triggers and ability.when not in ("built", "built-or-uncovered", "level-up")
        for ability in thing.abilities
    )


def is_about_a_trigger(two: TwoCards) -> bool:
    """ "Does the Menagerie do its thing when I build the Ramp": it does nothing but wait, and the other is played."""
    asked = [card for card in two.cards if card in two.sentence.main]
    if len(asked) != 1 or not _waits(asked[0]) or not all(ability.triggers for ability in asked[0].abilities):
        return False
    other = two.other_than(asked[0])
    is_played = having(two.sentence.verbs_on(other), "USE", "BUILD")
    return bool(is_played) and not (other.has(*BLOCKS) or asked[0].has(Cancel) or two.sentence.asks("STILL", "ON"))


def triggers(two: TwoCards) -> Ruling:
    sentence, gain = two.sentence, two.verb.value
    actor = _triggered(two)
    other = two.other_than(actor)
    sure(actor.card and other.tag != "HERO" and (_waits(actor) or not sentence.says("LEVELUP")))
    at = sentence.main.index(two.verb)
    after = [] if having(sentence.main[at + 2 : at + 3], *KINDS, "LEVELLED") else sentence.main[at + 1 : at + 2]
    for gainer in having([*sentence.main[at - 1 : at], *after], "WHO") if gain else []:  # "do I draw", "does it pay me"
        sure(actor.owner or not two.may_be_the_card(gainer, actor))
        others = {who.value for who in having(sentence.tokens, "WHO") if who.value not in ("me", *PRONOUNS)}
        is_the_one_named = gainer.value in PRONOUNS and others == {actor.owner}
        sure(actor.marks.setdefault("owner", gainer.value) == gainer.value or is_the_one_named)
    ruling = two.ask("trigger", actor, other)
    if "cancelled" in other.marks:  # unless it waits for this Spell, it may wait for the one that cancels it
        sure(ruling.verdict == "yes" and two.hearing.does(actor, "uncancelled"))
        return no_by_its_text(actor, "is not set off", ruling.reading)
    if ruling.verdict == "no":
        sure(not (actor.waits_for("discarded") and other.tag == "MINIBOSS" and other.has(Discard)))
        sure(not sentence.says("PROMOTE") or (other.tag == "MINIBOSS" and actor.waits_for(*_BUILDS)))
        return ruling
    # The finding may be about building the other card or about using it, and so may the question.
    is_about_its_room = all(trigger.rooms == HERE for ability in actor.abilities for trigger in ability.triggers)
    aimed = having(sentence.linked(other, "ON"), "ROOM", "IT")
    if other.is_aimed:  # "when Cave-In destroys it"
        aimed += [thing for thing in [actor, *having(sentence.tokens, "IT")] if _is_given_up(sentence, thing)]
    for aim in aimed if actor.waits_for("destroyed") else []:
        sure((aim is actor or aim.tag == "IT") == is_about_its_room or actor.tag != "ROOM")
    if actor.waits_for("built", "uncovered") and not other.has(SetOff):  # else it is covered, or is gone
        sure(not any(aim is actor or aim.tag == "IT" for aim in aimed))
    sure(not gain or two.hearing.does(actor, gain))
    promised = [singular(word) for ability in actor.abilities for word in words(ability.effect)]
    sure(all(two.verb.marks[mark] in promised for mark in ("size", "of") if mark in two.verb.marks))
    sure(gain or other not in sentence.main or two.word_before(other) != "TRIGGER" or actor not in sentence.main[:at])
    for clause in sentence.story:  # "when the Factory kills a Hero" is not its being built
        sure(not (other in clause and having(clause, *OUTCOMES) and actor.waits_for(*_BUILDS)))
        sure(not (other in clause and having(clause, "DIE") and actor.waits_for("destroyed")) or sentence.says("DO"))
    sure(not (other.tag == "SPELL" and sentence.names_ability(other) and actor.waits_for("destroyed")))  # which option?
    sure(not having(sentence.before(other), "GET", "SAY", "TAKE"))  # to come by a card is not to play it
    for deed in sentence.verbs_on(other):
        if deed.tag == "BUILD":
            sure(actor.waits_for(*_BUILDS) or any(ability.when.startswith("built") for ability in other.abilities))
        elif deed.tag == "PROMOTE":
            sure(actor.waits_for("miniboss-played"))
        elif deed.value != "play" and other.tag != "SPELL":
            sure(not actor.waits_for(*_BUILDS))
    return ruling


def _is_given_up(sentence: Sentence, thing: Token) -> bool:
    return any(verb.tag == "DO" or verb.value == "spend" for verb in sentence.verbs_on(thing))


def _triggered(two: TwoCards) -> Token:
    """ "A triggers B" and "B triggers off A" both ask about B."""
    main = two.sentence.main
    waiting = [card for card in two.cards if _waits(card)]
    if len(waiting) == 1:
        other = two.other_than(waiting[0])
        if waiting[0] in main or other not in main or other.tag == "SPELL" or two.sentence.verbs_on(other):
            return waiting[0]
    asked = [card for card in waiting if card in main]
    if two.verb.value and len(asked) == 1 and having(two.sentence.verbs_on(two.other_than(asked[0])), "BUILD", "USE"):
        return asked[0]  # "do I draw for the Menagerie when I build the Factory"
    agent, patient = two.roles(_waits)
    if two.verb.value:
        return agent
    is_its_object = patient in main and two.word_before(patient) == "TRIGGER"
    return patient if is_its_object or two.word_before(two.verb) == "PASSIVE" else agent
