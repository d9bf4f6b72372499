"""May this miniboss be promoted? One row a rule; engine/promote.py names the facts."""

from bmref.core.verdicts.messages import row

PROMOTE = (
    row("place=empty", "never", "miniboss-promote", "The dungeon has no miniboss to promote."),
    row("place=slot level=none", "never", "miniboss-promote", "That room has no miniboss."),
    row("level=3", "never", "miniboss-promote",
        "{name} is already at Level Three, so there is no level left to reveal.",
        each="miniboss", dispute="promote-at-three"),
    row("phase=closed", "no", "miniboss-promote", "Promoting is for the Build phase, and this is {phase}."),
    row("phase=adventure free=no", "no", "miniboss-promote",
        "Promoting is for the Build phase, and this is {phase}."),
    row("revealing=yes", "no", "miniboss-promote-window",
        "You must promote before the reveal, says the community guide. The official texts say only that it "
        "is done in the Build phase.", dispute="promote-window"),
    row("new=yes", "no", "miniboss-promote-wait",
        "You revealed {name} this turn, and it must be in play for a turn first.", each="miniboss"),
    row("promoted=yes free=no", "no", "miniboss-promote-once",
        "You have already promoted this turn, and one promotion a turn is the limit."),
    row("coins=none free=no", "no", "miniboss-promote", "Promoting costs 1 coin, and you have none."),

    row("host=deactivated level=1|2", "judge", "miniboss-deactivated",
        "Slot {slot} is deactivated. Against: the community guide switches the miniboss off with its room. "
        "For: the official texts let you promote any of your minibosses.",
        dispute="promote-deactivated", lean="no"),
    row("host=face-down level=1|2", "judge", "build-under-face-down",
        "Slot {slot} has a face-down card on it. Against: what lies beneath counts as covered until the "
        "reveal. For: no source forbids promoting there.", dispute="under-face-down", lean="no"),
    row("reset=yes", "judge", "miniboss-repromote",
        "You reset {name} this turn. Against: every source puts its next promotion in the next turn. For: "
        "none of them words that as a ban.", each="miniboss", dispute="promote-after-reset", lean="no"),
    row("promoted=yes free=yes", "judge", "miniboss-promote-once",
        "{quote} You have already promoted this turn. Against: the insert allows one promotion a turn. "
        "For: the ability has a limit of its own.", each="free", dispute="free-promotion-second", lean="no"),
    row("phase=adventure free=yes", "judge", "miniboss-promote",
        "{quote} The card names no phase. Against: promoting is for the Build phase. For: an activated ability "
        "works in any open window.", each="free", dispute="free-promotion-adventure", lean="no"),

    row("place=none", "depends", "miniboss-promote",
        "You need a miniboss below Level Three on an active room, and 1 coin.", topic="the dungeon"),
    row("place=none", "depends", "miniboss-promote-wait",
        "It must have been revealed in an earlier turn.", topic="the dungeon"),
    row("place=none", "depends", "miniboss-promote-once",
        "You must not have promoted yet this turn.", topic="the dungeon"),
    row("place=none", "depends", None, "No dungeon was given.", topic="the dungeon",
        advice='Type yours from the entrance to the boss: --dungeon "room, room + miniboss@2"'),

    row("level=1|2 coins=some", "yes", "miniboss-promote",
        "You pay 1 coin, and {name} goes to {next}.", each="miniboss"),
    row("level=1|2 coins=none", "yes", "miniboss-promote", "{quote}", each="free"),
    row("level=1|2", "yes", "miniboss-promote-once", "It is your one promotion this turn."),
    row("built=yes", "yes", "miniboss-promote-and-build", "Promoting does not use your build."),
    row("level=1|2 coins=none", "warning", None,
        "You have no coin, so you must use {name} instead. Its cost: {cost}.", each="free"),
)  # fmt: skip
