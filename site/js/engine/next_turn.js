// The End of Turn: its triggers, the check for a winner, and the end of all that lasted the turn.

/** The turn ends whatever the verdict on who has won. The answer's `table` is at the start of the next turn. */
function nextTurn(table, move) {
  const ending = explore(table, null, endTurn, () => null);
  const ended = tableAfter(ending) ?? table;
  const outcome = withNotes(winner(ended, [], move.heroes_out), ending.findings);
  const seats = ended.seats.map((seat, index) => freshSeat(seat, seat.out || outcome.eliminated.includes(index + 1)));
  const fresh = { ...ended, seats, resolved: ended.resolved.filter((power) => power.ability.permanent) };
  const then = agreedEvents(ending);
  if (!outcome.over) {
    // These are reminders only, since the players have yet to begin the turn.
    const beginning = explore(fresh, null, (play) => announceToAll(play, "turn-begins"), () => null);
    then.push(...agreedEvents(beginning).map((event) => ({ ...event, applied: false })));
  }
  return { ...outcome, then, table: fresh };
}

function announceToAll(play, event) {
  for (const seat of xpOrder(play.table)) happen(play, event, seat);
  return true;
}

/** Rooms that turn upright may bring a Level Up, or a when-built effect, that had to wait. */
function endTurn(play) {
  announceToAll(play, "turn-ends");
  for (const index of xpOrder(play.table)) {
    const stacks = play.table.seats[index].stacks;
    if (!stacks.some((stack) => stack.deactivated)) continue;
    play.table = withSeat(play.table, index, { stacks: stacks.map((stack) => ({ ...stack, deactivated: false })) });
    levelUp(play, index);
    for (const stack of stacks) {
      if (stack.deactivated && stack.new) remindOfWhenBuilt(play, index, stack);
    }
    resolveTriggers(play);
  }
  return true;
}

/** The room may have been deactivated before its effect, or after it. */
function remindOfWhenBuilt(play, index, stack) {
  const done = play.table.resolved.filter((power) => !power.implied);
  for (const [power] of listeners(play, "built", index, index, identityOf(stack))) {
    if (power.source === identityOf(stack) && !isAmong(power, done)) play.setOff.push([power, false]);
  }
}

/** Hands are not followed, so a count of Spells does not outlast the turn. */
function freshSeat(seat, out) {
  const [stacks, boss] = [seat.stacks.map(freshStack), seat.boss && freshBoss(seat.boss)];
  return { ...seat, stacks, boss, built: false, promoted: false, spells: null, out };
}

/** A mark that gives a value which the card's record lacks tells of the card itself, so it stays. */
function freshStack(stack) {
  const room = topOf(stack);
  const givesDamage = room.damage === null && !room.variable_damage && stack.damage && !stack.damage.added;
  return {
    ...stack,
    new: false,
    miniboss: stack.miniboss && { ...stack.miniboss, new: false, reset: false },
    damage: givesDamage ? stack.damage : null,
    treasure: room.treasure === null ? stack.treasure : null,
  };
}

function freshBoss(boss) {
  const card = boss.card;
  const lasts = !card.id || card.treasure === null || card.abilities.some((ability) => ability.permanent);
  return { ...boss, treasure: lasts ? boss.treasure : null, inferred: false };
}
