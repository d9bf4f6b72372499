// Records a move that the engine has worked out, and turns a verdict for each place into marks.
(() => {
  const { engine, board } = bmref;
  const { button, buttons } = board.controls;
  const { game } = board;

  // A dungeon with no seats is tapped out in one go, so it forgets who has built and promoted, as a line does.
  function remembered(table) {
    const { game: settings, turn } = game.state.table;
    const after = { ...table, game: settings, turn };
    return table.kept ? after : engine.withSeat(after, 0, { built: false, promoted: false });
  }

  // `did` names the move, such as "built Dark Altar". `changes` are to the rest of the game's state.
  function record(did, result, command, changes = {}) {
    const { name } = game.seat;
    const title = (name ? `${name} ${did}` : board.cards.capital(did)) + (result.verdict === "yes" ? "" : ", by the players’ choice");
    if (!result.table) return board.page.say(`${result.headline}. ${result.reasons[0]?.text ?? ""} So it cannot be recorded: correct the cards by hand.`);
    const told = { title, command, ...board.verdict.brief(result) };
    board.page.change(title, { table: remembered(result.table), told, ...changes }, { close: true });
  }

  // A tap on a yes makes the move. A tap on another mark opens its rule, and a way to make the move anyway.
  function marks(places, question, { label, make, canForce = () => true }) {
    return (at) => {
      const place = places.find((one) => one.at === at);
      if (!place) return null;
      if (place.verdict === "yes" && make) return { verdict: "yes", label, tap: () => make(at) };
      const open = question.open === at;
      const anyway = open && make && canForce(at) && buttons(button(`${board.cards.capital(label)} anyway`, () => make(at)));
      return { verdict: place.verdict, tap: () => board.page.amend({ open: open ? null : at }), detail: open && [...board.verdict.place(place), anyway] };
    };
  }

  function destroy(at) {
    const result = engine.check(game.table(), { move: "destroy", at, seat: game.index });
    const name = board.cards.called(game.seat.stacks[at - 1].rooms[0].card);
    if (result.verdict === "yes") record(`destroyed ${name}`, result, board.command.onDungeon(["resolve", "destroy"], { at }));
    else board.page.ask({ kind: "destroy", at });
  }

  board.questions = {
    destroy({ at }) {
      const [move, command] = [{ move: "destroy", at, seat: game.index }, board.command.onDungeon(["resolve", "destroy"], { at })];
      const anyway = () => record(`destroyed the room in slot ${at}`, engine.check(game.table(), move, true), command);
      return { title: `Destroy the room in slot ${at}?`, verdict: engine.check(game.table(), move), command, actions: [button("Destroy anyway", anyway)] };
    },
  };

  function nextTurn() {
    const { turn, heroesOut, table } = game.state;
    const result = engine.check(game.table(), { move: "next-turn", heroes_out: heroesOut });
    const leaving = result.table.seats.filter(({ out }, n) => out && !table.seats[n].out).map(({ name }) => name);
    const title = result.over ? "The game is over" : `Turn ${turn + 1}${leaving.length ? `, without ${engine.listing(leaving)}` : ""}`;
    const players = table.seats.filter(({ out }) => !out).map(({ boss, souls, wounds }) => `${boss?.card.line_name ?? "boss"}:${souls}:${wounds}`);
    const command = table.kept && board.command.command(["resolve", "winner"], { player: players, "heroes-out": heroesOut });
    // Nobody wins alone, so a dungeon with no seats is only told what the turn sets off.
    const told = table.kept ? { title, command, ...board.verdict.brief(result) } : { title, then: result.then };
    board.page.change(turn ? `the end of turn ${turn}` : "the end of setup", { table: remembered(result.table), turn: turn + 1, lures: null, told }, { close: true });
  }

  board.moves = { record, marks, destroy, nextTurn };
})();
