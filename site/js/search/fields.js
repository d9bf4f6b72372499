// Mirrors bmref/find/fields.py: the cards that one term of a query matches.
// Which cards have a field's value is not worked out here: the build asks the database, and ships them.
(() => {
  const { own, words, signedWords, singular, nameKey, listing } = bmref.words;
  const { cards, fields: tables } = bmref.index;
  const { byKey, goingBy, hint } = bmref.names;
  const message = bmref.searchMessage;
  const NUMBER = new RegExp(tables.number);
  const COMPARE = {
    ":": (a, b) => a === b, "!=": (a, b) => a !== b, ">": (a, b) => a > b, ">=": (a, b) => a >= b,
    "<": (a, b) => a < b, "<=": (a, b) => a <= b,
  };
  const columns = new Map(cards.map((card) => [
    card, { name: card.names.map(words), text: card.texts.map(words), subtitle: [words(card.subtitle)] },
  ]));

  // A choice is a field and one of its values, such as "kind:room".
  const choice = (field, value) => own(own(tables.spellings, field) ?? {}, nameKey(value));
  const takes = (field, value) => (own(tables.numbers, field) ? NUMBER.test(value.toLowerCase()) : Boolean(choice(field, value)));

  // What a term says that a card is. t:"trap room" says two things, and a phrase says none.
  function choicesIn({ field, value, quoted }) {
    if (quoted && !field) return [];
    if (choice(field, value)) return [choice(field, value)];
    const several = field === "t" ? words(value).map((word) => choice("t", word)) : [];
    return several.every(Boolean) ? several : [];
  }

  // Gives a set of cards. A term that means nothing is refused.
  function matching(term) {
    const reason = fault(term);
    if (reason) throw new bmref.query.QueryError(term, reason);
    if (own(tables.numbers, term.field)) return byNumber(term);
    if (tables.texts.includes(term.field)) return byWords(term, [term.field]);
    return term.field ? byChoice(term) : new Set([...byWords(term, ["name", "text"]), ...byChoice(term)]);
  }

  function fault(term) {
    const { field, operator, value, quoted } = term;
    if (field && !tables.names.includes(field)) {
      return message("unknown-field", { field, hint: hint(field, tables.names), fields: listing(tables.names) });
    }
    if (!words(value).length && !(quoted && byKey.has(nameKey(value)))) return message(field ? "no-value" : "no-word", term);
    if (own(tables.numbers, field)) {
      if (!comparison(term)) return message("no-number", term);
      const noLevel = field === "level" && operator === ":" && /^[0-9]+$/.test(value) && ![1, 2, 3].includes(Number(value));
      return noLevel ? message("no-level", term) : null;
    }
    if (operator !== ":") return message("not-comparable", term);
    if (field === "set" && !choicesIn(term).length) {
      return message("unknown-set", { value: value.trim(), hint: hint(value, tables.setNames), codes: tables.setCodes.join(", ") });
    }
    if (own(tables.listed, field) && !choicesIn(term).length) {
      const elsewhere = Object.keys(tables.listed).map((other) => choice(other, value)).find(Boolean);
      const near = elsewhere ? message("hint", { choice: elsewhere }) : hint(value, tables.listed[field]);
      return message("unknown-value", { field, value, hint: near, choices: listing(tables.listed[field], "or") });
    }
    return choicesIn(term).includes("is:playing") ? message("nothing-in-play") : null;
  }

  function byChoice(term) {
    const lists = choicesIn(term).map((one) => new Set(tables.having[one]));
    return new Set(lists.length ? cards.filter((_, at) => lists.every((list) => list.has(at))) : []);
  }

  function byNumber(term) {
    const limits = comparison(term);
    const fits = (number) => limits.every(([operator, limit]) => COMPARE[operator](number, limit));
    return new Set(cards.filter((_, at) => tables.numbers[term.field][at].some(fits)));
  }

  // The words in a row, in the singular or plural; unquoted, the last may be the start of a word.
  function byWords({ value, quoted }, wanted) {
    const said = words(value);
    const singulars = said.map(singular);
    const mayBeBegun = !quoted && !/^[0-9]+$/.test(singulars.at(-1));
    const same = (word, n) => singular(word) === singulars[n];
    const begun = (word, n) => (n === said.length - 1 ? word.startsWith(said[n]) : word === said[n]);
    const inRow = (text, fits) => said.length && text.some((_, at) => said.every((_, n) => text[at + n] && fits(text[at + n], n)));
    const holds = (text) => inRow(text, same) || (mayBeBegun && inRow(text, begun));
    let found = cards.filter((card) => wanted.some((column) => columns.get(card)[column].some(holds)));
    if (signedWords(value).length > said.length) {
      const spelled = (text) => ` ${signedWords(text).map(singular).join(" ")} `;
      found = found.filter((card) => [...card.names, ...card.texts].some((text) => spelled(text).includes(spelled(value))));
    }
    return new Set([...found, ...(wanted.includes("name") ? goingBy(nameKey(value)) : [])]);
  }

  // The limits that a number must keep to, each an operator and a number.
  function comparison({ operator, value }) {
    const found = value.toLowerCase().match(NUMBER);
    if (!found) return null;
    const { before, after, to } = found.groups;
    const number = Number(found.groups.number);
    const spelled = [before, after, to].filter(Boolean);
    if (!spelled.length) return [[operator, number]];
    if (spelled.length > 1 || operator !== ":") return null;
    if (to) return [[">=", Math.min(number, Number(to))], ["<=", Math.max(number, Number(to))]];
    return [[tables.comparisons[spelled[0]], number]];
  }

  // Every word of the cards' names, or of their text, the commonest first.
  function vocabulary(column) {
    const counts = new Map();
    for (const card of cards) {
      for (const word of new Set(columns.get(card)[column].flat())) counts.set(word, (counts.get(word) ?? 0) + 1);
    }
    return [...counts.keys()].sort().sort((a, b) => counts.get(b) - counts.get(a));
  }

  bmref.fields = { takes, choicesIn, matching, byChoice, byWords, vocabulary };
})();
