// Mirrors bmref/model/asking.py.
(() => {
  const { own } = bmref.words;
  const { suffixes, filler, phrases } = bmref.askData;
  const endings = suffixes.map(([pattern, replacement]) => [new RegExp(pattern), replacement]);
  const fillers = new Set(filler);
  const stem = (word) => endings.reduce((left, [pattern, replacement]) => left.replace(pattern, replacement), word);

  function terms(said) {
    const stems = said.map(stem);
    const found = [];
    for (let at = 0; at < said.length; ) {
      const meaning = (size) => at + size <= said.length && own(phrases, stems.slice(at, at + size).join(" "));
      const size = [3, 2, 1].find(meaning);
      found.push(...(size ? meaning(size) : fillers.has(said[at]) ? [] : [stems[at]]));
      at += size ?? 1;
    }
    return found;
  }

  const pairs = (list) => list.slice(1).flatMap((term, n) => (term === list[n] ? [] : [[list[n], term].sort().join(" ")]));

  bmref.asking = { stem, terms, pairs };
})();
