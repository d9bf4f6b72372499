"""From a sentence to the scenes that `pairs` works out, and from a finding back to a ruling."""

from typing import Any

from bmref.core.cards.effects import Bar, Silence
from bmref.core.questions.ask.reading.sentence import Sentence
from bmref.core.questions.ask.reading.token import PRONOUNS, Token, Unread, having, sure, without
from bmref.core.questions.ask.ruling.hearing import COUNTS, Hearing, card_of, in_words, lasts_a_turn, no_by_its_text
from bmref.core.questions.ask.ruling.ruling import Ruling
from bmref.core.questions.pairs.pair import relate
from bmref.core.questions.pairs.roles import roles_of
from bmref.core.questions.pairs.values import Finding, Piece, Relation, Setting
from bmref.core.verdicts.verdict import Reason
from bmref.core.words import count, listing

OF_A_SCENE = (*COUNTS, "PAID", "LURED", "PLACE", "EDITION")  # the facts that a `Setting` holds
_OPPOSITE = {"left": "right", "right": "left"}
_PLACES = {"left": "{actor} just before it", "right": "{actor} just after it", "apart": "a room between them"}
_OF_A_PLACE = ("next to", "directly", "first", "last", "final", "neighbour", "previous", "next room")
_HEROES = {"town": "the Hero in town", "entrance": "the Hero at the entrance", "inside": "the Hero inside"}


def piece(thing: Token) -> Piece:
    marks: dict[str, Any] = thing.marks
    sure(marks.get("state") in (None, "new") and marks.get("level") in (None, "1", "2", "3"))
    sure("held" not in marks or thing.is_played_from_hand)
    level = int(marks["level"]) if "level" in marks else None
    return Piece(card_of(thing), level, marks.get("side"), "state" in marks)


def whose(user: str, owner: str) -> list[Any]:
    """Each way that a card could be owned, seen from the user of another. "Dave" and "he" may be one player."""
    if not (user and owner):
        return [None]
    if user == owner:
        return ["own", "opponents"] if user == "other" else ["own"]
    if "me" not in (user, owner) and owner != "other" and (user in PRONOUNS) != (owner in PRONOUNS):
        return ["own", "opponents"]
    return ["opponents"]


def _places(sentence: Sentence, actor: Token, other: Token) -> list[Any]:
    """Each way that the actor could lie, seen from the other card. Left is nearer the entrance."""
    found = []
    for clause in [sentence.main, *sentence.story]:
        for at, token in enumerate(clause):
            before = [each for each in clause[:at] if each in (actor, other)]
            after = [each for each in clause[at:] if each in (actor, other)]
            if token.tag == "THEN" and after and actor.tag == other.tag == "ROOM":
                found.append("right" if after[0] is actor else "left")
            elif token.tag == "PLACE":
                sure(token.value != "between" and (before or after or token.value not in _OPPOSITE))
                is_of_actor = before[-1] is actor if before else actor not in after[:1]
                found.append(token.value if is_of_actor else _OPPOSITE.get(token.value, token.value))
    if not found and actor.tag == other.tag == "ROOM":  # a list runs from the entrance
        listed = [clause[-1] for clause in (without(each, "COMMA", "END") for each in sentence.story) if clause]
        for side, first, second in (("left", actor, other), ("right", other, actor)):
            is_next = second in sentence.linked(first, "COMMA") and second in listed
            found += [side] if is_next and "slot" not in first.marks else []
    slots = [thing.marks.get("slot", "") for thing in (actor, other)]
    if slots[0].isdigit() and slots[1].isdigit():
        found.append({-1: "left", 1: "right"}.get(int(slots[0]) - int(slots[1]), "apart"))
    elif actor.tag == other.tag == "ROOM":
        texts = f"{card_of(actor).summary} {card_of(other).summary}"
        sure(found or not any(slots) or not any(word in texts for word in _OF_A_PLACE))
    if not found and actor.tag == other.tag == "ROOM" and ("afar" in actor.marks or "afar" in other.marks):
        return ["left", "right", "apart"]  # "elsewhere", "from anywhere"
    sides = list(dict.fromkeys(side for side in found if side != "beside"))
    sure(len(sides) <= 1)
    return sides or (["left", "right"] if found else [None])


def may_be_anothers(sentence: Sentence, relation: Relation, other: Token) -> bool:
    """A card with no owner may belong to a player who is only spoken of, or to the caster in "it is played on"."""
    is_passive = any(other in sentence.before(word) for word in having(sentence.tokens, "PASSIVE"))
    is_cast_by_someone = relation == "trigger" and other.tag == "SPELL" and is_passive and sentence.says("ON")
    return relation != "cancel" and (is_cast_by_someone or sentence.has_a_loose_player)


def check_the_cards(sentence: Sentence, relation: Relation, actor: Token, other: Token) -> None:
    """A scene has each card where it works, and at a time when it does. The question must not say otherwise."""
    for card, partner in ((actor, other), (other, actor)):
        if card.marks.get("state") == "new":  # it is still face down in the Build phase
            uses = [role for role in roles_of(piece(partner)) if role.ability.declared]
            sure(card.tag != "SPELL" and (not partner.is_declared or any("adventure" in use.phases for use in uses)))
    sure(relation.startswith("build") or not ("old" in actor.marks and lasts_a_turn(actor)))
    sure(relation not in ("trigger", "damage") or "held" not in other.marks or sentence.asks("CAN", "USE"))
    rooms = having(sentence.things, "ROOM")
    sure(not any(room.sorts and room.marks.get("slot", "1") != "1" for room in rooms))  # "my second trap"
    sure(not (relation == "cancel" and other.tag == "HERO" and not any(each.declared for each in other.abilities)))
    sure(not (relation == "treasure" and actor.tag == "MINIBOSS" and sentence.says("PLACE")))
    sure("discarded" not in actor.marks and ("discarded" not in other.marks or relation == "target"))
    sure(not ("old" in other.marks and relation == "block" and actor.has(Bar)))
    if actor.tag == "ITEM" and "side" not in actor.marks and relation == "target":  # a Hero may be carrying it
        sure(not any(having(clause, "HERO") for clause in sentence.story))
    if actor.is_a_room_used_from_hand and relation in ("cancel", "target", "save"):
        sure(not sentence.has_been_built(actor) and not having(sentence.verbs_on(actor), "DO"))
    if other in sentence.main and having(sentence.main[: sentence.main.index(other)][-1:], "ANOTHER"):
        sure(not any(ability.limit for ability in actor.abilities))  # "a second Freeze"
    # A published ruling lets the active player silence a room that is used from the hand, and no scene shows that.
    sure(not (actor.is_declared and actor.has(Silence) and other.is_a_room_used_from_hand))


def settings_for(hearing: Hearing, actor: Token, other: Token) -> list[Setting]:
    """Each scene that the sentence could mean. A ruling needs them to agree."""
    sentence, hero = hearing.sentence, hearing.sentence.hero
    rooms = having([other, actor], "ROOM", "MINIBOSS")
    slots = [thing.marks["slot"] for thing in [*rooms, *having(sentence.things, "HERO")] if "slot" in thing.marks]
    sure("new" not in slots)
    slot: Any = None if len(rooms) == 2 or not slots else int(slots[0]) if slots[0].isdigit() else slots[0]
    hero_at: Any = hero.marks.get("at") if hero else None
    counts = tuple((tag.lower(), int(sentence.fact(tag))) for tag in COUNTS if sentence.says(tag))
    paid, lured = (int(sentence.fact(tag)) if sentence.says(tag) else None for tag in ("PAID", "LURED"))
    # A Hero, and the Item that it carries, go by whose dungeon they are in.
    user, owner = (hero.owner if hero and thing.is_on_hero else thing.owner for thing in (actor, other))
    return [
        Setting(owned, place, slot, None, hero_at, counts, paid, hearing.game().get("edition"), lured)
        for owned in whose(user, owner)
        for place in _places(sentence, actor, other)
    ]


def scene_in_words(scene: Setting, actor: Token) -> str:
    """What the question said of the scene, for the end of its reading."""
    told = [_PLACES[scene.place].replace("{actor}", card_of(actor).name)] if scene.place else []
    told += [_HEROES[scene.hero_at]] if scene.hero_at else []
    told += [count(number, name.capitalize().removesuffix("s")) for name, number in scene.counts]
    told += [] if scene.paid is None else [f"{count(scene.paid, 'coin')} paid"]
    told += [] if scene.lured is None else [f"{count(scene.lured, 'Hero')} lured"]
    return f", given {listing(told)}" if told else ""


def agreed(findings: list[Finding | None]) -> Finding:
    answers = {(finding.verdict, finding.number) if finding else None for finding in findings}
    if len(answers) > 1 or findings[0] is None:
        raise Unread
    return findings[0]


def from_finding(finding: Finding, reading: str) -> Ruling:
    reasons = (Reason(finding.rule or None, finding.actor or None, finding.text), *dict.fromkeys(finding.reasons))
    is_a_call = finding.verdict == "unclear"
    headline = f"Judge's call: {finding.lean or 'open'}" if is_a_call else finding.verdict.capitalize()
    return Ruling(
        finding.verdict, headline, finding.lean, "judge" if is_a_call else None, reasons, (), (), finding.disputes,
        () if is_a_call else finding.disputes, command=finding.command, reading=reading,
    )  # fmt: skip


def on_a_hero(hearing: Hearing, thing: Token, dungeon: str) -> Ruling:
    """May the card be used on a Hero in this player's dungeon?"""
    owners = whose(thing.owner or hearing.sentence.asker or "me", dungeon)
    hero = piece(Token("HERO=any"))
    finding = agreed([relate(hearing.records, "target", piece(thing), hero, Setting(owned)) for owned in owners])
    where = "its user's own" if owners[0] == "own" else "an opponent's"
    return from_finding(finding, f"Can {in_words(thing)} be used on a Hero in {where} dungeon?")


def used_again(hearing: Hearing, thing: Token) -> Ruling:
    from bmref.core.questions.pairs.amounts import used_twice

    if hearing.sentence.verb.tag == "TRIGGER":
        sure(all(ability.limit and ability.triggers for ability in thing.abilities) and thing.abilities)
        return no_by_its_text(thing, "works once a turn", f"Is {in_words(thing)} set off twice in a turn?")
    finding = agreed([used_twice(hearing.records, piece(thing))])
    sure(finding.verdict == "no" or not hearing.sentence.says("MOMENT", "COINS"))
    hearing.flat_no = finding.verdict == "no"
    return from_finding(finding, f"Can {in_words(thing)} be used twice in a turn?")
