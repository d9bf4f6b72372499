// A room's damage: what is printed, then all that is added, then any doubling.

// A (damage: ...) mark stands for a bonus that turns on one of these, where the line does not give it.
const MARKABLE = ["spell", "wound", "coin-here", "number", "epic", "half-health"];

/** A room's damage is never below zero. */
function total(shares) {
  const { low, high } = addedUp(shares);
  return newSpan(Math.max(low, 0), Math.max(high, 0));
}

/** Shares that add up to the damage. */
function roomDamage(view, stack) {
  if (!isActive(stack)) return [newShare("deactivated", NOTHING)];
  const shares = ownDamage(view, stack);
  for (const [power, adding] of view.inForce("add-damage")) {
    shares.push(...damageShare(view, stack, power, adding, size(view, adding, power, stack)));
  }
  const most = addedUp(shares).high;
  if (most < 0) shares.push(newShare(phrase("never-below-0"), exactly(-most)));
  for (const [power, doubling] of view.inForce("double-damage")) {
    shares.push(...damageShare(view, stack, power, doubling, total(shares)));
  }
  for (const [power, stopping] of view.inForce("no-damage")) {
    if (reaches(view, stopping.to, power, stack) && holds(view, stopping.provided, power, stack)) {
      return [newShare(power.card.label, NOTHING, power)];
    }
    shares.push(...damageShare(view, stack, power, stopping, minus(NOTHING, total(shares))));
  }
  return shares;
}

function ownDamage(view, stack) {
  const [room, mark, slot, shares] = [topOf(stack), stack.damage, stack.slot, []];
  if (mark === null || mark.added) {
    // Where the damage varies, the room's own ability gives it.
    if (room.damage !== null || (room.variable_damage && room.abilities.some(setsDamage))) {
      shares.push(newShare(room.mine.includes("damage") ? "yours" : "printed", exactly(room.damage ?? 0)));
    } else {
      shares.push(newShare("printed", ANY, null, phrase("slot-damage", { slot }), phrase("remedy-damage")));
    }
  }
  if (mark && markMayBeIgnored(view, stack)) {
    shares.push(newShare("marked", UNBOUNDED, null, phrase("mark-ignored", { slot }), phrase("remedy-mark")));
  } else if (mark) {
    shares.push(newShare("marked", exactly(mark.amount)));
  }
  if (stack.counters) shares.push(newShare("counters", exactly(stack.counters)));
  return shares;
}

/** The mark may stand for the room's own bonus, which this Hero ignores. */
function markMayBeIgnored(view, stack) {
  return unseenBonuses(view, stack).some((power) => view.ignoredBy(power) || view.silencedBy(power));
}

/** The room's own bonuses that the line cannot work out. */
function unseenBonuses(view, stack) {
  return powersOf(
    effects(stackPowers(stack, view.index), "add-damage"),
    (effect, power) => power.ability.ongoing && MARKABLE.includes(effect.per) && unknownCount(view, effect, power),
  );
}

function damageShare(view, stack, power, effect, amount) {
  const reached = reaches(view, effect.to, power, stack);
  if (reached === false) return [];
  const unknown = unknownCount(view, effect, power, stack);
  const span = times(amount, whether(allHold([reached, holds(view, effect.provided, power, stack)])));
  if (exact(span) === 0 || isInMark(stack, power, MARKABLE.includes(unknown))) return [];
  if (reached === null && unknown === null) {
    const what = phrase("slot-kind", { slot: stack.slot });
    return [newShare(power.card.label, span, power, what, phrase("remedy-rooms"))];
  }
  return [share(span, power, unknown)];
}

/** Whether the room's (damage: ...) mark already includes this ability, so that it must not count twice. */
function isInMark(stack, power, unseen) {
  const mark = stack.damage;
  if (mark === null) return false;
  const itsOwn = power.source === identityOf(stack);
  if (power.implied) return mark.added || itsOwn;
  if (!power.ability.ongoing) return false;
  return unseen || (itsOwn && topOf(stack).variable_damage && !mark.added);
}
