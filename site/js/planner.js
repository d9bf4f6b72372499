// The planner shows the answers that `bmref setup` gave when the site was built.
(() => {
  const { element, planner, answers: draw } = bmref;
  const form = document.getElementById("planner");
  const answer = document.getElementById("answer");

  function lines(tag, numbers, style) {
    const items = numbers.map((n) => draw.reason({ rule: planner.lines[n][0], text: planner.lines[n][1] }, planner.rules));
    return items.length ? [element(tag, { class: `reasons ${style}` }, ...items)] : [];
  }

  bmref.keepInAddress(form, () => {
    const state = new FormData(form);
    const [sets, players, edition] = [state.getAll("sets"), state.get("players"), state.get("edition")];
    if (!sets.length) {
      draw.headline("unclear", "Tick the boxes that you have");
      return answer.replaceChildren();
    }
    const [verdict, headline, notes, steps] = planner.answers[`${sets} ${players} ${edition || "classic"}`];
    draw.headline(verdict, planner.lines[headline][1]);
    answer.replaceChildren(
      ...lines("ul", notes, "callout"),
      ...lines("ol", steps, "setup"),
      ...draw.command(`bmref setup ${sets.join(" ")} --players ${players}${edition ? ` --edition ${edition}` : ""}`),
    );
  });
})();
