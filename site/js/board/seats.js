// The players: a tab for each, the counts of the one that is shown, and the sheet for seats and sets.
(() => {
  const { element, engine, board, answers } = bmref;
  const { span, button, buttons, select, tick, textBox, stepper, sheet } = board.controls;
  const { game } = board;
  const MOST_SEATS = 6;
  const COUNTS = [["coins", "Coins", "coin"], ["souls", "Souls", "soul"], ["wounds", "Wounds", "wound"]];

  const newSeat = (name, coins) => engine.newSeat({ name, coins, souls: 0, wounds: 0, boss: engine.newBoss(engine.standIn("boss")) });
  const setSeat = (did, index, changes) => board.page.change(did, { table: engine.withSeat(game.state.table, index, changes) });

  function tabs() {
    const { seats } = game.state.table;
    const count = (seat) => COUNTS.map(([key, label, icon]) => span("", answers.icon(icon), span("unseen", ` ${label} `), `${seat[key] ?? "?"}`));
    const tab = (seat, index) => button([element("b", {}, seat.built && span("built", answers.icon("yes"), span("unseen", "Has built: ")), seat.name), seat.out ? span("counts", "out") : span("counts", ...count(seat))],
      () => board.page.showSeat(index), { "aria-pressed": index === game.index, "data-key": `seat ${index}` });
    return seats.length > 1 ? seats.map(tab) : [];
  }

  function counts() {
    const { seat, index } = game;
    const control = ([key, label]) => stepper(label, seat[key], (count) => setSeat(`${label} set to ${count}`, index, { [key]: count }));
    return element("div", { class: "steppers", id: "counts" }, ...COUNTS.map(control));
  }

  // The game with these settings changed. One that is null, or no set, is worked out from the cards.
  function settings(changes) {
    const now = game.state.table.game;
    const known = Object.entries({ players: now.players, sets: now.sets.map(({ code }) => code), edition: now.edition }).filter(([key]) => !now.guessed.includes(key));
    return engine.newGame({ ...Object.fromEntries(known), ...changes });
  }

  function add() {
    let { table } = game.state;
    if (!table.kept) {
      const [alone] = table.seats;
      const first = newSeat("Player 1", null);
      const seat = { ...alone, name: first.name, boss: alone.boss ?? first.boss, souls: alone.souls ?? 0, wounds: alone.wounds ?? 0 };
      table = engine.seated({ ...table, kept: true }, seat, 0);
    }
    const names = Array.from({ length: MOST_SEATS }, (_, n) => `Player ${n + 1}`);
    table = engine.seated(table, newSeat(names.find((name) => table.seats.every((seat) => seat.name !== name)), null));
    board.page.change("a new seat", { table: { ...table, game: settings({ players: table.seats.length }) }, told: null });
  }

  // Effects go by their seat's place, so only the last seat can leave.
  function removeLast() {
    const { table } = game.state;
    const seats = table.seats.slice(0, -1);
    const resolved = table.resolved.filter(({ seat, user }) => seat < seats.length && (user ?? 0) < seats.length);
    const alone = seats.length === 1;
    const left = { ...table, seats, resolved, kept: !alone, game: settings({ players: alone ? null : seats.length }) };
    board.page.change("the removal of a seat", { table: left, told: null, lures: null }, { close: true });
  }

  function sheetParts() {
    const { table } = game.state;
    const { guessed, players, edition } = table.game;
    const codes = guessed.includes("sets") ? [] : table.game.sets.map(({ code }) => code);
    const setGame = (changes) => board.page.change("the game’s settings", { table: { ...game.state.table, game: settings(changes) } });
    const setTick = ({ code, name }) => tick(name, codes.includes(code), (on) => {
      const sets = Object.keys(engine.sets).filter((other) => (other === code ? on : codes.includes(other)));
      setGame({ sets });
    });
    // The sheet is not drawn again for a name, so that a tap on the next box lands in it.
    const nameBox = (seat, index) => textBox(`Seat ${index + 1}`, seat.name, (name) => {
      if (name) board.page.change("a new name", { table: engine.withSeat(game.state.table, index, { name }) }, { keepSheet: true });
    }, { maxlength: 40 });
    const { seat, index } = game;
    return [
      table.kept && element("div", { class: "fields" }, ...table.seats.map(nameBox)),
      buttons(table.seats.length < MOST_SEATS && button("Add a seat", add), table.kept && button("Remove the last seat", removeLast)),
      element("div", { class: "fields" },
        !table.kept && select("Players", [[null, "As the cards suggest"], ...[2, 3, 4, 5, 6].map((n) => [n, `${n}`])], guessed.includes("players") ? null : players, (n) => setGame({ players: n })),
        select("Rules", [["classic", "Before 2023"], ["2023", "2023 edition"]], edition, (chosen) => setGame({ edition: chosen }))),
      element("details", { "data-open": "sets" }, element("summary", { "data-key": "sets" }, `Sets: ${codes.map((code) => engine.sets[code].name).join(", ") || "as the cards suggest"}`),
        element("div", { class: "box-ticks" }, ...Object.values(engine.sets).map(setTick))),
      ...board.corrections.lineField(),
      tick("Has built this turn", seat.built, (built) => setSeat("whether they have built", index, { built })),
      tick("Has promoted this turn", seat.promoted, (promoted) => setSeat("whether they have promoted", index, { promoted })),
      table.kept && tick("Is out of the game", seat.out, (out) => setSeat("whether they are out", index, { out })),
    ];
  }

  board.seats = { newSeat, tabs, counts, add, open: () => sheet.open("Seats and sets", sheetParts) };
})();
