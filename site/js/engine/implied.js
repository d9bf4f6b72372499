// What a line says must have happened, and what was assumed about the game.

/**
 * The table with a seat that was read from a line: a further one, or in place of the one at `index`.
 * A card that was already there keeps its identity, and with it whatever was cast on it this turn.
 */
function seated(table, seat, index = null) {
  const before = index === null ? [] : piecesOf(table.seats[index]);
  let last = table.identities;

  function identified(piece) {
    if (!piece) return null;
    const place = before.findIndex(({ card }) => card.id === piece.card.id && card.name === piece.card.name);
    if (place >= 0) return { ...piece, identity: before.splice(place, 1)[0].identity };
    last += 1;
    return { ...piece, identity: last };
  }

  const stacks = seat.stacks.map((stack) => ({
    ...stack, rooms: stack.rooms.map(identified), miniboss: identified(stack.miniboss),
  }));
  const [seats, place] = [[...table.seats], index ?? table.seats.length];
  seats[place] = { ...seat, stacks, boss: identified(seat.boss) };
  const resolved = table.resolved.filter((power) => !(power.implied && power.seat === place));
  return withImplied({ ...table, seats, identities: last, resolved }, place);
}

/** For Level Up. A deactivated room does not count, and one under a face-down card still does. */
function roomCount(seat) {
  return seat.stacks.filter((stack) => !stack.deactivated && (!stack.face_down || stack.rooms.length > 1)).length;
}

function withImplied(given, index) {
  const seat = given.seats[index];
  let table = given;
  if (seat.boss && !seat.boss.leveled && roomCount(seat) === MAX_ROOMS) {
    table = withSeat(table, index, { boss: { ...seat.boss, leveled: true, inferred: true } });
  }
  for (const stack of seat.stacks) {
    for (const power of markedPowers(stack, index)) {
      const ability = power.ability;
      const hasOptions = ability.does.some((effect) => effect.option);
      if (ability.optional || ability.cost || ability.aim !== "yours" || hasOptions) continue;
      if (isAmong(power, table.resolved) || (ability.level && ability.target)) continue;
      const counters = sum(counterEffects(power).map((effect) => effect.amount));
      if (counters && stack.counters === null && stack.damage === null && isActive(stack)) {
        table = withStack(table, index, stack.slot, { counters });
      } else if (!(ability.duration && ability.does.some(isLasting))) {
        continue;
      }
      table = withResolved(table, { ...power, implied: true, targets: ability.target ? null : [] });
    }
  }
  return table;
}

const counterEffects = (power) => effectsOf(effects([power], "add-tokens")).filter(({ token }) => token === "counter");

/** The when-built abilities of a (new) room, and the Level Three of a (reset) miniboss. */
function markedPowers(stack, index) {
  const miniboss = stack.miniboss;
  const built = stack.new ? stackPowers(stack, index).filter((power) => firesWhenBuilt(power.ability)) : [];
  const used = miniboss?.reset ? miniboss.card.abilities.filter((ability) => ability.level === 3) : [];
  const asPower = (ability) => newPower(miniboss.card, ability, index, index, miniboss.identity, identityOf(stack));
  return [...built, ...used.map(asPower)];
}

const firesWhenBuilt = (ability) => ["built", "built-or-uncovered"].includes(ability.when);

/** Names what was inferred from the line, and warns of what it leaves open, as far as they bear on the topic. */
function* inferences(view, topic) {
  const [{ stacks, boss }, resolved] = [view.seat, view.table.resolved];
  // A build that a card grants is ruled on by itself.
  const isLeftOpen = (power) =>
    power.ability.affects.includes(topic) && !has(power.ability, "extra-build") && !isAmong(power, resolved);
  for (const power of resolved) {
    if (power.implied && power.seat === view.index && power.ability.affects.includes(topic)) {
      yield sayOf(power.ability.level ? "assumed-reset" : "assumed-new", power);
    }
  }
  if (view.table.kept) return;
  for (const power of stacks.flatMap((stack) => markedPowers(stack, view.index)).filter(isLeftOpen)) {
    yield sayOf(power.ability.level ? "reset-left-choice" : "built-left-choice", power);
  }
  if (!boss) return;
  if (boss.inferred) yield say("assumed-five-rooms", boss.card);
  for (const ability of stacks.length === MAX_ROOMS ? boss.card.abilities : []) {
    const power = newPower(boss.card, ability, view.index, view.index, boss.identity);
    if (!isLeftOpen(power)) continue;
    if (ability.when === "level-up" && !ability.permanent) {
      if (boss.leveled && stacks.some((stack) => stack.new)) yield sayOf("level-up-perhaps-now", power);
    } else if (!boss.leveled) {
      yield sayOf("level-up-left-out", power);
    }
  }
}
