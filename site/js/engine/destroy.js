// What happens when the top room of a slot is destroyed?

/** The dungeon's owner is taken to be the one who destroys it. `dungeon` and `board` are the dungeon afterwards. */
function destroy(table, move, anyway = false) {
  const explored = explore(table, null, (play) => playDestruction(play, move), () => null, anyway);
  const discarded = explored.results[0] ?? [];
  const findings = [...explored.findings, ...unread(faceUp(table.seats[move.seat]))];
  const verdict = decide(findings, table.game.house, phrase("headline-discard", { cards: listing(discarded) }));
  const change = changed(verdict, table, move.seat, explored, anyway);
  const seat = (change.table ?? table).seats[move.seat];
  const minibosses = seat.stacks
    .filter((stack) => stack.miniboss)
    .map(({ slot, miniboss }) => ({ name: miniboss.card.name, at: slot, level: miniboss.level }));
  return { ...change, dungeon: writeLine(seat), board: seat, rooms: seat.stacks.length, discarded, minibosses };
}

function playDestruction(play, move) {
  const stack = stackAt(play.table.seats[move.seat], move.at);
  if (!isActive(stack)) {
    play.refuse([say(stack.deactivated ? "deactivated-stays" : "face-down-stays", null, { slot: move.at })]);
  }
  destroyRoom(play, move.seat, stack, move.seat);
  const notes = [say("assumed-may-destroy"), ...unread(stack.rooms.slice(1, 2).map((room) => room.card))];
  for (const [power] of play.setOff) {
    if (power.ability.when.includes("uncovered")) notes.push(sayOf("now-resolve", power));
  }
  if (play.table.turn.phase === "adventure") notes.push(say("hero-if-inside"));
  resolveTriggers(play);
  play.findings.push(...notes);
  return play.discarded;
}
