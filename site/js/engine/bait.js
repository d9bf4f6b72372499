// Which dungeon lures each Hero in town?
// In an attempt, `places` has an entry for each Hero: its dungeon's position, null if it stays, or UNTOLD.

const UNTOLD = "untold";

/** `town` has the oldest Hero first. The uses are made in the Build phase. */
function bait(table, town, uses = []) {
  const explored = explore(table, "bait", (play) => playBait(play, town, uses), (baited) => baited.places);
  const attempts = explored.results;
  const heroes = town.map((hero, index) => {
    const [place] = agreed(attempts.map((attempt) => [attempt.places[index]])) ?? [UNTOLD];
    const to = place === UNTOLD ? null : place;
    return { hero: hero.name, to, settled: place !== UNTOLD, player: (to && table.seats[to - 1].name) || null };
  });
  const told = attempts
    .flatMap((attempt) => attempt.findings)
    .filter((finding) => finding.status !== "yes" || contains(attempts[0].findings, finding));
  const findings = [say("bait-counts"), ...explored.findings, ...told, ...baitNotes(table, town, uses)];
  const lured = heroes.filter((hero) => hero.to !== null).length;
  const headline = phrase("headline-lured", { lured: counted(lured, "Hero"), left: town.length - lured });
  const totalsAt = (seat) => byTreasure((name) => agreed(attempts.map((attempt) => attempt.totals[seat][name])));
  const seats = [...table.seats.keys()];
  const players = seats.map((seat) => playerAt(table, seat));
  return { ...decide(findings, table.game.house, headline), heroes, totals: seats.map(totalsAt), players };
}

function* baitNotes(table, town, uses) {
  yield* assumptions(table.game);
  yield say("assumed-no-items");
  yield* unread(town);
  for (const [index, seat] of table.seats.entries()) {
    const view = new View(table, index);
    yield* treasureDoubts(seat);
    yield* inferences(view, "bait");
    yield* unread(faceUp(seat));
    for (const power of view.showing) {
      const named = uses.some((use) => use.card.id === power.card.id);
      if (power.ability.declared && power.ability.affects.includes("bait") && !named) yield sayOf("not-used", power);
    }
    if (!seat.boss) yield say("assumed-no-boss", null, { player: playerAt(table, index) });
  }
}

function playBait(play, town, uses) {
  const places = town.map(() => UNTOLD);
  for (const plan of planUses(play, uses)) {
    const use = plan.use;
    const [earlier, index] = [play.table.resolved.length, (use.hero || 1) - 1];
    makeNow(play, plan, windowAt("build"));
    for (const [power, summon] of effects(play.table.resolved.slice(earlier), "summon")) {
      if (summon.ordinary && town[index].epic) play.refuse([sayOf("target-unfit", power)]);
      // A Hero that has left town cannot be fetched again, but one that no dungeon may lure still can.
      if ([UNTOLD, null].includes(places[index])) places[index] = summon.stays ? null : use.seat + 1;
      if (use.hero === null && town.length > 1) play.findings.push(sayOf("assumed-oldest-hero", power));
    }
  }
  const seats = seatsInGame(play.table);
  begin(play, seats);
  const views = play.table.seats.map((_, index) => new View(play.table, index));
  const icons = views.map(dungeonIcons);
  const findings = icons.flatMap((own) => own.powers).filter((power) => power.ability.does.length).flatMap(because);
  const unseen = views.flatMap((view) => unmodelled(view, "bait")).filter((power) => !power.ability.permanent);
  play.findings.push(...unseen.map(notModelled));
  const groups = new Map(); // the Heroes that want the same treasures
  for (const [index, hero] of town.entries()) {
    if (places[index] !== UNTOLD) continue;
    const powers = hero.abilities.filter((ability) => ability.ongoing).map((ability) => newPower(hero, ability, 0, 0));
    const special = powers.find(({ ability }) => ability.affects.includes("bait") && !ability.does.length);
    const [[power, lure] = []] = effects(powers, "lured-by");
    if (special) {
      findings.push(sayOf("lure-not-modelled", special));
    } else if (lure?.count) {
      places[index] = lureByScore(seats.map((seat) => views[seat]), power, lure, findings);
    } else {
      const wanted = treasuresWanted(hero, power, lure, findings).join(" ");
      if (wanted) groups.set(wanted, [...(groups.get(wanted) ?? []), index]);
    }
  }
  for (const [wanted, heroes] of groups) {
    const found = lureByTreasure(play.table, wanted.split(" "), heroes.length, icons, findings);
    for (const [order, place] of found.entries()) places[heroes[order]] = place;
  }
  return { places, totals: icons.map(totals), findings };
}

/** It goes to the one player with the fewest, or the most, and waits on a tie. */
function lureByScore(views, power, lure, findings) {
  const numbers = views.map((view) => exact(count(view, lure.count, { ...power, seat: view.index, user: view.index })));
  findings.push(...reliesOn(power.card, "ability"));
  if (numbers.includes(null)) {
    const words = { what: phrase(`count-${lure.count}`), remedy: phrase(`remedy-${lure.count}`) };
    findings.push(sayOf("lure-counts-missing", power, words));
    return UNTOLD;
  }
  const lead = lure.fewest ? Math.min(...numbers) : Math.max(...numbers);
  const leaders = views.filter((_, place) => numbers[place] === lead);
  const players = listing(leaders.map((view) => playerAt(view.table, view.index)));
  findings.push(sayOf(leaders.length === 1 ? "special-lured" : "special-tie", power, { players }));
  return leaders.length === 1 ? leaders[0].index + 1 : null;
}

/** The treasures whose sum lures this Hero; none if that cannot be told. */
function treasuresWanted(hero, power, lure, findings) {
  const named = (lure ?? hero).treasure ?? [];
  const wanted = TREASURES.filter((treasure) => named.includes(treasure));
  findings.push(...(lure ? reliesOn(hero, "treasure", "ability") : reliesOn(hero, "treasure")));
  if (!wanted.length) findings.push(say("lure-unknown", hero));
  else if (wanted.length === 2) findings.push(say("hybrid-lure", hero, { treasures: listing(wanted) }));
  else if (lure) findings.push(sayOf("special-lure", power));
  return wanted;
}

/** Where each of these Heroes goes, oldest first; nothing if that cannot be told. */
function lureByTreasure(table, wanted, heroes, icons, findings) {
  const seats = seatsInGame(table);
  const countAt = (seat) => icons[seat].known.filter((icon) => wanted.includes(icon)).length;
  const most = Math.max(0, ...seats.map(countAt));
  const leaders = seats.filter((seat) => countAt(seat) === most);
  const unknown = seats.filter((seat) => icons[seat].unknown.length);
  const treasure = wanted.length === TREASURES.length ? phrase("all-treasure") : wanted.join(" + ");
  const words = { treasure, players: listing(leaders.map((seat) => playerAt(table, seat))), most };
  // Unknown icons can only add, so they do not matter in the dungeon that already leads alone.
  if (unknown.length && !(equal(unknown, leaders) && leaders.length === 1 && most)) {
    const placesAt = (seat) =>
      icons[seat].unknown.map((place) => phrase("place-of", { place, player: playerAt(table, seat) }));
    const places = listing(unknown.flatMap(placesAt));
    findings.push(say("treasure-unknown", null, { places }));
    const copies = unknown.flatMap((seat) => icons[seat].powers).filter((power) => power.ability.permanent);
    findings.push(...unique(copies).map((power) => sayOf("treasure-copied", power, { places })));
    return [];
  }
  if (!most) {
    findings.push(say(isFiveSix(table.game) ? "nobody-lures-five-six" : "nobody-lures", null, words));
    return Array(heroes).fill(null);
  }
  if (leaders.length === 1) {
    findings.push(say("lured", null, words));
    return Array(heroes).fill(leaders[0] + 1);
  }
  if (!isFiveSix(table.game)) {
    findings.push(say(leaders.length < seats.length ? "tie-of-some" : "tie", null, words));
    return Array(heroes).fill(null);
  }
  return splitHeroes(table, wanted.length, heroes, leaders, phrase("tied", words), findings);
}

/** With five or six players, those tied for the lead share the Heroes. */
function splitHeroes(table, types, heroes, leaders, tie, findings) {
  const game = table.game;
  const stay = Array(heroes).fill(null);
  const dealt = heroes - (heroes % leaders.length);
  if (!seatsSix(game) && dealt) {
    findings.push(settled(say("split-without-crash-landing", null, { tie }), game.house));
    return stay;
  }
  if (types > 1 && seatsSix(game)) {
    findings.push(settled(say(dealt && types === 2 ? "split-hybrids" : "split-special", null, { tie }), game.house));
    if (game.house["five-six-split-special"]?.ruling === "no") return stay;
  }
  if (!dealt || types > 2) {
    findings.push(say("too-few-to-split", null, { tie }));
    return stay;
  }
  const [order, notes] = byXp(leaders.map((seat) => table.seats[seat].boss), "five-six-split-order", game.house);
  findings.push(...notes, say("split", null, { tie }), say("split-order"));
  if (dealt < heroes) findings.push(say("split-remainder"));
  if (order === null) return [];
  return stay.map((_, place) => (place < dealt ? leaders[order[place % order.length]] + 1 : null));
}
