// One box stands for the commands search, rule and ask. This puts their answers in one list.
(() => {
  const { own, singular, nameWords } = bmref.words;
  const message = bmref.searchMessage;
  const { cards } = bmref.index;
  const QUESTION_WORDS = 4; // with this many plain words to each, a colon is punctuation and not a query's
  const STORY_WORDS = 10; // with this many, looking for typos in cards' words is slow and finds nothing
  const QUERY_SIGNS = /[:<>=()"“&|/\\^$*[\]]|(^|\s)[-!+]/;
  const NO_ANSWER = { answers: [], sure: false, ruling: null };
  const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

  const plainWords = (text) => text.split(/\s+/).filter((word) => /^[\p{L}'’]+[?.,!]*$/u.test(word)).length;
  const operators = (text) => text.match(/[:<>=]+/g)?.length ?? 0;
  const isQuestion = (text) => plainWords(text) >= QUESTION_WORDS * Math.max(1, operators(text));

  const unbroken = (text) => text.replaceAll(" ", "\u00a0");
  const cardResults = new Map(cards.map((card) => [`card:${card.id}`, {
    title: card.names[0], kind: card.set, facts: card.facts.map(unbroken).join(" · "), text: card.abilities.join(" "),
    url: card.url,
  }]));
  const keysOf = (some) => some.map((card) => `card:${card.id}`);

  function resultOf(key) {
    if (cardResults.has(key)) return cardResults.get(key);
    const [kind, title, text, url] = bmref.rulebook.entries[key];
    return { kind, title, text, url };
  }

  // The rule with this number or slug.
  function ruleNamed(text) {
    const number = text.toLowerCase().match(new RegExp(bmref.rulebook.ruleNumber))?.[1];
    return own(bmref.rulebook.rules, number ?? text.toLowerCase());
  }

  // The terms, chapters, sets and pages that go by these words.
  function titled(text) {
    return own(bmref.rulebook.titles, nameWords(text).map(singular).join("")) ?? [];
  }

  // Gives { results, notes }, and `spot` for a wrong query or `isList` for one that lists cards.
  // Until the rules have arrived, it knows only the cards.
  function find(text, withRules) {
    const rule = withRules && ruleNamed(text);
    if (rule) return { results: [resultOf(rule)], notes: [] };
    const ask = () => (withRules ? bmref.ask(text, 3) : NO_ANSWER);
    let found;
    try {
      found = bmref.search(text, plainWords(text) < STORY_WORDS);
    } catch (error) {
      if (!(error instanceof bmref.query.QueryError)) throw error;
      const asked = isQuestion(text) || !QUERY_SIGNS.test(text) ? ask() : NO_ANSWER;
      if (asked.ruling || asked.answers.length) return answer(asked, [], []);
      return { results: [], notes: [error.message], spot: error };
    }
    if (found.hasField || (found.cards.length && QUERY_SIGNS.test(text) && !isQuestion(text))) return cardList(found);
    return merged(text, found, ask(), withRules ? titled(text) : []);
  }

  function cardNotes({ cards: some, correction, suggestions, notes }, others = 0) {
    const counts = [count(some.length, "card"), ...(others ? [count(others, "other result")] : [])];
    return [
      correction && message("corrected", { shown: correction }),
      some.length ? `${counts.join(" and ")}.` : message("no-card"),
      suggestions.length && message("suggestions", { names: suggestions.map(bmref.names.label).join("; ") }),
      ...notes,
    ].filter(Boolean);
  }

  function cardList(found) {
    return { results: keysOf(found.cards).map(resultOf), notes: cardNotes(found), isList: found.cards.length > 1 };
  }

  // `before` and `after` are keys to go round the answers. A ruling comes first of all.
  function answer(asked, before, after, notes = []) {
    const results = [...new Set([...before, ...asked.answers, ...after])].map(resultOf);
    if (asked.ruling) results.unshift({ kind: "Ruling", title: asked.ruling.reading, text: "See the answer on the board.", url: asked.ruling.address });
    const unsure = asked.answers.length && !asked.sure && !asked.ruling && !before.length;
    return { results, notes: unsure ? ["Nothing matches all of that. These are the nearest.", ...notes] : notes };
  }

  // Cards lead when the words name them and are no term of the game, and otherwise follow the rules.
  function merged(text, found, asked, titles) {
    const keys = keysOf(found.cards);
    const notes = cardNotes(found, new Set([...keys, ...titles, ...asked.answers]).size - keys.length);
    const namesCards = titles.length ? bmref.names.exact(text).length : found.byName;
    if (keys.length && namesCards) return answer(asked, [...keys, ...titles], [], notes);
    const isAnswered = titles.length || asked.ruling || (asked.sure && asked.answers.length);
    if (keys.length && !(found.correction && isAnswered)) return answer(asked, titles, keys, notes);
    if (titles.length || asked.ruling) return answer(asked, titles, []);
    if (!isQuestion(text) || (found.suggestions.length && !asked.answers.length)) return missedName(text, found, asked);
    return answer(asked, [], [], asked.answers.length ? [] : ["Nothing found. Try other words."]);
  }

  // A name that starts like a known card's is more likely that card than a question, or a card that is not on file.
  function missedName(text, found, asked) {
    const [first] = nameWords(text);
    const isNear = found.suggestions.some((card) => nameWords(card.names[0])[0] === first) && !bmref.names.byKey.has(first);
    if (!isNear && asked.answers.length && asked.sure) return answer(asked, [], []);
    const notes = isNear || asked.answers.length ? [] : found.notes;
    return answer(asked, keysOf(found.suggestions), [], cardNotes({ ...found, notes }));
  }

  bmref.find = find;
})();
