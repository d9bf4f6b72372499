"""What the oracle says about what happens: a reveal, a room destroyed, a Hero's run, bait, and the winner."""

from bmref.checks import Message, assumed, phrase

BUILDING = {
    **{
        f"not-built-{kind}": Message("never", "build-one", f"{{name}} is {noun}. Only rooms and minibosses are built.")
        for kind, noun in (("boss", "a Boss"), ("hero", "a Hero"), ("spell", "a Spell"), ("item", "an Item"))
    },
    "miniboss-unpaid": Message(
        "warning", "miniboss-reveal-cost",
        "With no coin to pay at the reveal, {name} is discarded.", "miniboss-no-coin"),
    "level-up-delayed": Message(
        "warning", "level-up-delayed", "A deactivated room does not count, so the Level Up waits until it is back."),
    "boss-levels-up": phrase("With five rooms, the boss levels up, unless it has already."),
    "levels-up": phrase("{boss} levels up. {gains}"),
    "perhaps-set-off": phrase("Perhaps: {quote}"),
}  # fmt: skip

DESTROYING = {
    "headline-discard": phrase("Discard {cards}"),
    "assumed-may-destroy": assumed("a card allows the room to be destroyed"),
    "deactivated-stays": Message(
        "no", "deactivate-not-destroyed", "Slot {slot} is deactivated, and cannot be destroyed."),
    "face-down-stays": Message("no", "build-face-down-safe", "Slot {slot} is face down, and cannot be destroyed."),
    "destroyed": Message("yes", "destroy-top", "The top card of slot {slot}, {name}, goes to the discard pile."),
    "uncovered": Message("yes", "destroy-uncovers", "That uncovers {name}, which comes into play."),
    "uncovered-not-built": Message("yes", "uncover-not-build", "The when-built ability of {name} does not fire."),
    "now-resolve": Message("warning", "uncover-definition", "Now resolve {quote}", aside=True),
    "miniboss-stays": Message(
        "yes", "miniboss-stays-on-uncover", "The uncovered room keeps {name}, at {level}.", "miniboss-destroyed-stack"),
    "miniboss-discarded": Message(
        "yes", "miniboss-room-destroyed", "No room is left under {name}, so it is discarded too."),
    "gap-closes": Message("yes", "destroy-gap", "The rooms on its left slide toward the boss to close the gap."),
    "minibosses-meet": Message(
        "yes", "miniboss-adjacent-later",
        "Two minibosses end up side by side. Both stay: the ban is only on building."),
    "hero-in-destroyed-room": Message(
        "yes", "destroy-hero-inside",
        "The Hero in the destroyed room moves on, and takes nothing from what it uncovers."),
    "hero-if-inside": Message(
        "yes", "destroy-hero-inside", "A Hero in that room moves on, and takes nothing from what is uncovered."),
    "tokens-lost": Message("yes", "counter-lost", "{name} loses the counters and coins on it."),
    "stacks-move": Message("yes", "build-stack-moves", "A room moves with the rooms under it, and with its miniboss."),
}  # fmt: skip

RUNS = {
    "headline-deals": phrase("The dungeon deals {damage} damage"),
    "headline-dies": phrase("{hero} dies in slot {slot}"),
    "headline-dies-outside": phrase("{hero} dies before it enters a room"),
    "headline-leaves": phrase("{hero} leaves, as neither a Soul nor a Wound"),
    "headline-survives": phrase("{hero} survives"),
    "headline-survives-with": phrase("{hero} survives with {left} Health left"),
    "one-dies": phrase("{heroes} dies"),
    "one-survives": phrase("{heroes} survives"),
    "one-leaves": phrase("{heroes} leaves"),
    "several-dies": phrase("{heroes} die"),
    "several-survives": phrase("{heroes} survive"),
    "several-leaves": phrase("{heroes} leave"),
    "either-way-dies": phrase(" (it dies either way, in slot {slots})"),
    "either-way-survives": phrase(" (it survives either way)"),
    "either-way-leaves": phrase(" (it leaves either way)"),
    "kill-with": phrase("with {card}"),
    "kill-by-destroying": phrase("by destroying {card}"),
    "item-won": phrase("You claim {item}. {gains}"),
    "destroyed-first": phrase("destroyed"),
    "never-below-0": phrase("never below 0"),

    "rooms-deal-damage": Message(
        "yes", "adventure-damage", "A room deals its damage each time a Hero enters, and it adds up.", aside=True),
    "hero-dies": Message("yes", "adventure-death", "A Hero dies on leaving a room with damage at or above its Health."),
    "hero-killed": Message(
        "yes", "adventure-soul", "A Hero that a card kills is your Soul, as if it had died of damage."),
    "hero-survives": Message("yes", "adventure-wound", "A Hero that gets past the last room alive wounds the boss."),
    "hero-leaves": Message("yes", "adventure-wound", "A Hero that is sent away alive does not reach the boss."),
    "hero-passes": Message(
        "yes", "deactivate-hero-passes", "Slot {slot} is not active, so the Hero passes it without entering."),
    "hero-skips": Message("yes", "adventure-skip", "The Hero skips slot {slot}, and never enters it."),
    "sent-back": Message("yes", "room-next-previous", "{quote}"),
    "boost-counts": Message(
        "yes", "adventure-rescue", "In the 2023 rules, a boost still counts against the Hero in the room.",
        "boost-after-damage"),
    "boost-after-damage": Message(
        "judge", "adventure-damage",
        "The boost comes after slot {slot} has dealt its damage. Against: before 2023 that is too late for the Hero "
        "in it. For: the 2023 rules let it count.", "boost-after-damage", "no", "the boost comes too late"),
    "whose-text-wins": Message(
        "judge", "room-ability-text", "{quote} {other} Each switches the other off, and no source says which wins.",
        "hero-text-or-room-text", "no", "the Hero's text is switched off"),
    "rescue-by-removal": Message(
        "judge", "adventure-rescue",
        "The Hero already has lethal damage when {name} moves it. For: it dies only as it leaves the room. Against: "
        "no source says that being moved saves it.", "rescue-by-removal", "yes", "the Hero is saved"),
    "rank-unknown": Message(
        "depends", "hero-values", "It is unknown whether {name} is Epic, and so worth two.",
        topic="whether {name} is Epic"),
    "never-set-off": Message("no", "ability-activated", "Nothing in this run sets off {name}."),
    "moment-never-came": Message(
        "no", "window-after-damage", "The Hero's run is over before the moment for {name} comes."),
    "nothing-to-cancel": Message(
        "no", "ability-not-spell", "{name} cancels only an opponent's Spell, and none stands beside it in the list."),
    "which-spell": Message(
        "depends", "priority-cancel", "{name} stands between two Spells. Put it beside only the one that it answers.",
        topic="which Spell {name} answers"),
    "counters-not-given": Message(
        "warning", "counter-damage",
        "{name} is counted with no counters. If it has some, mark it, as in (counters: 2)."),
    "damage-on-first-entry": assumed("{name} deals its damage on each entry, the first too"),
    "assumed-not-switched-off": assumed("{name} is not switched off"),
    "assumed-unhurt": assumed("each Hero comes in unhurt"),
    "assumed-plain-hero": assumed("the Hero has no ability, and goes all the way"),
    "assumed-epic": assumed("a Hero with {health} Health is Epic"),
    "assumed-ordinary": assumed("a Hero with {health} Health is ordinary"),
}  # fmt: skip

BAIT = {
    "headline-lured": phrase("{lured} lured; {left} left in town"),
    "all-treasure": phrase("treasure of all types"),
    "place-of": phrase("{place} of {player}"),
    "tied": phrase("{players} tie for {treasure}, with {most} each"),
    "assumed-no-boss": assumed("{player} names no boss, so no boss treasure is counted", aside=False),
    "assumed-oldest-hero": assumed("{name} is aimed at the oldest Hero in town", aside=False),
    "bait-counts": Message(
        "yes", "bait-count", "Each dungeon counts the icons on its active top rooms and its boss.", aside=True),
    "lured": Message("yes", "bait-lure", "{players} has the most {treasure}, with {most}."),
    "nobody-lures": Message("yes", "bait-none", "Nobody has any {treasure}, so those Heroes stay in town."),
    "nobody-lures-five-six": Message(
        "yes", "bait-none", "Nobody has any {treasure}, so those Heroes stay in town.", "five-six-split-zero"),
    "tie": Message("yes", "bait-tie", "{players} tie for {treasure}, with {most} each, so those Heroes stay in town."),
    "tie-of-some": Message(
        "yes", "bait-tie", "{players} tie for {treasure}, with {most} each, so those Heroes stay in town.",
        "bait-partial-tie"),
    "treasure-unknown": Message(
        "depends", "bait-count", "The treasure of {places} is unknown. Mark it, as in (treasure: mage).",
        topic="the treasure of {places}"),
    "treasure-copied": Message("depends", "bait-count", "{quote}", topic="the treasure of {places}"),
    "lure-unknown": Message(
        "depends", "bait-count",
        "No source says what lures {name}. Give its class instead.", topic="what lures {name}"),
    "lure-not-modelled": Message(
        "unmodelled", "bait-special",
        "{quote} The oracle cannot work this out, so apply it yourselves.", topic="{name}"),
    "lure-counts-missing": Message("depends", "bait-special", "{quote} This turns on {what}. {remedy}", topic="{what}"),
    "hybrid-lure": Message(
        "yes", "bait-hybrid", "{name} goes to the most {treasures}, added together.", "hybrid-lure"),
    "special-lure": Message("yes", "bait-special", "{quote}"),
    "special-lured": Message("yes", "bait-special", "{quote} That is {players}."),
    "special-tie": Message("yes", "bait-special", "{quote} It stays in town, because {players} tie."),
    "split": Message("yes", "five-six-split", "{tie}. With 5–6 players, they share those Heroes."),
    "split-order": Message("yes", "five-six-split-order", "They are dealt oldest first, from the highest XP down."),
    "split-remainder": Message("yes", "five-six-split-remainder", "Those too few for another round stay in town."),
    "too-few-to-split": Message(
        "yes", "five-six-split", "{tie}. There are too few such Heroes to share, so they stay."),
    "split-without-crash-landing": Message(
        "judge", "five-six-without-crl",
        "{tie}. Sharing Heroes is a rule of Crash Landing, which is not in this game.", "five-six-no-crl", "yes",
        "they stay in town"),
    "split-hybrids": Message(
        "judge", "five-six-split", "{tie}. No source says how Hybrid Heroes are shared.", "five-six-split-special",
        "yes", "share them like other Heroes"),
    "split-special": Message(
        "judge", "five-six-split", "{tie}. No source says how Hybrid and special Heroes are shared.",
        "five-six-split-special", "yes", "it stays in town"),

    # The order of XP. These get the rule that calls for that order.
    "boss-missing": Message(
        "depends", None, "The order goes by XP, and a dungeon names no boss. Add it, as in | King Croak.",
        topic="the bosses' XP"),
    "xp-unknown": Message(
        "depends", None, 'The XP of {name} is unknown. Look at the card, and give it as in "boss 500".',
        topic="the XP of {name}"),
    "equal-xp": Message(
        "judge", None, "Two bosses have {xp} XP, and no source says which counts as the higher.", "equal-xp",
        topic="equal XP, which no source covers"),
}  # fmt: skip

WINNER = {
    "headline-wins": phrase("Game over: {player} wins"),
    "headline-goes-on": phrase("The game goes on"),
    "player-and-boss": phrase("player {position} ({boss})"),
    "assumed-turn-over": assumed("the turn is over"),
    "assumed-heroes-left": assumed("the Hero decks are not empty"),
    "assumed-others-cannot-win": assumed("the players who are not listed cannot win", aside=False),
    "condition-taken-as-met": Message("warning", None, "{name} counts only if {given}. That is taken as so."),
    "five-wounds-lose": Message("yes", "game-lose-wounds", "Five Wounds lose, whatever the Souls: {players}."),
    "ten-souls-win": Message("yes", "game-win-souls", "Ten Souls with under five Wounds win: {players}."),
    "together": Message("yes", "game-simultaneous", "They get there together, so Souls minus Wounds decides."),
    "last-standing": Message("yes", "game-last-standing", "Only {players} is left."),
    "nobody-has-won": Message("yes", "game-win-souls", "Nobody still in the game has ten Souls."),
    "loser-has-better-score": Message(
        "judge", "game-simultaneous",
        "For {player}: five Wounds lose, whatever the Souls. Against: read literally, the books compare everyone who "
        "met a win or loss condition, and a player with five Wounds has the better score.", "tiebreak-who", "yes",
        "{player} wins", allowed_on="no"),
    "heroes-run-out": Message(
        "judge", "game-heroes-exhausted",
        "With 2–4 players, no official text says what happens when the Heroes run out.", "heroes-run-out", "yes",
        "score the game now"),
    "ends-for-all": Message(
        "yes", "game-end-2023", "Ten Souls or five Wounds end the game for everyone: {players}.", "edition-game-end"),
    "best-score-2023": Message("yes", "game-score-2023", "The best Souls minus Wounds of all players wins."),
    "nobody-ends-it": Message("yes", "game-end-2023", "Nobody has ten Souls or five Wounds."),
    "nobody-is-out": Message("yes", "five-six-no-elimination", "With 5–6 players, Wounds put nobody out."),
    "unlimited-lives-ten": Message(
        "judge", "variant-unlimited-lives",
        "Without Crash Landing, five or six play Unlimited Lives. For playing on: it names only empty Hero decks as "
        "the end. Against: the community guide likens it to a game that ends at ten Souls.",
        "unlimited-lives-ten", "yes", "play on", allowed_on="no"),
    "nobody-has-ten": Message("yes", "five-six-end", "Nobody has ten Souls."),
    "somebody-has-ten": Message("yes", "five-six-end", "A player has ten Souls."),
    "hero-decks-empty": Message("yes", "five-six-end", "The Hero decks are empty."),
    "best-score-five-six": Message("yes", "five-six-winner", "The best Souls minus Wounds of all players wins."),
    "tie-to-lowest-xp": Message("yes", None, "They tie at {score}, so the lowest XP wins: {xp}.", "tiebreak-xp"),
    "tie-to-highest-xp": Message("yes", None, "They tie at {score}, so the highest XP wins: {xp}.", "tiebreak-xp"),
}  # fmt: skip

RESULTS = BUILDING | DESTROYING | RUNS | BAIT | WINNER
