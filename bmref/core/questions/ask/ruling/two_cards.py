"""A question about two cards: which of them acts, and what `pairs` finds between them."""

from collections.abc import Callable

from msgspec.structs import replace

from bmref.core.cards import effects
from bmref.core.questions.ask.reading.token import KINDS, PRONOUNS, Token, having, sure, without
from bmref.core.questions.ask.ruling.hearing import COUNTS, Hearing, as_used, card_of, in_words, no_by_its_text
from bmref.core.questions.ask.ruling.moments import may_use, moment_asked, windows_asked
from bmref.core.questions.ask.ruling.readiness import check_it_is_ready, is_in_already
from bmref.core.questions.ask.ruling.ruling import Ruling
from bmref.core.questions.ask.ruling.scenes import (
    agreed,
    check_the_cards,
    from_finding,
    may_be_anothers,
    piece,
    scene_in_words,
    settings_for,
    whose,
)
from bmref.core.questions.pairs.pair import relate
from bmref.core.questions.pairs.values import Finding, Relation

BLOCKS = (effects.Forbid, effects.Silence, effects.Deactivate, effects.IgnoreText, effects.Bar)
CHANGES_DAMAGE = (effects.AddDamage, effects.DoubleDamage, effects.NoDamage, effects.Skip)
CHANGES_TREASURE = (effects.AddTreasure, effects.DoubleTreasure, effects.SetTreasure)
_GIFTS = (effects.AddDamage, effects.DoubleDamage, effects.AddTreasure, effects.DoubleTreasure)
_PARTS = ("ABILITY", "DAMAGE", "TREASURE", "BONUS")
_READINGS = {
    "cancel": "Can {actor} cancel {other}",
    "target": "Can {actor} be used on {other}",
    "trigger": "Is {actor} set off by {other}",
    "block": "Does {actor} block {other}",
    "save": "Does {actor} save a Hero from {other}",
    "damage": "Does {actor} change the damage of {other}",
    "treasure": "Does {actor} change the treasure of {other}",
}


def _owned(thing: Token) -> str:
    if not thing.owner or not thing.card or thing.tag == "HERO":
        return in_words(thing)
    if thing.owner.startswith("@"):
        return f"{thing.owner[1:]}'s {in_words(thing)}"
    return ("your " if thing.owner == "me" else "another player's ") + in_words(thing)


def _may_be_eithers(relation: Relation, actor: Token, other: Token) -> bool:
    """Only one card's owner is told, and the two cards could as well be one player's as two players'."""
    if actor.is_on_hero:
        return False
    if relation in ("damage", "treasure"):
        is_played_on_another = actor.is_declared and not actor.owner and other.owner not in ("", "me")
        return is_played_on_another or {actor.owner, other.owner} == {"", "other"}
    # The asker may be the one who uses it, or the one whom it is used against. But nobody fears a gift.
    is_a_gift = all(each.aim == "yours" and each.has(*_GIFTS) for each in actor.abilities[-1:])
    return relation == "target" and other.owner == "me" and not (actor.owner or is_a_gift)


class TwoCards:
    def __init__(self, hearing: Hearing, cards: list[Token]) -> None:
        self.hearing, self.cards = hearing, cards
        self.sentence, self.verb = hearing.sentence, hearing.sentence.verb
        self.given = ""  # the last scene, in words

    def other_than(self, thing: Token) -> Token:
        return self.cards[1] if thing is self.cards[0] else self.cards[0]

    def word_before(self, token: Token) -> str:
        """The tag before it in the clause that asks, leaving out whose it is and that it is used."""
        before = self.sentence.main[: self.sentence.main.index(token)]
        return "".join(each.tag for each in without(before, "WHO", "ANOTHER", "LEVELLED", "USE")[-1:])

    def roles(self, fits: Callable[[Token], bool] = lambda card: False) -> tuple[Token, Token]:
        """Who does it, and to whom. Where the clause says only "it", the one card that `fits` does it."""
        main, verb = self.sentence.main, self.verb
        at = main.index(verb) if verb.tag else 0
        before = [token for token in main[:at] if token in self.cards]
        after = [token for token in main[at:] if token in self.cards]
        means = [card for card in after if self.word_before(card) in ("WITH", "BY")][:1]
        means = [card for card in means if verb not in self.sentence.verbs_on(card)]  # "barred from casting it"
        objects = [card for card in after if card not in means]
        is_used_on = objects and all(self.word_before(card) == "ON" for card in objects) and self.sentence.asks("IT")
        is_passive = verb.tag not in ("USE", "BUILD", "") and self.word_before(verb) == "PASSIVE"
        if is_passive or verb.tag in ("DIE", "SURVIVE", "IMMUNE"):
            sure(before or means or not objects)
            agents, patients = means + objects, before
        elif verb.tag in ("USE", "BUILD", "") and not before and not is_used_on:
            agents, patients = objects + means, []
        else:
            agents, patients = before + means, objects
        if len(before) > 1 and not self.sentence.linked(before[0], "ON", "PLACE", "WITH", "IN", "TO"):
            sure(not is_passive)
            agents = before[-1:]  # "is Ambush something that Counterspell can cancel"
        if agents:
            other = self.other_than(agents[0])
            # If only the other card could do it, the words must leave no doubt of who is meant to.
            is_plain = len(before) == len(after) == 1 or (verb.tag == "DO" and len(means) == len(objects) == 1)
            sure(is_plain or fits(agents[0]) or not fits(other))
            return agents[0], other
        aimed = [card for card in self.cards if self.other_than(card) in self.sentence.linked(card, "ON")]
        if aimed and not patients and verb.tag in ("STOP", "CANCEL") and self.sentence.opener == "DOES":
            # "I use the Catapult on his Eye. Does that stop it?" is about the deed, but "does it" could be either card.
            is_the_deed = any(token.word in ("that", "thi") for token in having(main[:at], "IT"))
            sure(is_the_deed or not fits(self.other_than(aimed[0])))
            if is_the_deed:
                return aimed[0], self.other_than(aimed[0])
        agents = [card for card in self.cards if card not in patients and (patients or fits(card))]
        if len(agents) == 2:  # the one that the story says was built or played is not the one that waits
            agents = [card for card in agents if not self.sentence.verbs_on(card)]
        if len(agents) != 1 and verb.tag == "BOOST":  # "she used the Catapult on my Altar. Does it lose its treasure?"
            agents = aimed
        if len(agents) != 1 and verb.tag == "DO" and having(self.cards, "HERO"):
            agents = [card for card in without(self.cards, "HERO") if not self.other_than(card).abilities]
        sure(len(agents) == 1)
        return agents[0], self.other_than(agents[0])

    def find(self, relation: Relation, actor: Token, other: Token) -> Finding:
        self._check_the_story(relation, actor, other)
        self._settle_owners(relation, actor, other)
        scenes = settings_for(self.hearing, actor, other)
        if relation == "cancel":  # it is all one where the Hero is
            scenes = [replace(scene, hero_at=None) for scene in scenes]
        is_either = _may_be_eithers(relation, actor, other)
        if is_either or (scenes[0].whose is None and may_be_anothers(self.sentence, relation, other)):
            scenes = [replace(scene, whose=owned) for scene in scenes for owned in whose("other", "other")]
        sure(scenes[0].hero_at in (None, "town", "entrance", "inside"))
        self.given = scene_in_words(scenes[0], actor)
        finding = agreed([relate(self.hearing.records, relation, piece(actor), piece(other), each) for each in scenes])
        self._check_what_is_asked(finding, actor, other)
        if finding.verdict == "no":
            self.hearing.flat_no = relation in ("cancel", "target", "trigger")
            return finding
        self.hearing.flat_no = False
        is_for_opponents = all(ability.aim == "opponents" for ability in actor.abilities)
        sure(not (is_for_opponents and relation in ("cancel", "save") and scenes[0].whose == "own"))
        # A numbered slot may or may not be the last, and only a cancel is sure to come before what it answers.
        is_of_the_last = any(word in ability.effect for ability in actor.abilities for word in ("last", "final"))
        sure(not is_of_the_last or scenes[0].slot in (None, 5, "last"))
        if relation == "target" and all(ability.hero == "here" for ability in actor.abilities[-1:]):
            rooms = self.sentence.linked(other, "IN")  # the Hero must be in the actor's own room
            sure(scenes[0].whose != "opponents" and all(room is actor or room.tag == "IT" for room in rooms))
        sure(finding.relation == "cancel" or not self.sentence.says("RESPOND"))
        sure(not (relation == "save" and finding.if_first) or actor.has(*BLOCKS))
        return finding

    def _check_what_is_asked(self, finding: Finding, actor: Token, other: Token) -> None:
        """The finding must be about the part of a card that the question names."""
        sentence, relation = self.sentence, finding.relation
        sure(relation == "treasure" or not sentence.asks("TREASURE") or actor.has(*CHANGES_TREASURE))
        if finding.verdict == "no":
            # Two cards that change the same thing may undo each other with no block.
            changes = [each for each in (CHANGES_DAMAGE, CHANGES_TREASURE) if actor.has(*each) and other.has(*each)]
            sure(relation != "block" or not changes or (sentence.asks("ABILITY", "USE") and not actor.is_on_hero))
            return
        sure(relation != "block" or not sentence.asks("TREASURE"))
        shown = [each for each in actor.abilities if any(each.sentence in why.text for why in finding.reasons)]
        sure("unhurt" not in other.marks or not any(ability.needs for ability in shown))
        if actor.is_declared:
            check_it_is_ready(sentence, actor, other, shown)
        if actor.is_declared and relation != "target" and actor.has(effects.Deactivate, *CHANGES_DAMAGE):
            sure(not is_in_already(sentence, other))
        if actor.tag == "ITEM" and not actor.is_on_hero and any(each.side == "hero" for each in shown):
            # A player's Item is no longer on a Hero.
            sure("me" not in [actor.owner, *(who.value for who in having(sentence.after(actor), "WHO"))])
        if relation == "cancel" and self.verb.tag == "STOP" and actor.owner:  # nobody need cancel their own Spell
            sure(all(who.value != actor.owner for who in having(sentence.after(self.verb), "WHO")))
        is_of_the_room = other.tag == "ROOM" and other in sentence.main and sentence.names_ability(other)
        sure(not (is_of_the_room and self.verb.tag == "BOOST"))
        sure(relation != "cancel" or not ("held" in other.marks or sentence.fact("GOAL") == "discards"))
        if shown and "level" in actor.marks and sentence.names_ability(actor):
            sure(any(str(ability.level) == actor.marks["level"] for ability in shown))
        is_silenced = relation in ("block", "save") and other.tag == "ROOM" and actor.has(effects.Silence)
        if sentence.opener != "CAN" and not (is_silenced or sentence.says(*COUNTS)):  # an option may be closed
            sure(not (shown and all(ability.choice and ability.only_if for ability in shown)))

    def _check_the_story(self, relation: Relation, actor: Token, other: Token) -> None:
        """A scene takes each card to be unused, and its price to be at hand."""
        sentence = self.sentence
        sure("spent" not in other.marks and ("spent" not in actor.marks or relation == "block"))
        check_the_cards(sentence, relation, actor, other)
        if relation == "cancel" and other.tag == "SPELL" and other.card and sentence.says("MOMENT"):
            sure(not self.out_of_time(other))  # else there is nothing to cancel
        costs = " ".join(ability.cost or "" for card in self.cards for ability in card.abilities)
        sure("coin" in costs or relation not in ("damage", "treasure") or sentence.fact("PAID") in ("", "0"))
        sure("Spell" not in costs or sentence.fact("SPELLS") != "0")
        sure("coin" not in costs or sentence.fact("COINS") not in ("0", "1"))
        if relation == "block" and other.tag in ("ROOM", "MINIBOSS") and not other.has(effects.ExtraBuild):
            # A ban is on building the card, and any other block is on using it.
            if actor.has(effects.Bar):
                sure(actor.tag != "ROOM" and self.is_of_building(other))
            else:
                sure(not sentence.asks("BUILD", "BUILDING"))

    def is_of_building(self, other: Token) -> bool:
        """It asks whether the card is stopped from being built, or only whether it is stopped."""
        sentence = self.sentence
        is_of_more = "level" in other.marks or sentence.asks("USE", "WORK", "HERO", *_PARTS)
        return sentence.asks("BUILD", "BUILDING") or (self.verb.tag in ("STOP", "CANCEL", "AFFECT") and not is_of_more)

    def may_be_the_card(self, who: Token, card: Token) -> bool:
        """With no other player spoken of, "he" may be the boss or the miniboss that was just named."""
        if who.value not in ("he", "she") or card.tag not in ("BOSS", "MINIBOSS") or card in self.sentence.main:
            return False
        return all(each is who or each.value == "me" for each in having(self.sentence.tokens, "WHO"))

    def _settle_owners(self, relation: Relation, actor: Token, other: Token) -> None:
        """Players leave out that a card is theirs, and say "his" for a player that they have just named."""
        main, is_said_to_be_own = self.sentence.main, "own" in other.marks
        is_passive = not actor.is_declared and relation in ("damage", "treasure")
        if other.owner in PRONOUNS and actor.owner not in ("", "me", *PRONOUNS) and (is_passive or is_said_to_be_own):
            other.marks["owner"] = actor.owner
        if actor.owner in PRONOUNS and "own" in actor.marks and other.owner not in ("", "me", "other"):
            actor.marks["owner"] = other.owner
        if actor.owner or actor.is_on_hero or relation == "block":
            return
        doers = having(main[1:2], "WHO") if not having(main[2:3], *KINDS) else []
        if doers and self.may_be_the_card(doers[0], actor):
            sure(relation in ("trigger", "cancel") or not actor.is_declared)
            doers = doers if relation == "cancel" else []
        is_a_choice = actor.is_declared and self.sentence.opener == "CAN" and relation in ("damage", "treasure")
        if is_said_to_be_own and other.owner:
            actor.marks["owner"] = other.owner
        elif doers and (actor.is_declared or relation == "trigger"):
            actor.marks["owner"] = doers[0].value
        elif other.owner == "me" and relation == "trigger":
            # A card that waits for an opponent's move could well be an opponent's.
            sure(all(trigger.whose != "opponents" for ability in actor.abilities for trigger in ability.triggers))
        elif other.owner not in ("", "me") and (relation in ("target", "trigger", "cancel") or is_a_choice):
            actor.marks["owner"] = "me"

    def reading(self, template: str, actor: Token, other: Token) -> str:
        when = moment_asked(self.sentence)[1] if self.sentence.says("MOMENT") else ""
        second = _owned(other)
        if actor.owner == other.owner != "other":
            second = second.replace("another player's", "that player's")
        return template.replace("{actor}", _owned(actor)).replace("{other}", second) + f"{when}{self.given}?"

    def ruling(self, finding: Finding, actor: Token, other: Token, template: str = "") -> Ruling:
        return from_finding(finding, self.reading(template or _READINGS[finding.relation], actor, other))

    def ask(self, relation: Relation, actor: Token, other: Token) -> Ruling:
        if actor.marks.get("state") == "unlevelled":
            too_soon = may_use(self.hearing, actor, f"room | {as_used(actor)}")
            sure(too_soon.verdict == "no")
            return too_soon
        is_from_hand = actor.is_a_room_used_from_hand and relation in ("cancel", "target")
        if is_from_hand and self.sentence.has_been_built(actor) and not self.sentence.asks("BUILD"):
            return no_by_its_text(actor, "works only from the hand", f"Can {card_of(actor).label} be used once built?")
        return self.in_time(self.ruling(self.find(relation, actor, other), actor, other), actor)

    def in_time(self, ruling: Ruling, used: Token) -> Ruling:
        """A yes holds only if the card may be used at the question's moment."""
        objection = None if ruling.verdict == "no" else self.out_of_time(used)
        clauses = [self.sentence.main, *self.sentence.story]
        is_of_its_use = self.sentence.opener == "CAN" or any(having(c, "USE") and having(c, "MOMENT") for c in clauses)
        if objection and not is_of_its_use and self.verb.tag in ("BOOST", "STOP", "HURT", "PROTECT", "AFFECT"):
            # "Does it double my treasure in the Bait phase" tells when that counts, and not when it was used.
            sure(used.has(*CHANGES_TREASURE) and self.sentence.fact("MOMENT") == "bait")
            return ruling
        return objection or ruling

    def out_of_time(self, used: Token) -> Ruling | None:
        """The oracle's objection to using the card at the question's moment, if it has one."""
        if not used.is_declared or not windows_asked(self.sentence):
            return None
        if used.tag == "MINIBOSS" and not ("level" in used.marks and used.abilities[-1].declared):
            sure("level" in used.marks or not self.sentence.says("MOMENT"))
            return None
        timing = may_use(self.hearing, used)
        return None if timing.verdict == "yes" else timing
