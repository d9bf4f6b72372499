// May this card be used now? A use in the Build phase is recorded here; one on a Hero goes on to a run.
(() => {
  const { element, engine, board, answers } = bmref;
  const { button, select } = board.controls;
  const { game, moves, choices, cards } = board;
  const ANY_MOMENT = { phase: null, step: null };

  function momentMenu(turn) {
    const moments = [
      [ANY_MOMENT, "At any moment"], [{ phase: "adventure", step: null }, "Adventure: at any step"],
      ...engine.windows.map(({ phase, step, name }) => [{ phase, step }, name]),
    ];
    const [chosen] = moments.find(([{ phase, step }]) => phase === turn.phase && step === turn.step);
    return element("div", { class: "fields" }, select("Now is", moments, chosen, (moment) => board.page.amend({ turn: moment })));
  }

  const chart = ({ moments = [] }) => element("ul", { class: "moments" }, ...moments.map(({ name, verdict }) => element("li", {}, answers.mark(verdict), ` ${name}`)));

  function commandFor(use, casting, turn) {
    const words = ["can", casting ? "cast" : "activate", engine.writeUse(use)];
    return board.command.onDungeon(words, { phase: turn.phase, step: turn.step });
  }

  board.questions.use = (question) => {
    const { turn = ANY_MOMENT, casting = question.use.card.kind === "spell" } = question;
    const use = { ...question.use, move: "use", seat: game.index };
    const table = game.table([use.card], turn);
    const way = choices.wayOf(use);
    const { many, slots, wanting } = choices.aim(use);
    const inBuild = (made, anyway) => engine.check(game.table([use.card]), made, anyway);
    // An ability that a trigger sets off has no window of its own, so it is judged as a move.
    const judge = (made) => (way && !way.declared && game.seat.described && question.casting === undefined ? inBuild(made) : engine.canUse(table, made, casting));
    const record = (made) => moves.record(`${made.by_opponent ? "had" : casting ? "cast" : "used"} ${way?.name ?? cards.name(use.card)}${made.by_opponent ? " used on them" : ""}`, inBuild(made, true), commandFor(made, casting, turn));
    const mayRecord = (made) => turn.phase !== "adventure" && inBuild(made).verdict === "yes";

    function target(slot) {
      const aimed = choices.tapped(use, slot);
      if (!choices.aim(aimed).wanting && mayRecord(aimed)) record(aimed);
      else board.page.amend({ use: aimed });
    }

    function marks() {
      const chosen = (at) => use.on?.includes(at) && { verdict: "yes", label: "chosen", tap: () => board.page.amend({ use: choices.tapped(use, at) }) };
      if (many > 1) return (at) => chosen(at) || (slots.includes(at) ? { label: "aim", tap: () => target(at) } : null);
      const places = game.seat.stacks.map(({ slot }) => ({ ...judge({ ...use, on: [slot] }), at: slot }));
      const judged = moves.marks(places, question, { label: "aim", make: target });
      return (at) => chosen(at) || judged(at);
    }

    const verdict = judge(use);
    const recordable = game.seat.described && !wanting && turn.phase !== "adventure";
    const onHero = verdict.phases?.includes("adventure") || way?.needs_hero;
    const allowed = recordable && mayRecord(use);
    return {
      title: `${casting ? "Cast" : "Use"} ${way?.name ?? cards.name(use.card)}?`,
      verdict,
      command: commandFor(use, casting, turn),
      parts: [
        way && element("p", { class: "card-text" }, way.ability.sentence),
        ...(game.seat.described ? choices.menus(use, (changed) => board.page.amend({ use: changed })) : []),
        momentMenu(turn),
      ],
      more: [chart(verdict)],
      marks: (many || way?.ability.target) && marks(),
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
      parts: [momentMenu(turn)],
      more: [chart(verdict)],
      marks: verdict.slots && moves.marks(verdict.slots, question, {}),
    };
  };

  board.using = { start: () => choices.pickUse("Use a card", (use) => board.page.ask({ kind: "use", use })) };
})();
