// An ability's verbs and selectors. The build ships each one's defaults, and leaves those out of the cards.

const TREASURES = data.treasures;

const newRooms = (fields) => withDefaults(data.defaults.rooms, fields);

/** A count or a verb's `to` is a word, or else some rooms. */
const isRooms = (value) => value !== null && typeof value === "object";
const wordOrRooms = (value) => (isRooms(value) ? newRooms(value) : value);

function newCondition(fields) {
  return fields && { ...withDefaults(data.defaults.condition, fields), count: wordOrRooms(fields.count) };
}

function newTrigger(fields) {
  const trigger = withDefaults(data.defaults.trigger, fields);
  return { ...trigger, rooms: wordOrRooms(trigger.rooms) };
}

function newCost(fields) {
  const cost = withDefaults(data.defaults.cost, fields);
  return { ...cost, destroy: wordOrRooms(cost.destroy) };
}

function newEffect(fields) {
  const defaults = lookUp(data.defaults.verbs, fields.verb);
  if (!defaults) throw new BadInput(`"${fields.verb}" is no verb that an ability can have.`);
  const effect = withDefaults(defaults, fields);
  effect.provided = newCondition(effect.provided);
  for (const field of ["to", "per"]) if (field in effect) effect[field] = wordOrRooms(effect[field]);
  return effect;
}

/** It is read while its ability is in force. Any other verb happens once. */
const isLasting = (effect) => data.lasting.includes(effect.verb);
