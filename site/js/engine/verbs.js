// What each verb does when its ability resolves.

/** Resolve an ability whose choices have all been made. Lasting verbs need only its place in `resolved`. */
function carryOut(play, chosen) {
  const power = { ...chosen, since: play.waiting()[0]?.identity ?? play.table.identities + 1 };
  const ability = power.ability;
  // An effect on all the Heroes to come, or on the score, outlasts the Hero that brought it.
  const forAll = effects([power], "add-health").some(([, effect]) => effect.heroes === "waiting");
  play.table = withResolved(play.table, forAll || has(ability, "add-score") ? { ...power, hero: 0 } : power);
  if (!ability.does.length) {
    if (["damage", "bait", "score"].includes(play.topic) && ability.affects.includes(play.topic)) {
      play.findings.push(notModelled(power));
      if (ability.blank) play.refuse([]); // nobody knows what it does, so nothing after it can be told
    } else if (play.topic === null && !ability.blank) {
      play.findings.push(sayOf("not-recorded", power));
    }
    return;
  }
  if (ability.given) play.findings.push(sayOf("assumed-given", power, { given: ability.given }));
  if (!hasOnly(ability, "outside")) play.findings.push(...because(power));
  for (const [, effect] of effects([power])) {
    if (!isLasting(effect) && isMet(play, effect, power)) doVerb(play, effect, power);
  }
}

function isMet(play, effect, power) {
  const view = play.view(power.seat);
  const met = holds(view, effect.provided, power);
  return met ?? play.choose([true, false], turnsOn(share(ANY, power, unknownCount(view, effect, power))));
}

function turnsOn({ power, unknown, remedy }) {
  const words = { what: unknown, remedy };
  return power ? sayOf("ability-turns-on", power, words) : say("value-unknown", null, words);
}

function doVerb(play, effect, power) {
  const seat = power.seat;
  const heroes = () => heroesMeant(play, effect.heroes ?? "one", power);
  const rooms = () => roomsMeant(play, effect.to, power);
  switch (effect.verb) {
    case "hurt":
      for (const hero of heroes()) hurt(play, hero, effect, power);
      break;
    case "kill":
      kill(play, heroes(), effect, power);
      break;
    case "move-hero":
      for (const hero of heroes()) moveHero(play, hero, effect, power);
      break;
    case "skip-next":
      for (const hero of heroes()) hero.skips += chooseSize(play, effect, power, play.table.seats[seat].stacks.length);
      break;
    case "destroy":
      for (const stack of rooms()) destroyRoom(play, seat, stack, isHeros(power) ? null : power.user);
      break;
    case "deactivate":
      for (const stack of rooms()) deactivateRoom(play, seat, stack);
      break;
    case "reverse":
      // A deactivated room keeps its place in the order.
      reverseStacks(play, seat, effect.to.where === "all" ? play.table.seats[seat].stacks : rooms());
      break;
    case "take-back":
      for (const stack of rooms()) takeBack(play, seat, stack, effect);
      break;
    case "set-off":
      for (const stack of rooms()) setOffOwn(play, seat, stack, effect.events);
      break;
    case "add-tokens":
      for (const stack of rooms()) addTokens(play, stack, effect, power);
      break;
    case "gain-coins":
      gainCoins(play, effect, power);
      break;
    case "heal":
      heal(play, power);
      break;
    case "cancel":
      break; // the Spell that it answers is never carried out
    case "outside":
      noteStaleCounts(play, effect, power);
      noteUnmovedCards(play, effect, power);
      break;
    default:
      throw new Error(`No such verb: ${effect.verb}`);
  }
}

function heroesMeant(play, which, power) {
  const present = play.heroes.filter((hero) => !hero.gone && power.seat === play.runsAt);
  if (which === "one") return present.filter((hero) => hero.identity === power.hero);
  if (which === "in-target") return present.filter((hero) => hero.visit && isAimedAt(power, hero.visit.room));
  return present.filter((hero) => which === "all" || !hero.inside);
}

/** Where a room's kind is unknown, it is tried both ways. */
function roomsMeant(play, rooms, power) {
  const chosen = [];
  for (const [stack, sure] of select(play.view(power.seat), rooms, power)) {
    if (rooms.where === "first" && chosen.length === rooms.many) break;
    if (sure || chooseIfSuchRoom(play, power, stack.slot)) chosen.push(stack);
  }
  return chosen;
}

function chooseIfSuchRoom(play, power, slot) {
  const words = { what: phrase("slot-kind", { slot }), remedy: phrase("remedy-rooms") };
  return play.choose([true, false], sayOf("ability-turns-on", power, words));
}

/** An unknown size is tried at each value that could make a difference. */
function chooseSize(play, effect, power, most) {
  const span = size(play.view(power.seat), effect, power);
  if (exact(span) !== null) return exact(span);
  const values = range(span.low, Math.max(span.low, Math.min(span.high, most)));
  return play.choose(values, turnsOn(share(span, power, effect.per)));
}

function kill(play, heroes, effect, power) {
  for (const hero of heroes) hero.killed = true;
  if (effect.heroes !== "in-target" || !play.hero || heroes.length) return;
  for (const stack of play.table.seats[power.seat].stacks) {
    if (isAimedAt(power, identityOf(stack))) play.findings.push(sayOf("nobody-inside", power, { slot: stack.slot }));
  }
}

function hurt(play, hero, effect, power) {
  const span = size(play.view(power.seat, hero), effect, power);
  if (exact(span) === null) play.unknowns.push([hero, turnsOn(share(span, power, effect.per))]);
  hero.dealt = plus(hero.dealt, span);
  if (hero.visit) hero.visit.hurt = plus(hero.visit.hurt, span);
}

function moveHero(play, hero, effect, power) {
  const seat = play.table.seats[power.seat];
  if (effect.to === "first-room") {
    [hero.ahead, hero.skips] = [0, 0];
  } else if (effect.to === "previous-room") {
    // With the room to the left missing or deactivated, there is none to go back to.
    if (holding(seat, power.room) && hero.ahead > 1 && isActive(seat.stacks[hero.ahead - 2])) {
      [hero.ahead, hero.skips] = [hero.ahead - 2, 0];
      play.findings.push(sayOf("sent-back", power));
    }
  } else if (!diesFirst(play, hero, power)) {
    hero.sent = effect.to;
  }
}

/** A Hero that already has lethal damage dies as its room is destroyed. Otherwise no source says. */
function diesFirst(play, hero, power) {
  if (!hero.visit || !hero.card || !power.ability.declared) return false;
  const lethal = within(minus(hero.dealt, health(play.view(power.seat, hero))), 0);
  if (!(lethal ?? play.choose([false, true], null))) return false;
  if (!holding(play.table.seats[power.seat], hero.visit.room)) return true;
  return !play.disputed(sayOf("rescue-by-removal", power));
}

function takeBack(play, seat, stack, effect) {
  if (effect.kind === "room") {
    play.discarded.push(topOf(stack).name);
    removeTop(play, seat, stack);
  } else if (stack.miniboss) {
    play.discarded.push(stack.miniboss.card.name);
    play.table = withStack(play.table, seat, stack.slot, { miniboss: null });
  }
}

/** The room's own abilities fire as if these events had just happened to it. */
function setOffOwn(play, seat, stack, events) {
  const room = identityOf(stack);
  for (const event of events) {
    const own = listeners(play, event, seat, seat, room).filter(([power]) => power.source === room);
    play.setOff.push(...own.filter((pair) => !contains(play.setOff, pair)));
  }
}

function addTokens(play, stack, effect, power) {
  const number = exact(size(play.view(power.seat), effect, power));
  if (effect.token === "counter") {
    const counters = Math.max(0, (stack.counters ?? 0) + (number ?? 0));
    play.table = withStack(play.table, power.seat, stack.slot, { counters });
  } else {
    const lying = stack.coins === null && stack.new ? 0 : stack.coins;
    const coins = lying === null || number === null ? null : lying + number;
    play.table = withStack(play.table, power.seat, stack.slot, { coins });
  }
}

function gainCoins(play, effect, power) {
  if (power.user === null) return;
  const coins = play.table.seats[power.user].coins;
  const gain = size(play.view(power.seat), effect, power);
  if (coins !== null && exact(gain) !== null) {
    play.table = withSeat(play.table, power.user, { coins: coins + exact(gain) });
  } else if (coins !== null) {
    play.findings.push(sayOf("count-not-kept", power, { count: "coins" }));
  }
  if (gain.high > 0) announce(play, "coins-gained", power.user, power.user);
}

function heal(play, power) {
  const { souls, wounds } = play.table.seats[power.seat];
  if (wounds === 0 || byOpponent(power)) return;
  play.table = withSeat(play.table, power.seat, {
    wounds: wounds === null ? null : wounds - 1,
    souls: souls === null ? null : souls + 1,
  });
}

/** What happens outside the table changes no number, so a count that was given may now be wrong. */
function noteStaleCounts(play, { what }, power) {
  const seat = play.table.seats[power.seat];
  const warn = (name) => play.findings.push(sayOf("count-not-kept", power, { count: name }));
  if (what === "score" && (seat.souls !== null || seat.wounds !== null)) warn("Souls and Wounds");
  if (what === "coins" && seat.coins !== null) warn("coins");
  // A discard is forced on its user's opponent, or by a Hero or its Item on the dungeon's owner.
  const gains = ["draw", "recover", "steal"].includes(what) && !byOpponent(power);
  const loses = ["discard", "steal"].includes(what) && (byOpponent(power) || isHeros(power));
  if ((gains || loses) && seat.spells !== null) warn("Spells in hand");
}

/** The dungeons may then not be as they are given, so no bait or damage is worked out from them. */
function noteUnmovedCards(play, { what }, power) {
  const someAreNew = play.table.seats.some(({ stacks }) => stacks.some((stack) => stack.new || stack.face_down));
  if (what === "build" || (what === "unbuild" && someAreNew)) {
    play.findings.push(["bait", "damage"].includes(play.topic) ? notModelled(power) : sayOf("cards-not-moved", power));
  }
}
