// Paying for a use: coins, Spells, counters, a room, or a Level Three's reset.

function pay(play, power, use) {
  if (byOpponent(power)) {
    payAsOpponent(play, power);
    return;
  }
  const [index, pays] = [power.seat, power.ability.pays];
  const seat = play.table.seats[index];
  if (seat.coins !== null) {
    play.table = withSeat(play.table, index, { coins: Math.max(0, seat.coins - coinPrice(power, power.number)) });
  }
  if (seat.spells !== null) {
    play.table = withSeat(play.table, index, { spells: Math.max(0, seat.spells - spellPrice(power)) });
  }
  const own = holding(seat, power.room);
  if (own && pays.counters) {
    play.table = withStack(play.table, index, own.slot, { counters: Math.max(0, (own.counters ?? 0) - pays.counters) });
  }
  if (own && power.ability.level === 3) {
    play.table = withMiniboss(play.table, index, own, { level: 1, reset: true });
    play.findings.push(sayOf("level-three-resets", power));
  }
  for (const slot of givenUp(play, power, use)) destroyRoom(play, index, stackAt(play.table.seats[index], slot), index);
}

function givenUp(play, power, use) {
  const [rooms, view] = [power.ability.pays.destroy, play.view(power.seat)];
  const slots = rooms ? candidateSlots(view, rooms, power) : [];
  if (!takesRoom(power) || !slots.length) return slots;
  if (stackAt(view.seat, use.destroying)) return [use.destroying];
  return [play.choose(slots, askFor(power, slots.map((slot) => `destroying ${slot}`)))];
}

/** The cost is taken as paid. A kept table shows the opponent's cards too, so their Level Three is reset there. */
function payAsOpponent(play, power) {
  const { declared, level, pays, coins } = power.ability;
  if (!(play.table.kept && declared)) return;
  if (level === 3) resetOpponent(play, power);
  else if (pays.destroy || pays.any_coins || coins) play.findings.push(sayOf("opponent-cost", power));
}

function resetOpponent(play, power) {
  const showsLevelThree = ({ miniboss }) => miniboss?.card.id === power.card.id && miniboss.level === 3;
  const mayBeUser = (index) => index !== power.seat && [null, index].includes(power.user);
  const holders = play.table.seats.flatMap((seat, index) =>
    mayBeUser(index) ? seat.stacks.filter(showsLevelThree).map((stack) => [index, stack]) : [],
  );
  if (holders.length === 1) {
    const [[index, stack]] = holders;
    play.table = withMiniboss(play.table, index, stack, { level: 1, reset: true });
  } else {
    play.findings.push(sayOf(holders.length ? "several-to-reset" : "none-to-reset", power));
  }
}
