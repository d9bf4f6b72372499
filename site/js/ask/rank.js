// Mirrors bmref/find/ask.py, over the same weights. A browser test keeps them equal.
(() => {
  const { own, words, nameKey, nearest } = bmref.words;
  const { stem, terms: termsOf, pairs } = bmref.asking;
  const { postings, keys, tuning } = bmref.askData;
  const topical = new Set(bmref.askData.topical);
  const unique = (items) => [...new Set(items)];
  const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
  const byText = (a, b) => (a < b ? -1 : a > b ? 1 : 0);
  const vocabulary = Object.keys(postings).filter((term) => !term.includes(" "))
    .sort((a, b) => postings[a][0] - postings[b][0] || byText(a, b));

  function weights(term) {
    const found = new Map();
    const list = own(postings, term) ?? [];
    for (let at = 1; at < list.length; at += 2) found.set(keys[list[at]], list[at + 1]);
    return found;
  }

  function cardsNamed(said) {
    const [cards, naming] = [[], []];
    for (let first = 0; first < said.length; first++) {
      for (let last = Math.min(said.length, first + tuning.nameWords); last > first; last--) {
        const run = said.slice(first, last);
        const key = nameKey(run.join(" "));
        const found = (bmref.names.byKey.get(key) ?? bmref.names.byKey.get(key.replace(/s$/, "")) ?? [])
          .filter(({ name }) => words(name).length <= run.length || key.length > 8);
        if (found.length && termsOf(run).length) {
          cards.push(...found.map(({ card }) => card));
          naming.push(...run);
          first = last - 1;
          break;
        }
      }
    }
    return [unique(cards), naming];
  }

  function mended(said, named) {
    const terms = termsOf(said);
    const mends = new Map();
    for (const word of said) {
      const term = stem(word);
      if (!terms.includes(term) || own(postings, term) || named.includes(term) || word.length < tuning.typoLength) continue;
      const alike = vocabulary.filter((other) => other[0] === word[0]);
      mends.set(term, nearest(word, alike, 1)[0] ?? nearest(term, alike, 1)[0]);
    }
    return terms.map((term) => mends.get(term) ?? term);
  }

  // The answers' keys and scores, best first; nothing if the question is not about the game.
  function rank(said, naming) {
    const named = termsOf(naming);
    const terms = mended(said, named);
    const scores = new Map();
    for (const term of unique([...terms, ...pairs(terms)])) {
      for (const [key, weight] of weights(term)) scores.set(key, Math.round(((scores.get(key) ?? 0) + weight) * 10) / 10);
    }
    const ranked = [...scores].sort((a, b) => b[1] - a[1] || byText(a[0], b[0]));
    const rarity = (some) => sum(unique(some).map((term) => own(postings, term)?.[0] ?? tuning.unknownRarity));
    const covers = (key) => rarity(terms.filter((term) => named.includes(term) || weights(term).has(key)));
    const covered = Math.max(covers(""), ...ranked.slice(0, tuning.shown).map(([key]) => covers(key))) / (rarity(terms) || 1);
    const ownTerms = unique([...terms.filter((term) => topical.has(term)), ...named]).length;
    if (covered === 1 && (named.length || unique(terms).length === 1)) return ranked;
    const measures = { start: 1, covered, topical: Math.min(ownTerms, 3), score: ranked[0]?.[1] ?? 0 };
    return sum(Object.entries(measures).map(([name, measure]) => tuning.evidence[name] * measure)) >= 0 && ranked;
  }

  function answers(question, limit) {
    const said = words(question);
    const [cards, naming] = cardsNamed(said);
    const scored = rank(said, naming);
    if (!scored) return [];
    const ranked = scored.filter(([, score]) => score >= scored[0][1] * tuning.minShare).map(([key]) => key);
    const isRule = (key) => key.startsWith("rule:");
    if (!cards.length) {
      const other = ranked.find((key) => !isRule(key));
      return ranked.filter((key) => isRule(key) || key === other).slice(0, limit);
    }
    const rulings = cards.flatMap((card) => card.rulings.map((id) => `ruling:${id}`));
    const named = cards.map((card) => `card:${card.id}`);
    const first = ranked.find((key) => rulings.includes(key)) ?? named[0];
    return unique([first, ...ranked.filter(isRule).slice(0, limit - 1), ...named]);
  }

  bmref.ask = (question, limit) => ({ answers: answers(question, limit), sure: true, ruling: null });
})();
