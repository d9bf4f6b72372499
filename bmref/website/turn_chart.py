"""What may be played when: the oracle's answers for plain cards, for the player aid."""

from bmref.core.cards.ability import Ability, OpenPhase
from bmref.core.cards.card import Card
from bmref.core.play.building.build import can_build
from bmref.core.play.building.promote import can_promote
from bmref.core.play.implied import seated
from bmref.core.play.uses.use import can_use
from bmref.core.table.game import Moment
from bmref.core.table.moves import Use
from bmref.core.table.seat import Miniboss, Room, Seat, Stack
from bmref.core.table.table import Table
from bmref.core.verdicts.messages.windows import WINDOWS
from bmref.core.verdicts.verdict import Verdict
from bmref.website.content import Content


def turn_chart(content: Content) -> dict[str, list[Verdict]]:
    """By what is played, a verdict for each of WINDOWS."""
    game = content.game(list(content.sets.values()), None)
    room = Card("", "room", "room", advanced=False, explorer=False, abilities=(Ability("activated", "Any effect."),))
    miniboss = Card("", "miniboss", "miniboss", explorer=False)

    def tables(seat: Seat) -> list[Table]:
        return [seated(Table(game, moment=Moment(window.phase, window.step)), seat) for window in WINDOWS]

    def used(use: Use) -> list[Verdict]:
        return [can_use(table, use, use.card.kind == "spell") for table in tables(Seat(described=False))]

    def cast(phase: OpenPhase) -> list[Verdict]:
        return used(Use(Card("", "spell", "spell", phases=(phase,))))

    bare, hosting = Stack(1, (Room(room),)), Stack(1, (Room(room),), Miniboss(miniboss))
    return {
        "Build a miniboss": [can_build(table, 0, miniboss, 1) for table in tables(Seat((bare,)))],
        "Promote": [can_promote(table, 0, 1) for table in tables(Seat((hosting,)))],
        "Level Three": used(Use(miniboss, level=3)),
        "Activated ability": used(Use(room)),
        "Build Spell": cast("build"),
        "Adventure Spell": cast("adventure"),
    }
