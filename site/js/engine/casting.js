// Making a use: pick the ability, judge it, pay for it, and carry it out.

function nothingToUse(use) {
  return use.option ? say("no-such-option", use.card, { option: use.option }) : say("nothing-to-use", use.card);
}

/** The one legal way to make the use, or each of them in turn. With none, the use is refused. */
function pickWay(play, use, among, window) {
  const view = play.view(use.seat);
  const judged = new Map(among.map((power) => [power, judgeUse(view, power, use, window, true)]));
  const judgedAs = (verdict) =>
    among.filter((power) => decide(judged.get(power), play.table.game.house).verdict === verdict);
  const legal = judgedAs("yes");
  if (!legal.length) {
    const nearest = orElse(judgedAs("unclear"), among);
    play.refuse(nearest.flatMap((power) => judged.get(power)));
    return nearest[0];
  }
  const useful = orElse(legal.filter((power) => !idleParts(view, power).length), legal);
  const power = play.choose(useful, askWhich(view, useful));
  play.findings.push(...judged.get(power), ...unread([use.card]));
  return power;
}

function askWhich(view, powers) {
  const clauses = [];
  for (const power of powers) {
    const stack = holding(view.seat, power.room);
    if (powers.some((other) => other.ability.level !== power.ability.level)) clauses.push(`@${power.ability.level}`);
    else if (powers.some((other) => other.option !== power.option)) clauses.push(`option ${power.option}`);
    else if (stack) clauses.push(`from ${stack.slot}`);
  }
  return { ...askFor(powers[0], unique(clauses)), topic: say("which-way", powers[0].card).topic };
}

/** A cancelled Spell is paid for, but counts as never cast. */
function makeUse(play, use, unchosen, cancelled = false) {
  const power = makeChoices(play, unchosen, use);
  // Each die of a Spell's further part is rolled apart, so that part does not get the number.
  const parts = [power, ...additions(power).map((ability) => ({ ...power, ability, number: null }))];
  for (const part of parts) pay(play, part, use);
  if (cancelled) {
    play.findings.push(say("cancelled", use.card));
    return;
  }
  if (use.card.kind === "spell") announce(play, "cast", use.seat, power.user);
  if (power.ability.side === "boss") announce(play, "item-used", use.seat, power.user);
  resolveTriggers(play);
  for (const part of parts) carryOut(play, part);
  resolveTriggers(play);
}

/** A use outside a Hero's run. */
function useNow(play, use, window) {
  const found = ways(play.view(use.seat), use);
  if (!found.length) play.refuse([nothingToUse(use)]);
  else if (found[0].ability.declared) makeUse(play, use, pickWay(play, use, found, window));
  else if (!nameAbility(play, use, found)) play.refuse([sayOf("not-set-off", found[0])]);
}

/**
 * A use may name an ability that nobody declares, to give its target or number, or to take up its offer.
 * False if the ability has yet to be set off.
 */
function nameAbility(play, use, all) {
  const resolved = play.table.resolved;
  if (all.every((power) => takesNothing(power.ability))) {
    play.refuse([sayOf("works-by-itself", all[0])]);
    return true;
  }
  const taking = all.filter((power) => !takesNothing(power.ability));
  const found = use.number === null ? taking : orElse(taking.filter((power) => power.ability.number), taking);
  for (const power of found) {
    const unbound = resolved.find((old) => isSame(old, power) && old.targets === null);
    if (!unbound) continue;
    const bound = makeChoices(play, pickWay(play, use, [unbound], null), use);
    play.table = withResolved(play.table, bound, unbound);
    return true;
  }
  const ready = found.filter((power) => hasFired(play.view(use.seat), power));
  const fresh = ready.filter((power) => !isAmong(power, resolved));
  if (fresh.length) makeUse(play, use, pickWay(play, use, fresh, null));
  else if (ready.length) pickWay(play, use, ready, null); // it is in force already
  return ready.length > 0;
}

/** It is always in force, with no number to give and nothing for a player to switch. */
function takesNothing(ability) {
  const switched = ability.does.some((effect) => effect.provided?.count === "used");
  return ability.when === "always" && ability.ongoing && !(ability.number || switched);
}

function hasFired(view, power) {
  if (power.ability.ongoing) return ["room", "miniboss", "boss"].includes(power.card.kind);
  if (byOpponent(power)) return true;
  const events = power.ability.triggers.map((trigger) => trigger.event);
  if (events.includes("built") && holding(view.seat, power.room)?.new) return true;
  // A table keeps no phase, so in the Build phase any trigger may have happened.
  return events.includes("level-up") || (view.hero === null && view.table.kept && events.length > 0);
}
