"""Can this Spell be cast now?"""

from collections.abc import Iterator

from bmref.model.card import Card
from bmref.model.dungeon import Dungeon
from bmref.oracle.force import in_force, in_play, not_modelled, unmodelled
from bmref.oracle.table import Game, Turn
from bmref.oracle.verdict import Finding, assumed, decide, relies_on, unread
from bmref.oracle.windows import Timing, Window, in_phases, is_open, late_boost, timed


def can_cast(card: Card, dungeon: Dungeon, turn: Turn, game: Game) -> Timing:
    return timed(lambda window: decide(_cast(card, dungeon, window, turn, game)), turn)


def _cast(card: Card, dungeon: Dungeon, window: Window, turn: Turn, game: Game) -> Iterator[Finding]:
    name = card.label
    if card.kind != "spell":
        text = (
            f"{name} is no Spell ({card.type_line}), so it is not cast. Try `bmref can activate` or `bmref can build`."
        )
        yield Finding("never", "ability-not-spell", text, card.id)
        return
    if card.phases is None:
        text = f"The phase icon of {name} is unknown: a hammer means Build, an axe Adventure."
        yield Finding("depends", "spell-phases", text, card.id, topic=f"the phase icon of {name}")
    else:
        text = f"{name} is cast {in_phases(card.phases)}."
        yield Finding("yes" if window.phase in card.phases else "no", "spell-phases", text, card.id)
    yield is_open(window)
    allowed = window.open and window.phase in (card.phases or (window.phase,))
    for power in unmodelled(in_force(dungeon, turn.spells), "timing"):
        if power.ability.leaves_open is None or (power.ability.leaves_open == "spells" and allowed):
            yield not_modelled(power)
    if any(ability.does("cancel") for ability in card.abilities):
        yield Finding("yes", "priority-cancel", "It answers a declared Spell, whoever is active.", card.id)
    if any(ability.leaves_open == "damage" for ability in card.abilities):
        yield from late_boost(window, turn, game.edition == "classic")
    yield assumed("the Spell has a target, and its own condition is met")
    yield from relies_on(card, "phases")
    yield from unread([card, *in_play(dungeon), *turn.spells])
