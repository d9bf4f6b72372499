// Who lures whom? The Heroes in town stay with the table until their runs are recorded.
// Once the first has run, the others' lures are kept as they were, whatever that run did to the dungeons.
(() => {
  const { element, engine, board, answers } = bmref;
  const { span, button, tick } = board.controls;
  const { game, cards } = board;

  const add = (card) => board.page.change(`${cards.name(card)} in town`, { town: [...game.state.town, card], lures: null });

  function send(lures, n) {
    const card = game.state.town[n];
    game.show(lures[n].to - 1);
    board.page.ask({ kind: "run", heroes: card.id ? [{ card, item: null }] : [], uses: [], fromTown: n, lures });
  }

  function heroRow(card, n, lures) {
    const [name, lure] = [cards.name(card), lures[n]];
    const leave = () => board.page.change(`${name} out of town`, { town: game.state.town.toSpliced(n, 1), lures: game.state.lures?.toSpliced(n, 1) });
    const fate = lure.to ? button(`To ${lure.player}`, () => send(lures, n), { class: "main", "aria-label": `To ${lure.player}: ${name}` }) : element("b", {}, lure.settled ? "stays" : "unclear");
    return element("li", { class: "buttons" }, span("", ...(card.treasure ?? []).map(answers.icon), name), fate,
      button(answers.icon("no"), leave, { "aria-label": `Remove ${name}`, class: "remove" }));
  }

  function totalsTable({ totals, players }) {
    const types = engine.TREASURES.filter((type) => totals.some((counts) => counts[type] !== 0));
    const heading = (type) => element("th", { scope: "col" }, answers.icon(type), span("unseen", type));
    const row = (counts, n) => element("tr", {}, element("th", { scope: "row" }, players[n]), ...types.map((type) => element("td", {}, `${counts[type] ?? "?"}`)));
    return element("table", { id: "lures" }, element("thead", {}, element("tr", {}, element("th", { scope: "col" }, "Treasure"), ...types.map(heading))), element("tbody", {}, ...totals.map(row)));
  }

  board.questions.bait = () => {
    const { town, table, heroesOut, lures } = game.state;
    const title = "Who lures whom?";
    if (table.seats.length < 2) return { title, invitation: "Bait compares dungeons, so it needs a second seat.", actions: [button("Add a seat", board.seats.add, { class: "main" })] };
    const asked = game.table(town);
    const result = engine.bait(asked, town);
    const types = engine.TREASURES.filter((type) => type !== "explorer" || asked.game.sets.some((set) => set.seats_six));
    const heroes = town.map((card) => card.line_name).join(", ");
    const invitation = !town.length ? "Tap the treasure of each Hero in town, oldest first." : lures && "As they were lured this turn.";
    return {
      title,
      ...(invitation ? { invitation } : { verdict: result }),
      command: !invitation && board.command.command(["resolve", "bait"], { town: heroes, dungeon: table.seats.filter(({ out }) => !out).map(board.command.line) }),
      body: [element("ul", { class: "added" }, ...town.map((card, n) => heroRow(card, n, lures ?? result.heroes))), totalsTable(result)],
      tools: types.map((type) => button([answers.icon(type), cards.capital(type)], () => add(engine.plainHero(type)), { class: "tool" })),
      actions: [button("A Hero by name", () => board.pick({ title: "A Hero in town", kinds: ["hero"], fits: (card) => card.id || card.treasure }, add))],
      after: [tick("Both Hero decks are empty", heroesOut, (empty) => board.page.change("the Hero decks", { heroesOut: empty }))],
    };
  };

  // The Heroes that have been lured, and have yet to run.
  function waiting() {
    const { town, lures } = game.state;
    const rows = town.flatMap((card, n) => (lures?.[n].to ? [heroRow(card, n, lures)] : []));
    return rows.length && element("ul", { class: "added" }, ...rows);
  }

  board.bait = { waiting, start: () => board.page.ask({ kind: "bait" }) };
})();
