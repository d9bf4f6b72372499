// Heroes go through a dungeon, one after another and room by room.

/** One attempt at a run. `rooms` has what each slot dealt the first Hero on its first entry, or would at the end. */
function runHeroes(play, move) {
  const [seat, first] = [move.seat, play.table.identities + 1];
  const runners = move.heroes.map(({ card, item }, place) => new Runner(first + place, card, item, rank(card)));
  play.runsAt = seat;
  play.heroes = orElse(runners, [new Runner(first, null)]);
  play.table = { ...play.table, identities: first + play.heroes.length };
  const slots = slotsOf(play.table.seats[seat]);
  play.hero = play.heroes[0];
  const plans = planUses(play, move.uses);
  const own = plansFor(play, plans, 1);
  begin(play, [seat]);
  const treasure = totals(dungeonIcons(new View(play.table, seat)));
  for (const hero of play.heroes) {
    play.hero = hero;
    settleWhoseTextWins(play, seat, hero);
    happen(play, "hero-arrives", seat);
  }
  let rooms = [];
  for (const [place, hero] of play.heroes.entries()) {
    play.hero = hero;
    goThrough(play, seat, hero, place === 0 ? own : plansFor(play, plans, place + 1));
    if (place === 0) rooms = slots.map((slot) => firstDamage(play.view(seat), hero, slot));
    hero.inside = false;
  }
  return { heroes: play.heroes, rooms, treasure, seats: play.table.seats };
}

/** The uses to make during this Hero's run. One that names a triggered ability is seen to here instead. */
function plansFor(play, plans, number) {
  const declared = [];
  for (const plan of plans) {
    if ((plan.use.hero || 1) !== number) continue;
    const found = ways(play.view(plan.use.seat), plan.use);
    if (!found.length || found[0].ability.declared) declared.push(plan);
    else if (!nameAbility(play, plan.use, found)) play.named.push(plan.use);
  }
  return declared;
}

function happen(play, event, seat, room = 0) {
  announce(play, event, seat, seat, room);
  resolveTriggers(play);
}

/** A Hero that ignores room text may meet a room that ignores Hero text. */
function settleWhoseTextWins(play, seat, hero) {
  const view = play.view(seat);
  const own = view.showing.filter(isHeros);
  const ignoring = powersOf(effects(own, "ignore-text"), (effect) => effect.of === "rooms");
  const [againstRooms] = [...ignoring, ...powersOf(effects(own, "silence"))];
  const [againstHeroes] = powersOf(view.ignorers, (effect) => effect.of === "heroes");
  if (againstRooms && againstHeroes) {
    hero.ignoresFirst = play.disputed(sayOf("whose-text-wins", againstRooms, { other: quote(againstHeroes) }));
  }
}

function goThrough(play, seat, hero, plans) {
  if (!hero.gone) openWindow(play, seat, hero, plans, null);
  if (!(hero.gone || dies(play, seat, hero))) {
    hero.inside = true;
    const view = play.view(seat);
    play.findings.push(...powersOf([...view.ignorers, ...view.silencers]).flatMap(because));
    play.findings.push(...unmodelled(view, "damage").map(notModelled));
    happen(play, "hero-starts", seat);
  }
  while (!hero.gone && hero.ahead < play.table.seats[seat].stacks.length) {
    const stack = play.table.seats[seat].stacks[hero.ahead];
    hero.ahead += 1;
    if (enters(play, seat, hero, stack)) visitRoom(play, seat, hero, stack, plans);
  }
  scoreHero(play, seat, hero);
  for (const plan of plans) if (!plan.made) refuseUnmade(play, plan);
  for (const use of play.named) play.refuse([say("never-set-off", use.card)]);
  play.named = [];
}

/** Spells in effect come first, and then the uses of this moment in their order. */
function openWindow(play, seat, hero, plans, visit) {
  for (const spell of hero === play.heroes[0] ? play.table.turn.spells : []) {
    const roomsBefore = spell.abilities.some(needsHeroInside) ? 1 : 0;
    if (needsHero(spell) && hero.visits.length === roomsBefore && !hero.gone) takeEffect(play, spell, [seat]);
  }
  for (const plan of plans) {
    if (plan.made || hero.gone) continue;
    const before = play.view(seat);
    makeIfDue(play, plan, visit ? visit.slot : null);
    if (visit && plan.made) lateBoost(play, hero, visit, before);
  }
}

function enters(play, seat, hero, stack) {
  const slot = stack.slot;
  if (!isActive(stack)) {
    play.findings.push(say("hero-passes", null, { slot }));
    return false;
  }
  if (hero.skips) {
    hero.skips -= 1;
    play.findings.push(say("hero-skips", null, { slot }));
    return false;
  }
  const view = play.view(seat);
  for (const [power, effect] of view.inForce("skip")) {
    if (reaches(view, effect.to, power, stack)) {
      play.findings.push(...because(power), say("hero-skips", null, { slot }));
      return false;
    }
  }
  return true;
}

/** The Hero's abilities, then the room's, then the damage; then a window; then the Hero leaves, dead or alive. */
function visitRoom(play, seat, hero, stack, plans) {
  const firstTime = !pathOf(hero).includes(stack.slot);
  const visit = newVisit(stack.slot, identityOf(stack), [newShare(phrase("destroyed-first"), NOTHING)]);
  hero.visits.push(visit);
  const ahead = hero.ahead;
  happen(play, "hero-enters", seat, visit.room);
  const view = play.view(seat);
  const stillThere = holding(view.seat, visit.room);
  if (stillThere) {
    visit.shares = roomDamage(view, stillThere);
    explainDamage(play, view, stillThere, visit.shares);
  }
  const damage = total(visit.shares);
  hero.dealt = plus(hero.dealt, damage);
  if (exact(damage) === null) noteUnknowns(play, hero, visit.shares.filter((part) => part.unknown));
  if (stillThere && damage.high && hero.ahead < ahead) play.findings.push(say("damage-on-first-entry", topOf(stack)));
  if (firstTime) openWindow(play, seat, hero, plans, visit);
  if (!dies(play, seat, hero)) {
    happen(play, "hero-survives", seat, visit.room);
    dies(play, seat, hero); // what it set off on the way out may still kill it
  }
}

function noteUnknowns(play, hero, shares) {
  for (const part of shares) play.unknowns.push([hero, turnsOn(part)]);
}

/** Cites the abilities behind a room's damage, and doubts the values that it rests on. */
function explainDamage(play, view, stack, shares) {
  const powers = shares.map((part) => part.power).filter(Boolean);
  const boosts = effectsOf(effects(powers, "add-damage"));
  if (topOf(stack).room_type !== "trap" && boosts.some((boost) => boost.to.type === "trap")) {
    powers.push(...powersOf(view.inForce("also-traps")));
  }
  for (const power of powers) {
    play.findings.push(...because(power));
    if (power.ability.does.some((effect) => effect.provided?.count === "used")) {
      play.findings.push(sayOf("assumed-not-switched-off", power));
    }
  }
  const fields = boosts.flatMap((boost) => fieldsRead(boost.to));
  if (stack.damage === null || stack.damage.added) fields.push("damage");
  play.findings.push(...reliesOn(topOf(stack), ...unique(fields)));
  if (stack.damage) play.findings.push(say("assumed-mark"));
}

/** A use has been made while the Hero stands in a room. Does a change to that room's damage still count? */
function lateBoost(play, hero, visit, before) {
  const view = play.view(before.index);
  const [stack, was] = [holding(view.seat, visit.room), holding(before.seat, visit.room)];
  if (!stack || !was || !isActive(stack) || hero.gone) return;
  const since = view.table.resolved.slice(before.table.resolved.length);
  const boosts = since.filter((power) => has(power.ability, "add-damage", "double-damage", "no-damage"));
  if (!boosts.length && stack.counters === was.counters) return;
  const resolved = view.table.resolved.filter((power) => !contains(boosts, power));
  const without = new View({ ...view.table, resolved }, view.index, hero, view.waiting);
  const shares = roomDamage(view, stack);
  const late = shares.filter((part) => contains(boosts, part.power));
  let change = minus(total(shares), total(roomDamage(without, { ...stack, counters: was.counters })));
  if (exact(change) === null) change = plus(addedUp(late), exactly((stack.counters ?? 0) - (was.counters ?? 0)));
  if (exact(change) === 0) return;
  if (play.table.game.edition === "2023") play.findings.push(say("boost-counts"));
  else if (!play.disputed(say("boost-after-damage", null, { slot: visit.slot }))) return;
  visit.shares = [...visit.shares, late.length ? { ...late[0], span: change } : newShare("counters", change)];
  hero.dealt = plus(hero.dealt, change);
  noteUnknowns(play, hero, late.filter((part) => part.unknown));
}

/** Settles whether the Hero is dead. An unknown value is tried both ways. */
function dies(play, seat, hero) {
  if (hero.card === null || hero.sent || hero.fate) return hero.fate === "dies";
  const view = play.view(seat);
  const left = minus(health(view), hero.dealt);
  let dead = hero.killed || within(left, -Infinity, 0);
  if (dead === null && !equal(left, hero.livedWith)) {
    noteUnknowns(play, hero, healthShares(view).filter((part) => exact(part.span) === null));
    dead = play.choose([true, false], null);
  }
  if (!dead) {
    hero.livedWith = left;
    return false;
  }
  const [room, killed] = [hero.visit?.room ?? 0, hero.killed];
  hero.health = health(view);
  hero.killed = false;
  happen(play, "hero-would-die", seat, room);
  if (!hero.sent) {
    [hero.killed, hero.fate] = [killed, "dies"];
    happen(play, "hero-dies", seat, room);
  }
  if (hero.item) {
    const gains = hero.item.abilities.filter(({ side }) => side === "boss").map(({ sentence }) => sentence);
    const text = phrase("item-won", { item: hero.item.label, gains: gains.join(" ") }).trim();
    play.then.push([null, newEvent(hero.item.id, text, play.table.seats[seat].name)]);
  }
  return true;
}

function scoreHero(play, seat, hero) {
  const view = play.view(seat);
  hero.health ??= health(view);
  for (const { power, span } of healthShares(view)) {
    if (power && exact(span) !== 0) play.findings.push(...because(power));
  }
  hero.fate ??= hero.sent ? "leaves" : hero.killed ? "dies" : "survives";
  if (hero.card === null) return;
  play.findings.push(say(hero.killed ? "hero-killed" : `hero-${hero.fate}`));
  if (hero.fate === "survives") happen(play, "hero-wounds", seat);
  const tally = { dies: "souls", survives: "wounds" }[hero.fate];
  const before = tally ? play.table.seats[seat][tally] : null;
  if (before === null) return;
  hero.epic ??= play.choose([false, true], say("rank-unknown", hero.card));
  play.table = withSeat(play.table, seat, { [tally]: before + worth(hero) });
}

/** An Epic Hero is worth two Souls or Wounds, and an ordinary one is worth one. */
const worth = (hero) => (hero.epic ? 2 : 1);

function firstDamage(view, hero, slot) {
  const visit = hero.visits.find((one) => one.slot === slot);
  if (visit) return visit.shares;
  const stack = stackAt(view.seat, slot);
  return stack ? roomDamage(view, stack) : [newShare(phrase("destroyed-first"), NOTHING)];
}
