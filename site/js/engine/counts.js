// The things that an effect can count, its conditions, and a Hero's Health.

const PLAYER_COUNTS = ["soul", "wound", "score", "coin", "spell", "treasure-type"];

/** `stack` is the room that is being worked out; without one it is the ability's own room. */
function count(view, what, power, stack = null) {
  if (!isRooms(what) && !PLAYER_COUNTS.includes(what)) {
    return countIn(view, what, power, stack ?? holding(view.seat, power.room));
  }
  // "You" is whoever uses the card. The number in a use stands in for what the table does not know.
  if (power.user === null) return exactly(power.number);
  const span = countIn(byOpponent(power) ? new View(view.table, power.user) : view, what, power, stack);
  return exact(span) !== null || power.number === null ? span : exactly(power.number);
}

function countIn(view, what, power, stack) {
  const { seat, hero, index } = view;
  const added = (field) => exactly(sum(view.inForce("add-score").map(([, effect]) => effect[field])));
  switch (isRooms(what) ? "rooms" : what) {
    case "rooms": {
      if (!seat.described) return ANY;
      const seenFrom = stack ? newPower(power.card, power.ability, index, index, 0, identityOf(stack)) : power;
      return select(view, what, seenFrom).reduce((all, [, sure]) => plus(all, whether(sure)), NOTHING);
    }
    case "soul":
      return plus(exactly(seat.souls), added("souls"));
    case "wound":
      return plus(exactly(seat.wounds), added("wounds"));
    case "score":
      return minus(countIn(view, "soul", power, stack), countIn(view, "wound", power, stack));
    case "soul-lead":
      return minus(countIn(view, "soul", power, stack), count(view, "soul", power));
    case "coin":
      return exactly(seat.coins);
    case "spell":
      return exactly(seat.spells);
    case "treasure-type": {
      const icons = dungeonIcons(view);
      const types = unique(icons.known).length;
      return newSpan(types, icons.unknown.length ? TREASURES.length : types);
    }
    case "icon":
    case "explorer-icon": {
      if (!stack) return ANY;
      const icons = roomIcons(view, stack);
      const known = what === "icon" ? icons.known.length : countOf(icons.known, "explorer");
      return newSpan(known, icons.unknown.length ? Infinity : known);
    }
    case "coin-here":
      return stack ? exactly(stack.coins) : ANY;
    case "counter":
      return stack ? exactly(stack.counters ?? 0) : ANY;
    case "level":
      return stack?.miniboss ? exactly(stack.miniboss.level) : NOTHING;
    case "printed-damage":
      if (!stack) return ANY;
      return exactly(stack.damage && !stack.damage.added ? stack.damage.amount : topOf(stack).damage);
    case "printed-health":
      return printedHealth(view);
    case "health-left":
      return hero ? minus(health(view), hero.dealt) : UNBOUNDED;
    case "half-health":
      return whether(hero ? within(minus(plus(hero.dealt, hero.dealt), health(view)), 0) : null);
    case "epic":
      return whether(hero ? hero.epic : null);
    case "entry": {
      // Entries to the ability's target or own room; for a Hero's own ability, to any room.
      const rooms = orElse(power.targets ?? [], [power.room]);
      const counts = (visit) => equal(rooms, [0]) || rooms.includes(visit.room);
      return hero ? exactly(hero.visits.filter(counts).length) : ANY;
    }
    case "waiting":
      return hero ? exactly(view.waiting.length) : ANY;
    case "number":
      return power.ability.die && power.number === null ? newSpan(1, DIE_FACES) : exactly(power.number);
    case "used":
      return whether(isAmong(power, view.table.resolved));
    default:
      throw new Error(`No such count: ${what}`);
  }
}

function holds(view, condition, power, stack = null) {
  if (condition === null) return true;
  const least = condition.at_least || -Infinity; // Health left may be below 0
  return within(count(view, condition.count, power, stack), least, condition.at_most ?? Infinity);
}

/** The abilities in force that could bear on the topic, but that the oracle cannot work out. */
function unmodelled(view, topic) {
  const blank = view.powers.filter(({ ability }) => !ability.does.length && ability.affects.includes(topic));
  return blank.filter((power) => holds(view, power.ability.needs, power) !== false);
}

function size(view, effect, power, stack = null) {
  const amount = exactly(effect.amount);
  return effect.per === null ? amount : times(amount, count(view, effect.per, power, stack));
}

/** The count, in its size or its condition, that cannot be told. */
function unknownCount(view, effect, power, stack = null) {
  if (effect.per && exact(size(view, effect, power, stack)) === null) return effect.per;
  if (effect.provided && holds(view, effect.provided, power, stack) === null) return effect.provided.count;
  return null;
}

/** An ability's share of a number, with what it turns on and how to say that. */
function share(span, power, unknown) {
  const { label, name } = power.card;
  if (unknown === null) return newShare(label, span, power);
  const key = isRooms(unknown) ? "rooms" : unknown;
  const what = phrase(`count-${key}`, { number: power.ability.number });
  if (key === "number" || (byOpponent(power) && ["rooms", ...PLAYER_COUNTS].includes(key))) {
    const whose = key === "number" ? what : phrase("count-theirs", { count: what });
    return newShare(label, span, power, whose, phrase("remedy-number", { card: name }));
  }
  return newShare(label, span, power, what, phrase(`remedy-${key}`));
}

function printedHealth(view) {
  const printed = view.hero?.card?.health ?? null;
  return printed === null ? newSpan(1, Infinity) : exactly(printed);
}

function healthShares(view) {
  const hero = view.hero;
  const printed = printedHealth(view);
  const shares = [newShare("printed", printed, null, phrase("count-printed-health"), phrase("remedy-health"))];
  for (const [power, effect] of view.inForce("add-health")) {
    if (hero && (power.hero === hero.identity || (effect.heroes === "waiting" && hero.identity >= power.since))) {
      const span = times(size(view, effect, power), whether(holds(view, effect.provided, power)));
      shares.push(share(span, power, unknownCount(view, effect, power)));
    }
  }
  return shares;
}

const addedUp = (shares) => shares.reduce((all, part) => plus(all, part.span), NOTHING);
const health = (view) => addedUp(healthShares(view));

/** Whether the dungeon, the Hero or the room that it is in is as the ability needs it to be. */
function isTargetFit(view, power) {
  const [needs, visit] = [power.ability.needs, view.hero?.visit];
  const seenFrom = needs?.count === "soul-lead" ? power : { ...power, user: power.seat };
  return holds(view, needs, seenFrom, visit ? holding(view.seat, visit.room) : null);
}
