// May this ability be used now, like this? Each part yields what speaks for it and against it.

/**
 * With `playing` the use is being made. Without, it is only asked about, so what is not given is assumed.
 * There is no window for an ability that its trigger has just set off.
 */
function judgeUse(view, power, use, window, playing) {
  return [
    ...(window ? judgeTiming(view, power, window, playing) : []),
    ...judgePosition(view, power, window, playing),
    ...judgeLimit(view, power, playing),
    ...judgeCost(view, power, use),
    ...judgeAim(view, power, use, window, playing),
    ...judgeConditions(view, { ...power, number: use.number }, use, playing),
    ...reliesOn(power.card, "ability", "phases"),
  ];
}

const inPhases = (phases) => phrase("in-phases", { phases: listing(unique(phases).map(capitalized), "or") });

function* judgeTiming(view, power, window, playing) {
  const { card, ability } = power;
  const { during, rule } = window;
  if (!ability.declared) {
    yield triggerWindow(power, window);
    return;
  }
  if (card.kind === "spell" && card.phases === null) {
    yield say("spell-phase-unknown", card);
  } else if (card.kind === "spell") {
    const key = card.phases.includes(window.phase) ? "spell-phase" : "spell-wrong-phase";
    yield say(key, card, { phases: inPhases(card.phases) });
  } else if (!ability.blank) {
    yield sayOf(ability.side ? "item-ability" : "activated-ability", power);
  } else if (ability.level !== 3) {
    yield sayOf("perhaps-activated", power);
  }
  if (ability.phases?.length && !ability.phases.includes(window.phase)) {
    yield sayOf("ability-wrong-phase", power, { phases: inPhases(ability.phases) });
  }
  if (has(ability, "cancel")) yield sayOf(card.kind === "spell" ? "cancel-spell" : "cancel-ability", power);
  if (ability.level === 3) {
    yield sayOf("level-three", power);
    if (view.seat.promoted) yield say("level-three-same-turn");
  }
  if (ability.level === 3 && !window.open) {
    yield sayOf("level-three-closed", power, { during });
    yield { ...say("level-three-window", null, { during }), rule };
  } else if (card.kind === "item" && window.step === "scoring") {
    yield say("item-while-scoring");
  } else {
    yield { ...say(window.open ? "window-open" : "window-closed", null, { during }), rule };
  }
  if (needsHeroInside(ability) && (window.step === "before-entry" || window.phase === "build")) {
    yield sayOf("no-hero-inside", power, { during });
  }
  if (playing && ability.hero === "waiting" && view.hero?.inside && !view.waiting.length) {
    yield sayOf("no-hero-waiting", power);
  }
}

function triggerWindow(power, window) {
  const canHappen = ({ event }) => data.trigger_windows[event]?.includes(window.rule) ?? window.open;
  if (power.ability.triggers.some(canHappen)) return sayOf("trigger-window", power);
  return sayOf("trigger-not-now", power, { during: window.during });
}

function* judgePosition(view, power, window, playing) {
  const [{ card, ability }, seat] = [power, view.seat];
  const stack = holding(seat, power.room);
  if (card.kind === "hero") {
    const ignorer = view.ignoredBy({ ...power, user: power.seat });
    if (playing && !power.source) yield say("not-this-hero", card);
    else if (ignorer) yield sayOf("switched-off", ignorer, { other: powerName(power) });
  } else if (byOpponent(power)) {
    yield say("assumed-opponent-pays", card);
  } else if (card.kind === "spell" || ability.when === "from-hand") {
    yield say("assumed-in-hand", card);
  } else if (card.kind === "item") {
    yield say("assumed-item", card);
  } else if (card.kind === "boss") {
    if (!power.source) yield say(seat.boss || playing ? "not-this-boss" : "assumed-levelled", card);
    else if (seat.boss && !seat.boss.leveled) yield say("not-levelled", card);
  } else if (!seat.described) {
    yield sayOf("assumed-showing", power);
  } else if (stack) {
    yield* judgeInStack(view, power, stack, window);
  } else {
    yield say("not-in-dungeon", card);
  }
}

function* judgeInStack(view, power, stack, window) {
  const { card, ability } = power;
  const [level, slot, under] = [ability.level, stack.slot, roomUnder(stack)];
  const miniboss = card.kind === "miniboss" ? stack.miniboss : null;
  if (miniboss ? miniboss.face_down : stack.face_down && power.source === identityOf(stack)) {
    yield say("card-face-down", card, { slot });
  } else if (under && (miniboss || power.source === under.identity)) {
    yield say("under-face-down", card, { slot });
  } else if (!miniboss && power.source !== identityOf(stack)) {
    yield say("card-covered", card, { slot });
  }
  if (stack.deactivated && level === 3) {
    yield say("level-three-deactivated", card, { slot });
  } else if (stack.deactivated) {
    yield say("room-deactivated", card, { slot });
    if (miniboss) yield say("miniboss-deactivated", card);
  }
  if (miniboss && miniboss.level < (level ?? 1)) {
    yield sayOf(level === 3 ? "level-three-hidden" : "level-hidden", power, { level: LEVELS[miniboss.level] });
  }
  if ((miniboss ?? stack).new && level !== 3 && ability.declared && window?.phase === "build") {
    yield say("too-new", card);
  }
  const silencer = view.silencedBy(power) || (ability.hero && view.ignoredBy(power));
  if (silencer) yield sayOf("switched-off", silencer, { other: powerName(power) });
}

/** An Item is turned face down as it is used. Several opponents may each have a copy of one card. */
function* judgeLimit(view, power, playing) {
  const { limit, side } = power.ability;
  if (!(limit || side === "boss") || (byOpponent(power) && !power.source)) return;
  if (isAmong(power, view.table.resolved)) yield sayOf(side ? "item-used" : "used-already", power);
  else if (limit && !(playing || view.table.kept)) yield sayOf("assumed-unused", power);
}

function* judgeCost(view, power, use) {
  const [ability, seat] = [power.ability, view.seat];
  if (ability.die && ![null, ...range(1, DIE_FACES)].includes(use.number)) {
    yield sayOf("no-such-roll", power, { number: use.number });
  }
  if (byOpponent(power) || (has(ability, "gain-coins") && ability.ongoing)) return;
  const coins = coinPrice(power, use.number);
  if (seat.coins !== null && seat.coins < coins) {
    yield sayOf("too-few-coins", power, { price: counted(coins, "coin"), coins: seat.coins });
  } else if (coins && seat.coins === null) {
    yield say("assumed-coins");
  }
  const spells = spellPrice({ ...power, number: use.number }) + sum(additions(power).map(({ pays }) => pays.spells));
  if (seat.spells !== null && seat.spells < spells) {
    yield sayOf("too-few-spells", power, { price: counted(spells, "Spell"), spells: seat.spells });
  }
  const stack = holding(seat, power.room);
  if (stack && stack.counters !== null && stack.counters < ability.pays.counters) {
    yield sayOf("too-few-counters", power);
  }
  if (takesRoom(power) && seat.described) {
    yield* judgeRooms(view, power, ability.pays.destroy, use.destroying ? [use.destroying] : [], "cost");
  } else if (use.destroying && !ability.target && stack?.slot !== use.destroying) {
    yield sayOf("destroys-nothing", power);
  }
}

function* judgeAim(view, power, use, window, playing) {
  const [ability, slots] = [power.ability, namedTargets(use, power)];
  if (byOpponent(power) && ability.aim === "yours" && actsOnDungeon(ability)) yield sayOf("own-dungeon-only", power);
  if (ability.aim === "opponents" && !byOpponent(power) && (use.on.length || (playing && window))) {
    yield sayOf("opponents-only", power);
  }
  if (use.treasure && ability.does.length && !treasureChoices(power).includes(use.treasure)) {
    yield sayOf("no-such-treasure", power, { treasure: use.treasure });
  }
  if (ability.target === null) {
    if (use.on.length && ability.does.length && !doesOutside(ability, "build")) yield sayOf("takes-no-target", power);
  } else if (slots.length && unique(slots).length !== ability.target.many) {
    yield sayOf("wrong-number-of-targets", power, { rooms: counted(ability.target.many, "room") });
  } else if (slots.length || playing || (ability.aim === "yours" && view.seat.described)) {
    yield* judgeRooms(view, power, ability.target, slots, "target");
  } else {
    yield sayOf("assumed-target", power);
  }
  const visit = view.hero?.visit;
  if (visit && ability.hero === "here" && visit.room !== power.room) {
    yield sayOf("hero-elsewhere", power, { slot: visit.slot });
  }
  if (visit && ability.hero === "target" && !orElse(slots, targetSlots(view, power)).includes(visit.slot)) {
    yield sayOf("hero-elsewhere", power, { slot: visit.slot });
  }
  if (use.moment && ability.hero === "here" && !playing) {
    const own = holding(view.seat, power.room);
    if (own && own.slot !== use.moment) yield sayOf("hero-elsewhere", power, { slot: use.moment });
  }
}

/** The slots that are named must be such rooms. With none named, there must be enough such rooms. */
function* judgeRooms(view, power, rooms, slots, role) {
  const found = new Map(select(view, rooms, power).map(([stack, sure]) => [stack.slot, sure]));
  const what = (rooms.where === "others" ? "other " : "") + describe(rooms);
  if (fieldsRead(rooms).length) yield* taught(altering(view));
  for (const slot of slots) {
    const stack = stackAt(view.seat, slot);
    if (!stack || !isActive(stack)) yield sayOf("room-not-active", power, { slot });
    else if (!found.has(slot)) yield sayOf(`wrong-${role}`, power, { what, slot, room: topOf(stack).label });
    else if (found.get(slot) === null) yield sayOf(`perhaps-${role}`, power, { what });
    if (stack) yield* reliesOn(topOf(stack), ...fieldsRead(rooms));
  }
  if (slots.length) return;
  if (found.size < rooms.many) yield sayOf(`no-${role}`, power, { what });
  else if (countOf([...found.values()], true) < rooms.many) yield sayOf(`perhaps-${role}`, power, { what });
}

/** A condition on what it is aimed at must be met. One on its user only makes it do nothing. */
function* judgeConditions(view, power, use, playing) {
  const [met, given] = [isTargetFit(view, power), power.ability.given];
  const mayAimElsewhere = !playing && power.ability.aim !== "yours" && !(use.on.length || use.moment || use.by_opponent);
  if (met === false && !mayAimElsewhere) yield sayOf("target-unfit", power);
  else if (!(met || given)) yield sayOf(playing ? "target-perhaps-fit" : "assumed-target", power);
  yield* idleParts(view, power).map((part) => sayOf("condition-unmet", part));
  if (given && !playing) yield sayOf("assumed-given", power, { given });
  for (const [bar, effect] of view.inForce("forbid")) {
    if (forbids(effect, power) && holds(view, effect.provided, bar)) {
      yield sayOf("forbidden", bar, { other: powerName(power) });
    }
  }
}

/** The parts of it that would do nothing, since their user's own condition is not met. */
function idleParts(view, power) {
  function isIdle([part, effect]) {
    const nothingToHeal = effect.verb === "heal" && view.seat.wounds === 0 && !byOpponent(part);
    return nothingToHeal || holds(view, effect.provided, part) === false;
  }

  const parts = [power, ...additions(power).map((ability) => ({ ...power, ability }))];
  return parts.filter((part) => part.ability.declared && effects([part]).some(isIdle));
}

function forbids(effect, power) {
  if (effect.what === "room-abilities") return isRoomText(power) && power.ability.declared;
  if (effect.what === "spells-on-it") return power.card.kind === "spell" && power.ability.hero !== null;
  return power.card.kind === "spell" && (effect.what === "all-spells" || !byOpponent(power));
}
