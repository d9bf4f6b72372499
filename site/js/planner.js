// The planner shows the answers that `bmref setup` gave when the site was built, and starts a table on the board.
(() => {
  const { element, planner, answers: draw } = bmref;
  const form = document.getElementById("planner");
  const answer = document.getElementById("answer");
  const start = document.getElementById("start");
  const note = document.getElementById("unread");
  const folded = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

  // Rewrites the address as the form would, and gives the parts of it that the form cannot take.
  function tidyAddress() {
    const [tidy, unread] = [new URLSearchParams(), []];
    for (const [key, text] of new URLSearchParams(location.search)) {
      if (key === "sets") {
        for (const name of text.split(",").filter(Boolean)) {
          const code = Object.keys(planner.names).find((code) => planner.names[code].map(folded).includes(folded(name)));
          if (code) tidy.append(key, code);
          else unread.push(`“${name}” is none of these boxes`);
        }
      } else if (key === "players") {
        if (/^[2-6]$/.test(text)) tidy.set(key, text);
        else unread.push(`a game has 2 to 6 players, not “${text}”`);
      } else if (key === "edition") {
        if (text === "2023") tidy.set(key, text);
        else if (text && text !== "classic") unread.push(`the edition is classic or 2023, not “${text}”`);
      }
    }
    if (tidy.size) history.replaceState(null, "", `?${tidy}`);
    return unread;
  }

  function lines(tag, numbers, style) {
    const items = numbers.map((n) => draw.reason({ rule: planner.lines[n][0], text: planner.lines[n][1] }, planner.rules));
    return items.length ? [element(tag, { class: `reasons ${style}` }, ...items)] : [];
  }

  function ask(text) {
    draw.headline("unclear", text);
    start.hidden = true;
    answer.replaceChildren();
  }

  let unread = tidyAddress();
  bmref.keepInAddress(form, () => {
    const state = new FormData(form);
    const [sets, players, edition] = [state.getAll("sets"), state.get("players"), state.get("edition") || "classic"];
    note.hidden = !unread.length;
    note.textContent = `In this address, ${unread.join("; and ")}.`;
    // Never answer for a game other than the one that the link meant.
    if (unread.length) return ask("Check the boxes and the players");
    if (!sets.length) return ask("Tick the boxes that you have");
    const [verdict, headline, coins, notes, steps] = planner.answers[`${sets} ${players} ${edition}`];
    draw.headline(verdict, planner.lines[headline][1]);
    start.hidden = verdict === "no";
    start.href = `board.html?${new URLSearchParams({ seats: players, sets, edition, coins })}`;
    answer.replaceChildren(
      ...lines("ul", notes, "callout"),
      ...lines("ol", steps, "setup"),
      element("h2", {}, "The same question in a terminal"),
      element("pre", { id: "command" }, `bmref setup ${sets.join(" ")} --players ${players}${edition === "classic" ? "" : ` --edition ${edition}`}`),
    );
  });
  unread = [];
})();
