// Mirrors bmref/find/question.py.
(() => {
  const { words, nearest } = bmref.words;
  const { unique, addUp, names, rarity, wordsFrom, stem, terms: termsOf, mentions, termsWithKinds, pairs } = bmref.asking;
  const { lexicon } = bmref.askData;
  const { SENTENCE_END, ROLES, HINT, REPEAT, TYPO_LENGTH } = bmref.askData.constants;

  function sentences(text) {
    const parts = text.split(new RegExp(SENTENCE_END)).filter((part) => words(part).length);
    const saids = parts.map((part) => words(part));
    const disputes = saids.map((said) => said.some((word) => lexicon.disputing.includes(word)));
    let asks = parts.map((part) => part.includes("?"));
    if (!asks.includes(true)) asks = saids.map((said) => lexicon.asking.includes(said[0]));
    if (!asks.includes(true)) asks = disputes.map((disputed, at) => disputed || at === parts.length - 1);
    for (let at = parts.length - 1; at > 0; at--) {
      if (asks[at] && !termsOf(saids[at]).length) asks[at - 1] = true;
    }

    function role(at) {
      if (asks[at]) return "asking";
      if (asks[at + 1]) return "leading";
      if (asks.includes(true, at)) return disputes[at] ? "disputing" : "before";
      return asks.includes(true, 1) ? "after" : "before";
    }

    const asked = saids.filter((_, at) => asks[at]).flatMap((said) => termsOf(said));
    const vague = !asked.some((term) => lexicon.topical.includes(term));
    return saids.map((said, at) => ({ said, weight: vague ? Math.sqrt(ROLES[role(at)]) : ROLES[role(at)] }));
  }

  function mended(terms, said) {
    const mends = new Map();
    for (const word of said) {
      const term = stem(word);
      const known = rarity(term) !== undefined || names.has(`~${term}`);
      if (word.length < TYPO_LENGTH || !terms.includes(term) || known) continue;
      const alike = wordsFrom(word[0]);
      const near = nearest(word, alike, 1)[0] ?? nearest(term, alike, 1)[0];
      if (near) mends.set(term, near);
    }
    return terms.map((term) => mends.get(term) ?? term);
  }

  bmref.asking.readQuestion = (text) => {
    const uses = new Map();
    const use = (term, weight) => uses.set(term, [...(uses.get(term) ?? []), weight]);
    const ownTerms = new Map();
    const named = [];
    const meant = [];
    for (const { said, weight } of sentences(text).sort((a, b) => b.weight - a.weight)) {
      const found = mentions(said, names);
      const naming = found.flatMap(({ start, end }) => said.slice(start, end));
      const terms = mended(termsWithKinds(said, found), said.filter((word) => !naming.includes(word)));
      const nicknames = terms.flatMap((term) => names.get(`~${term}`) ?? []);
      const cards = [...found.map(({ name }) => name), ...nicknames].flatMap((name) => name.ids);
      const outright = found.map(({ name }) => name).filter((name) => !name.everyday || terms.length <= 1);
      const kinds = outright.map((name) => stem(name.kind));

      for (const term of unique([...terms, ...pairs(terms), ...cards.map((card) => `card:${card}`)])) use(term, weight);
      for (const term of unique(outright.flatMap((name) => name.hints))) use(term, HINT);
      const ofNames = [...naming.map(stem), ...kinds];
      for (const term of terms) {
        if (!ofNames.includes(term) && !ownTerms.has(term)) ownTerms.set(term, weight);
      }
      named.push(...outright.flatMap((name) => name.ids));
      meant.push(...cards);
    }
    const weigh = (each) => Math.max(...each) + REPEAT * (addUp(each) - Math.max(...each));
    const terms = new Map([...uses].map(([term, each]) => [term, weigh(each)]));
    return { terms, ownTerms, named: unique(named), meant: new Set(meant) };
  };
})();
