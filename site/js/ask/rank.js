// Mirrors bmref/find/rank.py, over the same weights.
(() => {
  const { byText, unique, addUp, candidates, rarity, weights, phrasings, readQuestion } = bmref.asking;
  const { lexicon, constants } = bmref.askData;
  const { SHOWN, OUT_OF_SCOPE, RULE_SHARE, MIN_SHARE, UNKNOWN_RARITY, ON_TOPIC, SURE, RULE_NUMBER } = constants;
  const { LARGE_GAME, LARGE_SET, SMALL_GAME_TERMS, ELSEWHERE, SHORTLIST, ECHO, ECHO_DAMPING, CARD_ECHO } = constants;

  function cited(text) {
    const typed = text.trim().toLowerCase();
    if (candidates.has(`rule:${typed}`)) return `rule:${typed}`;
    const number = typed.match(RULE_NUMBER)?.[1];
    return [...candidates].find(([, candidate]) => candidate.number === number)?.[0];
  }

  function scopesOf(question, settings) {
    const hasAny = (terms) => terms.some((term) => question.terms.has(term));
    const scopes = Object.keys(lexicon.scopes).filter((name) => hasAny(lexicon.scopes[name]));
    const large = settings.players ? settings.players >= 5 : settings.sets.includes(LARGE_SET);
    if (large && !hasAny(SMALL_GAME_TERMS)) scopes.push(LARGE_GAME);
    if (settings.edition && !scopes.includes("classic")) scopes.push(settings.edition);
    return scopes;
  }

  function scoresOf(question, postings, scopes) {
    const matched = new Map();
    for (const [term, weight] of question.terms) {
      for (const [key, strength] of postings.get(term)) matched.set(key, (matched.get(key) ?? 0) + weight * strength);
    }
    const scores = new Map();
    const inScope = (scope) => scopes.includes(scope);
    for (const [key, score] of matched) {
      const candidate = candidates.get(key);
      if (!candidate) {
        if (question.meant.has(key.replace("card:", ""))) scores.set(key, score);
      } else if (candidate.cards.length) {
        const share = RULE_SHARE * (matched.get(`rule:${candidate.rule}`) ?? 0);
        if (candidate.cards.every((card) => question.meant.has(card))) scores.set(key, score + share);
      } else {
        const fits = candidate.within.every(inScope) && !candidate.outside.some(inScope);
        scores.set(key, score * (fits ? 1 : OUT_OF_SCOPE) + candidate.headStart);
      }
    }
    return scores;
  }

  function echoOf(question, key) {
    const held = (term) => rarity(term) * Math.sqrt(Math.min(1, question.terms.get(term) ?? 0));
    const echo = (terms) => addUp(terms.map(held)) / (addUp(terms.map(rarity)) + ECHO_DAMPING);
    const rule = candidates.get(key)?.rule;
    return rule ? Math.max(...phrasings(rule).map(echo)) : CARD_ECHO;
  }

  const rankedOf = (scores) => [...scores.keys()].sort((a, b) => scores.get(b) - scores.get(a) || byText(a, b));

  function bestOf(scores) {
    const ranked = rankedOf(scores);
    const best = new Map();
    for (const key of ranked) {
      if (best.size === SHOWN || scores.get(key) < MIN_SHARE * scores.get(ranked[0])) break;
      const rule = candidates.get(key)?.rule || key;
      if (!best.has(rule)) best.set(rule, key);
    }
    return [...best.values()];
  }

  function measures(question, settings) {
    const postings = new Map([...question.terms.keys()].map((term) => [term, weights(term)]));
    const matched = scoresOf(question, postings, scopesOf(question, settings));
    const shortlist = rankedOf(matched).slice(0, SHORTLIST);
    const withEcho = (key) => matched.get(key) + ECHO * echoOf(question, key) * matched.get(shortlist[0]);
    const scores = new Map(shortlist.map((key) => [key, withEcho(key)]));
    const best = bestOf(scores);
    const [first = 0, second = 0] = best.map((key) => scores.get(key));
    const own = question.ownTerms;
    const terms = [...own.keys()];
    const rarityOf = (some) => addUp(some.map((term) => own.get(term) * (rarity(term) ?? UNKNOWN_RARITY)));
    const share = (some) => (terms.length ? rarityOf(some) / rarityOf(terms) : 1);
    const coveredBy = (key) => share(terms.filter((term) => postings.get(term).has(key)));
    const topical = terms.filter((term) => lexicon.topical.includes(term));
    const measured = {
      start: 1,
      covered: Math.max(0, ...best.map(coveredBy)),
      unknown: terms.length ? share(terms.filter((term) => rarity(term) === undefined)) : 0,
      topical: Math.min(3, addUp(topical.map((term) => own.get(term)))),
      elsewhere: own.get(ELSEWHERE) ?? 0,
      named: Math.min(1, question.named.length),
      strength: Math.sqrt(first),
      echo: best.length ? echoOf(question, best[0]) : 0,
      lead: first ? 1 - second / first : 0,
    };
    return [best, measured];
  }

  const passes = (fit, measured) => addUp(Object.entries(fit).map(([name, weight]) => weight * measured[name])) >= 0;

  bmref.asking.rank = (text, settings) => {
    const rule = cited(text);
    if (rule) return { keys: [rule], sure: true };
    const question = readQuestion(text);
    const [best, measured] = measures(question, settings);
    const cards = question.named.slice(0, SHOWN).map((card) => `card:${card}`);
    if (cards.length && !question.ownTerms.size) {
      return { keys: unique(cards.length === 1 ? [...cards, ...best] : [...best, ...cards]), sure: cards.length === 1 };
    }
    const plain = measured.covered === 1 && question.ownTerms.size <= 1;
    if (!best.length || !(plain || passes(ON_TOPIC, measured))) return { keys: [], sure: false };
    return { keys: unique([...best, ...cards]), sure: passes(SURE, measured) };
  };
})();
