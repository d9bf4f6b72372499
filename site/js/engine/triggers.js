// Resolves the abilities that have been set off, and lists them for "Then:".

const MAX_TRIGGERS = 500; // an owner's taught cards could set one another off for ever

/** Each is listed. One that is compulsory and needs no choice, or that a use names, is also carried out. */
function resolveTriggers(play) {
  while (play.setOff.length && play.then.length < MAX_TRIGGERS) {
    const [power, sure] = play.setOff.shift();
    const view = play.view(power.seat);
    const conditions = effects([power]).map(([, effect]) => holds(view, effect.provided, power));
    const idle = conditions.length && conditions.every((met) => met === false);
    if (idle || holds(view, power.ability.needs, power) === false) continue;
    const place = play.named.findIndex((use) => namesPower(play, use, power));
    const [use] = place < 0 ? [] : play.named.splice(place, 1);
    const applied = use ? resolveNamed(play, power, use) : resolveUnnamed(play, power, sure);
    const outside = hasOnly(power.ability, "outside", "extra-build", "summon");
    const text = sure ? quote(power) : phrase("perhaps-set-off", { quote: quote(power) });
    play.then.push([power, newEvent(power.card.id, text, play.table.seats[power.seat].name, applied && !outside)]);
  }
}

function namesPower(play, use, power) {
  const stack = holding(play.table.seats[power.seat], power.room);
  return (
    use.card.id === power.card.id &&
    use.seat === power.seat &&
    [null, power.ability.level].includes(use.level) &&
    [null, stack?.slot].includes(use.origin)
  );
}

function resolveNamed(play, unchosen, use) {
  const findings = judgeUse(play.view(unchosen.seat), unchosen, use, null, true);
  if (decide(findings, play.table.game.house).verdict === "yes") play.findings.push(...findings);
  else play.refuse(findings);
  const power = makeChoices(play, unchosen, use);
  pay(play, power, use);
  carryOut(play, power);
  return true;
}

function resolveUnnamed(play, power, sure) {
  const ability = power.ability;
  if (has(ability, "extra-build")) {
    play.table = withResolved(play.table, power); // it allows a build; whether one is made is up to the player
    return false;
  }
  const priced = ability.cost || ability.coins || ability.pays.any_coins;
  if (ability.optional || ability.ongoing || priced || has(ability, "cancel") || ability.aim !== "yours") return false;
  const running = power.seat === play.runsAt;
  const slot = holding(play.table.seats[power.seat], power.event)?.slot ?? "?";
  if (!sure && !(running && power.event && chooseIfSuchRoom(play, power, slot))) return false;
  if ((ability.hero || treasureChoices(power).length) && !running) return false;
  const choices = targetChoices(play.view(power.seat), power);
  if (choices.length > 1 && !running) {
    // Its owner picks. A later question asks which room it was, if that matters.
    if (ability.does.some(isLasting)) play.table = withResolved(play.table, { ...power, targets: null });
    return false;
  }
  if (!choices.length || (!ability.does.length && !running)) return false;
  carryOut(play, makeChoices(play, power, null));
  return ability.does.length > 0;
}
