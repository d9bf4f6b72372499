"""A scene: a dungeon, a Hero and some uses. It is put to the oracle as words, which are also its command."""

from typing import TYPE_CHECKING, Generic, TypeVar

from bmref.core.cards.effects import Rooms, Skip
from bmref.core.command import command
from bmref.core.questions.oracle.records import Records
from bmref.core.questions.pairs.roles import Role
from bmref.core.questions.pairs.values import UNSAID, Setting
from bmref.core.table.line import line_name
from bmref.core.verdicts.verdict import BoardVerdict, Verdict

if TYPE_CHECKING:
    from bmref.core.play.heroes.adventure import Adventure
    from bmref.core.play.heroes.bait import Bait
    from bmref.core.play.unknowns.answers import Change

V = TypeVar("V", bound=Verdict, covariant=True)
BLANK_ROOM = "Dragon Hatchery"  # a prop with no ability, since a covered stand-in can be given no damage
PLAIN = Rooms(type="trap", treasure="cleric")
NO_BOSS = "100"  # a boss by XP alone, which has no treasure
STURDY = "ordinary 20"  # a Hero that gets through any scene


class NoScene(Exception):
    """One small scene cannot hold the two cards as they are needed."""


class Shown(Generic[V]):
    def __init__(self, answer: V, command: str) -> None:
        self.answer, self.command = answer, command


class Slot:
    """A room that a card plays, or else a stand-in of some sort and with some damage."""

    def __init__(
        self, role: Role | None = None, sort: Rooms | None = None, damage: int = 0, miniboss: Role | None = None
    ) -> None:
        self.role, self.sort, self.damage, self.miniboss = role, sort, damage, miniboss
        self.marks: list[str] = []
        self.cover = ""  # a room on top of it
        self.base = ""  # and one beneath it


class Cue:
    """A use that is made for a role's sake. Its slots are numbered only when the scene is played."""

    def __init__(self, role: Role | None, card: str, on: Slot | None = None, words: str = "", spells: int = 0) -> None:
        self.role, self.card, self.words = role, card, words
        self.on = [on] if on else []
        self.spells = spells  # how many it takes out of the hand
        self.destroying: Slot | None = None
        self.moment: Slot | None = None


class Scene:
    def __init__(self, records: Records, setting: Setting = UNSAID, filler: Rooms = PLAIN) -> None:
        self.records, self.setting = records, setting
        self.filler = filler  # the sort of the stand-ins that do not matter
        self.slots: list[Slot] = []
        self.least_rooms = 0
        self.boss: Role | None = None
        self.boss_marks = ""
        self.counts: dict[str, int] = {}
        self.hero: Role | None = None
        self.item: Role | None = None
        self.health: int | None = None  # of a Hero who is no card
        self.waiting: list[str] = []  # the Heroes behind it
        self.cues: list[Cue] = []
        self.opponent: Scene | None = None

    def add(self, slot: Slot, place: int | None = None) -> Slot:
        self.slots.insert(len(self.slots) if place is None else place, slot)
        return slot

    def pad_for_hero(self) -> None:
        """A Hero that skips the last rooms gets as many more, so that it meets those that matter."""
        for role in (self.hero, self.item):
            skips = [verb for ability in role.card.abilities for verb in ability.does] if role else []
            for skip in skips:
                if isinstance(skip, Skip) and skip.to.where == "last":
                    self.least_rooms = min(5, len(self.slots) + skip.to.many)

    def put_last(self, role: Role) -> None:
        """Its uses answer the others."""
        self.cues = sorted(self.cues, key=lambda cue: cue.role == role)

    def number(self, slot: Slot) -> int:
        return self.slots.index(slot) + 1

    def line(self, without: tuple[Role, ...] = ()) -> str:
        """Without a role, its card is left out, or left unused if it is one that a player uses."""
        if len(self.slots) > 5:
            raise NoScene
        slots = [*self.slots, *(Slot() for _ in range(self.least_rooms - len(self.slots)))]
        line = ", ".join(self._slot(slot, without) for slot in slots)
        boss = ""
        if self.boss and _is_there(self.boss, without):
            boss = line_name(self.boss.card) + ("" if self.boss.bare else " (leveled)") + self.boss_marks
        # The Spells that are spent are held as well, so that the rest of the hand is the same with a use and without.
        spent = sum(cue.spells for cue in self.cues if cue.role not in without)
        held = self.counts | dict(self.setting.counts)
        counts = "".join(f" ({what}: {n + (spent if what == 'spells' else 0)})" for what, n in held.items())
        return f"{line} | {boss or NO_BOSS}{counts}".strip() if boss or counts else line

    def _slot(self, slot: Slot, without: tuple[Role, ...]) -> str:
        role = slot.role if slot.role and _is_there(slot.role, without) else None
        if slot.cover:
            parts = [slot.cover, "/", line_name(role.card) if role else BLANK_ROOM]
        elif role:
            parts = [line_name(role.card), *slot.marks]
        else:
            parts = [self.stand_in(slot), *(mark for mark in slot.marks if not slot.role or "treasure" in mark)]
        if slot.base:
            parts.append(f"/ {slot.base}")
        if role := slot.miniboss:
            level = (role.ability.level or role.piece.level or 1) - (0 if _is_there(role, without) else 1)
            level = max(level, role.shielding_level) if role not in without else level
            level = 0 if role.bare and role in without else min(level, role.piece.level or 3)
            if level:
                parts.append(f"+ {line_name(role.card)}" + (f"@{level}" if level > 1 else ""))
        elif slot.sort and slot.sort.miniboss:
            parts.append("+ miniboss")
        return " ".join(parts)

    def stand_in(self, slot: Slot) -> str:
        """In place of a room whose ability is left out, it is of that room's sort, which another may count."""
        sort = slot.sort or Rooms()
        if slot.role and not slot.role.bare:
            card = slot.role.card
            sort = Rooms(
                type=card.room_type, advanced=card.advanced, treasure=card.treasure[-1] if card.treasure else None
            )
        return f"{self.words_for(sort)} (damage: {slot.damage})"

    def words_for(self, sort: Rooms) -> str:
        icons = [sort.treasure or self.filler.treasure] * max(sort.icons, 1)
        words = ["advanced" if sort.advanced else "", *icons, sort.type or self.filler.type, "room"]
        return " ".join(word for word in words if word)

    def uses(self, without: tuple[Role, ...] = ()) -> list[str]:
        return [self._use(cue) for cue in self.cues if cue.role not in without]

    def _numbers(self) -> list[str]:
        """The uses that only say what a room's damage turns on."""
        return [self._use(cue) for cue in self.cues if cue.role and cue.role.ability.ongoing]

    def _use(self, cue: Cue) -> str:
        parts = [cue.card]
        if cue.on:
            parts.append("on " + " and ".join(str(self.number(slot)) for slot in cue.on))
        if cue.destroying:
            parts.append(f"destroying {self.number(cue.destroying)}")
        if cue.moment:
            parts.append(f"in {self.number(cue.moment)}")
        return " ".join(parts) + cue.words

    def _hero(self, without: tuple[Role, ...]) -> str:
        hero = str(self.health or STURDY)
        if self.hero and _is_there(self.hero, without):
            card = self.hero.card
            hero = line_name(card) if card.id else f"{'epic' if card.epic else 'ordinary'} {card.health or 8}"
        return f"{hero} + {line_name(self.item.card)}" if self.item and _is_there(self.item, without) else hero

    def run(self, *without: Role) -> "Shown[Adventure]":
        """The Hero goes through. A Spell of the Build phase is in effect from the start."""
        from bmref.core.questions.oracle.resolve import resolve_adventure

        cues = [cue for cue in self.cues if cue.role not in without]
        cues = sorted(cues, key=lambda cue: self._use(cue) not in self._numbers())
        spells = [cue.card for cue in cues if _is_build_spell(cue.role)]
        uses = [self._use(cue) for cue in cues if not _is_build_spell(cue.role)]
        line, heroes, edition = self.line(without), [self._hero(without), *self.waiting], self.setting.edition
        opponent = self.opponent.line(without) if self.opponent else None
        answer = resolve_adventure(
            self.records, line, heroes, uses=uses, spells=spells, opponent=opponent, edition=edition, could_kill=False
        )
        options = as_options(
            dungeon=[line], opponent=[opponent], hero=heroes, spell=spells, use=uses, edition=[edition]
        )
        return Shown(answer, command("resolve", "adventure", *options))

    def bait(self, *without: Role) -> "Shown[Bait]":
        """The uses are made in the Build phase, and then the treasure is counted."""
        from bmref.core.questions.oracle.resolve import resolve_bait

        lines = [self.line(without), self.opponent.line(without) if self.opponent else f"| {NO_BOSS}"]
        uses = [f"1: {use}" for use in self.uses(without) if use not in self._numbers()]
        town = "mage"
        if self.hero:
            town = (
                line_name(self.hero.card)
                if self.hero.card.id
                else f"{'epic' if self.hero.card.epic else 'ordinary'} mage"
            )
        answer = resolve_bait(self.records, lines, town, uses=uses)
        return Shown(answer, command("resolve", "bait", *as_options(dungeon=lines, town=[town], use=uses)))

    def build(self, card: str, slot: Slot, spells: list[str], phase: str | None = None) -> "Shown[Change]":
        """With a `phase`, it is a further build, made then."""
        from bmref.core.questions.oracle.resolve import resolve_build

        line, at, opponent = self.line(), self.number(slot), self.opponent.line() if self.opponent else None
        answer = resolve_build(
            self.records, card, line, at, opponent=opponent, spells=spells, phase=phase, built=phase is not None
        )
        options = as_options(dungeon=[line], opponent=[opponent], at=[at], spell=spells, phase=[phase])
        return Shown(answer, command("resolve", "build", card, *options, *(["--built"] if phase else [])))

    def destroy(self, slot: Slot) -> "Shown[Change]":
        """The dungeon's own player does it."""
        from bmref.core.questions.oracle.resolve import resolve_destroy

        line, at = self.line(), self.number(slot)
        options = as_options(dungeon=[line], at=[at])
        return Shown(resolve_destroy(self.records, line, at), command("resolve", "destroy", *options))


def may_build(
    records: Records, card: str, line: str, spells: list[str] | None = None, phase: str | None = None
) -> Shown[BoardVerdict]:
    """On slot 1. With a `phase`, it is a further build, made then."""
    from bmref.core.questions.oracle.can import can_build

    answer = can_build(records, card, line, 1, spells=spells, phase=phase, built=phase is not None)
    options = as_options(dungeon=[line], at=[1], spell=spells or [], phase=[phase])
    return Shown(answer, command("can", "build", card, *options, *(["--built"] if phase else [])))


def may_use(
    records: Records, role: Role, use: str, line: str | None, phase: str | None, step: str | None = None
) -> Shown[BoardVerdict]:
    from bmref.core.questions.oracle.can import can_activate, can_cast

    is_spell = role.card.kind == "spell"
    if is_spell:
        answer = can_cast(records, use, line, phase=phase, step=step)
    else:
        answer = can_activate(records, use, line, phase=phase, step=step)
    options = as_options(dungeon=[line], phase=[phase], step=[step])
    return Shown(answer, command("can", "cast" if is_spell else "activate", use, *options))


def as_options(**values: list[str] | list[int] | list[str | None]) -> list[object]:
    return [
        word for name, each in values.items() for value in each if value is not None for word in (f"--{name}", value)
    ]


def _is_there(role: Role, without: tuple[Role, ...]) -> bool:
    return role not in without or role.ability.declared


def _is_build_spell(role: Role | None) -> bool:
    return role is not None and role.card.kind == "spell" and role.phases == ("build",)
