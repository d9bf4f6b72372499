// A use as text, read and written: "Boulder Ramp destroying 1", "Kid Croak@2 on 1 and 4".

// The word after the card, and the field that its number goes to.
const NUMBERED = {
  from: "origin", destroying: "destroying", in: "moment", with: "number", option: "option", hero: "hero",
};
const CLAUSE = new RegExp(
  "[\\s,]+(?:" +
    "on\\s+(?:(?:slot|room)s?\\s+)?(?<on>[0-9]{1,3}(?:\\s*(?:,|&|and)\\s*[0-9]{1,3})*)" +
    `|(?<word>${Object.keys(NUMBERED).join("|")})\\s+(?:(?:slot|room)\\s+)?(?<number>[0-9]{1,3})` +
    `|as\\s+(?<treasure>${data.treasures.join("|")})` +
    "|by\\s+(?:an\\s+|the\\s+)?opponent" +
    ")\\s*$",
  "i",
);

/** The card's name, and the fields of a use. The longest run of words that spells a card is the card. */
function splitUse(text, isName) {
  let name = text.trim();
  const fields = {};
  while (!isName(name) && CLAUSE.test(name)) {
    const clause = name.match(CLAUSE);
    const [field, value] = readClause(clause.groups);
    if (field in fields) throw new BadInput(`"${text}" says "${clause[0].trim().split(/\s+/)[0]}" twice. Keep one.`);
    fields[field] = value;
    name = name.slice(0, clause.index);
  }
  if (!isName(name)) [name, fields.level] = readLevel(name);
  return [name, fields];
}

function readClause({ on, word, number, treasure }) {
  if (on) return ["on", on.match(/[0-9]+/g).map(Number)];
  if (word) return [NUMBERED[word.toLowerCase()], Number(number)];
  return treasure ? ["treasure", treasure.toLowerCase()] : ["by_opponent", true];
}

function writeUse(use) {
  const parts = [use.level ? `${use.card.line_name}@${use.level}` : use.card.line_name];
  if (use.on.length) parts.push(`on ${use.on.join(" and ")}`);
  for (const [word, field] of Object.entries(NUMBERED)) {
    if (use[field] !== null) parts.push(`${word} ${use[field]}`);
  }
  if (use.treasure) parts.push(`as ${use.treasure}`);
  if (use.by_opponent) parts.push("by opponent");
  return parts.join(" ");
}
