// Reads a query, as bmref/find/query.py does. A browser test keeps them equal.
(() => {
  const { words, nameKey } = bmref.words;
  const { FIELDS, Refusal, refuse, setCode, condition } = bmref.fields;
  const { cards, nameWords, fields: { gaps, depth: maxDepth } } = bmref.index;
  const TOKEN = /([()]|-(?=[^\s,)]))|(?:(\p{L}[\p{L}\d_-]*)(>=|<=|!=|[:=<>]))?(?:"([^"]*)("?)|([^\s,()"]*))/gu;

  function tokens(query) {
    return [...query.replace(/[“”„«»]/g, '"').matchAll(TOKEN)].filter(([text]) => text)
      .map(([, mark, field, operator = ":", phrase, closed, word]) => ({
        mark, field: field?.toLowerCase(), operator, value: phrase ?? word, quoted: phrase !== undefined, open: closed === "",
        bare: !mark && !field && phrase === undefined,
      }));
  }

  // Bare words that spell a whole card name are a phrase, even if one of them is "not" or "and".
  function joinNames(list) {
    for (let first = 0; first < list.length; first++) {
      for (let size = Math.min(nameWords, list.length - first); size > 1; size--) {
        const run = list.slice(first, first + size);
        const value = run.map((token) => token.value).join(" ");
        if (run.every(({ bare }) => bare) && bmref.names.byKey.has(nameKey(value))) {
          list.splice(first, size, { operator: ":", value, quoted: true });
          break;
        }
      }
    }
    return list;
  }

  // Gives a test of a card's position.
  function parse(list) {
    const mark = () => list[0]?.mark ?? (list[0]?.bare && list[0].value.toLowerCase());
    const take = (...marks) => marks.includes(mark()) && list.shift();

    function either(depth) {
      const parts = [all(depth)];
      while (take("or")) parts.push(all(depth));
      return (n) => parts.some((part) => part(n));
    }

    function all(depth) {
      const parts = [one(depth)];
      while (list.length && !["or", ")"].includes(mark())) {
        take("and");
        parts.push(one(depth));
      }
      return (n) => parts.every((part) => part(n));
    }

    function one(depth) {
      if (!list.length || ["or", "and", ")"].includes(mark())) refuse("A term is missing.");
      if (depth > maxDepth) refuse(`A query may nest ${maxDepth} deep.`);
      if (take("-", "not")) {
        const negated = one(depth + 1);
        return (n) => !negated(n);
      }
      if (list[0].open) refuse('End the phrase with ".');
      if (!take("(")) return condition(list.shift());
      const inner = either(depth + 1);
      return take(")") ? inner : refuse("A ( is not closed.");
    }

    const test = either(0);
    return list.length ? refuse("A ) closes nothing.") : test;
  }

  // The cards of a query, with notes on what its sets lack; or why it is refused. Text with no field is no query.
  bmref.query = (text) => {
    const list = tokens(text);
    // "level: three" and "question:what is a hoard" are someone's words; "kind:" is a query being typed.
    if (!list.some(({ field, value }, at) => FIELDS.includes(field) && (value || at === list.length - 1))) return null;
    const notes = list.filter(({ field }) => field === "set").flatMap(({ value }) => gaps[setCode(value)] ?? []);
    try {
      const test = parse(joinNames(list).filter(({ bare, value }) => !bare || words(value).length));
      return { cards: cards.filter((_, n) => test(n)), notes: [...new Set(notes)] };
    } catch (error) {
      if (error instanceof Refusal) return { refusal: error.message };
      throw error;
    }
  };
})();
