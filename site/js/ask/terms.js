// Unpacks the data of bmref/website/ask_data.py, and mirrors bmref/model/asking.py.
(() => {
  const { own, singular } = bmref.words;
  const data = bmref.askData;
  const { LONGEST_SAYING, MAX_NAME_WORDS } = data.constants;
  const { sayings } = data.lexicon.vocabulary;
  const filler = new Set(data.lexicon.vocabulary.filler);
  const stemmer = new EnglishStemmer();
  const stem = (word) => stemmer.stemWord(word);
  const byText = (a, b) => (a < b ? -1 : a > b ? 1 : 0);
  const unique = (items) => [...new Set(items)];
  const addUp = (numbers) => numbers.reduce((total, number) => total + number, 0);

  const toName = ([ids, kind, label, hints, usable, everyday]) => ({ ids, kind, label, hints, usable, everyday });
  const names = new Map(data.names.flatMap(([spellings, name]) => spellings.split(" ").map((key) => [key, toName(name)])));
  const sets = new Map(Object.entries(data.lexicon.sets).map(([key, name]) => [key, toName(name)]));
  const candidates = new Map(
    data.candidates.map(([rule, number, headStart, within, outside, cards], at) => [
      data.keys[at],
      { rule, number, headStart, within, outside, cards },
    ]),
  );
  const termPositions = new Map(data.terms.map((term, at) => [term, at]));
  const rarity = (term) => data.rarities[termPositions.get(term)];

  // The weight of a term, or of a pair, in each answer that has it.
  function weights(term) {
    const [first, second] = term.split(" ").map((part) => termPositions.get(part) ?? -1);
    const pair = () => data.pairs[first]?.split(";").find((row) => row.startsWith(`${second}:`))?.split(":")[1];
    const packed = second === undefined ? data.weights[first] : pair();
    const numbers = packed ? packed.split(" ").map(Number) : [];
    const found = new Map();
    let position = 0;
    for (let at = 0; at < numbers.length; at += 2) {
      position += numbers[at];
      found.set(data.keys[position], numbers[at + 1]);
    }
    return found;
  }

  // The terms of each way to ask for a rule.
  const phrasings = (rule) => data.phrasings[rule].split(";").map((row) => row.split(" ").map((at) => data.terms[at]));

  // The terms that start with this letter, the commonest first; then the nicknames that do.
  function wordsFrom(letter) {
    const terms = data.terms.filter((term) => term.startsWith(letter) && !term.includes(":"));
    const nicknames = [...names.keys()].filter((key) => key.startsWith(`~${letter}`)).map((key) => key.slice(1));
    return [...terms.sort((a, b) => rarity(a) - rarity(b) || byText(a, b)), ...nicknames.sort(byText)];
  }

  function saying(stems) {
    for (let size = stems.length; size > 0; size--) {
      const meant = own(sayings, stems.slice(0, size).join(" "));
      if (meant) return [size, meant];
    }
    return [1, [stems[0]]];
  }

  function terms(said) {
    const stems = said.map(stem);
    const found = [];
    for (let at = 0; at < said.length; ) {
      const [size, meant] = saying(stems.slice(at, at + LONGEST_SAYING));
      if (size > 1 || !filler.has(said[at])) found.push(...meant);
      at += size;
    }
    return found;
  }

  function mentions(said, known) {
    const singulars = said.map(singular);
    const found = [];
    for (let start = 0; start < said.length; start++) {
      for (let end = Math.min(said.length, start + MAX_NAME_WORDS); end > start; end--) {
        const name = known.get(singulars.slice(start, end).join(""));
        if (name && start >= (found.at(-1)?.end ?? 0)) found.push({ start, end, name });
      }
    }
    return found;
  }

  function termsWithKinds(said, named) {
    const plain = [...said];
    for (const { start, end, name } of [...named].reverse()) {
      const kept = end - start === 1 ? [said[start]] : [];
      if (!name.everyday) plain.splice(start, end - start, ...kept, name.kind);
    }
    return terms(plain);
  }

  function pairs(list) {
    const neighbours = list.slice(1).map((term, at) => [list[at], term]);
    return neighbours.filter(([a, b]) => a !== b).map((pair) => pair.sort(byText).join(" "));
  }

  bmref.asking = {
    byText, unique, addUp, names, sets, candidates, rarity, weights, wordsFrom, stem, terms, mentions, termsWithKinds,
    pairs, phrasings,
  };
})();
