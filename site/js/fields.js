// What each field of a query means, as in bmref/find/fields.py. A browser test keeps them equal.
// The cards that have a field's value are not worked out here: the build asks the database, and ships them.
(() => {
  const { own, words, singular, nameKey } = bmref.words;
  const { cards, fields: { choices, sets, numbers, texts } } = bmref.index;
  const FIELDS = [...texts, "set", ...Object.keys(choices), ...Object.keys(numbers)];
  const OPERATORS = { gt: ">", ge: ">=", lt: "<", le: "<=", ne: "!=", "+": ">=", "-": "<=" };
  const folded = cards.map((card) => ({ name: card.names.map(words), text: card.texts.map(words), subtitle: [words(card.subtitle)] }));
  const plain = (operator) => operator === ":" || operator === "=";
  const setCode = (name) => own(sets, nameKey(name));

  class Refusal extends Error {}
  const refuse = (message) => { throw new Refusal(message); };

  function comparison({ field, operator, value }) {
    const [, from, to] = plain(operator) && value.match(/^(\d+)\.\.(\d+)$/) || [];
    if (from) return (n) => n >= Math.min(from, to) && n <= Math.max(from, to);
    const [, before, digits, after] = value.toLowerCase().match(/^(gt|ge|lt|le|ne)?(\d+)([+-])?$/) ?? [];
    if (!digits || (before && after) || ((before || after) && !plain(operator))) {
      refuse(`${field}: takes a number: ${field}=3, ${field}>=3 or ${field}:2..4.`);
    }
    const [how, limit] = [OPERATORS[before ?? after] ?? operator, Number(digits)];
    return (n) => ({ ">": n > limit, ">=": n >= limit, "<": n < limit, "<=": n <= limit, "!=": n !== limit })[how] ?? n === limit;
  }

  // The words in a row, in the singular or plural; unquoted, the last may be the start of a word.
  function phrase({ value, quoted }, columns) {
    const said = words(value);
    const begun = !quoted && !/^\d+$/.test(singular(said.at(-1)));
    const inRow = (part, fits) => part.some((_, at) => said.every((word, n) => part[at + n] && fits(part[at + n], word, n)));
    const holds = (part) => inRow(part, (other, word) => singular(other) === singular(word))
      || (begun && inRow(part, (other, word, n) => (n === said.length - 1 ? other.startsWith(word) : other === word)));
    return (n) => columns.some((column) => folded[n][column].some(holds))
      || (columns.includes("name") && cards[n].keys.includes(nameKey(value)));
  }

  // Gives a test of a card's position.
  function condition(term) {
    const { field, operator, value } = term;
    if (field && !FIELDS.includes(field)) refuse(`"${field}" is no field. The fields are ${FIELDS.join(", ")}.`);
    if (own(numbers, field)) {
      const fits = comparison(term);
      return (n) => numbers[field][n].some((number) => number !== null && fits(number));
    }
    if (!plain(operator)) refuse(`${field} cannot be compared. Write ${field}:${value}.`);
    if (field === "set") {
      const code = setCode(value) ?? refuse(`set: takes ${[...new Set(Object.values(sets))].join(", ")}, or a title in quotes.`);
      return (n) => cards[n].code === code;
    }
    if (own(choices, field)) {
      const names = Object.keys(choices[field]);
      const choice = names.find((name) => ["", "s", "es"].some((ending) => nameKey(name) + ending === nameKey(value)));
      const members = new Set(choices[field][choice ?? refuse(`${field}: takes ${names.join(", ")}.`)]);
      return (n) => members.has(n);
    }
    if (!words(value).length) refuse("A word is missing.");
    return phrase(term, field ? [field] : ["name", "text"]);
  }

  bmref.fields = { FIELDS, Refusal, refuse, setCode, condition };
})();
