// Does this card belong in this game's decks?

const canInclude = (card, game) => decide([...belongs(card, game), ...assumptions(game)], game.house);

function* belongs(card, game) {
  const home = setOf(card.set);
  if (home) {
    const chosen = game.sets.some((set) => [set.code, set.filed_under].includes(card.set));
    yield say(chosen ? "set-in-game" : "set-not-in-game", card, { set: home.name });
  }
  yield* judgeExplorer(card, game);
  if (card.kind === "hero") yield* judgeHeroCard(card, game);
  if (!basesOf(game).length) yield say("no-base-set");
  if (isFiveSix(game) && !seatsSix(game)) yield say("needs-crash-landing");
}

/** Warns of cards on the table that this game's decks should not hold. */
function strays(cards, game) {
  const faults = withStatus(cards.flatMap((card) => [...belongs(card, game)]), "never");
  return faults.map((finding) => ({ ...finding, status: "warning", dispute: null }));
}

function* judgeExplorer(card, game) {
  yield* reliesOn(card, "explorer");
  if (card.explorer === false) {
    yield say("no-explorer-symbol", card);
    // It only follows from the treasure.
    if (card.mine.includes("id") && !card.mine.includes("explorer")) yield say("assumed-no-explorer-symbol", card);
  } else if (isFiveSix(game) && seatsSix(game)) {
    yield say("explorers-go-in");
  } else if (card.explorer === null) {
    yield say(card.mine.includes("id") ? "assumed-no-explorer-symbol" : "explorer-unknown", card);
  } else if (seatsSix(game)) {
    yield say("explorer-with-few-players", card);
  } else {
    if (!isFiveSix(game)) yield say("explorer-set-aside", card);
    // The guide has rules for the Item sets' own explorer cards.
    if ("item" in (setOf(card.set)?.contents ?? {})) {
      yield say(card.kind === "item" ? "explorer-item" : "explorer-of-item-set", card);
    } else if (isFiveSix(game)) {
      yield say("explorer-without-crash-landing", card);
    }
  }
}

function* judgeHeroCard(card, game) {
  const [home, players] = [setOf(card.set), card.min_players];
  const [fewest, most] = game.players ? [game.players, game.players] : [2, 4];
  if (home?.is_base && basesOf(game).length > 1) yield say("one-hero-deck", card, { set: home.name });
  if (card.star) {
    yield say("star-hero", card);
    if (home && !home.is_base) yield say("star-hero-replaces");
  } else if (home?.seats_six && isFiveSix(game)) {
    yield say("all-its-heroes", null, { set: home.name });
  } else if (players && most < players) {
    yield say("too-few-players", card, { players });
  } else if (players) {
    yield say(fewest >= players ? "enough-players" : "players-unknown", card, { players });
  } else if (home?.is_base && fewest >= 4) {
    yield say("all-base-heroes");
  } else if (!card.explorer) {
    yield say("player-icon-unknown", card, { players: fewest });
  }
}
