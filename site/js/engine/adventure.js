// What does this dungeon do to these Heroes?

/** From `path` to `health_left`, the answer tells of the first Hero. A value that turns on an unknown is null. */
function adventure(table, move, anyway = false) {
  const result = runResult(table, move, exploreRun(table, move, anyway), anyway);
  if (result.verdict !== "yes" || result.heroes[0]?.fate !== "survives") return result;

  function kills(attempt) {
    const explored = exploreRun(table, attempt, false);
    const fate = agreed(explored.results.map((ran) => ran.heroes[0].fate));
    return fate === "dies" && runResult(table, attempt, explored, false).verdict === "yes";
  }

  const found = couldKill(table, move, result.path ?? [], result.health_left ?? 0, kills);
  return withNotes({ ...result, could_kill: found }, taught(found.map((kill) => kill.move.card)));
}

function exploreRun(table, move, anyway) {
  // Where a Hero dies, it does not matter by how much.
  const outcome = (hero) => [hero.fate, pathOf(hero), hero.fate === "dies" ? null : stepsOf(hero)];
  const essence = (ran) => [ran.heroes.map(outcome), ran.seats];
  return explore(table, "damage", (play) => runHeroes(play, move), essence, anyway);
}

function runResult(table, move, explored, anyway) {
  const runs = explored.results;
  const inEveryRun = (valueOf) => agreed(runs.map(valueOf));
  const names = orElse(move.heroes.map(({ card }) => (card.id ? card.label : phrase("the-hero"))), [""]);
  const heroes = names.map((name, place) => heroResult(name, runs.map((ran) => ran.heroes[place])));
  const findings = [
    say("rooms-deal-damage"), ...explored.findings, ...runUnknowns(explored, heroes), ...runNotes(table, move),
  ];
  // The answer gives the damage of every room, even one that no Hero reached.
  findings.push(...taught(runs.flatMap((ran) => ran.rooms.flat()).flatMap(({ power }) => (power ? [power.card] : []))));
  if (!explored.complete) findings.push(say("too-much-unknown"));
  const certain = findings.map((finding) => withCertainty(finding, runs));
  const verdict = decide(certain, table.game.house, runHeadline(move, heroes));
  const stacks = table.seats[move.seat].stacks;
  const { path, entries, dealt, dies_at, health, health_left } = heroes[0];
  return {
    ...changed(verdict, table, move.seat, explored, anyway),
    damage: stacks.map((_, place) => inEveryRun((ran) => exact(total(ran.rooms[place])))),
    parts: stacks.map((_, place) => inEveryRun((ran) => ran.rooms[place].map(partOf)) ?? []),
    treasure: byTreasure((name) => inEveryRun((ran) => ran.treasure[name])),
    path, entries, dealt, dies_at, health, health_left,
    heroes: move.heroes.length ? heroes : [],
    souls: inEveryRun((ran) => tallyOf(ran, "dies")),
    wounds: inEveryRun((ran) => tallyOf(ran, "survives")),
    could_kill: [],
  };
}

const pathOf = (hero) => hero.visits.map((visit) => visit.slot);
const stepsOf = (hero) => [hero.health, hero.dealt, ...hero.visits.map((visit) => [total(visit.shares), visit.hurt])];
const partOf = ({ label, power, span }) => ({ label, card: power ? power.card.id : null, amount: exact(span) });

function heroResult(name, attempts) {
  const inEvery = (valueOf) => agreed(attempts.map(valueOf));
  const [fate, path] = [inEvery((hero) => hero.fate), inEvery(pathOf)];
  if (fate === null || path === null) {
    return { hero: name, fate, path: null, entries: null, dealt: null, dies_at: null, health: null, health_left: null };
  }
  const entries = path.map((slot, step) => ({
    slot,
    damage: inEvery((hero) => exact(total(hero.visits[step].shares))),
    hurt: inEvery((hero) => exact(hero.visits[step].hurt)),
  }));
  const dealt = inEvery((hero) => exact(hero.dealt));
  const full = inEvery((hero) => hero.health && exact(hero.health));
  let left = full === null || dealt === null ? null : full - dealt;
  if (left !== null && fate === "dies") left = Math.min(left, 0);
  const diesAt = path.length && fate === "dies" ? path.at(-1) : null;
  return { hero: name, fate, path, entries, dealt, dies_at: diesAt, health: full, health_left: left };
}

function tallyOf(ran, fate) {
  const heroes = ran.heroes.filter((hero) => hero.card && hero.fate === fate);
  return heroes.some((hero) => hero.epic === null) ? null : sum(heroes.map(worth));
}

/** An unknown value matters, unless its Hero dies in one known room whatever it is. */
function* runUnknowns(explored, heroes) {
  if (explored.plays.some((play) => play.refused)) return;
  for (const play of explored.plays) {
    for (const [runner, finding] of play.unknowns) {
      const { path, fate, dealt } = heroes[play.heroes.indexOf(runner)];
      const harmless = path !== null && (fate === "dies" || dealt !== null);
      yield harmless ? { ...finding, status: "warning", aside: true } : finding;
    }
  }
}

/** The headline of an unclear answer says what is certain all the same. */
function withCertainty(finding, runs) {
  if (finding.status !== "depends") return finding;
  const fate = agreed(runs.map((ran) => ran.heroes[0].fate));
  if (fate === null || runs[0].heroes.length > 1 || runs[0].heroes[0].card === null) return finding;
  const slots = unique(runs.flatMap((ran) => pathOf(ran.heroes[0]).slice(-1))).sort((a, b) => a - b);
  return { ...finding, topic: finding.topic + phrase(`either-way-${fate}`, { slots: listing(slots, "or") }) };
}

function runHeadline(move, heroes) {
  const { hero, fate, dealt, dies_at: slot, health_left: left } = heroes[0];
  if (!move.heroes.length) return phrase("headline-deals", { damage: dealt });
  if (heroes.length > 1) {
    const fates = heroes.map((one) => one.fate).filter(Boolean);
    return listing(unique(fates).map((one) => fateInWords(one, countOf(fates, one))));
  }
  if (fate === "dies") return phrase(slot ? "headline-dies" : "headline-dies-outside", { hero, slot });
  if (fate === "leaves") return phrase("headline-leaves", { hero });
  return phrase(left === null ? "headline-survives" : "headline-survives-with", { hero, left });
}

function fateInWords(fate, number) {
  return phrase(`${number === 1 ? "one" : "several"}-${fate}`, { heroes: counted(number, "Hero") });
}

function* runNotes(table, move) {
  const view = new View(table, move.seat);
  yield say(move.heroes.length ? "assumed-unhurt" : "assumed-plain-hero");
  if (!move.heroes.some((hero) => hero.item)) yield say("assumed-no-items");
  yield* inferences(view, "damage");
  yield* taught(altering(view));
  for (const doubt of treasureDoubts(view.seat)) yield { ...doubt, aside: true };
  yield* unread([...faceUp(view.seat), ...move.heroes.flatMap(({ card, item }) => (item ? [card, item] : [card]))]);
  for (const { card } of move.heroes) {
    yield* reliesOn(card, "health", "epic");
    if (card.epic === null && rank(card) !== null) {
      yield say(rank(card) ? "assumed-epic" : "assumed-ordinary", null, { health: card.health });
    }
  }
  const named = move.uses.map((use) => use.card.id);
  for (const power of view.showing) {
    const [ability, stack] = [power.ability, holding(view.seat, power.room)];
    if (ability.declared && ability.affects.includes("damage") && !named.includes(power.card.id)) {
      yield sayOf("not-used", power);
    }
    if (counterEffects(power).length && stack?.counters === null && !(stack.damage || stack.new || table.kept)) {
      yield sayOf("counters-not-given", power);
    }
  }
}
