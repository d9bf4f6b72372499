// Cards. An unknown or variable value is null, never 0 or false. A stand-in has no id.

const ROOM_TYPES = ["monster", "trap"];

/** With its defaults, and with the fields that follow from the others. */
function newCard(fields) {
  const card = withDefaults(data.defaults.card, fields);
  card.abilities = card.abilities.map(newAbility);
  card.label = card.namesake ? `${card.name} (${card.id})` : card.name;
  const type = [card.advanced && "advanced", card.epic && "epic", card.room_type, card.hero_type, card.kind];
  card.type_line = type.filter(Boolean).map(capitalized).join(" ");
  card.line_name = lineName(card);
  return card;
}

/** The user has entered its printed wording. */
const hasPrinted = (card) => Object.keys(card.printed).length > 0;

/** It has an ability that the oracle cannot read: an unknown one, or the user's own wording. */
function hasUnsourcedAbility(card) {
  return card.taught ? card.untaught.length > 0 : card.unknown.includes("ability") || hasPrinted(card);
}

/** A miniboss as it shows: a level that is still hidden needs no effect yet. */
function atLevel(card, level) {
  return card.untaught.length ? { ...card, untaught: card.untaught.filter((shown) => shown <= level) } : card;
}

const fieldName = (field) => data.field_names[field] ?? field;
