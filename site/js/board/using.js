// May this card be used now? A use in the Build phase is recorded here; one on a Hero goes on to a run.
(() => {
  const { element, engine, board, answers } = bmref;
  const { button, buttons, select } = board.controls;
  const { game, moves, choices, cards } = board;
  const ANY_MOMENT = { phase: null, step: null };

  function momentMenu(turn) {
    const moments = [
      [ANY_MOMENT, "At any moment"], [{ phase: "adventure", step: null }, "Adventure: at any step"],
      ...engine.windows.map(({ phase, step, name }) => [{ phase, step }, name]),
    ];
    const [chosen] = moments.find(([{ phase, step }]) => phase === turn.phase && step === turn.step);
    return select("Now is", moments, chosen, (moment) => board.page.amend({ turn: moment }));
  }

  const chart = ({ moments = [] }) => element("ul", { class: "moments" }, ...moments.map(({ name, verdict }) => element("li", {}, answers.mark(verdict), ` ${name}`)));

  function commandFor(use, casting, turn) {
    const words = ["can", casting ? "cast" : "activate", engine.writeUse(use)];
    return board.command.onDungeon(words, { phase: turn.phase, step: turn.step });
  }

  // A card of this dungeon that acts on another: may its owner use it? What it does is recorded at the other seat.
  function atOpponent(question, way, table) {
    const { use, turn = ANY_MOMENT } = question;
    const onSeat = (seat, index) => index !== game.index && !seat.out && button(`On ${seat.name}`, () => board.page.showSeat(index));
    return {
      title: `Use ${way.name}?`,
      ...(way.declared ? { verdict: engine.canUse(table, { ...use, seat: game.index }), command: commandFor(use, false, turn) } : { invitation: "It acts on an opponent’s dungeon." }),
      parts: [element("p", { class: "card-text" }, way.ability.sentence), buttons(table.seats.map(onSeat)), element("div", { class: "fields" }, momentMenu(turn))],
    };
  }

  board.questions.use = (question) => {
    const { turn = ANY_MOMENT, casting = question.use.card.kind === "spell" } = question;
    const use = { ...question.use, move: "use", seat: game.index };
    const table = game.table([use.card], turn);
    const way = choices.wayOf(use);
    if (way?.by_opponent && question.own) return atOpponent(question, way, table);
    const { many, slots, wanting, prompt, label, chosen } = choices.aim(use);
    const inBuild = (made, anyway) => engine.check(game.table([use.card]), made, anyway);
    // An ability that a trigger sets off has no window of its own, so it is judged as a move.
    const judge = (made) => (way && !way.declared && game.seat.described && question.casting === undefined ? inBuild(made) : engine.canUse(table, made, casting));
    const name = way?.name ?? cards.called(use.card);
    const did = use.by_opponent || way?.by_opponent ? `faced ${name}` : `${casting ? "cast" : "used"} ${name}`;
    const record = (made) => moves.record(did, inBuild(made, true), commandFor(made, casting, turn));
    const mayRecord = (made) => turn.phase !== "adventure" && inBuild(made).verdict === "yes";

    function target(slot) {
      const aimed = choices.tapped(use, slot);
      if (!choices.aim(aimed).wanting && mayRecord(aimed)) record(aimed);
      else board.page.amend({ use: aimed });
    }

    // A slot that the use cannot be aimed at is judged when it is tapped, to give its rule.
    function mark(at) {
      if (at === "new") return null;
      if (chosen.includes(at)) return { look: "aim", label: "chosen", tap: () => board.page.amend({ use: choices.tapped(use, at) }) };
      if (slots.includes(at)) return { look: "aim", label, tap: () => target(at) };
      const open = question.open === at;
      return { verdict: "no", tap: () => board.page.amend({ open: open ? null : at }), detail: open && board.verdict.place(judge(choices.tapped(use, at))) };
    }

    const verdict = judge(use);
    const recordable = game.seat.described && !wanting && turn.phase !== "adventure";
    const onHero = verdict.phases?.includes("adventure") || way?.needs_hero;
    const allowed = recordable && mayRecord(use);
    return {
      title: `${casting ? "Cast" : "Use"} ${name}?${wanting && slots.length && verdict.verdict !== "no" ? ` Tap ${prompt}.` : ""}`,
      verdict,
      command: commandFor(use, casting, turn),
      parts: [
        way && element("p", { class: "card-text" }, way.ability.sentence),
        ...choices.menus(use, (changed) => board.page.amend({ use: changed }), { also: momentMenu(turn) }),
      ],
      more: [chart(verdict)],
      marks: many && (verdict.verdict !== "no" || chosen.length || !slots.length) && mark,
      actions: [
        game.seat.described && onHero && button("Try it on a Hero", () => board.page.ask({ kind: "run", heroes: [], uses: [question.use] })),
        allowed && button("Record it", () => record(use), { class: "main" }),
        !allowed && recordable && !onHero && inBuild(use, true).table && button("Record anyway", () => record(use)),
      ],
    };
  };

  // A link that names no card asks about every miniboss's Level Three.
  board.questions.levelThree = (question) => {
    const { at, turn } = question;
    if (!game.seat.described) return board.questions.use({ use: { card: engine.standIn("miniboss") }, turn });
    const verdict = engine.canUseLevelThree(game.table([], turn), game.index, at);
    return {
      title: "Use a Level Three?",
      verdict,
      command: board.command.onDungeon(["can", "activate"], { at, phase: turn.phase, step: turn.step }),
      parts: [element("div", { class: "fields" }, momentMenu(turn))],
      more: [chart(verdict)],
      marks: verdict.slots && moves.marks(verdict.slots, question, {}),
    };
  };

  // For "Then:". An ability of this dungeon that was set off may wait for a target, or for its player to take it up.
  function offer({ card: id, player }) {
    const card = engine.cardsOf(game.seat).find((own) => own.id === id);
    const changesTable = ({ declared, by_opponent, ability }) => !declared && !by_opponent && ability.does.some(({ verb }) => !["outside", "extra-build"].includes(verb));
    const ways = card && (!player || player === game.seat.name) ? choices.waysOf(card).filter(changesTable) : [];
    const use = ways.length === 1 ? ways[0].use : { card };
    return ways.length && button("Do it", () => board.page.ask({ kind: "use", use }), { class: "link", "aria-label": `Do it: ${card.name}` });
  }

  function start() {
    choices.pickUse("Use a card", (use) => board.page.ask({ kind: "use", use, own: engine.cardsOf(game.seat).includes(use.card) }));
  }

  board.using = { offer, start };
})();
