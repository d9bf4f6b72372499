"""Can this miniboss be promoted? site/js/facts.js mirrors `read_promotion`."""

from collections.abc import Iterator

from bmref.model import extend
from bmref.model.ability import LEVELS, OPEN_PHASES
from bmref.model.dungeon import Dungeon
from bmref.oracle.build_facts import state
from bmref.oracle.checks import Check, Reading, run, witnesses, yes_no
from bmref.oracle.force import effects, in_force, in_play, not_modelled, showing, unmodelled
from bmref.oracle.table import PHASE_NAMES, Turn
from bmref.oracle.verdict import BoardVerdict, Finding, decide, survey, unread

PROMOTE = (
    Check("place=empty", "never", "miniboss-promote", "The dungeon has no miniboss to promote."),
    Check("place=slot level=none", "never", "miniboss-promote", "Slot {slot} has no miniboss."),
    Check("level=3", "never", "miniboss-promote",
          "Slot {slot} has {name} at Level Three, with no further power to reveal. No source names this case.",
          each="miniboss", dispute="promote-at-three"),
    Check("phase=closed", "no", "miniboss-promote", "Promoting is for the Build phase, and this is {phase}."),
    Check("phase=adventure free=no", "no", "miniboss-promote",
          "Promoting is for the Build phase, and this is {phase}."),
    Check("revealing=yes", "no", "miniboss-promote-window",
          "Promote before the reveal. The community guide says so; the official texts say only the Build "
          "phase.", dispute="promote-window"),
    Check("new=yes", "no", "miniboss-promote-wait",
          "You revealed {name} this turn, and it must be in play for a turn first.", each="miniboss"),
    Check("promoted=yes free=no", "no", "miniboss-promote-once",
          "You have already promoted this turn, and one promotion a turn is the limit."),
    Check("coins=none free=no", "no", "miniboss-promote", "Promoting costs 1 coin, and you have none."),

    Check("host=deactivated level=1|2", "judge", "miniboss-deactivated",
          "Slot {slot} is deactivated. Against: the community guide switches the miniboss off with its room. "
          "For: the official texts let you promote any of your minibosses.",
          dispute="promote-deactivated", lean="no"),
    Check("host=face-down level=1|2", "judge", "build-under-face-down",
          "Slot {slot} has a face-down card on it. Against: what lies beneath counts as covered until the "
          "reveal. For: no source forbids promoting there.", dispute="under-face-down", lean="no"),
    Check("reset=yes", "judge", "miniboss-repromote",
          "You reset {name} this turn. Against: every source puts its next promotion in the next turn. For: "
          "none of them words that as a ban.", each="miniboss", dispute="promote-after-reset", lean="no"),
    Check("promoted=yes free=yes", "judge", "miniboss-promote-once",
          "{quote} No source says whether that is a second promotion. Against: the insert allows one a turn. "
          "For: the ability has a limit of its own.", each="free", lean="no"),
    Check("phase=adventure free=yes", "judge", "miniboss-promote",
          "{quote} No source says when. Against: promoting is for the Build phase. For: an activated ability "
          "works in any open window.", each="free", lean="no"),

    Check("place=none", "depends", "miniboss-promote",
          "You need a miniboss below Level Three on an active room, and 1 coin.", topic="the dungeon"),
    Check("place=none", "depends", "miniboss-promote-wait",
          "It must have been revealed in an earlier turn.", topic="the dungeon"),
    Check("place=none", "depends", "miniboss-promote-once",
          "You must not have promoted yet this turn.", topic="the dungeon"),
    Check("place=none", "depends", None,
          'Type yours from the entrance to the boss: --dungeon "room, room + miniboss@2"', topic="the dungeon"),

    Check("level=1|2 coins=some", "yes", "miniboss-promote",
          "Pay 1 coin to reveal {next} of {name}.", each="miniboss"),
    Check("level=1|2 coins=none", "yes", "miniboss-promote", "{quote}", each="free"),
    Check("level=1|2", "yes", "miniboss-promote-once", "It is your one promotion this turn."),
    Check("built=yes", "yes", "miniboss-promote-and-build", "Promoting does not use your build."),
    Check("level=1|2 coins=none", "warning", None,
          "You have no coin, so this needs {name}. Its cost: {cost}.", each="free"),
)  # fmt: skip


def can_promote(dungeon: Dungeon | None, at: int | None, turn: Turn) -> BoardVerdict:
    if dungeon is None or at is not None:
        return extend(decide(_place(dungeon, at, turn)), BoardVerdict)
    if not dungeon.stacks:
        return extend(decide(_place(dungeon, None, turn)), BoardVerdict, slots=())
    return survey({slot: decide(_place(dungeon, slot, turn)) for slot in dungeon.slots})


def _place(dungeon: Dungeon | None, slot: int | None, turn: Turn) -> Iterator[Finding]:
    yield from run(PROMOTE, read_promotion(dungeon, slot, turn))
    dungeon = dungeon or Dungeon()
    yield from (not_modelled(power) for power in unmodelled(in_force(dungeon, turn.spells), "promote"))
    yield from unread([*in_play(dungeon), *turn.spells])


def read_promotion(dungeon: Dungeon | None, slot: int | None, turn: Turn) -> Reading:
    stack = dungeon.stack(slot) if dungeon and slot else None
    miniboss = stack and stack.miniboss
    phase = turn.phase or "build"
    # An activated ability that itself promotes counts, although it is not in force.
    free = [power for power, _ in effects(showing(dungeon or Dungeon()), "free-promotion")]
    return Reading(
        facts={
            "place": "slot" if stack else "empty" if dungeon else "none",
            "level": str(miniboss.level) if miniboss else "none",
            "new": yes_no(bool(miniboss and miniboss.new)),
            "reset": yes_no(bool(miniboss and miniboss.reset)),
            "host": state(stack),
            "phase": phase if phase in OPEN_PHASES else "closed",
            "revealing": yes_no(phase == "reveal"),
            "built": yes_no(turn.built),
            "promoted": yes_no(turn.promoted),
            "coins": "none" if turn.coins == 0 else "some",
            "free": yes_no(free),
        },
        words={
            "slot": str(slot),
            "phase": PHASE_NAMES[phase],
            "next": LEVELS.get(miniboss.level + 1, "") if miniboss else "",
            "cost": (free[0].ability.cost if free else None) or "none",
        },
        cards={
            "miniboss": [{"id": miniboss.card.id, "name": miniboss.card.label if miniboss.card.id else "your miniboss"}]
            if miniboss
            else [],
            "free": witnesses(free),
        },
    )
