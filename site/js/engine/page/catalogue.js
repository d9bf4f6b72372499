// The cards that the page knows, by id and by name. A card that is entered on the page joins them.

const CARDS = new Map(data.cards.map((fields) => [fields.id, newCard(fields)]));

/** The keys of its names and numbers, and of a Hero's name up to the comma. */
const keysOf = remembered((card) => {
  const names = [card.name, ...card.aliases, card.former_name].filter(Boolean);
  const otherLetters = /^...[0-9]+$/.test(card.id) && lookUp(data.other_letters, card.id.slice(0, 3));
  const numbers = otherLetters ? [card.id, otherLetters + card.id.slice(3)] : [card.id];
  const short = card.kind === "hero" ? names.map((name) => name.split(",")[0]) : [];
  return { whole: [...names, ...numbers].map(nameKey), short: short.map(nameKey) };
});

/** The cards that a name stands for with no guess: by name, alias or number, or as King Croak (RMB005). */
function cardsNamed(name) {
  if (CARDS.has(name)) return [CARDS.get(name)];
  const key = nameKey(name);
  const having = (sort) => [...CARDS.values()].filter((card) => keysOf(card)[sort].includes(key));
  const found = orElse(having("whole"), having("short"));
  const label = name.match(/^(.+)\(([^()]+)\)\s*$/);
  if (found.length || !label) return found;
  const named = cardsNamed(label[1]);
  return cardsNamed(label[2]).filter((card) => named.includes(card));
}

/** The one card of this name. Of several, it prefers the kind wanted and then these sets, and never guesses. */
function findCard(name, kind = null, codes = []) {
  let cards = cardsNamed(name);
  cards = orElse(cards.filter((card) => card.kind === kind), cards);
  cards = orElse(cards.filter((card) => codes.includes(card.set)), cards);
  if (!cards.length) throw new BadInput(`No card is called "${name}".`);
  if (cards.length > 1) {
    throw new BadInput(`"${name}" could be ${listing(cards.map((card) => card.label), "or")}. Give its number.`);
  }
  return cards[0];
}

/** A use from its text, on the dungeon at `seat`. */
function readUse(text, seat = 0, codes = []) {
  const [name, fields] = splitUse(text, (said) => !said.includes("@") && cardsNamed(said).length > 0);
  const card = standIn(unquoted(name)) ?? findCard(unquoted(name), null, codes);
  if (fields.level && card.kind !== "miniboss") {
    throw new BadInput(`Only a miniboss has levels, and ${card.name} is not one. Leave the level out.`);
  }
  if (fields.hero === 0 || fields.option === 0) throw new BadInput(`In "${text}", count Heroes and options from 1.`);
  return newUse({ card, seat, ...fields });
}
