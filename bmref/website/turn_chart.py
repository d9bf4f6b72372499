"""What may be played when: the oracle's answers for plain cards, for the player aid."""

from bmref.model.ability import Ability, OpenPhase
from bmref.model.card import Card
from bmref.model.dungeon import Dungeon, Miniboss, Stack
from bmref.oracle.activate import can_activate
from bmref.oracle.build import can_build
from bmref.oracle.cast import can_cast
from bmref.oracle.promote import can_promote
from bmref.oracle.table import Turn
from bmref.oracle.verdict import Verdict
from bmref.oracle.windows import WINDOWS
from bmref.website.content import Content


def turn_chart(content: Content) -> dict[str, list[Verdict]]:
    """By what is played, a verdict for each of WINDOWS."""
    game = content.game(list(content.sets.values()), None)
    room = Card("", "room", "room", advanced=False, explorer=False, abilities=(Ability("activated", ""),))
    miniboss = Card("", "miniboss", "miniboss", explorer=False)
    turns = [Turn(window.phase, window.step) for window in WINDOWS]

    def cast(phase: OpenPhase) -> list[Verdict]:
        return [can_cast(Card("", "spell", "spell", phases=(phase,)), Dungeon(), turn, game) for turn in turns]

    return {
        "Build a miniboss": [can_build(miniboss, Dungeon((Stack((room,)),)), 1, turn, game) for turn in turns],
        "Promote": [can_promote(Dungeon((Stack((room,), Miniboss(miniboss)),)), 1, turn) for turn in turns],
        "Level Three": [can_activate(miniboss, 3, None, None, turn) for turn in turns],
        "Activated ability": [can_activate(room, None, None, None, turn) for turn in turns],
        "Build Spell": cast("build"),
        "Adventure Spell": cast("adventure"),
    }
