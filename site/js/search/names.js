// Mirrors bmref/find/names.py: from a name as someone typed it to cards.
(() => {
  const { singular, nameWords, nameKey, nearest, lettersInCommon } = bmref.words;
  const { cards, gaps } = bmref.index;
  const message = bmref.searchMessage;
  const unique = (items) => [...new Set(items)];
  const cardsOf = (rows) => unique(rows.map((row) => row.card));
  const firstWithAny = (...tries) => tries.reduce((found, attempt) => (found.length ? found : attempt()), []);

  // A row for each key that finds a card. Its sort is "name", "number" or "short".
  const rows = cards.flatMap((card) => card.calledBy.map(([name, sort]) => ({ card, name, sort, key: nameKey(name), words: nameWords(name) })));
  const names = rows.filter((row) => row.sort === "name");
  const byKey = new Map();
  for (const row of rows.filter(({ sort }) => sort !== "short")) byKey.set(row.key, [...(byKey.get(row.key) ?? []), row]);
  const withKey = (key) => cardsOf(byKey.get(key) ?? []);
  const goingBy = (key) => cardsOf(rows.filter((row) => row.key === key));
  const label = (card) => (card.namesake ? `${card.names[0]} (${card.id})` : card.names[0]);

  function exact(name) {
    const key = nameKey(name);
    return firstWithAny(
      () => withKey(key),
      () => goingBy(key),
      () => byLabel(name),
      () => byFirstName(key),
    );
  }

  function byLabel(text) {
    const parts = text.match(/^(.+)\(([^()]+)\)\s*$/);
    return parts ? withKey(nameKey(parts[2])).filter((card) => goingBy(nameKey(parts[1])).includes(card)) : [];
  }

  function byFirstName(key) {
    const holders = names.filter((name) => name.words.includes(key));
    const found = cardsOf(holders);
    return found.length === 1 && found[0].kind === "hero" && holders.some((name) => name.words[0] === key) ? found : [];
  }

  function lookUp(name) {
    const found = { cards: exact(name), correction: null, suggestions: [], notes: [] };
    if (found.cards.length) return found;
    const guesses = loosely(name);
    if (!guesses.length) return { ...found, suggestions: similar(name), notes: gaps };
    const meant = unique(guesses.map((card) => card.names[0]));
    const correction = meant.length === 1 ? meant[0] : message("several-names", { number: meant.length });
    return { ...found, cards: guesses, correction };
  }

  function loosely(typed) {
    const said = nameWords(typed);
    const key = said.join("");
    if (key.length < 2) return [];
    return cardsOf(firstWithAny(
      () => asPlural(said),
      () => byWordStarts(said),
      () => withTypos(key, 1),
      () => withTyposInWords(said),
      () => withTypos(key, 3),
    ));
  }

  function asPlural(said) {
    const singulars = said.map(singular).join(" ");
    return names.filter((name) => name.words.map(singular).join(" ") === singulars);
  }

  function byWordStarts(said) {
    const key = said.join("");
    const has = (name, word) => name.words.some((own) => own.startsWith(word) || singular(own) === singular(word));
    const found = names.filter((name) => name.key.startsWith(key) || said.every((word) => has(name, word)));
    return found.sort((a, b) => b.key.startsWith(key) - a.key.startsWith(key) || a.key.length - b.key.length);
  }

  function withTypos(key, most) {
    const keys = nearest(key, names.map((name) => name.key), most);
    return names.filter((name) => keys.includes(name.key));
  }

  function withTyposInWords(said) {
    const vocabulary = unique(names.flatMap((name) => name.words));
    const fits = (name, word, near) => name.words.some((own) => own.startsWith(word) || near.includes(own));
    let found = [...names];
    for (const word of said) {
      const near = found.length ? nearest(word, vocabulary) : [];
      found = found.filter((name) => fits(name, word, near));
    }
    return found.sort((a, b) => a.key.length - b.key.length);
  }

  // The positions of the choices that share at least `cutoff` per cent of their letters, in order; best first.
  function mostAlike(typed, choices, cutoff) {
    const shares = choices.map((choice) => (200 * lettersInCommon(typed, choice)) / (typed.length + choice.length));
    return [...shares.keys()].filter((at) => shares[at] >= cutoff).sort((a, b) => shares[b] - shares[a]);
  }

  function similar(typed) {
    const near = mostAlike(nameKey(typed), names.map((name) => name.key), 58).map((at) => names[at]);
    const startsAlike = (name) => name.words[0] === nameWords(typed)[0];
    return cardsOf(near.sort((a, b) => startsAlike(b) - startsAlike(a)).slice(0, 4));
  }

  function hint(typed, choices) {
    const near = mostAlike(typed.toLowerCase(), choices.map((choice) => choice.toLowerCase()), 60);
    return near.length ? message("hint", { choice: choices[near[0]] }) : "";
  }

  bmref.names = { names, byKey, withKey, goingBy, label, exact, lookUp, hint };
})();
