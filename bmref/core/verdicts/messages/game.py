"""What the oracle says about the game's settings, and about the cards that belong in its decks."""

from bmref.core.verdicts.messages import Message, assumed

GAME = {
    # Settings that nobody gave.
    "assumed-players": assumed("there are 2–4 players"),
    "assumed-five-players": assumed("there are 5 players, because a card here is only for five or six", aside=False),
    "assumed-five-for-set": assumed("there are 5 players, because Crash Landing is named", aside=False),
    "assumed-set": assumed("the only set in the game is {sets}"),
    "assumed-sets": assumed("the sets in the game are {sets}"),
    "assumed-edition": assumed("you play by the rules from before 2023"),
    "assumed-old-cards": assumed("the cards read as they did before 2023"),

    # Sets.
    "set-in-game": Message("yes", "combine-only-chosen", "{name} is from {set}, which is in this game."),
    "set-not-in-game": Message(
        "never", "combine-only-chosen", "{name} is from {set}, which is not among this game's sets."),
    "no-base-set": Message("warning", "sets-standalone", "These sets need a base set to make a game."),
    "needs-crash-landing": Message(
        "warning", "five-six-crl", "The official game for five or six players needs Crash Landing."),

    # The explorer symbol.
    "no-explorer-symbol": Message("yes", "vov-explorer-out", "{name} has no explorer symbol, so it stays in."),
    "assumed-no-explorer-symbol": assumed("{name} has no explorer symbol"),
    "explorers-go-in": Message(
        "yes", "vov-explorer-in", "With Crash Landing and 5–6 players, every explorer card goes in."),
    "explorer-unknown": Message(
        "depends", "vov-explorer-out",
        "It is unknown whether {name} bears the explorer symbol. If it does, it is set aside in this game.",
        topic="whether {name} bears the explorer symbol: yes if it does not"),
    "explorer-with-few-players": Message(
        "judge", "vov-explorer-out",
        "{name} bears the explorer symbol, and Crash Landing is on the table. Against: the insert sets all such "
        "cards aside with 2–4 players. For: it also adds them all when Crash Landing is used.", "explorer-2-4", "no"),
    "explorer-set-aside": Message(
        "never", "vov-explorer-out", "{name} bears the explorer symbol, so it is set aside with 2–4 players.",
        "explorer-2-4"),
    **{
        key: Message(
            "never", rule, "{name} bears the explorer symbol, and is left out of a game without Crash Landing.",
            "explorer-2-4")
        for key, rule in (
            ("explorer-item", "item-explorer"),
            ("explorer-of-item-set", "iod-without-crl-boss"),
            ("explorer-without-crash-landing", "vov-explorer-only-crl"),
        )
    },

    # Heroes.
    "one-hero-deck": Message(
        "warning", "combine-one-hero-deck",
        "Only one base set's Heroes are used: {name} is in if you choose those of {set}."),
    "star-hero": Message("yes", "setup-star-heroes", "{name} has a star, and stays in at every player count."),
    "star-hero-replaces": Message("yes", "deck-star-heroes", "It may replace a similar Hero of the base deck."),
    "all-its-heroes": Message("yes", "five-six-heroes", "With 5–6 players, every Hero of {set} is used."),
    "too-few-players": Message("never", "setup-hero-icons", "{name} is marked for {players} or more players."),
    "enough-players": Message("yes", "setup-hero-icons", "{name} is marked for {players} or more players."),
    "players-unknown": Message(
        "depends", "setup-hero-icons", "{name} is marked for {players} or more players.",
        topic="the number of players: yes with {players} or more", advice="Add --players N."),
    "all-base-heroes": Message(
        "yes", "setup-hero-icons", "With four or more players, all of a base set's Heroes are used."),
    "player-icon-unknown": Message(
        "depends", "setup-hero-icons", "The player icon of {name} is unknown. Look at the card.",
        topic="the player icon of {name}: yes if it shows a star, or {players} players or fewer"),
}  # fmt: skip
