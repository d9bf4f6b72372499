// Before a question is answered: the Spells that are in effect, and the targets that nobody has named.

/** `seats` are those that the question is about. A Spell that needs a Hero waits for the run. */
function begin(play, seats) {
  for (const power of play.table.resolved) {
    if (power.targets === null && seats.includes(power.seat) && power.ability.affects.includes(play.topic)) {
      play.table = withResolved(play.table, chooseTargets(play, power, null), power);
    }
  }
  for (const spell of play.table.turn.spells) {
    play.findings.push(...unread([spell]));
    if (!needsHero(spell)) takeEffect(play, spell, seats);
  }
}

const actsOnHero = (ability) =>
  ability.hero !== null || (has(ability, "hurt", "move-hero", "add-health") && !ability.target);
const needsHero = (spell) => spell.abilities.some(actsOnHero);

/** It was cast earlier, its condition is met, and it is never refused. */
function takeEffect(play, spell, seats) {
  const found = seats
    .flatMap((seat) => ways(play.view(seat), newUse({ card: spell, seat })))
    .filter((power) => spellBears(play, power));
  if (found.some((power) => isShown(play.view(power.seat), power))) {
    play.findings.push(say("assumed-marked", spell));
    return;
  }
  const options = found.flatMap((power) => aimsOf(play.view(power.seat), power));
  if (!options.length) return;
  if (found.every((power) => perhapsNoTarget(play.view(power.seat), power))) options.push(null);
  const missing = found[0].ability.target ? "spell-aim-missing" : "spell-way-missing";
  const chosen = play.choose(options, say(missing, spell));
  if (chosen === null) return;
  const stacks = play.table.seats[chosen.seat].stacks;
  const slots = stacks.filter((stack) => isAimedAt(chosen, identityOf(stack))).map((stack) => stack.slot);
  if (slots.length && options.length === 1) play.findings.push(say("assumed-aim", spell, { slots: listing(slots) }));
  const use = newUse({ card: spell, seat: chosen.seat, on: slots });
  const power = makeChoices(play, { ...chosen, ability: unconditional(chosen.ability) }, use);
  if (play.hero) setOffByCasting(play, power);
  for (const ability of [power.ability, ...additions(power)]) carryOut(play, { ...power, ability });
  resolveTriggers(play);
}

/** Its casting adds damage or Health as a use's would, except where a room's marks may already show that. */
function setOffByCasting(play, spell) {
  for (const [power, sure] of listeners(play, "cast", spell.seat, spell.user)) {
    const stack = holding(play.table.seats[power.seat], power.room);
    const marked = stack && (stack.damage !== null || stack.counters !== null);
    if (power.ability.affects.includes("damage") && !marked) play.setOff.push([power, sure]);
  }
  resolveTriggers(play);
}

/** A Hero that a Spell fetched from town has left it, and a cancel is over and done with. */
function spellBears(play, power) {
  if (power.ability.blank || has(power.ability, "summon", "cancel", "heal")) return false;
  return [power.ability, ...additions(power)].some((part) => part.affects.includes(play.topic));
}

/** Its condition is met, and its price was paid before the counts were given. */
function unconditional(ability) {
  const does = ability.does.map((effect) => ({ ...effect, provided: null }));
  return { ...ability, does, given: null, pays: newCost() };
}

function aimsOf(view, power) {
  if (view.hero && !power.ability.given && isTargetFit(view, power) === false) return [];
  return targetChoices(view, power).map((slots) => aimed(view, power, slots));
}

function perhapsNoTarget(view, power) {
  const target = power.ability.target;
  return target !== null && !select(view, target, power).some(([, sure]) => sure);
}

/** A room that it could have been aimed at has the mark for what it does. */
function isShown(view, power) {
  const ability = power.ability;
  if (ability.target === null) return false;
  if (has(ability, "deactivate")) return view.seat.stacks.some((stack) => stack.deactivated);
  const stacks = candidates(view, ability.target, power);
  if (has(ability, "add-treasure", "set-treasure")) return stacks.some((stack) => stack.treasure !== null);
  // On a room with a bonus that the line cannot show, a damage mark may stand for that alone.
  const marked = stacks.some((stack) => stack.damage && !unseenBonuses(view, stack).length);
  return marked && has(ability, "add-damage", "double-damage");
}
