"""Does one card cancel, stop or save from another? Does the other still kill, or still hurt?"""

from msgspec.structs import replace

from bmref.core.cards.effects import (
    AddHealth,
    Bar,
    Cancel,
    ExtraBuild,
    Forbid,
    Hurt,
    IgnoreText,
    MoveHero,
    NoDamage,
    Skip,
    SkipNext,
    TakeItem,
    WaiveMatch,
)
from bmref.core.questions.ask.reading.token import Token, having, may_be_one, sure
from bmref.core.questions.ask.ruling.hearing import card_of, no_by_its_text
from bmref.core.questions.ask.ruling.ruling import Ruling, answered, opposite
from bmref.core.questions.ask.ruling.two_cards import BLOCKS, CHANGES_DAMAGE, TwoCards
from bmref.core.questions.pairs.values import Finding

_STRICT_WORDS = ("cancel", "counter")  # "negate" and the like are also said of a block
_CONTEST_WORDS = ("beat", "trump", "overrid")


def cancels(two: TwoCards) -> Ruling:
    actor, other = two.roles(lambda card: card.has(Cancel))
    was_hit = other in two.sentence.linked(actor, "BY") or actor in two.sentence.linked(other, "ON")
    sure(
        not (was_hit and other.has(*BLOCKS) and two.sentence.asks("STILL"))
    )  # that has resolved, and it cancels another
    if not actor.has(Cancel) or actor.is_on_hero:
        if not two.verb.word.startswith(_STRICT_WORDS):
            return stops(two)
        is_literal = other.tag == "SPELL" and not actor.has(Forbid) and not actor.is_on_hero
        sure(is_literal or not actor.has(*BLOCKS, *CHANGES_DAMAGE))
    return two.ask("cancel", actor, other)


def _deals_damage(card: Token) -> bool:
    return not card.is_on_hero and (card.tag == "ROOM" or card.has(Hurt))


def stopped(two: TwoCards, actor: Token, other: Token) -> Finding:
    """Whether the one stops the other in any way that the question's verb leaves open."""
    verb, of_damage = two.verb.tag, two.sentence.asks("DAMAGE")
    if actor.tag == "ITEM" and two.sentence.hero:
        sure("side" in actor.marks or not actor.has(Cancel))  # the Hero may be carrying it
    if actor.has(Cancel) and not actor.is_on_hero and actor.marks.get("level") != "3":
        return two.find("cancel", actor, other)
    if actor.tag == "ITEM" and (verb in ("SAVE", "PROTECT", "IMMUNE") or other.kills) and not actor.owner:
        actor.marks.setdefault("side", "hero")
    is_outright = other.kills and not of_damage
    is_barred = actor.has(Forbid) and (other.tag == "SPELL" or (other.tag == "ROOM" and actor.has(IgnoreText)))
    if is_barred and (is_outright or (other.has(Hurt) and other.tag == "SPELL")):
        return two.find("block", actor, other)
    sure(verb != "PROTECT" or is_outright or actor.is_on_hero or not actor.has(AddHealth))  # Health may be enough
    shields = actor.is_on_hero or actor.has(NoDamage) or verb == "PROTECT"
    only_softens = shields and other.tag == "ROOM" and not actor.has(*BLOCKS, Skip, SkipNext)
    if only_softens and not two.sentence.asks("DAMAGE", "ABILITY"):
        # To lower a room's damage is not to switch it off, nor to stop what its player may do with it.
        sure(verb != "DO" and not (verb == "STOP" and actor.is_declared and other.is_declared))
    found = []
    if is_outright or (verb == "SAVE" and _deals_damage(other)):
        found.append(two.find("save", actor, other))
    elif _deals_damage(other) and shields and (of_damage or not two.sentence.asks("ABILITY")):
        damage = two.find("damage", actor, other)
        sure(damage.verdict != "yes" or damage.number == 0 or damage.change > 0)  # else it stops only a part
        found.append(replace(damage, verdict="no") if damage.verdict == "yes" and damage.change > 0 else damage)
    sure(found or verb != "SAVE")
    may_block = actor.has(*BLOCKS) and (is_outright or other.tag != "ROOM" or not (of_damage or verb == "PROTECT"))
    if not found or (found[0].verdict == "no" and may_block):
        blocked = two.find("block", actor, other)
        found = [blocked] if blocked.verdict != "no" or not found else found
    return found[0]


def stopping(two: TwoCards, actor: Token, other: Token) -> Ruling:
    sure(actor.card and (other.tag != "HERO" or (other.card and actor.tag != "ROOM")))  # a room stops it by killing
    sure(not (actor.has(WaiveMatch) and other.card and other.card.advanced and "level" not in actor.marks))
    sure(two.sentence.fact("MOMENT") != "bait" or two.sentence.opener == "CAN")
    is_a_ban = actor.has(Bar) and not actor.is_on_hero and not other.has(ExtraBuild)
    if is_a_ban and (ruling := _by_a_ban(two, actor, other)):
        return ruling
    finding = stopped(two, actor, other)
    sure(not finding.afterwards or two.verb.tag == "DO")  # it stops nothing for its own Hero
    sure(finding.verdict != "no" or not (two.verb.word in _CONTEST_WORDS and actor.kills))
    template = "Does {actor} stop the damage of {other}" if finding.relation == "damage" else ""
    return two.in_time(two.ruling(finding, actor, other, template), actor)


def _by_a_ban(two: TwoCards, ban: Token, other: Token) -> Ruling | None:
    """A card that bars building stops nothing else. A room's ban is on the places over it or next to it."""
    if other.tag == "SPELL" or not two.is_of_building(other):
        sure(len(ban.abilities) == 1 and "state" not in other.marks and not two.sentence.asks("BUILDING"))
        sure(not two.hearing.does(other, "building"))
        return no_by_its_text(ban, "stops only building", two.reading("Does {actor} stop {other} working", ban, other))
    if ban.tag != "ROOM":
        return None
    builder = "".join(who.value for who in having(two.sentence.after(two.verb), "WHO"))
    is_beside = any(isinstance(bar, Bar) and bar.where == "neighbours" for bar in ban.abilities[0].does)
    sure(not two.sentence.says("PLACE", "ON") and may_be_one(ban.owner, other.owner or builder))
    finding = two.find("build-beside" if is_beside else "build-on", other, ban)
    sure(finding.verdict != "no" or is_beside or card_of(other).advanced)
    place = "next to" if is_beside else "on"
    return opposite(two.ruling(finding, other, ban, f"Does {{other}} stop {{actor}} from being built {place} it"))


def stops(two: TwoCards) -> Ruling:
    actor, other = two.roles(lambda card: card.has(Cancel, *BLOCKS) or card.is_on_hero)
    return stopping(two, actor, other)


def saves(two: TwoCards) -> Ruling:
    harms = [card for card in two.cards if card.kills or (card.has(Hurt) and not card.is_on_hero)]
    harms = harms or [card for card in two.cards if _deals_damage(card) and not card.is_played_from_hand]
    if len(harms) == 1:
        return stopping(two, two.other_than(harms[0]), harms[0])
    actor, other = two.roles()
    sure(actor not in two.sentence.main or two.word_before(actor) != "BY")  # "from" names the harm
    return stopping(two, actor, other)


def despite(two: TwoCards, finding: Finding, actor: Token, other: Token, verb: str) -> Ruling:
    """The question is whether the other card still acts, so the finding's yes is its no."""
    if finding.afterwards and not two.sentence.says("SURVIVE", "AFTER", "ANOTHER"):
        sure(actor in two.sentence.main or two.sentence.hero in two.sentence.main or two.sentence.asks("ON"))
        finding = replace(finding, verdict="no")  # the room has its go at this Hero first
    ruling = two.in_time(opposite(two.ruling(finding, actor, other, f"{verb} despite {{actor}}")), other)
    hero = two.sentence.hero
    if ruling.verdict != "yes" or not hero:
        return ruling
    sure(other.tag != "ROOM" or not (other.has(MoveHero) and any("slot" in each.marks for each in (hero, other))))
    sure(not (other.is_declared and other.has(TakeItem)))  # it may need a Hero with no Item
    if hero in two.sentence.linked(other, "ON"):  # it must have something to do to a Hero
        sure(other.tag == "ROOM" or other.picks_a_hero or other.has(*CHANGES_DAMAGE))
    if other.is_declared and other.picks_a_hero and (hero.owner or hero.sorts or hero.marks.get("at") == "town"):
        # Nothing blocks it, but it must reach a Hero of that sort and in that place.
        other.marks.setdefault("owner", two.sentence.asker or "me")
        aimed = two.ruling(two.find("target", other, hero), other, hero)
        return ruling if aimed.verdict == "yes" else aimed
    return ruling


def kills(two: TwoCards) -> Ruling:
    killers = [card for card in two.cards if card.kills]
    if not killers and any(card.has(MoveHero) and card.is_on_hero for card in two.cards):
        killers = [card for card in two.cards if _deals_damage(card)]  # whatever the damage, the Hero goes home
    sure(len(killers) == 1)
    killer, other = killers[0], two.other_than(killers[0])
    # A room kills only the Hero that stands in it.
    is_elsewhere = other.tag == "ROOM" and having(two.sentence.before(other), "IN")
    sure(killer.tag != "ROOM" or not (is_elsewhere or two.sentence.asks("PLACE")))
    if other.tag == "HERO" and (not other.is_on_hero or other.marks.get("at") == "town"):
        # Against a Hero of known Health, a room's damage may be meant.
        is_its_ability = two.verb.tag == "KILL" or two.sentence.verbs_on(killer) or two.sentence.asks("CAN", "ABILITY")
        sure(killer.tag != "ROOM" or is_its_ability or not (other.card or "health" in other.marks))
        ruling = two.in_time(
            two.ruling(two.find("target", killer, other), killer, other, "Can {actor} kill {other}"), killer
        )
    else:
        saved = stopped(two, other, killer) if killer.kills else two.find("save", other, killer)
        sure(killer.kills or saved.verdict == "yes")
        ruling = despite(two, saved, other, killer, "Does {other} kill a Hero")
    if two.verb.tag == "SURVIVE":
        return replace(opposite(ruling), reading=f"The opposite of: {ruling.reading}")
    return ruling


def hurts(two: TwoCards) -> Ruling:
    sure(two.verb.tag == "HURT" or two.sentence.asks("DAMAGE"))
    sources = [card for card in two.cards if _deals_damage(card)]
    source = sources[0] if len(sources) == 1 else two.roles()[0]
    other = two.other_than(source)
    sure(not (other.tag == "SPELL" and two.sentence.after(other)[0] is two.verb))  # it is asked of the Spell
    if other.tag == "HERO" and not other.is_on_hero:
        sure(source.has(Hurt) and source.tag != "ROOM")
        return two.ask("target", source, other)
    sure(not (source.tag == other.tag == "ROOM" and having(two.sentence.before(other), "IN")))  # the Hero is there
    hero = two.sentence.hero
    if (
        other.is_on_hero and hero and hero.owner and "at" in hero.marks
    ):  # the Hero may be in a dungeon that it does not reach
        user = source.owner or two.sentence.asker
        sure(may_be_one(user, hero.owner) or any(ability.aim != "yours" for ability in source.abilities))
    if source.tag == "ROOM" and two.sentence.names_ability(source):
        sure(source.has(Hurt) and other.has(*BLOCKS))
        return despite(two, two.find("block", other, source), other, source, "Does {other} work")
    if source.tag != "ROOM" and other.has(*BLOCKS):
        blocked = two.find("block", other, source)
        if blocked.verdict == "yes":
            return despite(two, blocked, other, source, "Does {other} deal damage")
    finding = two.find("damage", other, source)
    sure(finding.verdict != "unclear" and (finding.number is not None or not finding.change))
    # "Can it" allows for any place, and the finding takes the one where the Hero is spared.
    is_placed = any("slot" in thing.marks for thing in two.sentence.things)
    sure(finding.number != 0 or two.sentence.opener != "CAN" or is_placed or ", when it is " not in finding.text)
    usual = "its usual " if two.verb.value == "usual" else ""
    ruling = two.ruling(finding, other, source, f"Does {{other}} deal {usual}damage despite {{actor}}")
    return two.in_time(answered(ruling, finding.number != 0 and not (usual and finding.change)), source)
