// The reveal: face-down cards turn up, minibosses are paid for, and the boss may level up.

const MINIBOSS_PRICE = 1;

function reveal(play, index) {
  const before = play.table.seats[index];
  const rooms = before.stacks.filter((stack) => stack.face_down);
  for (const stack of rooms) play.table = withStack(play.table, index, stack.slot, { face_down: false, new: true });
  for (const stack of before.stacks) if (stack.miniboss?.face_down) payForMiniboss(play, index, stack);
  const built = rooms.flatMap((stack) => listeners(play, "built", index, index, identityOf(stack)));
  // Level Up comes before the fifth room's own effect.
  const seat = play.table.seats[index];
  if (roomCount(before) < MAX_ROOMS) levelUp(play, index);
  if (seat.stacks.length === MAX_ROOMS && roomCount(seat) < MAX_ROOMS && !seat.boss?.leveled) {
    play.findings.push(say("level-up-delayed"));
  }
  play.setOff.push(...built);
  resolveTriggers(play);
}

function payForMiniboss(play, index, stack) {
  const coins = play.table.seats[index].coins;
  if (coins !== null && coins < MINIBOSS_PRICE) {
    play.discarded.push(stack.miniboss.card.name);
    play.findings.push(say("miniboss-unpaid", stack.miniboss.card));
    play.table = withStack(play.table, index, stack.slot, { miniboss: null });
    return;
  }
  const level = Math.max(1, ...play.view(index).inForce("start-level").map(([, effect]) => effect.level));
  play.table = withMiniboss(play.table, index, stack, { face_down: false, new: true, level });
  if (coins !== null) play.table = withSeat(play.table, index, { coins: coins - MINIBOSS_PRICE });
  announce(play, "miniboss-played", index, index);
}

/** It happens once a game, when the dungeon first has five active rooms. */
function levelUp(play, index) {
  const seat = play.table.seats[index];
  const boss = seat.boss;
  if (roomCount(seat) < MAX_ROOMS || boss?.leveled) return;
  if (boss === null) {
    play.then.push([null, newEvent(null, phrase("boss-levels-up"), seat.name)]);
    return;
  }
  play.table = withSeat(play.table, index, { boss: { ...boss, leveled: true } });
  const fired = listeners(play, "level-up", index, index);
  play.setOff.push(...fired);
  if (fired.length) return;
  const gains = boss.card.abilities.map((ability) => ability.sentence).join(" ");
  const text = phrase("levels-up", { boss: boss.card.label, gains }).trim();
  play.then.push([null, newEvent(boss.card.id, text, seat.name, true)]);
}
