"""May one card be used on another, or while another is in force?"""

from msgspec.structs import replace

from bmref.core.cards.effects import (
    AddHealth,
    Bar,
    Cancel,
    Destroy,
    ExtraBuild,
    FreePromotion,
    Hurt,
    Recover,
    Silence,
    Summon,
    TakeHero,
)
from bmref.core.questions.ask.reading.token import KINDS, Token, having, sure
from bmref.core.questions.ask.ruling.aiming import SWITCHING_OFF, aims
from bmref.core.questions.ask.ruling.moments import may_use
from bmref.core.questions.ask.ruling.ruling import Ruling, opposite
from bmref.core.questions.ask.ruling.stopping import despite, stopped, stopping, stops
from bmref.core.questions.ask.ruling.two_cards import BLOCKS, CHANGES_DAMAGE, CHANGES_TREASURE, TwoCards


def uses(two: TwoCards) -> Ruling:
    sentence, verb = two.sentence, two.verb
    user = _user(two)
    other = two.other_than(user)
    is_aimed = _is_aimed(two, user, other)
    if verb.value in SWITCHING_OFF and other.is_on_hero and other in sentence.main and not sentence.asks("USE"):
        return stops(two)
    if user.is_on_hero:
        if verb.tag == "DO":
            sure(verb.value in (*SWITCHING_OFF, "skip", "destroy"))
            sure(verb.value in SWITCHING_OFF or two.hearing.does(user, verb.value))
            return two.ask("block", user, other) if verb.value == "destroy" else stops(two)
        sure(verb.tag in ("WORK", ""))
        return affects(two) if is_aimed else _unblocked(two, user, other)
    hero = sentence.hero
    is_harmless = other.tag == "ITEM" and other.is_on_hero and not other.has(*BLOCKS, Destroy)
    only_picks = user.tag == "SPELL" and user.picks_a_hero and not (user.kills or user.has(Hurt))
    if is_harmless and only_picks and verb.tag == "USE" and hero and hero in sentence.linked(user, "ON"):
        return two.ask("target", user, hero)  # its Item has no say in that
    is_in_town = other.marks.get("at") == "town"
    if other.is_on_hero and (other.tag == "ITEM" or (other.has(*BLOCKS) and not is_in_town) or not is_aimed):
        return _unblocked(two, user, other)
    was_aimed_at_it = user in sentence.linked(other, "ON") or other in sentence.linked(user, "BY")
    cancels = user.has(Cancel) and user.marks.get("level") != "3" and (verb.tag != "DO" or verb.value == "aim")
    could_be_blocked = not is_aimed and other.has(*BLOCKS) and "SPELL" not in (user.tag, other.tag)
    if cancels and not (was_aimed_at_it or could_be_blocked):
        return two.ask("cancel", user, other)
    if is_aimed:
        is_a_bonus = sentence.asks("ABILITY") and user.has(*CHANGES_DAMAGE) and all(a.ongoing for a in user.abilities)
        return affects(two) if verb.tag == "WORK" or is_a_bonus else aims(two, user, other)
    if sentence.opener == "DOES" and user.tag == other.tag == "SPELL" and other.has(Cancel):
        sure(
            not sentence.says("HAVE", "CAN") and "held" not in other.marks
        )  # "does Fear still resolve after Counterspell"
        return despite(two, two.find("cancel", other, user), other, user, "Does {other} work")
    # With nothing said of how the two meet, only "still" or a card that blocks shows what is asked.
    sure(other.has(*BLOCKS) or ((sentence.asks("STILL") or was_aimed_at_it) and not other.has(Destroy, Cancel)))
    return _unblocked(two, user, other)


def _user(two: TwoCards) -> Token:
    sentence = two.sentence
    asked_of = [card for card in two.cards if card in sentence.main]
    if two.verb.tag == "BUILD" and asked_of:
        return next((card for card in asked_of if card.card), asked_of[0])
    if not asked_of:
        minibosses = having(two.cards, "MINIBOSS")
        if len(minibosses) == 1 and two.verb.tag == "WORK" and sentence.asker in ("he", "she"):
            return minibosses[0]  # "does her level 3 still work?"
        # "He froze my Pit. Can I still use it?"
        in_force = [card for card in two.cards if card.is_on_hero]
        in_force = in_force or [card for card in two.cards if having(sentence.linked(card, "ON"), *KINDS)]
        in_force = in_force or [card for card in two.cards if card.has(*BLOCKS) and sentence.asks("STILL")]
        if len(in_force) == 1:
            is_clear = sentence.asks("STILL") or (two.verb.tag == "USE" and in_force[0].owner != sentence.asker)
            sure(in_force[0].is_on_hero or is_clear)
            return two.other_than(in_force[0])
    return two.roles(lambda card: card.is_declared and card.owner in ("", sentence.asker))[0]


def _is_aimed(two: TwoCards, user: Token, other: Token) -> bool:
    """Whether the other card is what the user is used on."""
    sentence = two.sentence
    if other in sentence.main:
        sure(two.word_before(other) not in ("AND", "THEN", "OF", "PLACE", "FOR"))
        return two.word_before(other) != "WITH"
    if user in sentence.linked(other, "ON"):
        return False  # it is the other way round
    sure(not any(aim.card for aim in sentence.linked(user, "ON")))
    return sentence.asks("ON", "DO")


def in_spite_of_a_block(two: TwoCards) -> Ruling | None:
    """ "He froze my Armory. Does it still give its bonus?" asks whether the card works at all."""
    sentence = two.sentence
    for blocker in two.cards:
        user = two.other_than(blocker)
        aims = sentence.linked(blocker, "ON")
        is_aimed_at_it = any(aim is user or (user.tag == "MINIBOSS" and not aim.card) for aim in aims)
        is_aimed_at_it = is_aimed_at_it or (not aims and user.tag == "ROOM" and blocker.has(Silence))
        is_in_force = blocker not in sentence.main and blocker.has(*BLOCKS) and (blocker.is_on_hero or is_aimed_at_it)
        if is_in_force and sentence.asks("STILL") and not sentence.asks("PASSIVE"):
            return _unblocked(two, user, blocker)
    return None


def _unblocked(two: TwoCards, user: Token, blocker: Token) -> Ruling:
    sure(user.card or user.tag == "SPELL")
    sure(all(two.hearing.does(user, deed.value) for deed in having(two.sentence.main, "DO")))
    host = two.sentence.host_of(user)
    sure(all(aim in (user, host) or not aim.card for aim in two.sentence.linked(blocker, "ON")))
    if too_soon := two.out_of_time(user):
        return too_soon
    if blocker.tag == "SPELL" and blocker.has(Bar) and two.verb.tag == "USE" and user.tag == "ROOM":
        sure(two.verb.value != "play" and not user.has(ExtraBuild))
        return may_use(two.hearing, user, spell=blocker)
    return despite(two, two.find("block", blocker, user), blocker, user, "Can {other} be used")


def promotes(two: TwoCards) -> Ruling:
    boss, miniboss = two.roles()
    sure(boss.has(FreePromotion) and miniboss.tag == "MINIBOSS" and two.sentence.is_one_clause)
    sure(not miniboss.marks and not two.sentence.says("GOAL"))
    return two.in_time(
        two.ruling(two.find("target", boss, miniboss), boss, miniboss, "Can {actor} promote {other}"), boss
    )


def is_immune(two: TwoCards) -> Ruling:
    harm, subject = two.roles()
    sure(not two.sentence.asks("HERO") or any(card.is_on_hero or card.tag in ("HERO", "ITEM") for card in two.cards))
    if subject.is_on_hero or (subject.tag == "ITEM" and "side" not in subject.marks):
        return stopping(two, subject, harm)
    ruling = affects(two)
    return replace(opposite(ruling), reading=f"The opposite of: {ruling.reading}")


def affects(two: TwoCards) -> Ruling:
    """ "Does it work on" asks about whatever the card does."""
    actor, other = two.roles(lambda card: card.has(*CHANGES_DAMAGE, *CHANGES_TREASURE))
    if actor.tag == "ITEM" and other.tag == "ROOM" and not actor.is_aimed and "side" not in actor.marks:
        actor.marks["side"] = "hero"  # its Boss ability takes no room
    is_taken = actor.has(TakeHero) or (actor.picks_a_hero and actor.tag != "ROOM") or actor.has(Summon)
    if (other.tag == "HERO" and is_taken) or (actor.has(Recover) and other.tag == "SPELL" and actor.tag == "ROOM"):
        return aims(two, actor, other)
    if other.is_on_hero and not actor.is_on_hero:
        sure(not other.has(AddHealth))  # the card may bear on its Health
        finding = stopped(two, other, actor)
        # A room whose damage is stopped may still work by its ability.
        is_a_booster = actor.tag == "ROOM" and actor.has(*CHANGES_DAMAGE)
        sure(not (is_a_booster and finding.relation == "damage") or two.sentence.asks("DAMAGE"))
        return despite(two, finding, other, actor, "Does {other} work")
    if actor.has(Cancel) and not actor.is_on_hero and (actor.tag != "MINIBOSS" or other.tag == "SPELL"):
        return two.ask("cancel", actor, other)
    is_aimed = any(ability.target or ability.hero or ability.has(Summon) for ability in actor.abilities)
    is_aimed = is_aimed and not actor.is_on_hero and not two.sentence.asks("DAMAGE", "TREASURE")
    if is_aimed and other.tag in ("ROOM", "HERO"):
        return aims(two, actor, other)
    of_damage = two.sentence.asks("DAMAGE") or (actor.has(*CHANGES_DAMAGE) and not actor.has(*CHANGES_TREASURE))
    of_treasure = two.sentence.asks("TREASURE") or (actor.has(*CHANGES_TREASURE) and not actor.has(*CHANGES_DAMAGE))
    if of_treasure and not two.sentence.asks("DAMAGE") and other.tag in ("ROOM", "BOSS"):
        return two.ask("treasure", actor, other)
    if of_damage and other.tag == "ROOM":
        sure(two.sentence.asks("DAMAGE") or not (other.kills and actor.is_on_hero))
        return two.ask("damage", actor, other)
    sure(actor.is_on_hero or actor.has(*BLOCKS))
    return stops(two)
