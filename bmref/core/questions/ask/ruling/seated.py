"""The question's cards as they lie on the remembered table."""

from bmref.core.questions.ask.reading.token import PRONOUNS, Token, having, seated, sure
from bmref.core.questions.ask.ruling.dungeon import Dungeon
from bmref.core.questions.ask.ruling.hearing import COUNTS, Hearing, card_of, lies_with
from bmref.core.questions.oracle.records import needed
from bmref.core.questions.oracle.seats import as_one_word
from bmref.core.table.seat import Seat


def mark_as_they_lie(hearing: Hearing, cards: list[Token]) -> None:
    """A card that just one player shows is that player's, at its level and in its state."""
    for thing in having(cards, "ROOM", "MINIBOSS", "BOSS"):
        seats = [seat for seat in needed(hearing.records.table()).seats if thing.card and lies_with(seat, thing)]
        seats = [seat for seat in seats if thing.owner in ("", f"@{seat.name}")]
        if len(seats) != 1 or "state" in thing.marks or thing.is_played_from_hand:
            continue
        seat = seats[0]
        thing.marks["owner"] = f"@{seat.name}"
        if thing.tag == "BOSS" and seat.boss and not seat.boss.leveled:
            sure(not hearing.sentence.says("LEVELLED", "LEVELUP"))
            thing.marks["state"] = "unlevelled"
        for stack in seat.stacks:
            is_its_guest = stack.miniboss and stack.miniboss.card.name == card_of(thing).name
            sure(stack.active or not (is_its_guest or stack.top.name == card_of(thing).name))
            if stack.miniboss and is_its_guest:
                sure(int(thing.marks.get("level", 1)) <= stack.miniboss.level)
                if "level" not in thing.marks:
                    thing.marks.update({"level": str(stack.miniboss.level), "rank": "yes"})


class SeatedDungeon(Dungeon):
    """A player's whole dungeon. Each card that is named must lie in it, as the question has it, or be used on it."""

    def lay_out(self) -> None:
        seat, sentence = self._seat(), self.sentence
        sure(not sentence.says(*COUNTS, "PLACE", "PLAYERS", "EDITION"))
        self.owner, self.place = f"@{seat.name}", f"{seat.name}'s dungeon as the table stands"
        self.where = {"who": as_one_word(seat.name)}
        self.lying = [thing for thing in self.lying if not (thing in self.used and self.user(thing))]
        self.rooms = having(self.lying, "ROOM")
        for thing in having(self.lying, "ROOM", "MINIBOSS", "BOSS"):
            sure(lies_with(seat, thing) and thing.owner in ("", self.owner, *PRONOUNS))
            sure(not any(mark in thing.marks for mark in ("state", "slot", "coins")))
            sure("level" not in thing.marks or thing in self.used)
            sure(thing.tag != "MINIBOSS" or not sentence.host_of(thing))

    def _seat(self) -> Seat:
        return self.hearing.seat or Seat()

    def slot(self, room: Token | None) -> int:
        slots = [stack.slot for stack in self._seat().stacks if room and stack.top.name == card_of(room).name]
        sure(len(slots) == 1)
        return slots[0]

    def user(self, thing: Token) -> str:
        if thing.owner.startswith("@"):
            return "" if thing.owner == self.owner else as_one_word(thing.owner[1:])
        sure(not thing.owner or (thing.owner in PRONOUNS and len(seated(self.sentence.tokens)) == 1))
        return ""
