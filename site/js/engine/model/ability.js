// A card's ability. Its `sentence` comes ready-made; a `blank` one is an ability whose text no source gives.

const LEVELS = data.levels;
const OPEN_PHASES = ["build", "adventure"];

/** With its defaults, and with the fields that follow from the others. */
function newAbility(fields) {
  const ability = withDefaults(data.defaults.ability, fields);
  const { when, level, side } = ability;
  ability.does = ability.does.map(newEffect);
  ability.on = ability.on.map(newTrigger);
  ability.pays = newCost(ability.pays);
  ability.target = wordOrRooms(ability.target);
  ability.needs = newCondition(ability.needs);
  ability.triggers = orElse(ability.on, (data.triggers[when] ?? []).map(newTrigger));
  // An ongoing ability works for as long as its text does. A declared one is used in an open window, as a Spell is.
  ability.ongoing = (when === "always" && !ability.on.length) || (when === "level-up" && ability.permanent);
  ability.declared = ["activated", "from-hand", "cast"].includes(when);
  if (when === "triggered") ability.declared = has(ability, "cancel") || ability.hero === "waiting";
  ability.heading = ability.choice ? "Choose one" : "";
  if (side) ability.heading = `${capitalized(side)} ability`;
  if (level) ability.heading = LEVELS[level];
  return ability;
}

const has = (ability, ...verbs) => ability.does.some((effect) => verbs.includes(effect.verb));
const hasOnly = (ability, ...verbs) => ability.does.every((effect) => verbs.includes(effect.verb));
const doesOutside = (ability, what) => ability.does.some((effect) => effect.verb === "outside" && effect.what === what);

const needsHeroInside = (ability) => ["here", "target", "inside"].includes(ability.hero);

/** It does more than draw, gain coins or cancel. */
const actsOnDungeon = (ability) => !hasOnly(ability, "outside", "gain-coins", "cancel");

/** It gives its own room's damage, where none is printed. */
function setsDamage({ ongoing, does }) {
  const counted = does.filter(({ verb, per, amount }) => verb === "add-damage" && per && amount > 0);
  return ongoing && counted.some(({ to }) => equal(to, newRooms({ where: "here" })));
}
