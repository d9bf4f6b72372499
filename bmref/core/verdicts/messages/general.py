"""Headlines, doubts, assumptions and the names of counts: what any answer may say."""

from bmref.core.verdicts.messages import Message, assumed, phrase

GENERAL = {
    # Headlines.
    "headline-yes": phrase("Yes"),
    "headline-yes-at": phrase("Yes, {places}"),
    "headline-only-at": phrase("Yes, {places} alone"),
    "headline-yes-in": phrase("Yes, {phases}"),
    "headline-cancelled": phrase("Yes, {name} is cancelled"),
    "headline-no": phrase("No"),
    "headline-nowhere": phrase("No, nowhere in this dungeon"),
    "headline-depends": phrase("Depends on {topics}"),
    "headline-judge": phrase("Judge's call: {topic}"),
    "headline-unmodelled": phrase("Not modelled: {cards}"),
    "house-ruling": phrase("House ruling: {question} {answer}."),
    "in-new-slot": phrase("in a new slot"),
    "on-slots": phrase("on slot {slots}"),
    "slot": phrase("slot {slot}"),
    "the-boss": phrase("the boss"),
    "the-hero": phrase("The Hero"),
    "a-miniboss": phrase("a miniboss"),
    "your-miniboss": phrase("your miniboss"),

    # Abilities, and doubts about cards.
    "because": Message("yes", None, "{quote}"),
    "not-modelled": Message(
        "unmodelled", None, "{quote} bmref cannot work this out, so apply it yourselves.", topic="{name}"),
    "ability-unknown": Message(
        "depends", None, "No source says what {name} does. Read the card.", topic="what {name} does"),
    "copy-unknown": Message(
        "depends", None, "{quote} It is unknown which Boss that was.", topic="the Boss that {name} copied",
        advice='Give it as the use "{name} taking BOSS".'),
    "choice-owed": Message(
        "depends", None, "{quote} {player} has yet to choose.", topic="{player}'s choice for {name}"),
    "not-used": Message("warning", None, "{quote} This answer takes it as unused.", aside=True),
    "unconfirmed": Message(
        "warning", None, "This rests on unconfirmed values of {name}: {fields}. {doubt}", on_sources=True),
    "as-entered": Message(
        "warning", None, "This rests on values that you entered for {name}: {fields}.", on_sources=True),
    "own-cards": Message("warning", None, "This rests on values that you entered for cards of yours.", on_sources=True),
    "as-taught": Message(
        "warning", None, "This rests on your own effect for {name}, which no source confirms.", on_sources=True),
    "untaught-level": Message(
        "warning", None, "You gave no effect for {name}'s {level}. Check the card: it could change this answer."),
    "untaught-card": Message(
        "warning", None, "You gave no effect for {name}. Check the card: it could change this answer.",
        advice="`bmref effects` shows how to give one."),
    "unread-text": Message(
        "warning", None,
        "The text that you entered for {name} is not taken into account. Check the card: it could change this answer.",
        advice="`bmref effects` shows how to give it an effect."),
    "unread-ability": Message(
        "warning", None, "No source gives the ability of {name}. Check the card: it could change this answer."),
    "too-much-unknown": Message(
        "depends", None, "Too much here is unknown to try every case. Give more of the values and targets.",
        topic="too many unknowns"),

    # What a question leaves unsaid.
    "assumed-build-phase": assumed("it is the Build phase"),
    "assumed-your-build-phase": assumed("it is your Build phase"),
    "assumed-not-built": assumed("you have not built this turn"),
    "assumed-not-promoted": assumed("you have not promoted this turn"),
    "assumed-coin-at-reveal": assumed("you have a coin at the reveal"),
    "assumed-coins": assumed("you have the coins to pay"),
    "assumed-no-items": assumed("no Item is in effect"),
    "assumed-aim": assumed("{name} was aimed at slot {slots}, the only place that fits"),
    "assumed-marked": assumed("the dungeon as given already shows all that {name} did", aside=False),
    "assumed-mark": assumed("the damage given for a room includes its own bonus"),

    # What a line implies.
    "assumed-reset": assumed("{name} was used this turn, since the miniboss was reset", aside=False),
    "assumed-new": assumed("{name} is new, so its when-built effect is in force", aside=False),
    "assumed-five-rooms": assumed("{name} has levelled up, since the dungeon has five rooms", aside=False),
    "reset-left-choice": Message(
        "warning", None,
        "{quote} It was used this turn, but how is unknown, so its effect is left out.",
        advice="Give it with --use, or mark its effect."),
    "built-left-choice": Message(
        "warning", None, "{quote} This answer leaves that out.",
        advice="If it was used, give it with --use, or mark its effect."),
    "level-up-perhaps-now": Message(
        "warning", "level-up-trigger",
        "{quote} This answer leaves that out, but it counts if the boss levelled up this turn.",
        advice="If so, give it with --use."),
    "level-up-left-out": Message(
        "warning", "level-up-trigger",
        "{quote} This answer leaves that out, but it counts if the boss has levelled up.",
        advice="If so, add (leveled) after the boss."),

    # A value that is unknown: what it is, and how to give it.
    "value-unknown": Message(
        "depends", "adventure-damage", "The answer depends on {what}.", topic="{what}", advice="{remedy}"),
    "ability-turns-on": Message(
        "depends", "adventure-damage", "{quote} That depends on {what}.", topic="{what}", advice="{remedy}"),
    "slot-kind": phrase("what kind of room is on slot {slot}"),
    "slot-counters": phrase("the counters on slot {slot}"),
    "slot-damage": phrase("the damage of slot {slot}"),
    "mark-ignored": phrase("how much of slot {slot}'s damage comes from its ability, which does not count here"),
    "count-theirs": phrase("{count}, for the opponent who used it"),
    "count-soul": phrase("the number of Souls"),
    "count-wound": phrase("the number of Wounds"),
    "count-score": phrase("the Souls and Wounds"),
    "count-soul-lead": phrase("each player's Souls"),
    "count-coin": phrase("the number of coins"),
    "count-spell": phrase("the number of Spells in hand"),
    "count-treasure-type": phrase("how many types of treasure the dungeon has"),
    "count-icon": phrase("a room's treasure"),
    "count-explorer-icon": phrase("a room's explorer treasure"),
    "count-coin-here": phrase("the coins on the room"),
    "count-counter": phrase("the counters on the room"),
    "count-level": phrase("the level of a miniboss"),
    "count-printed-damage": phrase("a room's printed damage"),
    "count-printed-health": phrase("the Hero's Health"),
    "count-health-left": phrase("how much Health the Hero has left"),
    "count-half-health": phrase("whether the Hero has lost half its Health"),
    "count-epic": phrase("whether the Hero is Epic"),
    "count-entry": phrase("how often the Hero has entered"),
    "count-waiting": phrase("how many Heroes wait at the entrance"),
    "count-lured": phrase("how many Heroes were lured this turn"),
    "count-health-behind": phrase("the Health of the Heroes in town"),
    **dict.fromkeys(
        ("count-entered", "count-entered-here", "count-rooms-destroyed", "count-soul-gain-behind"),
        phrase("what has happened this turn"),
    ),
    **dict.fromkeys(
        ("count-classes", "count-rooms-behind", "count-souls-behind", "count-minibosses-ahead"),
        phrase("the rest of the table"),
    ),
    "count-number": phrase("{number}"),
    "count-used": phrase("whether it has been used"),
    "count-rooms": phrase("how many such rooms there are"),
    "remedy-soul": phrase("Mark the boss, as in | boss (souls: 3)."),
    "remedy-wound": phrase("Mark the boss, as in | boss (wounds: 2)."),
    "remedy-soul-lead": phrase("Name the player who uses it."),
    "remedy-score": phrase("Mark each boss, as in | boss (souls: 3) (wounds: 2)."),
    "remedy-coin": phrase("Mark the boss, as in | boss (coins: 3)."),
    "remedy-spell": phrase("Mark the boss, as in | boss (spells: 2)."),
    "remedy-coin-here": phrase("Mark the room, as in (coins: 2)."),
    "remedy-counter": phrase("Mark the room, as in (counters: 2)."),
    "remedy-number": phrase('Give it as the use "{card} with N".'),
    "remedy-offer": phrase('Say whether it drew, with the use "{card}" or "{card} declined".'),
    **dict.fromkeys(
        ("remedy-lured", "remedy-health-behind", "remedy-entered", "remedy-entered-here", "remedy-rooms-destroyed",
         "remedy-soul-gain-behind", "remedy-classes", "remedy-rooms-behind", "remedy-souls-behind",
         "remedy-minibosses-ahead"),
        phrase("Ask at a table that has followed the game."),
    ),
    "remedy-mark": phrase("Leave the mark out, and give the counts instead."),
    **dict.fromkeys(
        ("remedy-treasure-type", "remedy-icon", "remedy-explorer-icon"),
        phrase("Mark each unknown treasure, as in (treasure: mage)."),
    ),
    **dict.fromkeys(
        ("remedy-damage", "remedy-printed-damage"), phrase("Look at the card, and mark it, as in (damage: 2).")),
    **dict.fromkeys(
        ("remedy-health", "remedy-printed-health", "remedy-health-left", "remedy-half-health", "remedy-epic",
         "remedy-entry", "remedy-waiting"),
        phrase("Name the Hero, or give its Health, with --hero."),
    ),
    **dict.fromkeys(
        ("remedy-rooms", "remedy-level"), phrase('Look at the card, and type what it is, as in "trap room".')),
    "remedy-used": phrase("If it has, give it with --use."),
}  # fmt: skip
