// What a page may call. A move or a use that it gives may leave out any field that has a default.

bmref.engine = {
  BadInput, LEVELS, MAX_ROOMS, PHASE_NAMES, TREASURES,
  cards: CARDS, sets: data.sets, rules: data.rules, disputes: data.disputes, windows: WINDOWS,

  // Cards and text.
  newCard, standIn, bossByXp, plainHero, findCard, words, nameKey, listing, powerName, quote, writeLine, readUse,
  readLine: (line, codes = []) => readLine(line, (name, kind) => findCard(name, kind, codes)),
  readLineWith: readLine,
  writeUse: (use) => writeUse(newUse(use)),

  // The table.
  newGame, completed, newTable, newSeat, newStack, newMiniboss, newBoss, newUse,
  seated, withSeat, withStack, renumbered, cardsOf, store, restore, remembered,

  // Moves and questions.
  check: (table, move, anyway) => check(table, newMove(move), anyway),
  apply: (table, move) => apply(table, newMove(move)),
  canUse: (table, use, casting = use.card.kind === "spell") => canUse(table, newUse(use), casting),
  bait: (table, town, uses = []) => bait(table, town, uses.map(newUse)),
  winner: (table, uses = [], heroesOut = false) => winner(table, uses.map(newUse), heroesOut),
  canBuild, canPromote, canUseLevelThree, canInclude, standing, xpOrder, usableWays,
};
