"""The choices that players owe: compulsory effects that could end in more than one way."""

from msgspec.structs import replace

from bmref.core import Value
from bmref.core.cards.card import Card
from bmref.core.cards.effects import KeepItems
from bmref.core.play.dungeon.view import View
from bmref.core.table.effect import Effect
from bmref.core.table.moves import Build, Use
from bmref.core.table.table import Table
from bmref.core.verdicts.findings import phrase, say_of
from bmref.core.verdicts.messages import Message, Missing
from bmref.core.words import listing


class Choice(Value, frozen=True):
    player: int  # the seat that chooses
    card: Card
    text: str
    uses: tuple[Use, ...]  # any one of these settles it


def owed_choices(table: Table) -> list[Choice]:
    choices = []
    for effect in table.owed:
        if uses := _uses(table, effect):
            choices.append(Choice(chooser(effect), effect.card, effect.quote, uses))
    for index in table.playing:
        up = [item.card for item in table.seats[index].items if not item.face_down]
        if len(up) > 1 and len(up) > max([1, *(verb.most for _, verb in View(table, index).in_force(KeepItems))]):
            text = phrase("too-many-items", items=listing(card.label for card in up))
            choices.append(
                Choice(index, up[-1], text, tuple(Use(card, index, declined=True) for card in up if not stays_up(card)))
            )
    return choices


def stays_up(item: Card) -> bool:
    """Only its own ability turns it face down."""
    return any(isinstance(verb, KeepItems) and verb.blocks for ability in item.abilities for verb in ability.does)


def chooser(effect: Effect) -> int:
    return effect.seat if effect.ability.each or effect.user is None else effect.user


def owed_message(table: Table, owed: Effect) -> Message:
    said = say_of("choice-owed", owed, player=table.player(chooser(owed)))
    return replace(said, missing=Missing("use", chooser(owed), uses=_uses(table, owed)))


def forestalled(table: Table, move: Build | Use, after: Table) -> list[Message]:
    """A choice left from last turn comes first, so no move may cover or take away a room that it could pick."""
    from bmref.core.play.building.unrevealed import before_reveal
    from bmref.core.play.uses.choices import target_slots
    from bmref.core.play.uses.waiting import waiting_for

    def rooms(shown: Table, owed: Effect) -> list[int]:
        view = View(before_reveal(shown), owed.seat)
        return [view.seat.stack(slot).identity for slot in target_slots(view, owed)]

    earlier = [] if isinstance(move, Use) and waiting_for(table, move) else [owed for owed in table.owed if owed.since]
    return [owed_message(table, e) for e in earlier if any(room not in rooms(after, e) for room in rooms(table, e))]


def _uses(table: Table, owed: Effect) -> tuple[Use, ...]:
    from bmref.core.play.uses.waiting import ways_to_resolve

    return tuple(use for _, use in ways_to_resolve(table, owed))
