"""What one card does to another, in a dungeon that is listed or at the table."""

from bmref.core.cards.effects import AddDamage
from bmref.core.questions.ask.reading.token import having, sure
from bmref.core.questions.ask.ruling.dungeon import HEEDED, MARKS, dungeon_of
from bmref.core.questions.ask.ruling.hearing import Hearing, card_of, in_words
from bmref.core.questions.ask.ruling.ruling import Ruling, answered, ruled
from bmref.core.questions.oracle import can


def among_others(hearing: Hearing) -> Ruling:
    """A Spell is cast on a room, or a room boosts another, where more cards may matter."""
    sentence, verb = hearing.sentence, hearing.sentence.verb
    sentence.heeds_only((*HEEDED, "PLUS"), MARKS)
    cards = [token for token in sentence.main if token.card]
    sure(len(cards) >= 2 and not sentence.asks("TREASURE", "AND"))
    actor, room = (cards[1], cards[0]) if sentence.asks("PASSIVE") else (cards[0], cards[1])
    is_its_place = sentence.host_of(actor) is room if actor.tag == "MINIBOSS" else room in sentence.linked(actor, "ON")
    if len(cards) > 2 and is_its_place and verb.tag == "BOOST":
        room = cards[2]  # "does Spike on the Altar boost the Factory"
    dungeon = dungeon_of(hearing)
    sure(room in dungeon.rooms)
    if verb.tag in ("USE", "WORK", "") or verb.value == "aim":
        use = dungeon.use(actor)
        sure(having(sentence.named, "SPELL", "ITEM", "HERO") == [actor] and actor.tag == "SPELL" and " on " in use)
        reading = f"Can {in_words(actor)} be cast on {in_words(room)} in {dungeon.place}?"
        return ruled(can.can_cast(hearing.records, use, **dungeon.where), reading, ["can", "cast", use], dungeon.where)
    is_unused = actor not in dungeon.used and actor.may_be_used_to(AddDamage)
    sure(verb.value == "up" and not is_unused)
    is_placed = hearing.seat or sentence.says("PLACE", "THEN") or len(dungeon.rooms) > 2
    result, at = dungeon.run(), dungeon.slot(room) - 1
    sure(result.verdict == "yes")
    bonus = sum(part.amount or 0 for part in result.parts[at] if part.card == card_of(actor).id)
    sure(is_placed or bonus > 0 or not any("directly" in ability.effect for ability in actor.abilities))
    sure(bonus <= 0 or sentence.fact("PLUS") in ("", str(bonus)))
    ruling = dungeon.ruling(result, f"Does {in_words(actor)} raise the damage of {in_words(room)} in")
    return answered(ruling, bonus > 0, f"{in_words(room)} deals {result.damage[at]} damage")
