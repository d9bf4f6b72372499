// Runs the oracle's own checks, which the build ships as rows, and derives the verdict as bmref/oracle/verdict.py does.
(() => {
  const { listing, inForce, readPlace, readPromotion } = bmref.facts;
  const unique = (items, key = (item) => item) => [...new Map(items.map((item) => [key(item), item])).values()];
  const once = (findings) => unique(findings, ({ rule, card, text }) => [rule, card, text].join());

  function run(checks, { facts, words, cards }) {
    const holds = (condition) => condition.split("=")[1].split("|").includes(facts[condition.split("=")[0]]);
    return checks.filter((check) => check.when.split(" ").every(holds)).flatMap((check) =>
      (check.each ? cards[check.each] : [{}]).map((card) => {
        const fill = (text) => text.replace(/\{(\w+)\}/g, (_, name) => card[name] ?? words[name]);
        return { ...check, card: card.id, text: fill(check.text).replace(/^./, (first) => first.toUpperCase()), topic: fill(check.topic) };
      }));
  }

  function decide(findings) {
    const having = (...statuses) => findings.filter(({ status }) => statuses.includes(status));
    const topics = (found) => unique(found.map(({ topic }) => topic));
    const [objections, doubts, unmodelled, unknowns] = [having("no", "never"), having("depends", "judge"), having("unmodelled"), having("depends")];
    const reasons = [objections, doubts, having("yes")].find((found) => found.length) ?? [];
    const answer = { verdict: "unclear", lean: null, reasons: once(reasons), warnings: once(having("warning")) };
    if (unmodelled.length && !having("never").length) {
      return { ...answer, headline: `Not modelled: ${listing(topics(unmodelled))}`, reasons: once([...unmodelled, ...reasons]) };
    }
    if (objections.length) return { ...answer, verdict: "no", headline: "No" };
    if (!doubts.length) return { ...answer, verdict: "yes", headline: "Yes" };
    const lean = doubts.some(({ lean }) => lean === "no") ? "no" : doubts.every(({ lean }) => lean === "yes") ? "yes" : null;
    if (unknowns.length) return { ...answer, lean, headline: `Depends on ${topics(unknowns).join("; and on ")}` };
    return { ...answer, lean, judge: true, headline: `Judge's call: ${lean}` };
  }

  function survey(places) {
    const rank = ({ verdict, lean }) => ["yes", "unclear", "no"].indexOf(verdict) * 3 + ["yes", null, "no"].indexOf(lean);
    const best = places.reduce((one, other) => (rank(other) < rank(one) ? other : one));
    const chosen = places.filter(({ headline }) => headline === best.headline).map(({ at }) => at);
    const slots = chosen.filter((at) => at !== "new");
    const where = [chosen.includes("new") && "in a new slot", slots.length && `on slot ${listing(slots, "or")}`]
      .filter(Boolean).join(", or ");
    const headline = {
      yes: `Yes, ${where}${chosen.length === 1 && places.length > 1 ? " alone" : ""}`,
      no: "No, nowhere in this dungeon",
      unclear: best.headline + (best.judge ? ` (${where})` : ""),
    }[best.verdict];
    return { verdict: best.verdict, headline, places };
  }

  bmref.judge = (board) => {
    const { question, card, stacks, boss } = board;
    const building = question === "build";
    const named = [building && card, ...stacks.flatMap(({ room, miniboss }) => [room, miniboss]), boss].filter(Boolean);
    const large = board.players ? board.players >= 5 : named.some(({ five }) => five);
    const general = [
      ...inForce(board).flatMap((power) => power.unmodelled[question] ?? []),
      ...named.flatMap(({ notes }) => notes),
    ];
    const deck = building ? card.deck[large ? "large" : "small"] : [];
    const judge = (at) => {
      const found = building ? run(bmref.board.build, readPlace(board, at)) : run(bmref.board.promote, readPromotion(board, at));
      return { at, ...decide([...deck, ...found, ...general]) };
    };
    const places = [...(building ? ["new"] : []), ...stacks.map((_, n) => n + 1)];
    return { large, ...(places.length ? survey(places.map(judge)) : { ...judge(0), places: [] }) };
  };
})();
