// From an effect's words to abilities. The build has fitted each phrase to each kind of card, so only blanks are left.
(() => {
  const { engine, board } = bmref;
  const BLANK = /\{(\w+)\}/g;
  const squeezed = (text) => text.toLowerCase().replace(/\s+/g, "");

  // `column` is effect, or a miniboss's effect1 to effect3.
  const offersFor = (kind, column) => bmref.phrases[column === "effect" ? kind : column] ?? { phrases: [], blanks: {} };
  const blanksOf = (phrase) => [...phrase.words.matchAll(BLANK)].map(([, name]) => name);
  const write = (phrase, words) => phrase.words.replace(BLANK, (_, name) => words[name]);

  // The phrase that the text spells, with the words in its blanks.
  function match(text, { phrases, blanks }) {
    const literal = (words) => squeezed(words).replace(/[+.]/g, "\\$&");
    for (const phrase of phrases) {
      const pattern = literal(phrase.words).replace(BLANK, (_, name) => `(${blanks[name].map(({ words }) => literal(words)).join("|")})`);
      const found = new RegExp(`^${pattern}$`).exec(squeezed(text));
      const choice = (name, n) => [name, blanks[name].find(({ words }) => squeezed(words) === found[n + 1])];
      if (found) return { phrase, chosen: Object.fromEntries(blanksOf(phrase).map(choice)) };
    }
    return null;
  }

  // A key "..." stands for the keys of its blank's value.
  function filled(value, chosen, key) {
    const said = (text) => text.replace(BLANK, (_, name) => said(chosen[name].says));
    if (key === "sentence") return board.cards.capital(said(value));
    if (Array.isArray(value)) return value.map((item) => filled(item, chosen));
    if (typeof value === "string" && /^\{\w+\}$/.test(value)) return filled(chosen[value.slice(1, -1)].value, chosen);
    if (!value || typeof value !== "object") return value;
    return Object.assign({}, ...Object.entries(value).map(([name, item]) => (name === "..." ? filled(item, chosen) : { [name]: filled(item, chosen, name) })));
  }

  // The built-in cards that one of this kind can be like.
  const models = (kind, level) => [...engine.cards.values()].filter((card) =>
    card.kind === kind && !card.mine.length && !card.unknown.includes("ability") && card.abilities.some((ability) => ability.level === level));

  function like(name, kind, level) {
    const [, named, at] = /^(.*?)(?:@(\d))?$/s.exec(name.trim());
    const keys = (card) => [card.name, card.id, `${card.name} (${card.id})`].map(engine.nameKey);
    const found = models(kind, level).filter((card) => keys(card).includes(engine.nameKey(named)));
    if (found.length !== 1 || (at && Number(at) !== level)) return null;
    const taught = (ability) => ({ ...ability, taught: true, sentence: `${ability.sentence} (Your effect.)` });
    return found[0].abilities.filter((ability) => ability.level === level).map(taught);
  }

  const levelOf = (column) => Number(column.slice("effect".length)) || null;

  // Null if the text is beyond these phrases. The terminal reads more, such as several effects joined into one use.
  function read(text, kind, column) {
    const pieces = text.split(/[;\n]/).filter((piece) => piece.trim()).map((piece) => {
      const model = /^\s*like\b(.*)/is.exec(piece);
      const found = !model && match(piece, offersFor(kind, column));
      return model ? like(model[1], kind, levelOf(column)) : found && [filled(found.phrase.ability, found.chosen)];
    });
    if (!pieces.length || pieces.includes(null)) return null;
    const abilities = pieces.flat();
    return pieces.length > 1 && abilities.filter(({ when }) => when !== "always").length > 1 ? null : abilities;
  }

  board.phrases = { offersFor, blanksOf, write, match, models, levelOf, read };
})();
