// What can happen to a stack: its top room is destroyed, taken back or deactivated, or it changes places.

/** Only the abilities that were showing beforehand see it go, so the uncovered room's do not. */
function destroyRoom(play, seat, stack, by) {
  const watching = listeners(play, "destroyed", seat, by, identityOf(stack));
  const uncovered = stack.rooms[1]?.identity ?? 0;
  for (const [power, sure] of watching) {
    const boostsUncovered = effects([power], "add-damage").some(([, boost]) => boost.to.where === "event");
    if (uncovered || !boostsUncovered) play.setOff.push([{ ...power, event: uncovered }, sure]);
  }
  play.discarded.push(topOf(stack).name);
  play.findings.push(say("destroyed", topOf(stack), { slot: stack.slot }));
  if (play.hero?.visit?.room === identityOf(stack)) play.findings.push(say("hero-in-destroyed-room"));
  removeTop(play, seat, stack);
}

/** Its marks, counters and coins go with the room. A miniboss stays while any room of its stack does. */
function removeTop(play, seat, stack) {
  const before = play.table.seats[seat];
  const { slot, miniboss } = stack;
  if (stack.rooms.length > 1) {
    const left = newStack(slot, stack.rooms.slice(1), { miniboss });
    const room = topOf(left);
    play.table = withStack(play.table, seat, slot, left);
    play.findings.push(say("uncovered", room));
    if (room.abilities.some(({ when }) => when === "built")) play.findings.push(say("uncovered-not-built", room));
    if (miniboss) play.findings.push(say("miniboss-stays", miniboss.card, { level: LEVELS[miniboss.level] }));
    announce(play, "uncovered", seat, seat, identityOf(left));
    return;
  }
  const place = slotsOf(before).indexOf(slot);
  play.table = withSeat(play.table, seat, { stacks: before.stacks.filter((other) => other.slot !== slot) });
  if (miniboss) {
    play.discarded.push(miniboss.card.name);
    play.findings.push(say("miniboss-discarded", miniboss.card));
  }
  if (place > 0) play.findings.push(say("gap-closes"));
  if (neighbours(before, slot).filter((other) => other.miniboss).length === 2) {
    play.findings.push(say("minibosses-meet"));
  }
  if (play.hero && seat === play.runsAt && place < play.hero.ahead) play.hero.ahead -= 1;
}

function deactivateRoom(play, seat, stack) {
  play.table = withStack(play.table, seat, stack.slot, { deactivated: true, counters: null, coins: null });
  if (stack.counters || stack.coins) play.findings.push(say("tokens-lost", topOf(stack)));
}

/** Whole stacks move, and a Hero goes with the room that it is in. */
function reverseStacks(play, seat, moved) {
  const slots = moved.map((stack) => stack.slot);
  const coming = [...moved];
  const stacks = play.table.seats[seat].stacks.map((stack) => (slots.includes(stack.slot) ? coming.pop() : stack));
  play.table = withSeat(play.table, seat, { stacks });
  play.findings.push(say("stacks-move"));
  const visit = play.hero?.visit;
  if (visit && slots.includes(visit.slot)) play.hero.ahead = slotsOf(play.table.seats[seat]).indexOf(visit.slot) + 1;
}
