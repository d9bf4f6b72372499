// The uses of a question: which of them a cancel answers, and when each is due.

/** A cancel answers the other side's Spell that stands beside it in the list, and is made along with it. */
function planUses(play, uses) {
  const plans = uses.map((use) => ({ use, answers: [], made: false }));
  const waysOf = (use) => ways(play.view(use.seat), use);
  const isCancel = (use) => waysOf(use).length > 0 && waysOf(use).every((power) => has(power.ability, "cancel"));
  const areOpposed = (cancel, spell) =>
    cancel.seat !== spell.seat || cancel.by_opponent !== waysOf(spell).some(byOpponent);
  for (const [place, plan] of plans.entries()) {
    if (!isCancel(plan.use)) continue;
    const beside = plans.slice(Math.max(0, place - 1), place + 2).filter((other) => other !== plan);
    const spells = beside.filter((other) => other.use.card.kind === "spell" && !plan.answers.includes(other));
    let opposed = spells.filter((other) => areOpposed(plan.use, other.use));
    if (spells.length && !opposed.length && !(plan.use.by_opponent || waysOf(plan.use)[0].source)) {
      [plan.use, opposed] = [{ ...plan.use, by_opponent: true }, spells]; // nobody cancels their own Spell
    }
    if (opposed.length === 2 && isCancel(opposed[1].use)) opposed.pop(); // the cancel after it is an answer to it
    if (opposed.length) play.choose(opposed, say("which-spell", plan.use.card)).answers.push(plan);
    else play.refuse([say("nothing-to-cancel", plan.use.card)]);
  }
  const answering = plans.flatMap((plan) => plan.answers);
  return plans.filter((plan) => !answering.includes(plan));
}

/** A use outside a Hero's run, with the cancels that answer it. */
function makeNow(play, plan, moment) {
  const found = ways(play.view(plan.use.seat), plan.use);
  if (plan.answers.length && found.length) makePlan(play, plan, found, moment);
  else useNow(play, plan.use, moment);
}

/** `slot` is the room whose damage the Hero has just taken for the first time; null before it goes in. */
function makeIfDue(play, plan, slot) {
  const [use, view] = [plan.use, play.view(plan.use.seat)];
  let found = ways(view, use);
  // A level that is not revealed, or a copy that is covered, does not set the moment.
  if (use.moment === null) found = orElse(found.filter((power) => isAmong(power, view.showing)), found);
  const due = found.filter((power) => isDue(view, power, use, slot));
  const later = found.filter((power) => !due.includes(power) && isToCome(view, power, use));
  if (!due.length || (later.length && play.choose([false, true], askWhich(view, [...due, ...later])))) return;
  makePlan(play, plan, due, windowAt("adventure", slot === null ? "before-entry" : "after-damage"));
}

/** The slots in which the Hero must be for this ability; none if any will do. */
function slotsNeeded(view, power, use) {
  const own = holding(view.seat, power.room);
  if (power.ability.hero === "here" && own) return [own.slot];
  return power.ability.hero === "target" ? orElse(namedTargets(use, power), targetSlots(view, power)) : [];
}

function isDue(view, power, use, slot) {
  if (use.moment !== null) return use.moment === slot;
  if (!needsHeroInside(power.ability)) return true;
  const needed = slotsNeeded(view, power, use);
  return slot !== null && (!needed.length || needed.includes(slot));
}

function isToCome(view, power, use) {
  const passed = view.hero ? pathOf(view.hero) : [];
  return use.moment === null && !slotsNeeded(view, power, use).some((slot) => passed.includes(slot));
}

/** Gives whether it took effect. */
function makePlan(play, plan, among, moment) {
  plan.made = true;
  const power = pickWay(play, plan.use, among, moment);
  const cancels = plan.answers.map(
    (answer) => makePlan(play, answer, ways(play.view(answer.use.seat), answer.use), moment),
  );
  makeUse(play, plan.use, power, cancels.includes(true));
  return !cancels.includes(true);
}

/** The Hero's run is over. Say what else is wrong with the use, or that its moment never came. */
function refuseUnmade(play, { use }) {
  const [power] = ways(play.view(use.seat), use);
  if (!power) {
    play.refuse([nothingToUse(use)]);
    return;
  }
  const withoutHero = new View(play.table, use.seat);
  const faults = judgeUse(withoutHero, power, use, windowAt("adventure", "after-damage"), false);
  play.refuse(decide(faults, play.table.game.house).verdict === "no" ? faults : [sayOf("moment-never-came", power)]);
}
