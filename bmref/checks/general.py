"""Headlines, doubts, assumptions and the names of counts: what any answer may say."""

from bmref.checks import Message, assumed, phrase

GENERAL = {
    # Headlines.
    "headline-yes": phrase("Yes"),
    "headline-yes-at": phrase("Yes, {places}"),
    "headline-only-at": phrase("Yes, {places} alone"),
    "headline-yes-in": phrase("Yes, {phases}"),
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
        "unmodelled", None, "{quote} The oracle cannot work this out, so apply it yourselves.", topic="{name}"),
    "ability-unknown": Message(
        "depends", None, "No source says what {name} does. Read the card.", topic="what {name} does"),
    "not-recorded": Message("warning", None, "{quote} The oracle cannot work this out, so apply it yourselves."),
    "not-used": Message("warning", None, "Counted as unused: {quote}", aside=True),
    "unconfirmed": Message("warning", None, "{name}: unconfirmed {fields}. {doubt}", on_sources=True),
    "as-entered": Message("warning", None, "{name}: {fields} as you entered.", on_sources=True),
    "as-taught": Message("warning", None, "This rests on your own effect for {name}, which no source confirms."),
    "untaught-level": Message(
        "warning", None, "You gave no effect for {name}'s {level}. Check the card: it could change this answer."),
    "unread-text": Message(
        "warning", None,
        "The oracle does not read the text that you entered for {name}. Check the card: it could change this answer."),
    "unread-ability": Message(
        "warning", None, "No source gives the ability of {name}. Check the card: it could change this answer."),
    "count-not-kept": Message("warning", None, "{name} may change your {count}. The numbers here leave that out."),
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
    "assumed-marked": assumed("the marks show all that {name} did", aside=False),
    "assumed-mark": assumed("a (damage: ...) mark includes any bonus that the line cannot show"),

    # What a line implies.
    "assumed-reset": assumed("{name} was used this turn, since the miniboss is marked (reset)", aside=False),
    "assumed-new": assumed("{name} did what it does when built, since it is marked (new)", aside=False),
    "assumed-five-rooms": assumed("{name} has levelled up, since the dungeon has five rooms", aside=False),
    "reset-left-choice": Message(
        "warning", None,
        "{quote} The line shows that it was used, but not how. Give it with --use, or mark its effect."),
    "built-left-choice": Message(
        "warning", None, "{quote} That is left out. If it was used, give it with --use, or mark its effect."),
    "level-up-perhaps-now": Message(
        "warning", "level-up-trigger",
        "{quote} That is left out. If the boss levelled up this turn, give it with --use."),
    "level-up-left-out": Message(
        "warning", "level-up-trigger", "{quote} That is left out. If the boss has levelled up, add (leveled)."),

    # A value that is unknown: what it is, and how to give it.
    "value-unknown": Message("depends", "adventure-damage", "This turns on {what}. {remedy}", topic="{what}"),
    "ability-turns-on": Message(
        "depends", "adventure-damage", "{quote} This turns on {what}. {remedy}", topic="{what}"),
    "slot-kind": phrase("what kind of room is on slot {slot}"),
    "slot-damage": phrase("the damage of slot {slot}"),
    "mark-ignored": phrase("how much of the mark on slot {slot} is room text, which does not count here"),
    "count-theirs": phrase("{count}, for the opponent who used it"),
    "count-soul": phrase("the number of Souls"),
    "count-wound": phrase("the number of Wounds"),
    "count-score": phrase("the Souls and Wounds"),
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
    "count-number": phrase("{number}"),
    "count-used": phrase("whether it has been used"),
    "count-rooms": phrase("how many such rooms there are"),
    "remedy-soul": phrase("Mark the boss, as in | boss (souls: 3)."),
    "remedy-wound": phrase("Mark the boss, as in | boss (wounds: 2)."),
    "remedy-score": phrase("Mark each boss, as in | boss (souls: 3) (wounds: 2)."),
    "remedy-coin": phrase("Mark the boss, as in | boss (coins: 3)."),
    "remedy-spell": phrase("Mark the boss, as in | boss (spells: 2)."),
    "remedy-coin-here": phrase("Mark the room, as in (coins: 2)."),
    "remedy-counter": phrase("Mark the room, as in (counters: 2)."),
    "remedy-number": phrase('Give it as --use "{card} with N".'),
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
        ("remedy-rooms", "remedy-level"), phrase('Look at the cards, and use stand-ins such as "trap room".')),
    "remedy-used": phrase("If it has, give it with --use."),
}  # fmt: skip
