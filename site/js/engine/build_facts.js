// Reads one place into the facts that the rows of checks/build.py test.

/** With no `at`, no dungeon was given. */
function readPlace(view, card, at) {
  const seat = view.seat;
  const stack = stackAt(seat, at);
  const phase = view.table.turn.phase ?? "build";
  const facts = {
    values: {
      card: card.kind,
      advanced: card.kind === "room" ? yesNo(card.advanced) : "no",
      place: stack ? "slot" : at ? "new" : "none",
      phase: ["setup", "build"].includes(phase) ? phase : "other",
      built: yesNo(seat.built),
      placed: yesNo(seat.stacks.some(isHidden)),
      rooms: seat.stacks.length === MAX_ROOMS ? "full" : seat.stacks.length ? "some" : "none",
      blank: yesNo(seat.stacks.some((other) => other.deactivated)),
      host: stateOf(stack),
      hosting: yesNo(Boolean(stack?.miniboss)),
      coins: seat.coins === 0 ? "none" : "some",
    },
    words: { card: card.label, slot: at, phase: PHASE_NAMES[phase], state: stateOf(stack) },
    cards: {
      hosting: minibossesOn(stack ? [stack] : []),
      head_start: witnesses(powersOf(view.inForce("start-level"))),
    },
  };
  readNeighbours(facts, view, stack);
  readMatch(facts, view, card, stack);
  readBars(facts, view, card, at);
  readExtraBuild(facts, view, card, stack);
  return facts;
}

function stateOf(stack) {
  if (stack === null) return "none";
  if (stack.deactivated) return "deactivated";
  return isHidden(stack) ? "face-down" : "active";
}

function minibossesOn(stacks) {
  return stacks
    .filter((stack) => stack.miniboss)
    .map(
      ({ slot, miniboss: { card } }) => ({ id: card.id, name: card.id ? card.label : phrase("a-miniboss"), at: slot }),
    );
}

function readNeighbours(facts, view, stack) {
  const around = stack ? neighbours(view.seat, stack.slot) : [];
  const active = minibossesOn(around.filter((other) => !other.deactivated));
  facts.cards.beside = orElse(active, minibossesOn(around));
  facts.values.beside = active.length ? "active" : facts.cards.beside.length ? "deactivated" : "none";
}

function readMatch(facts, view, card, stack) {
  const own = card.abilities.map((ability) => newPower(card, ability, view.index, view.index));
  const reachesHost = ({ to }, power) => to === "all" || (to === "here" && stack && power.room === identityOf(stack));
  const waivers = [
    ...powersOf(effects(own, "waive-match"), ({ to }) => to === "itself"),
    ...powersOf(view.inForce("waive-match"), reachesHost),
  ];
  const wanted = unique(card.treasure ?? []);
  facts.words.treasure = listing(wanted) || (card.treasure === null ? "unknown treasure" : "none");
  Object.assign(facts.cards, { waiver: witnesses(waivers), granted: [] });
  let match = "none";
  if (stack && !isHidden(stack)) {
    const host = roomIcons(view, stack);
    const shown = unique(host.known);
    const shared = wanted.filter((treasure) => shown.includes(treasure));
    if (shared.length) match = "yes";
    else if (card.treasure === null) match = shown.length || host.unknown.length ? "unknown" : "no";
    else match = host.unknown.length && wanted.length ? "unknown" : "no";
    const givesShared = (effect, power) => [...effect.treasure, power.treasure].some((icon) => shared.includes(icon));
    facts.cards.granted = witnesses(powersOf(effects(host.powers, "add-treasure"), givesShared));
    const hostUnseen = card.treasure !== null;
    Object.assign(facts.words, {
      shared: listing(shared),
      host_treasure: listing(shown) || "none",
      unseen: hostUnseen ? `slot ${stack.slot}'s treasure` : `the treasure of ${card.label}`,
      wanted: listing(hostUnseen ? wanted : shown, "or") || "they share one",
      example: wanted[0] ?? "advanced mage",
    });
  }
  const waived = waivers.length && match !== "yes" && facts.values.advanced !== "no";
  facts.values.match = waived ? "waived" : match;
}

function readBars(facts, view, card, at) {
  const { seat, index } = view;
  const host = stackAt(seat, at);
  const around = at ? neighbours(seat, host?.slot ?? 0).map(identityOf) : [];
  const covered = seat.stacks.filter(roomUnder).flatMap((stack) => {
    const room = roomUnder(stack);
    const ongoing = room.card.abilities.filter((ability) => ability.ongoing);
    return ongoing.map((ability) => newPower(room.card, ability, index, index, room.identity, identityOf(stack)));
  });
  const isNear = (power, { where }) =>
    (where === "neighbours" && around.includes(power.room)) ||
    (where === "here" && host && power.room === identityOf(host));
  const bars = (among, ...answers) =>
    effects(among, "bar").filter(
      ([power, bar]) =>
        card.kind === "room" && answers.includes(isSuch(card, bar.type, bar.advanced)) && isNear(power, bar),
    );
  const found = { yes: bars(view.powers, true), unknown: bars(view.powers, null), covered: bars(covered, true, null) };
  const worst = firstFilled(found) ?? "no";
  const banning = [
    ...powersOf(effects(view.table.resolved, "bar"), (bar) => bar.where === "every-dungeon"),
    ...powersOf(view.inForce("bar"), (bar, power) => bar.where === "your-dungeon" && !byOpponent(power)),
  ];
  Object.assign(facts.values, { barred: worst, banned: yesNo(banning.length) });
  Object.assign(facts.cards, { barred: witnesses(powersOf(found[worst] ?? [])), banned: witnesses(banning) });
  facts.words.barred_kind = kindsInWords(found.unknown);
}

/** The name of the first list that is not empty. */
const firstFilled = (lists) => Object.keys(lists).find((name) => lists[name].length);

const kindsInWords = (pairs) => listing(effectsOf(pairs).map(describe), "or");

/** The extra builds that cards grant at this moment. A table that keeps no phase allows any of this turn's. */
function offers(view) {
  const { table, seat } = view;
  const phase = table.turn.phase ?? "build";
  const anyMoment = table.kept && table.turn.phase === null;
  // A Spell builds at once, so only in a moment when it can be cast.
  const mayCast = askedWindows(table.turn).every((window) => window.open);
  const granted = view
    .inForce("extra-build")
    .filter(([power]) => !(power.spent || byOpponent(power)) && (mayCast || power.card.kind !== "spell"));
  for (const [power, effect] of effects(view.showing, "extra-build")) {
    let fired = !table.kept;
    if (power.ability.when === "level-up") {
      fired &&= seat.stacks.length === MAX_ROOMS && seat.stacks.some((stack) => stack.new);
    } else if (firesWhenBuilt(power.ability)) {
      fired = holding(seat, power.room)?.new;
    }
    if (fired && !power.ability.declared && !isAmong(power, table.resolved)) granted.push([power, effect]);
  }
  return granted.filter(([, effect]) => anyMoment || effect.phase === phase);
}

/** The offers by how well they fit this build, the best first. */
function fittingOffers(view, card, stack) {
  const found = { yes: [], unknown: [], "room-only": [], "same-stack": [] };
  if (!view.seat.built && [null, "build"].includes(view.table.turn.phase)) return found;
  for (const offer of offers(view)) {
    const [, effect] = offer;
    const fit = card.kind === effect.kind ? isSuch(card, effect.type, effect.advanced) : false;
    if (stack === null && !effect.new_slot) continue;
    if (effect.phase === "build" && (stack?.new || stack?.miniboss?.new)) found["same-stack"].push(offer);
    else if (fit !== false) found[fit ? "yes" : "unknown"].push(offer);
    else if (card.kind === "miniboss" && effect.type === null && !effect.advanced) found["room-only"].push(offer);
  }
  return found;
}

function readExtraBuild(facts, view, card, stack) {
  const found = fittingOffers(view, card, stack);
  facts.values.extra = firstFilled(found) ?? "none";
  const granting = powersOf(found[facts.values.extra] ?? []);
  facts.cards.extra = witnesses(granting);
  facts.cards.conditional = witnesses(granting.filter((power) => !["built", "cast"].includes(power.ability.when)));
  facts.cards.idle = witnesses(powersOf(effects(view.showing, "extra-build")));
  facts.words.extra_kind = kindsInWords(found.unknown);
}
