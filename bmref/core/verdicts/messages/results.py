"""What the oracle says about what happens: a reveal, a room destroyed, a Hero's run, bait, and the winner."""

from bmref.core.verdicts.messages import Message, assumed, phrase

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
    "headline-unpaid": phrase("Placed, but {name} is discarded unpaid"),
    "move-dropped": Message(
        "warning", "build-reveal", "This comes before the reveal, so {name} no longer fits and is taken back."),
    "reveal-redone": Message(
        "warning", "build-reveal", "This comes before the reveal, so {name} is taken back and worked out afresh."),
    "level-up-of": phrase("{name}'s Level Up"),
    "effect-of": phrase("{name}'s effect"),
    "if-it-came-later": phrase("If it came later, undo it and add --phase adventure."),
    "perhaps-set-off": phrase("Perhaps: {quote}"),
}  # fmt: skip

DESTROYING = {
    "headline-discard": phrase("Discard {cards}"),
    "assumed-may-destroy": assumed("a card allows the room to be destroyed"),
    "deactivated-stays": Message(
        "no", "deactivate-not-destroyed", "Slot {slot} is deactivated, and cannot be destroyed."),
    "face-down-stays": Message("no", "build-face-down-safe", "Slot {slot} is face down, and cannot be destroyed."),
    "destroyed": Message("yes", "destroy-top", "{name} (slot {slot}) goes to the discard pile."),
    "uncovered": Message("yes", "destroy-uncovers", "That uncovers {name}, which comes into play."),
    "uncovered-not-built": Message(
        "yes", "uncover-not-build", "{name} is uncovered, not built, so its when-built ability does not apply."),
    "now-resolve": Message("warning", "uncover-definition", "Now resolve {quote}", aside=True),
    "miniboss-stays": Message(
        "yes", "miniboss-stays-on-uncover", "{name} stays on the uncovered room, at {level}.",
        "miniboss-destroyed-stack"),
    "miniboss-discarded": Message(
        "yes", "miniboss-room-destroyed", "No room is left under {name}, so it is discarded too."),
    "gap-closes": Message("yes", "destroy-gap", "The rooms on its left slide toward the boss to close the gap."),
    "minibosses-meet": Message(
        "yes", "miniboss-adjacent-later",
        "Two minibosses end up side by side. Both stay: the ban is only on building."),
    "hero-in-destroyed-room": Message(
        "yes", "destroy-hero-inside",
        "The Hero leaves the destroyed room at once, and no room beneath affects it."),
    "hero-if-inside": Message(
        "yes", "destroy-hero-inside", "A Hero in that room leaves it at once, and no room beneath affects it."),
    "tokens-lost": Message("yes", "counter-lost", "{name} loses the counters and coins on it."),
    "stacks-move": Message("yes", "build-stack-moves", "A room moves with the rooms under it, and with its miniboss."),
}  # fmt: skip

RUNS = {
    "headline-deals": phrase("The dungeon deals {damage} damage"),
    "headline-dies": phrase("{hero} dies in slot {slot}"),
    "headline-dies-in": phrase("{hero} dies in {room}, which was slot {slot}"),
    "headline-dies-outside": phrase("{hero} dies before it enters a room"),
    "headline-leaves": phrase("{hero} leaves, as neither a Soul nor a Wound"),
    "headline-survives": phrase("{hero} survives"),
    "headline-survives-with": phrase("{hero} survives with {left} Health left"),
    "one-dies": phrase("{heroes} dies"),
    "one-survives": phrase("{heroes} survives"),
    "one-leaves": phrase("{heroes} leaves"),
    "one-held": phrase("{heroes} is held at the entrance"),
    "several-held": phrase("{heroes} are held at the entrance"),
    "several-dies": phrase("{heroes} die"),
    "several-survives": phrase("{heroes} survive"),
    "several-leaves": phrase("{heroes} leave"),
    "either-way-dies": phrase("The Hero dies in slot {slots}; the rest "),
    "either-way-dies-outside": phrase("The Hero dies; the rest "),
    "either-way-survives": phrase("The Hero survives; the rest "),
    "either-way-leaves": phrase("The Hero leaves; the rest "),
    "kill-with": phrase("with {card}"),
    "kill-with-number": phrase("with {card} (if {what} comes to {number})"),
    "kill-by-destroying": phrase("by destroying {card}"),
    "item-won": phrase("You claim {item}, face up."),
    "destroyed-first": phrase("destroyed"),
    "never-below-0": phrase("never below 0"),

    "rooms-deal-damage": Message(
        "yes", "adventure-damage", "Each room deals its damage whenever a Hero enters it.", aside=True),
    "hero-dies": Message("yes", "adventure-death", "A Hero dies when it leaves a room with no Health left."),
    "hero-killed": Message(
        "yes", "adventure-soul", "A Hero that a card kills still scores as a Soul."),
    "hero-survives": Message("yes", "adventure-wound", "A Hero that gets past the last room alive wounds the boss."),
    "hero-leaves": Message("yes", "adventure-wound", "A Hero that is sent away alive does not reach the boss."),
    "hero-held": Message("yes", "adventure-held-at-entrance", "The Hero waits at the entrance until next turn."),
    "which-hero": Message(
        "depends", None, "{quote} It is unknown which Hero that was.", topic="the Hero that {name} was aimed at",
        advice='Name it in the use, as in "{name} taking mage 6".'),
    "assumed-this-hero": assumed("{name} was aimed at this Hero", aside=False),
    "reduction-or-doubling": Message(
        "judge", "adventure-damage",
        "{quote} The room's damage is also doubled. For reducing first: the FAQ doubles last for Ghoulyard. Against: "
        "the Hero takes less of whatever the room deals.", "reduction-or-doubling", "no", "reduce first, then double"),
    "hero-passes": Message(
        "yes", "deactivate-hero-passes", "Slot {slot} is not active, so the Hero passes it without entering."),
    "hero-skips": Message("yes", "adventure-skip", "The Hero skips slot {slot}, and never enters it."),
    "sent-back": Message("yes", "adventure-damage", "A room that the Hero enters again deals its damage again."),
    "boost-counts": Message(
        "yes", "window-after-damage", "In the 2023 rules, extra damage still counts against the Hero in the room.",
        "boost-after-damage"),
    "boost-after-damage": Message(
        "judge", "adventure-damage",
        "The extra damage is added after slot {slot} has hit the Hero. Against: the older rules deal damage on entry, "
        "before any Spell. For: an example in the 2023 rules lets it count.", "boost-after-damage", "no",
        "the extra damage comes too late"),
    "whose-text-wins": Message(
        "judge", "room-ability-text",
        "{quote} {other} Each switches the other off, and no source says which wins. For the Hero: a miniboss's text "
        "counts as its room's. Against: a miniboss is not a room.",
        "hero-text-or-room-text", "no", "the Hero's text is switched off"),
    "item-text-ignored": Message(
        "judge", "item-hero-ability",
        "{quote} For the Item still working: its text is not the Hero's. Against: the Hero has its Item's ability.",
        "item-text-ignored", "no", "the Item still works"),
    "rescue-by-removal": Message(
        "judge", "adventure-rescue",
        "The Hero already has lethal damage when {name} moves it. For saving it: a Hero dies only as it leaves the "
        "room. Against: being moved may count as leaving.", "rescue-by-removal", "yes", "the Hero is saved"),
    "rank-unknown": Message(
        "depends", "hero-values", "It is unknown whether {name} is Epic, and so worth two Souls or Wounds.",
        topic="whether {name} is Epic"),
    "never-set-off": Message("no", "ability-activated", "Nothing in this run sets off {name}."),
    "moment-never-came": Message(
        "no", "window-after-damage", "The Hero is gone before {name} can be used."),
    "nobody-inside": Message(
        "warning", None, "No Hero is in the room that {name} destroys, so it kills nobody.",
        advice='To catch the Hero there, add "in {slot}".'),
    "nothing-to-cancel": Message(
        "no", "ability-not-spell", "{name} cancels only an opponent's Spell, and has none to answer.",
        advice="Give it right after the Spell that it answers."),
    "which-spell": Message(
        "depends", "priority-cancel", "{name} could be answering either of two Spells.",
        topic="which Spell {name} answers", advice="Give it beside only the one that it answers."),
    "counters-not-given": Message(
        "warning", "counter-damage",
        "{name} is taken to have no counters.", advice="If it has some, mark it, as in (counters: 2)."),
    "damage-on-first-entry": assumed("{name} deals its damage on each entry, the first too"),
    "assumed-not-switched-off": assumed("{name} is not switched off"),
    "assumed-unhurt": assumed("each Hero comes in unhurt"),
    "assumed-plain-hero": assumed("the Hero has no ability, and goes all the way"),
    "assumed-epic": assumed("a Hero with {health} Health is Epic"),
    "assumed-ordinary": assumed("a Hero with {health} Health is ordinary"),
}  # fmt: skip

BAIT = {
    "headline-lured": phrase("{lured} lured; {left} left in town"),
    "all-treasure": phrase("treasure"),
    "place-of": phrase("{place} of {player}"),
    "tied": phrase("{players} tie on {treasure} icons at {most}"),
    "assumed-no-boss": assumed("{player} has no boss to count", aside=False),
    "assumed-oldest-hero": assumed("{name} is aimed at the oldest Hero in town", aside=False),
    "bait-counts": Message(
        "yes", "bait-count", "Each dungeon counts the icons on its active top rooms and its boss.", aside=True),
    "lured": Message("yes", "bait-lure", "{players} has the most {treasure} icons, with {most}."),
    "nobody-lures": Message("yes", "bait-none", "Nobody has any {treasure} icons, so those Heroes stay in town."),
    "nobody-lures-five-six": Message(
        "yes", "bait-none", "Nobody has any {treasure} icons, so those Heroes stay in town.", "five-six-split-zero"),
    "tie": Message("yes", "bait-tie", "{players} tie on {treasure} icons at {most}, so those Heroes stay in town."),
    "tie-of-some": Message(
        "yes", "bait-tie", "{players} tie on {treasure} icons at {most}, so those Heroes stay in town.",
        "bait-partial-tie"),
    "treasure-unknown": Message(
        "depends", "bait-count", "The treasure of {places} is unknown.",
        topic="the treasure of {places}", advice="Mark it, as in (treasure: mage)."),
    "treasure-copied": Message("depends", "bait-count", "{quote}", topic="the treasure of {places}"),
    "lure-unknown": Message(
        "depends", "bait-count",
        "No source says what lures {name}.", topic="what lures {name}",
        advice="Look at the card, and type its class, as in mage."),
    "lure-by-players": Message(
        "depends", "bait-special", "{quote} The table cannot see who that is.", topic="who gets {name}",
        advice='Give the use "{name}" for that player, or "{name} declined" on a tie.'),
    "room-text-in-bait": Message(
        "judge", "bait-count",
        "{quote} A room's ability has changed the treasure. For leaving that out: the FAQ has it ignore such text in "
        "town too. Against: it does not ignore treasure.", "room-text-in-bait", "yes", "leave those icons out"),
    "hero-taken-first": Message("warning", "spell-fizzle", "Its Hero has left town, so {name} is wasted."),
    "still-setup": Message(
        "no", "turn-phases", "Heroes are lured and run in a turn, and this is setup.", advice="`next` begins turn 1."),
    "turn-is-ending": Message(
        "no", "end-order", "A choice for the End of Turn has been recorded, and that comes after the Heroes.",
        advice="Undo it and record it after them, or go on with `next`."),
    "baited-already": Message("no", "turn-phases", "This turn's Bait phase is over."),
    "heroes-arrive": Message("yes", "begin-heroes", "Heroes line up in town in the order revealed.", aside=True),
    "hero-again": Message("warning", None, "{name} was on the table already.", advice="If this is a slip, undo it."),
    "headline-town": phrase("{heroes} in town"),
    "lure-counts-missing": Message(
        "depends", "bait-special", "{quote} That depends on {what}.", topic="{what}", advice="{remedy}"),
    "hybrid-lure": Message(
        "yes", "bait-hybrid", "For {name}, {treasures} icons are added together.", "hybrid-lure"),
    "special-lure": Message("yes", "bait-special", "{quote}"),
    "special-lured": Message("yes", "bait-special", "{quote} That is {players}."),
    "special-tie": Message("yes", "bait-special", "{quote} Here {players} tie, so it stays."),
    "split": Message("yes", "five-six-split", "{tie}. With 5–6 players, they share those Heroes."),
    "split-order": Message("yes", "five-six-split-order", "They are dealt oldest first, from the highest XP down."),
    "split-remainder": Message(
        "yes", "five-six-split-remainder", "The rest are too few to go round, and stay in town."),
    "too-few-to-split": Message(
        "yes", "five-six-split", "{tie}. There are too few such Heroes to go round, so they stay in town."),
    "split-without-crash-landing": Message(
        "judge", "five-six-without-crl",
        "{tie}. For leaving the Heroes in town: sharing them is a rule of Crash Landing, which is not in this game. "
        "Against: it is the only official rule for five or six players.",
        "five-six-no-crl", "yes", "they stay in town"),
    "split-hybrids": Message(
        "judge", "five-six-split",
        "{tie}. For sharing Hybrid Heroes: tied players share other Heroes. Against: that rule goes by one treasure "
        "type, and they have two.", "five-six-split-special", "yes", "share them like other Heroes"),
    "split-special": Message(
        "judge", "five-six-split",
        "{tie}. For leaving this Hero in town: sharing goes by one treasure type, and it is not lured by one. "
        "Against: with 5–6 players, tied players share other Heroes.",
        "five-six-split-special", "yes", "it stays in town"),

    # The order of XP. These get the rule that calls for that order.
    "boss-missing": Message(
        "depends", None, "The order goes by XP, and a dungeon has no boss.",
        topic="the bosses' XP", advice="Add it, as in | King Croak."),
    "xp-unknown": Message(
        "depends", None, "The XP of {name} is unknown.",
        topic="the XP of {name}", advice='Look at the card, and give it as in "boss 500".'),
    "equal-xp": Message(
        "judge", None, "Two bosses have {xp} XP, and no source says which counts as the higher.", "equal-xp",
        topic="equal XP, which no source covers"),
}  # fmt: skip

WINNER = {
    "headline-wins": phrase("Game over: {player} wins"),
    "headline-goes-on": phrase("The game goes on"),
    "headline-is-out": phrase("{players} is out, and the rest play on"),
    "headline-are-out": phrase("{players} are out, and the rest play on"),
    "headline-game-begins": phrase("The game begins"),
    "has-won": phrase(", and {player} has won"),
    "game-is-over": Message(
        "no", "game-end-check", "The game is over{won}.", advice="`bmref table undo` or `bmref table set` reopens it."),
    "still-owed": Message(
        "no", "end-order", "{player} has yet to choose. {choice}", advice="--anyway drops the choice."),
    "still-waiting": Message(
        "no", "adventure-order", "{player} has {heroes} at the entrance still to run.",
        advice="Record that with `bmref table run`, or add --anyway to send them to town."),
    "too-many-items": phrase("{items} cannot all stay face up. Turn one face down, or use it."),
    "player-and-boss": phrase("player {position} ({boss})"),
    "assumed-turn-over": assumed("the turn is over"),
    "assumed-heroes-left": assumed("the Hero decks are not empty"),
    "assumed-others-cannot-win": assumed("the players who are not listed cannot win", aside=False),
    "classes-unknown": Message(
        "depends", "scorekeeping-area", "{quote} Some of those Heroes were given without their class.",
        topic="how many of the four classes are among {player}'s Souls",
        advice='Give that number as {player}\'s use "{name} with N".'),
    "condition-taken-as-met": Message("warning", None, "{name} counts only if {given}. This answer assumes so."),
    "five-wounds-lose": Message("yes", "game-lose-wounds", "Five Wounds put {players} out, whatever the Souls."),
    "ten-souls-win": Message("yes", "game-win-souls", "{players} reached ten Souls with under five Wounds."),
    "all-have-five": Message("yes", "game-lose-wounds", "Nobody is left with fewer than five Wounds."),
    "together": Message(
        "yes", "game-simultaneous", "This happens in the same turn, so Souls minus Wounds decides: {scores}."),
    "last-standing": Message("yes", "game-last-standing", "Only {players} is left."),
    "one-dungeon": Message("yes", "game-end-check", "One dungeon alone does not show who has won."),
    "nobody-has-won": Message("yes", "game-win-souls", "Nobody still in the game has ten Souls."),
    "loser-has-better-score": Message(
        "judge", "game-simultaneous",
        "For {player}: five Wounds lose, whatever the Souls. Against: read literally, the books compare everyone who "
        "met a win or loss condition, and a player with five Wounds has the better score.", "tiebreak-who", "yes",
        "{player} wins", allowed_on="no"),
    "heroes-run-out": Message(
        "judge", "game-heroes-exhausted",
        "The Heroes have run out. For scoring now: the community guide ends the game there. Against: no official "
        "text does so with 2–4 players.", "heroes-run-out", "yes", "score the game now"),
    "ends-for-all": Message(
        "yes", "game-end-2023", "{players} reached ten Souls or five Wounds, which ends the game for everyone.",
        "edition-game-end"),
    "best-score-2023": Message("yes", "game-score-2023", "The best score wins, counting Souls minus Wounds."),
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
    "best-score-five-six": Message("yes", "five-six-winner", "The best score wins, counting Souls minus Wounds."),
    "tie-to-lowest-xp": Message("yes", None, "They tie at {score}, so the lowest XP, {xp}, wins.", "tiebreak-xp"),
    "tie-to-highest-xp": Message("yes", None, "They tie at {score}, so the highest XP, {xp}, wins.", "tiebreak-xp"),
}  # fmt: skip

RESULTS = BUILDING | DESTROYING | RUNS | BAIT | WINNER
