// Mirrors bmref/find/search.py: the cards that match a query, best first.
(() => {
  const { own, words, nameKey, nearest } = bmref.words;
  const { cards, syntax, kinds: allKinds, setGaps, fields: tables } = bmref.index;
  const { fields, names } = bmref;
  const { parse, isBare } = bmref.query;

  // Gives { cards, correction, suggestions, notes }, or throws a QueryError. For the site's own use it adds
  // `hasField`, and `byName`: the words name or describe the first card, rather than stand in its text.
  function search(query, correct = true) {
    const tree = read(query);
    const found = run(tree, null);
    return { ...(found.cards.length || !correct ? found : secondTry(tree, query) ?? found), hasField: hasField(tree) };
  }

  // A card's name, just as it is written, is that name whatever signs it holds.
  function read(query) {
    const named = names.byKey.get(nameKey(query)) ?? [];
    if (/[^\p{L}\p{N}]/u.test(query) && named.some(({ name }) => name.toLowerCase() === query.toLowerCase())) {
      return { value: query, start: 0, end: query.length, valueStart: 0, field: "", operator: ":", quoted: true };
    }
    return parse(query, fields);
  }

  function run(tree, correction) {
    const found = matching(tree);
    return { ...ranked(found, tree), correction, suggestions: [], notes: notes(tree, found.length > 0) };
  }

  // In the order of the collection.
  function matching(node) {
    if (node.not) {
      const left = new Set(matching(node.not));
      return cards.filter((card) => !left.has(card));
    }
    const parts = node.parts ? node.parts.map((part) => new Set(matching(part))) : [fields.matching(node)];
    if (node.joiner === "or") return cards.filter((card) => parts.some((part) => part.has(card)));
    return cards.filter((card) => parts.every((part) => part.has(card)));
  }

  // The terms that are not negated.
  function wanted(node) {
    if (node.not) return [];
    return node.parts ? node.parts.flatMap(wanted) : [node];
  }

  function hasField(node) {
    if (node.not) return hasField(node.not);
    return node.parts ? node.parts.some(hasField) : Boolean(node.field);
  }

  // An exact name, then the cards that are named or are what the words say, then those whose text has them.
  function ranked(found, tree) {
    const terms = wanted(tree).filter(({ field }) => field === "" || field === "name");
    if (!terms.length || !found.length) return { cards: found, byName: false };
    const whole = terms.map(({ value }) => nameKey(value)).join("");
    const keys = [whole, ...terms.filter(({ quoted }) => quoted).map(({ value }) => nameKey(value))];
    const exact = new Set(keys.flatMap(names.withKey));
    const named = terms.map((term) => fields.byWords(term, ["name"]));
    const described = terms.map((term, at) => new Set([...named[at], ...fields.byChoice(term)]));
    const misses = (card, sets) => sets.filter((set) => !set.has(card)).length;
    const ranks = new Map(found.map((card) => {
      const key = nameKey(card.names[0]);
      return [card, [!exact.has(card), misses(card, described), misses(card, named), !key.startsWith(whole), key]];
    }));
    found.sort((a, b) => compareLists(ranks.get(a), ranks.get(b)));
    return { cards: found, byName: exact.has(found[0]) || misses(found[0], described) === 0 };
  }

  function compareLists(a, b) {
    const at = a.findIndex((value, n) => value !== b[n]);
    if (at < 0) return 0;
    return a[at] < b[at] ? -1 : 1;
  }

  // The query with its typos corrected; failing that, bare words as a half-remembered name.
  function secondTry(tree, query) {
    const correction = corrected(tree, query);
    const found = correction && run(parse(correction, fields), correction);
    if (found?.cards.length) return found;
    const parts = tree.joiner === "and" ? tree.parts : [tree];
    return parts.every(isBare) && query.length <= syntax.maxName ? { ...names.lookUp(query), byName: true } : null;
  }

  const inNames = fields.vocabulary("name");
  const inTexts = fields.vocabulary("text");
  const wholeNames = names.names.map(({ key }) => key);
  const known = new Set([...inNames, ...inTexts]);
  const places = {
    "": [[...Object.keys(tables.spellings[""]), ...inNames], inTexts, wholeNames],
    name: [inNames, wholeNames],
    text: [inTexts],
  };

  function meant(word, field) {
    for (const choices of known.has(word) ? [] : places[field]) {
      const [near] = nearest(word, choices);
      if (near) return near;
    }
    return word;
  }

  // The query with each word that matches no card replaced by the nearest that does.
  function corrected(tree, query) {
    const lost = wanted(tree).filter((term) => own(places, term.field) && !fields.matching(term).size);
    let text = query;
    for (const term of lost.reverse()) {
      const said = words(term.value).map((word) => meant(word, term.field));
      const value = said.join(" ");
      if (value === words(term.value).join(" ")) continue;
      const needsQuotes = said.length > 1 || term.quoted || own(syntax.marks, value);
      text = text.slice(0, term.valueStart) + (needsQuotes ? `"${value}"` : value) + text.slice(term.end);
    }
    return text === query ? null : text;
  }

  // Says where a box holds more of what was asked for than the database does.
  function notes(tree, found) {
    const choices = wanted(tree).flatMap(fields.choicesIn);
    const kinds = allKinds.filter((kind) => choices.includes(`kind:${kind}`)).join(" ");
    const named = setGaps.filter(({ code }) => choices.includes(`set:${code}`));
    if (!named.length && !kinds && found) return [];
    const sets = named.length ? named : setGaps.filter(({ partlyKnown }) => partlyKnown);
    return sets.flatMap(({ gaps }) => gaps[kinds] ?? []);
  }

  bmref.search = search;
})();
