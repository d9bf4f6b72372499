// Every move, behind two calls: may it be made, and what is the table afterwards.

/** The verdict on a move, with what it would do. `anyway` works that out even where it is not allowed. */
function check(table, move, anyway = false) {
  const judges = { build, promote, destroy, use: useInBuildPhase, run: adventure, "next-turn": nextTurn };
  return judges[move.move](table, move, anyway);
}

/** The table after the move, and what it set off. It does not ask whether the move is allowed: `check` does. */
function apply(table, move) {
  const result = check(table, move, true);
  if (result.table === null) {
    throw new BadInput(`${result.headline}. ${result.reasons[0].text} So the table afterwards cannot be worked out.`);
  }
  return { table: result.table, then: result.then };
}
