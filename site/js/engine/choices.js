// What an ability leaves to its user: rooms, a Hero, a treasure, a number, and the room that pays for it.

const candidates = (view, rooms, power) => select(view, rooms, power).map(([stack]) => stack);
const candidateSlots = (view, rooms, power) => candidates(view, rooms, power).map((stack) => stack.slot);
const targetSlots = (view, power) => (power.ability.target ? candidateSlots(view, power.ability.target, power) : []);

/** Each set of slots that the ability could be aimed at. */
function targetChoices(view, power) {
  const { target, hero } = power.ability;
  if (target === null) return [[]];
  const visit = hero === "target" && view.hero?.visit;
  const slots = targetSlots(view, power).filter((slot) => !visit || slot === visit.slot);
  return combinations(slots, target.many);
}

/** Where the room that is destroyed is itself the target, `destroying` names it as well as `on`. */
const namedTargets = (use, power) =>
  (!use.on.length && use.destroying && !takesRoom(power) ? [use.destroying] : use.on);

/** Its cost is one room, of its user's choosing. */
function takesRoom(power) {
  const pays = power.ability.pays;
  return pays.destroy !== null && pays.destroy.where !== "here" && !pays.every;
}

function treasureChoices(power) {
  return effectsOf(effects([power], "add-treasure")).find((effect) => effect.picked.length)?.picked ?? [];
}

function aimed(view, power, slots) {
  return { ...power, targets: slots.map((slot) => stackAt(view.seat, slot)).filter(Boolean).map(identityOf) };
}

/** Says what to add to the use. */
function askFor(power, clauses) {
  return sayOf("choice-missing", power, { additions: listing(clauses.map((clause) => `"${clause}"`), "or") });
}

function chooseTargets(play, power, use) {
  const view = play.view(power.seat);
  const named = use && power.ability.target ? namedTargets(use, power) : [];
  if (named.length) return aimed(view, power, named);
  const options = orElse(targetChoices(view, power), [[]]);
  return aimed(view, power, play.choose(options, askFor(power, options.map((slots) => `on ${listing(slots)}`))));
}

/** What the use says, or else the only possibility, or else each one in turn. */
function makeChoices(play, unaimed, use) {
  const power = chooseTargets(play, unaimed, use);
  const coins = play.table.seats[power.seat].coins;
  let number = use?.number ?? null;
  if (number === null && power.ability.pays.any_coins && coins !== null && !byOpponent(power)) {
    number = play.choose(range(0, coins), askFor(power, ["with N"]));
  }
  const picked = treasureChoices(power);
  let treasure = use?.treasure ?? null;
  if (treasure === null && picked.length) {
    treasure = play.choose(picked, askFor(power, picked.map((one) => `as ${one}`)));
  }
  return { ...power, number, treasure, hero: power.hero || chooseHero(play, power, use) };
}

function chooseHero(play, power, use) {
  if (power.ability.hero === null || power.seat !== play.runsAt) return 0;
  let present = play.heroes.filter((hero) => !hero.gone);
  if (power.ability.hero === "waiting" && play.hero?.inside) {
    // The Hero whose run it is has gone in, so one of those behind it is meant.
    present = present.filter((hero) => !hero.inside);
  } else if (use?.hero && use.hero <= play.heroes.length) {
    return play.heroes[use.hero - 1].identity;
  } else if (play.hero && (use || !["any", "waiting"].includes(power.ability.hero))) {
    return play.hero.identity;
  }
  if (!present.length) return 0;
  return play.choose(present, askFor(power, present.map((hero) => `hero ${play.heroes.indexOf(hero) + 1}`))).identity;
}

const coinPrice = ({ ability }, number) => (ability.coins ?? 0) + (ability.pays.any_coins ? (number ?? 0) : 0);

/** A Spell that is cast leaves the hand too. */
function spellPrice(power) {
  const isCast = power.card.kind === "spell" && !contains(additions(power), power.ability);
  const pays = power.ability.pays;
  return pays.spells + (pays.any_spells ? (power.number ?? 0) : 0) + (isCast ? 1 : 0);
}
