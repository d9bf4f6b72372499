"""What the oracle says about casting a Spell or using an ability."""

from bmref.core.verdicts.messages import Message, assumed, phrase

USES = {
    # What there is to use.
    "no-spell": Message(
        "never", "ability-not-spell",
        "Only Spells are cast, and {name} is not one ({type_line}).",
        advice="Try `bmref can activate` or `bmref can build`."),
    "is-spell": Message(
        "never", "ability-not-spell", "{name} is a Spell: it is cast, not activated.", advice="Try `bmref can cast`."),
    "nothing-to-use": Message("no", "ability-activated", "{name} has no ability that a player activates."),
    "no-such-option": Message("no", "spell-choice", "{name} has no option {option}."),
    "works-by-itself": Message("no", "ability-activated", "{quote} That works by itself."),
    "not-set-off": Message(
        "no", "ability-activated", "{quote} That cannot be used at will, and nothing here sets it off."),
    "no-miniboss": Message("never", "miniboss-level-three-use", "The dungeon has no miniboss."),
    "no-miniboss-there": Message("never", "miniboss-level-three-use", "That room has no miniboss."),
    "perhaps-activated": Message(
        "depends", "ability-activated", "No source says what {name} does.",
        topic="what {name} does: yes if it is an activated ability"),

    # The moment. A window's message gets that window's rule.
    "in-phases": phrase("in the {phases} phase"),
    "window-open": Message("yes", None, "Spells and activated abilities may be used {during}.", aside=True),
    "window-closed": Message("no", None, "No Spell or activated ability may be used {during}."),
    "spell-phase": Message("yes", "spell-phases", "{name} may be cast {phases}."),
    "spell-wrong-phase": Message("no", "spell-phases", "{name} may be cast only {phases}."),
    "spell-phase-unknown": Message(
        "depends", "spell-phases", "The phase icon of {name} is unknown: a hammer means Build, an axe Adventure.",
        topic="the phase icon of {name}"),
    "activated-ability": Message("yes", "ability-timing", "{quote}"),
    "item-ability": Message("yes", "item-boss-ability", "{quote}"),
    "ability-wrong-phase": Message("no", None, "{quote} So it works only {phases}."),
    "cancel-spell": Message(
        "yes", "priority-cancel", "It may answer a Spell as that is cast, whoever is the active player."),
    "cancel-ability": Message("warning", "priority-cancel", "{name} can be used only in answer to a Spell."),
    "not-your-go": Message("no", "active-player", "{quote} This is another player's part of it."),
    "trigger-window": Message("yes", "ability-activated", "{quote} You may pay for it when that happens."),
    "trigger-not-now": Message("no", "ability-activated", "{quote} That does not happen {during}."),
    "item-while-scoring": Message(
        "depends", "item-swap-use",
        "While a Hero is scored, you may use your face-up Item only if that Hero brings you a second one.",
        topic="whether you are claiming a second Item"),
    "no-hero-inside": Message(
        "no", "entrance-not-dungeon",
        "{name} needs a Hero inside a dungeon, and none has gone in yet. The entrance is not part of the dungeon."),
    "no-hero-waiting": Message(
        "no", "entrance-not-dungeon", "{name} needs a Hero at the entrance, and this one has already gone in."),
    "boost-too-late": Message(
        "warning", "adventure-damage",
        "The room has already dealt its damage, so extra damage now may come too late for the Hero in it.",
        "boost-after-damage"),

    # Level Three.
    "level-three": Message(
        "yes", "miniboss-level-three-use",
        "Once Level Three is showing, you choose when to use it. The miniboss then resets to Level One."),
    "level-three-resets": Message(
        "yes", "miniboss-reset", "Using {name} resets the miniboss to Level One.", aside=True),
    "level-three-same-turn": Message(
        "yes", "miniboss-level-three-use",
        "It may be used in the turn that revealed it, though the insert can be read as later turns only.",
        "level-three-same-turn"),
    "level-three-closed": Message(
        "judge", "miniboss-level-three-window",
        "Against: Level Three is an activated ability, and none may be used {during}; the community guide says so "
        'outright. For: the insert and the rulebook say "at any time".', "level-three-any-time", "no"),
    "level-three-window": Message(
        "judge", None, "No Spell or activated ability may be used {during}.", "level-three-any-time", "no",
        aside=True),
    "level-three-deactivated": Message(
        "judge", "miniboss-deactivated",
        "Slot {slot} is deactivated. Against: the community guide switches the miniboss off with its room. For: no "
        "official text says so.", "promote-deactivated", "no"),
    "level-three-hidden": Message(
        "no", "miniboss-level-three-use", "{name} is not showing: the miniboss is only at {level}."),
    "level-hidden": Message("no", "miniboss-passive", "{name} is not showing: the miniboss is only at {level}."),

    # Where the card is.
    "not-this-hero": Message("no", "hero-abilities", "{name} is not the Hero that is going through the dungeon."),
    "not-this-boss": Message("never", "boss-anatomy", "This dungeon's boss is not {name}."),
    "not-levelled": Message(
        "no", "level-up-trigger", "{name} has not levelled up.", advice="If it has, add (leveled) after the boss."),
    "not-in-dungeon": Message("never", "room-ability-visible", "{name} is not in this dungeon."),
    "not-in-their-dungeon": Message("never", "room-ability-visible", "{name} is not in {player}'s dungeon."),
    "item-carried": Message("no", "item-claim", "A Hero still carries {name}."),
    "item-in-town": Message("no", "item-waits", "{name} still waits in town for a Hero."),
    "item-tucked": Message("no", "item-boss-ability", "{name} has been tucked beneath a room."),
    "item-elsewhere": Message("no", "item-boss-ability", "{name} is {player}'s."),
    "item-face-down": Message("no", "item-boss-ability", "{name} lies face down, until a card turns it up."),
    "item-too-new": Message(
        "no", "item-next-turn", "{name} was claimed this turn, and can be used from the next.", "item-first-use"),
    "assumed-item-unseen": assumed("{name}, which the table has not seen, is {player}'s and face up", aside=False),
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
    "miniboss-deactivated": Message("no", "miniboss-deactivated", "A miniboss is deactivated with its room."),
    "too-new": Message(
        "no", "ability-new-room", "{name} was built this turn, and cannot be activated before the Adventure phase."),
    "switched-off": Message("no", "room-ability-text", "{quote} That switches off {other}."),
    "forbidden": Message("no", None, "{quote} That rules out {other}."),
    "spell-aim-missing": Message(
        "depends", None, "It is unknown which room {name} was aimed at.", topic="the room that {name} was aimed at",
        advice="Mark what it did to that room. A Spell of this phase may be given with --use instead."),
    "spell-way-missing": Message(
        "depends", None, "The answer depends on who {name} was cast for, or on what was chosen for it.",
        topic="how {name} was cast", advice="Give it with --use."),
    "assumed-in-hand": assumed("{name} is in your hand"),
    "assumed-opponent-pays": assumed("an opponent has {name}, and can pay for it"),
    "assumed-opponents-cancel": assumed("{name} is an opponent's, as nobody cancels their own Spell", aside=False),
    "assumed-opponent": assumed("{name} is aimed at {player}, the only opponent who fits", aside=False),
    "taken-as-opponents": Message(
        "warning", None, "{name} is taken to be an opponent's, cast against {player}.",
        advice='If {player} casts it, add "by {player}".'),
    "assumed-item": assumed("{name} is yours, face up, and was claimed in an earlier turn"),
    "assumed-levelled": assumed("{name} has levelled up", aside=False),
    "assumed-showing": assumed("{name} is showing, active, and was not built this turn"),

    # Limits and costs.
    "used-already": Message("no", "ability-repeat", "{name} works once a turn, and has been used."),
    "spent-already": Message("no", "ability-repeat", "{name} has been used already, and nothing has set it off again."),
    "done-already": Message("warning", None, "{name} has been carried out already, so nothing changes."),
    "assumed-unused": assumed("{name} has not been used this turn"),
    "no-such-roll": Message("no", "damage-random", "{name} takes one roll of a die, and no die shows {number}."),
    "too-few-coins": Message("no", "ability-cost", "{name} costs {price}, and {player} {coins}."),
    "too-few-spells": Message("no", "ability-cost", "{name} needs {price} from the hand, and {player} {spells}."),
    "too-few-counters": Message("no", "ability-cost", "{name} has too few counters to pay with."),
    "destroys-nothing": Message("no", "ability-cost", "{quote} You do not choose a room to destroy for that."),
    "wrong-cost": Message(
        "no", "ability-cost", "You may destroy any {what} to pay for {name}, but slot {slot} ({room}) is not one."),
    "perhaps-cost": Message(
        "depends", "ability-cost", "{quote} It is unknown whether you have such a room to destroy.",
        topic="whether you have any {what} to destroy"),
    "no-cost": Message("no", "ability-cost", "{quote} You have no {what} that can be destroyed."),

    # Targets.
    "own-dungeon-only": Message("no", None, "{quote} An opponent cannot aim that at your dungeon."),
    "opponents-only": Message(
        "no", None, "{quote} Its user cannot aim that at their own dungeon.",
        advice="Name the player whose dungeon it acts on."),
    "no-such-treasure": Message("no", None, "{quote} That cannot give {treasure} treasure."),
    "takes-no-target": Message("no", None, "{quote} That is not aimed at a room of your choice."),
    "wrong-number-of-targets": Message("no", None, "{quote} That must be aimed at exactly {rooms}."),
    "room-not-active": Message(
        "no", "ability-target-active-room", "{name} needs an active room, and slot {slot} has none."),
    "room-under-face-down": Message(
        "no", "ability-target-active-room",
        "{name} needs an active room, and that on slot {slot} is under a face-down card until the reveal.",
        "under-face-down", advice="If this came before that card was placed, undo the build and record this first."),
    "wrong-target": Message(
        "no", None, "{name} may be aimed at any {what}, but slot {slot} ({room}) is not one."),
    "perhaps-target": Message(
        "depends", None, "{name} may be aimed at any {what}, and it is unknown whether its target is one.",
        topic="the kind of room that it is aimed at: yes for any {what}"),
    "no-target": Message(
        "no", "ability-target-active-room", "This dungeon has no {what} that {name} could be aimed at."),
    "nothing-to-pick": Message("no", "spell-fizzle", "{quote} There is nothing that it could pick."),
    "part-has-no-pick": Message(
        "depends", "spell-fizzle", "{quote} There is no Wound to heal, and no source says if the rest still happens.",
        topic="whether {name} needs a Wound to heal", advice="If its text allows that, add --anyway."),
    "not-turns-end": Message(
        "no", "end-order", "{quote} That comes at the End of Turn, after the Heroes have run.",
        advice="Record it after bait and the runs, with no --phase, or after `next`."),
    "taken-at-turns-end": Message(
        "warning", "end-order", "{name} is taken at the End of Turn, so no Hero can run after it this turn."),
    "built-overtaken": Message(
        "warning", "build-triggers-order", "This came first, so {name}'s effect never happened, yet the table has it.",
        advice="Undo back to before bait and the runs, and record this choice there."),
    "slot-gone": Message("no", None, "By then, slot {slot} has no room left."),
    "choose-first": phrase("Record that first, as in: {command}"),
    "item-stays-up": Message("no", None, "{name} has to stay face up, until its own ability turns it down."),
    "no-spell-played": Message(
        "no", None, "{quote} No Spell of that player's is recorded this turn.",
        advice="If one was cast, record it first."),
    "takes-no-word": Message("no", None, '{quote} That has no place for "{word}".'),
    "nothing-taken-back": Message(
        "warning", "priority-cancel", "No opponent's Spell was recorded just before {name}, so nothing is taken back.",
        advice="To cancel a Spell in a run, give it with that run, right after the Spell."),
    "use-later": phrase('If it is used later in the run, add the slot, as in "in 2".'),
    "built-already": Message("no", "build-one", "{quote} Its user has already built this turn."),
    "use-in-run": phrase("Give it with the run, after --use."),
    "miniboss-under-ban": Message(
        "judge", "miniboss-build",
        "{quote} Against {miniboss}: it was built in place of a room. For: a miniboss is not a room.",
        "miniboss-under-build-ban", "no", "the ban covers {miniboss} too"),
    "item-not-in-town": Message("no", "item-waits", "{name} does not wait in town for a Hero."),
    "name-the-item": phrase('If an Item does wait in town, add "taking HERO + ITEM".'),
    "assumed-item-in-town": assumed("{name}, which the table has not seen, waits in town", aside=False),
    "no-host": Message("no", "miniboss-placement", "{quote} Its caster could not build the miniboss there."),
    "fizzles": Message("warning", "spell-fizzle", "{quote} By the time that resolves, its condition is not met."),
    "hero-elsewhere": Message("no", None, "{quote} That does not reach a Hero in slot {slot}."),
    "target-unfit": Message("no", None, "{quote} That condition is not met."),
    "target-perhaps-fit": Message(
        "depends", None, "{quote} It is unknown whether that condition is met.",
        topic="whether the condition of {name} is met"),
    "condition-unmet": Message("warning", None, "{quote} That condition is not met, so it does nothing."),
    "assumed-target": assumed("{name} has a target"),
    "assumed-given": assumed("{given}, as {name} requires", aside=False),

    # What a use leaves open.
    "choice-missing": Message(
        "depends", None, "{quote} The answer depends on what is chosen.", topic="what was chosen for {name}",
        advice="Add {additions} after the card's name."),
    "which-way": Message("depends", None, "", topic="which ability of {name} is meant"),
    "cancelled": Message("yes", "spell-canceled", "{name} is cancelled, and does nothing."),
    "toll-due": Message("warning", None, "{quote}"),
    "assumed-toll-paid": assumed("the coin for {name} is paid", aside=False),
    "taken-in-other-phase": Message(
        "warning", "turn-phases", "It is taken in the {phase} phase, as it would be refused in this one: {reason}"),
    "use-made": Message("yes", None, "{name} is used.", aside=True),
}  # fmt: skip
