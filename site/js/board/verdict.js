// Draws a verdict: the headline with whatever decides it, and the rest one tap away.
(() => {
  const { element, engine, board, answers } = bmref;

  const same = (one) => (other) => one.text === other.text;
  const cited = (reasons) => element("ul", { class: "reasons" }, ...reasons.map((reason) => answers.reason(reason, engine.rules)));

  function disputeLinks({ disputes, house, cause }) {
    return disputes.map((id) => {
      const { title, question } = engine.disputes[id] ?? { title: id };
      const lead = house.includes(id) ? "Your house ruling" : cause === "judge" && question ? "Set a house ruling" : "Both readings";
      return element("p", { class: "source" }, element("a", { href: `disputes.html#${id}` }, `${lead}: ${title}`));
    });
  }

  // Of a whole dungeon, only the reasons that hold for every place: the others are behind the marks.
  function deciding(verdict) {
    const shared = verdict.reasons.filter((reason) => (verdict.slots ?? []).every((place) => place.reasons.some(same(reason))));
    if (verdict.verdict === "yes" && !verdict.house.length) return [];
    return shared.some(({ aside }) => !aside) ? shared.filter(({ aside }) => !aside) : shared;
  }

  function notes(verdict) {
    const warnings = verdict.warnings.filter(({ aside }) => !aside);
    const items = [
      ...deciding(verdict).map(({ text }) => element("li", {}, text)),
      ...warnings.filter(({ on_sources }) => !on_sources).map(({ text }) => element("li", { class: "warning" }, text)),
      ...verdict.hinges_on.map((text) => element("li", { class: "warning" }, `Assumed: ${text}.`)),
      ...warnings.filter(({ on_sources }) => on_sources).map(({ text }) => element("li", { class: "quiet" }, text)),
    ];
    // A house ruling that settles only some of the places is not among the reasons above.
    const disputes = verdict.cause === "judge" ? verdict.disputes : verdict.slots ? verdict.house : [];
    return [items.length && element("ul", { class: "notes" }, ...items), ...disputeLinks({ ...verdict, disputes })];
  }

  function why(verdict, ...more) {
    return element("details", { id: "why" }, element("summary", { "data-key": "why" }, "Why, and sources"),
      cited([...verdict.reasons, ...verdict.warnings]), ...disputeLinks(verdict),
      verdict.assumed.length && element("p", { class: "quiet" }, `Assumed: ${verdict.assumed.join("; ")}.`), ...more);
  }

  // What a tap on a mark shows.
  const place = (verdict) => [verdict.verdict === "unclear" && element("b", {}, verdict.headline), cited(verdict.reasons), ...disputeLinks(verdict)];

  // `offer` may give a button for an event that waits for its player.
  function then(events, offer = () => null) {
    if (!events.length) return null;
    const item = (event) => element("li", {}, event.player && element("b", {}, `${event.player}: `), event.text,
      event.applied ? element("span", { class: "tag" }, "recorded") : offer(event));
    return element("div", { id: "then" }, element("h2", {}, "Then:"), element("ol", {}, ...events.map(item)));
  }

  // A run's yes only says that its result is sure, so a Hero who survives gets no green tick.
  function look({ verdict, souls, wounds }) {
    if (verdict !== "yes") return verdict;
    return wounds ? "wound" : souls ? "soul" : verdict;
  }

  // The part of an answer that is kept with the table.
  function brief({ verdict, headline, cause, reasons, warnings, assumed, hinges_on, disputes, house, souls, wounds, then = [] }) {
    return { verdict, headline, cause, reasons, warnings, assumed, hinges_on, disputes, house, souls, wounds, then };
  }

  board.verdict = { notes, why, place, then, look, brief };
})();
