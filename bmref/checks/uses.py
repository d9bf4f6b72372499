"""What the oracle says about casting a Spell or using an ability."""

from bmref.checks import Message, assumed, phrase

USES = {
    # What there is to use.
    "no-spell": Message(
        "never", "ability-not-spell",
        "{name} is no Spell ({type_line}), so it is not cast. Try `bmref can activate` or `bmref can build`."),
    "is-spell": Message("never", "ability-not-spell", "{name} is a Spell. Ask with `bmref can cast`."),
    "nothing-to-use": Message("no", "ability-activated", "There is nothing to activate on {name}."),
    "no-such-option": Message("no", "spell-choice", "{name} has no option {option}."),
    "works-by-itself": Message("no", "ability-activated", "{quote} Nobody activates that: it works by itself."),
    "not-set-off": Message("no", "ability-activated", "{quote} Nobody activates that, and nothing here sets it off."),
    "no-miniboss": Message("never", "miniboss-level-three-use", "The dungeon has no miniboss."),
    "no-miniboss-there": Message("never", "miniboss-level-three-use", "Slot {slot} has no miniboss."),
    "perhaps-activated": Message(
        "depends", "ability-activated", "No source says what {name} does.",
        topic="what {name} does: yes if it is an activated ability"),

    # The moment. A window's message gets that window's rule.
    "in-phases": phrase("in the {phases} phase"),
    "window-open": Message("yes", None, "Spells and activated abilities may be used {during}.", aside=True),
    "window-closed": Message("no", None, "No Spell or activated ability may be used {during}."),
    "spell-phase": Message("yes", "spell-phases", "{name} is cast {phases}."),
    "spell-wrong-phase": Message("no", "spell-phases", "{name} is cast only {phases}."),
    "spell-phase-unknown": Message(
        "depends", "spell-phases", "The phase icon of {name} is unknown: a hammer means Build, an axe Adventure.",
        topic="the phase icon of {name}"),
    "activated-ability": Message("yes", "ability-timing", "{quote}"),
    "item-ability": Message("yes", "item-boss-ability", "{quote}"),
    "ability-wrong-phase": Message("no", "ability-timing", "The card allows {name} only {phases}."),
    "cancel-spell": Message("yes", "priority-cancel", "It answers a declared Spell, whoever is active."),
    "cancel-ability": Message("warning", "priority-cancel", "It can be used only in answer to a Spell."),
    "trigger-window": Message("yes", "ability-activated", "{quote} You may pay for it when that happens."),
    "trigger-not-now": Message("no", "ability-activated", "{quote} That does not happen {during}."),
    "item-while-scoring": Message(
        "depends", "item-swap-use",
        "While a Hero is scored, you may use your face-up Item only if that Hero brings you a second one.",
        topic="whether you are claiming a second Item: yes if so"),
    "no-hero-inside": Message(
        "no", "entrance-not-dungeon",
        "{name} needs a Hero in a dungeon, and none is in one {during}. The entrance is not part of the dungeon."),
    "no-hero-waiting": Message(
        "no", "entrance-not-dungeon", "{name} needs a Hero at the entrance, and this one has already gone in."),
    "boost-too-late": Message(
        "warning", "adventure-damage",
        "The room has already dealt its damage, so a boost now does not count against the Hero in it.",
        "boost-after-damage"),

    # Level Three.
    "level-three": Message(
        "yes", "miniboss-level-three-use",
        "A revealed Level Three costs no coin to use, and then the miniboss resets to Level One."),
    "level-three-resets": Message("yes", "miniboss-reset", "After {name}, the miniboss resets to Level One."),
    "level-three-same-turn": Message(
        "yes", "miniboss-level-three-use",
        "It may be used in the turn that revealed it, though the insert can be read as later turns only.",
        "level-three-same-turn"),
    "level-three-closed": Message(
        "judge", "miniboss-level-three-window",
        "Against: Level Three is an activated ability, and none may be used {during}; the community guide says so "
        'outright. For: the insert and the rulebook say "at any time".', "level-three-any-time", "no"),
    "level-three-window": Message(
        "judge", None, "No Spell or activated ability may be used {during}.", "level-three-any-time", "no"),
    "level-three-deactivated": Message(
        "judge", "miniboss-deactivated",
        "Slot {slot} is deactivated. Against: the community guide switches the miniboss off with its room. For: no "
        "official text says so.", "promote-deactivated", "no"),
    "level-three-hidden": Message("no", "miniboss-level-three-use", "{name} is not revealed: it is at {level}."),
    "level-hidden": Message("no", "miniboss-passive", "{name} is not revealed: it is at {level}."),

    # Where the card is.
    "not-this-hero": Message("no", "hero-abilities", "{name} is not the Hero that is going through the dungeon."),
    "not-this-boss": Message("never", "boss-anatomy", "This dungeon's boss is not {name}."),
    "not-levelled": Message("no", "level-up-trigger", "{name} has not levelled up. If it has, add (leveled)."),
    "not-in-dungeon": Message("never", "room-ability-visible", "{name} is not in play there."),
    "card-face-down": Message(
        "no", "room-ability-visible", "{name} is face down on slot {slot}, so its text does not work."),
    "card-covered": Message(
        "no", "room-ability-visible", "{name} is covered on slot {slot}, so its text does not work."),
    "under-face-down": Message(
        "judge", "build-under-face-down",
        "Slot {slot} has a face-down card on it. Against: what lies beneath counts as covered until the reveal. For: "
        "no source says that its own abilities stop.", "under-face-down", "no"),
    "room-deactivated": Message(
        "no", "deactivate-blank", "Slot {slot} is deactivated, and has no abilities for the rest of the turn."),
    "miniboss-deactivated": Message("no", "miniboss-deactivated", "A miniboss is off while its room is."),
    "too-new": Message(
        "no", "ability-new-room", "{name} was built this turn, and cannot be activated before the Adventure phase."),
    "switched-off": Message("no", "room-ability-text", "{quote} That switches off {other}."),
    "forbidden": Message("no", "ability-timing", "{quote} That rules out {other}."),
    "spell-aim-missing": Message(
        "depends", "spell-target-fixed",
        "The answer turns on the room that {name} was aimed at. Mark what it did to that room, or give it as a use.",
        topic="the room that {name} was aimed at"),
    "assumed-in-hand": assumed("{name} is in your hand"),
    "assumed-opponent-pays": assumed("an opponent has {name}, and can pay for it"),
    "assumed-item": assumed("{name} is yours, face up, and was claimed in an earlier turn"),
    "assumed-levelled": assumed("{name} has levelled up", aside=False),
    "assumed-showing": assumed("{name} is showing, active, and was not built this turn"),

    # Limits and costs.
    "used-already": Message("no", "ability-repeat", "{name} works once a turn, and has been used."),
    "item-used": Message("no", "item-flipped", "{name} has been used, and lies face down."),
    "assumed-unused": assumed("{name} has not been used this turn"),
    "no-such-roll": Message("no", "damage-random", "{name} takes one roll of a die, and no die shows {number}."),
    "too-few-coins": Message("no", "ability-cost", "{name} costs {price}, and you have {coins}."),
    "too-few-spells": Message("no", "ability-cost", "{name} takes {price} from your hand, and you have {spells}."),
    "too-few-counters": Message("no", "ability-cost", "{name} has too few counters to pay with."),
    "destroys-nothing": Message("no", "ability-cost", "{name} has no room of your choice to destroy. {quote}"),
    "wrong-cost": Message("no", "ability-cost", "The {what} that pays for {name} cannot be {room}, on slot {slot}."),
    "perhaps-cost": Message(
        "depends", "ability-cost", "{name} costs one {what} of yours, and it is unknown whether you have one.",
        topic="whether you have one {what} to destroy: yes if so"),
    "no-cost": Message("no", "ability-cost", "{name} costs one active {what} of yours, and you have none."),

    # Targets.
    "own-dungeon-only": Message("no", "spell-target-fixed", "{name} works only in its user's own dungeon. {quote}"),
    "no-such-treasure": Message("no", "spell-choice", "{name} cannot give {treasure} treasure. {quote}"),
    "takes-no-target": Message("no", "spell-target-fixed", "{name} is not aimed at a room of your choice. {quote}"),
    "wrong-number-of-targets": Message("no", "spell-target-fixed", "{name} is aimed at {rooms}. {quote}"),
    "room-not-active": Message(
        "no", "ability-target-active-room", "{name} needs an active room, and slot {slot} has none."),
    "wrong-target": Message(
        "no", "ability-target-active-room", "{name} is aimed at one {what}, and {room} on slot {slot} is not one."),
    "perhaps-target": Message(
        "depends", "ability-target-active-room",
        "{name} is aimed at one {what}, and it is unknown whether this is one.",
        topic="whether its target is one {what}: yes if so"),
    "no-target": Message("no", "ability-target-active-room", "{name} has no {what} to be aimed at."),
    "hero-elsewhere": Message("no", "spell-target-fixed", "{name} cannot reach a Hero in slot {slot}. {quote}"),
    "target-unfit": Message("no", "spell-target-fixed", "{quote} That condition is not met."),
    "target-perhaps-fit": Message(
        "depends", "spell-target-fixed", "{quote} It is unknown whether that condition is met.",
        topic="whether the condition of {name} is met"),
    "condition-unmet": Message("warning", "spell-fizzle", "{quote} That condition is not met, so it does nothing."),
    "assumed-target": assumed("{name} has a target"),
    "assumed-given": assumed("for {name}, {given}", aside=False),

    # What a use leaves open.
    "choice-missing": Message(
        "depends", "spell-target-fixed", "{name} leaves a choice, and the answer turns on it. Add {additions}.",
        topic="what was chosen for {name}"),
    "which-way": Message("depends", None, "", topic="which ability of {name} is meant"),
    "cancelled": Message("yes", "spell-canceled", "{name} is cancelled, and does nothing."),
    "use-made": Message("yes", None, "{name} is used.", aside=True),
}  # fmt: skip
