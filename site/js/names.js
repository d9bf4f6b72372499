// Cards by name, in the steps of bmref/find/names.py, and cards by their text.
(() => {
  const { words, singular, nameWords, nameKey, nearest } = bmref.words;
  const { cards } = bmref.index;
  const names = cards.flatMap((card) => card.names.map((name) => ({ card, name, key: nameKey(name), words: nameWords(name) })));
  const vocabulary = [...new Set(names.flatMap((name) => name.words))];
  const texts = cards.map((card) => words(`${card.names.join(" ")} ${card.text}`));
  const starts = (word, own) => own.some((other) => other.startsWith(word) || singular(other) === singular(word));
  const cardsOf = (found) => [...new Set(found.map((name) => name.card))];

  // Gives the cards, and whether a typo had to be corrected to find them.
  function byName(typed) {
    const said = nameWords(typed);
    const key = nameKey(typed);
    const stems = said.map(singular).join(" ");
    const exact = cardsOf(byKey.get(key) ?? []);
    if (!said.length) return { cards: exact };
    const plural = names.filter((name) => name.words.map(singular).join(" ") === stems);
    const begun = names
      .filter((name) => name.key.startsWith(key) || said.every((word) => starts(word, name.words)))
      .sort((a, b) => b.key.startsWith(key) - a.key.startsWith(key) || a.key.length - b.key.length);
    const found = [...new Set([...exact, ...cardsOf([...plural, ...begun])])];
    if (found.length) return { cards: found, exact: exact.length > 0 };

    const keys = nearest(key, names.map((name) => name.key));
    if (keys.length) return { cards: cardsOf(names.filter((name) => keys.includes(name.key))), corrected: true };
    const meant = said.map((word) => [...vocabulary.filter((other) => other.startsWith(word)), ...nearest(word, vocabulary)]);
    const loose = names.filter((name) => meant.every((choices) => choices.some((word) => name.words.includes(word))));
    return { cards: cardsOf(loose.sort((a, b) => a.key.length - b.key.length)), corrected: true };
  }

  function byText(typed) {
    const said = words(typed);
    return said.length ? cards.filter((_, n) => said.every((word) => starts(word, texts[n]))) : [];
  }

  const byKey = new Map();
  for (const name of [...names, ...cards.map((card) => ({ card, name: card.id, key: nameKey(card.id) }))]) {
    byKey.set(name.key, [...(byKey.get(name.key) ?? []), name]);
  }

  bmref.names = { byKey, byName, byText };
})();
