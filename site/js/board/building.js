// Where can it be built, which miniboss can be promoted, and does a card belong in the decks?
(() => {
  const { engine, board } = bmref;
  const { game, moves, cards } = board;
  const { onDungeon, command } = board.command;

  const thisTurn = (turn) => ({ phase: turn?.phase, built: game.seat.built, promoted: game.seat.promoted });

  // While a dungeon with no seats is tapped out, only the latest card is new.
  function afterEarlierBuilds(table) {
    if (table.kept) return table;
    const stacks = table.seats[0].stacks.map((stack) => ({ ...stack, new: false, miniboss: stack.miniboss && { ...stack.miniboss, new: false } }));
    const resolved = table.resolved.filter(({ ability }) => !ability.when.startsWith("built"));
    return engine.withSeat({ ...table, resolved }, 0, { stacks });
  }

  function build(card, at, turn) {
    const table = game.table([card], turn);
    const made = engine.check(afterEarlierBuilds(table), { move: "build", card, at, seat: game.index }, true);
    const { verdict } = table.kept ? made : engine.canBuild(table, game.index, card, at);
    const asked = onDungeon(["resolve", "build", card.line_name], { at, ...thisTurn(turn) });
    moves.record(`built ${cards.called(card)}`, { ...made, verdict }, asked);
  }

  function promote(at, turn) {
    const { card, level } = game.seat.stacks[at - 1].miniboss;
    const result = engine.check(game.table([], turn), { move: "promote", at, seat: game.index }, true);
    moves.record(`promoted ${cards.called(card)} to ${engine.LEVELS[level + 1]}`, result, onDungeon(["resolve", "promote"], { at, ...thisTurn(turn) }));
  }

  // With `at`, a card that may go there is built at once.
  function start(at = null, kinds = ["room", "miniboss"]) {
    board.pick({ title: "Build", kinds }, (card) => {
      const allowed = at && engine.canBuild(game.table([card]), game.index, card, at).verdict === "yes";
      if (allowed) build(card, at);
      else board.page.ask({ kind: "build", card, open: at });
    });
  }

  function startPromotion(at) {
    if (engine.canPromote(game.table(), game.index, at).verdict === "yes") promote(at);
    else board.page.ask({ kind: "promote", open: at });
  }

  const where = (at) => (at === "new" ? "in a new slot" : `on slot ${at}`);

  board.questions.build = (question) => {
    const { card, at = null, turn } = question;
    const table = game.table([card], turn);
    const everywhere = engine.canBuild(table, game.index, card);
    const canForce = (place) => engine.check(table, { move: "build", card, at: place, seat: game.index }, true).table;
    if (game.isEmpty(game.state) && !game.visiting && everywhere.verdict !== "yes") {
      return { title: `Where can ${cards.called(card)} go?`, invitation: "Tap out your dungeon first.", waiting: true };
    }
    return {
      title: `Build ${cards.called(card)}${at ? ` ${where(at)}` : ""}?`,
      verdict: at ? engine.canBuild(table, game.index, card, at) : everywhere,
      command: onDungeon(["can", "build", card.line_name], { at, ...thisTurn(turn) }),
      marks: everywhere.slots && moves.marks(everywhere.slots, question, { label: "build", make: (place) => build(card, place, turn), canForce }),
      card,
    };
  };

  board.questions.promote = (question) => {
    const { at = null, turn } = question;
    const table = game.table([], turn);
    const everywhere = engine.canPromote(table, game.index);
    const canForce = (slot) => engine.check(table, { move: "promote", at: slot, seat: game.index }, true).table;
    return {
      title: `Promote${at ? ` ${where(at)}` : ""}?`,
      verdict: at ? engine.canPromote(table, game.index, at) : everywhere,
      command: onDungeon(["can", "promote"], { at, ...thisTurn(turn) }),
      marks: everywhere.slots && moves.marks(everywhere.slots, question, { label: "promote", make: (slot) => promote(slot, turn), canForce }),
    };
  };

  board.questions.include = ({ card }) => ({
    title: `Does ${cards.called(card)} belong in the decks?`,
    verdict: engine.canInclude(card, game.table([card]).game),
    command: command(["can", "include", card.line_name]),
    card,
  });

  board.building = { start, startPromotion };
})();
