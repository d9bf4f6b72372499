// Does it die? A Hero's way through the dungeon, with the Spells and powers used on it.
(() => {
  const { element, engine, board, answers } = bmref;
  const { span, button, buttons } = board.controls;
  const { game, moves, choices, cards } = board;
  const HEALTH_BUTTONS = 5;

  // The values that most Heroes have. Any other is typed into the picker.
  function usualHealths() {
    const counts = new Map();
    for (const { kind, health } of engine.cards.values()) if (kind === "hero" && health) counts.set(health, (counts.get(health) ?? 0) + 1);
    return [...counts].sort(([, a], [, b]) => b - a).slice(0, HEALTH_BUTTONS).map(([health]) => health).sort((a, b) => a - b);
  }

  const heroText = ({ card, item }) => (card.id ? card.line_name : `${card.epic ? "epic " : ""}${card.health ?? card.name}`) + (item ? ` + ${item.line_name}` : "");
  const heroName = ({ card, item }) => cards.name(card) + (item ? `, carrying ${cards.name(item)}` : "");

  // Beside each room: what the first Hero takes there, each time that it comes, and the Health that it has left.
  // Where that is unknown, or a use on the way may change it, the damage so far is given instead.
  function pathMarks({ entries, dies_at, health, heroes }, uses) {
    return (at) => {
      if (at === "new" || !entries) return null;
      const last = entries.findLastIndex(({ slot }) => slot === at);
      if (last < 0) return { label: "–" };
      const taken = (steps) => (steps.some(({ damage, hurt }) => damage === null || hurt === null) ? "?" : steps.reduce((sum, { damage, hurt }) => sum + damage + hurt, 0));
      const here = entries.filter(({ slot }) => slot === at).map((step) => (taken([step]) ? `−${taken([step])}` : "0")).join(" ");
      const soFar = taken(entries.slice(0, last + 1));
      const sum = health > soFar && uses.every(({ moment }) => !moment) ? `${health - soFar} left` : `${soFar} in all`;
      if (at === dies_at) return { look: "soul", label: `${here} dies` };
      return { label: [element("b", {}, here), element("small", {}, heroes[0]?.fate === "leaves" && last === entries.length - 1 ? "leaves" : sum)] };
    };
  }

  function gains({ souls, wounds }) {
    const told = [[souls, "Soul"], [wounds, "Wound"]].filter(([n]) => n).map(([n, word]) => `${n} ${word}${n > 1 ? "s" : ""}`);
    return engine.listing(told);
  }

  // `fromTown` is the place in town of the Hero that the Bait phase sent here, and `lures` is where it sent them all.
  board.questions.run = (question) => {
    const { heroes, fromTown, lures } = question;
    const { amend } = board.page;
    const uses = question.uses.map((use) => ({ ...use, seat: game.index }));
    const table = game.table([...heroes.flatMap(({ card, item }) => [card, item]), ...uses.map(({ card }) => card)].filter(Boolean));
    const move = { move: "run", heroes, uses, seat: game.index };
    const result = engine.check(table, move);
    const command = board.command.onDungeon(["resolve", "adventure"], { hero: heroes.map(heroText), use: uses.map(engine.writeUse) });
    const latest = heroes.at(-1);
    const setHero = (changes) => amend({ heroes: [...heroes.slice(0, -1), { item: null, ...latest, ...changes }] });
    const setUse = (n, use) => amend({ uses: uses.with(n, use) });
    const addUse = (use) => amend({ uses: [...uses, use] });

    function record() {
      const made = engine.check(table, move, true);
      const left = lures ? { town: game.state.town.toSpliced(fromTown, 1), lures: lures.toSpliced(fromTown, 1) } : {};
      moves.record(gains(made) ? `took ${gains(made)}` : "saw a Hero through", made, command, left);
    }

    // The engine takes the only legal target by itself.
    const aims = uses.map(choices.aim);
    const aiming = aims.findIndex(({ wanting, slots, many }) => wanting && slots.length > many);
    function targetMarks(at) {
      const { slots, chosen, label } = aims[aiming];
      if (!slots.includes(at)) return null;
      return { look: "aim", label: chosen.includes(at) ? "chosen" : label, tap: () => setUse(aiming, choices.tapped(uses[aiming], at)) };
    }

    const removal = (name, remove) => button(answers.icon("no"), remove, { "aria-label": `Remove ${name}`, class: "remove" });
    const heroRow = (hero, n) => element("li", {}, span("", heroName(hero), heroes.length > 1 && result.heroes[n]?.fate && element("b", {}, ` ${result.heroes[n].fate}`)),
      removal(heroName(hero), () => amend({ heroes: heroes.toSpliced(n, 1) })));
    function useRow(use, n) {
      const way = choices.wayOf(use);
      const menus = choices.menus(use, (changed) => setUse(n, changed), { path: game.seat.stacks.map(({ slot }) => slot), heroes: heroes.length });
      const open = !way || (way.number && use.number == null) || (way.ability.target && way.destroying.length > 1 && !use.destroying) || (way.treasures.length && !use.treasure);
      const details = element("details", { "data-open": `use ${n}`, ...(open && { open: "" }) }, element("summary", { "data-key": `use ${n}` }, engine.writeUse(use)),
        way && element("p", { class: "card-text" }, way.ability.sentence), ...menus);
      return element("li", {}, details, removal(cards.name(use.card), () => amend({ uses: uses.toSpliced(n, 1) })));
    }

    const healthButton = (health) => button([answers.icon("heart"), `${health}`], () => setHero({ card: engine.plainHero(`${health}`) }),
      { "aria-label": `${health} Health`, "aria-pressed": !latest?.card.id && latest?.card.health === health });
    const pickHero = (picked) => board.pick({ title: "Which Hero?", kinds: ["hero"], fits: (card) => card.id || card.health, first: game.state.town.filter(({ id }) => id), hint: "Its name, or its Health" }, picked);
    const listed = heroes.length > 1 || latest?.card.id || latest?.item ? heroes : [];
    const kills = result.could_kill.map((kill) => button(`Kill it ${kill.text}`, () => addUse(kill.move), { class: "wordy" }));
    return {
      title: latest ? "Does it die?" : "Does it die? Tap its Health below.",
      ...(aiming >= 0 ? { invitation: `${cards.name(uses[aiming].card)}: tap ${aims[aiming].prompt}.` } : { verdict: result }),
      command,
      parts: [
        kills.length && buttons(kills),
        (listed.length || uses.length) && element("ul", { class: "added" }, ...listed.map(heroRow), ...uses.map(useRow)),
      ],
      more: [board.verdict.then(result.then)],
      marks: aiming >= 0 ? targetMarks : pathMarks(result, uses),
      tools: [...usualHealths().map(healthButton), button("Hero…", () => pickHero((card) => setHero({ card })))],
      actions: [
        latest && button("+ Item", () => board.pick({ title: "Which Item?", kinds: ["item"] }, (item) => setHero({ item }))),
        button("+ Use", () => choices.pickUse("Add a Spell or a power", addUse, heroes.flatMap(({ card, item }) => [card, item])), { "aria-label": "+ Use a Spell or a power" }),
        latest && button(result.verdict === "yes" ? "Record" : "Record anyway", record, { class: "main" }),
      ],
      after: latest && [buttons(button("+ A Hero behind this one", () => pickHero((card) => amend({ heroes: [...heroes, { card, item: null }] }))))],
    };
  };

  board.run = { start: () => board.page.ask({ kind: "run", heroes: [], uses: [] }) };
})();
