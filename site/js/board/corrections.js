// Sets the cards as they lie, with no ruling: for a slip, or for an effect that the oracle does not model.
(() => {
  const { element, engine, board } = bmref;
  const { button, buttons, select, tick, textBox, stepper, sheet } = board.controls;
  const { game, cards } = board;

  // Reading its line back refuses a dungeon that cannot be, with the terminal's message.
  function correct(did, changes) {
    const changed = { ...game.seat, ...changes };
    const seat = { ...changed, stacks: changed.stacks.map((stack, n) => ({ ...stack, slot: n + 1 })) };
    engine.readLine(engine.writeLine(seat));
    board.page.change(did, { table: engine.seated(game.state.table, seat, game.index), told: null });
  }

  const correctStack = (did, slot, changes) => correct(did, { stacks: game.seat.stacks.with(slot - 1, { ...game.seat.stacks[slot - 1], ...changes }) });
  const deactivate = (slot, deactivated) => correctStack(`slot ${slot} ${deactivated ? "deactivated" : "reactivated"}`, slot, { deactivated, face_down: false });
  const piece = (card) => ({ card, identity: 0 });

  // A mark gives all of a card's icons, in place of the printed ones.
  function treasureFields(marked, printed, change) {
    const icons = marked ?? printed ?? [];
    const counted = (type) => icons.filter((icon) => icon === type).length;
    const withCount = (changed, count) => engine.TREASURES.flatMap((type) => Array(type === changed ? count : counted(type)).fill(type));
    return element("details", { "data-open": "treasure" }, element("summary", { "data-key": "treasure" }, "Its treasure icons"),
      element("div", { class: "steppers" }, ...engine.TREASURES.map((type) => stepper(cards.capital(type), counted(type), (count) => change(withCount(type, count))))),
      marked && buttons(button("As printed", () => change(null))));
  }

  function minibossFields({ miniboss }, set) {
    const swap = () => board.pick({ title: "Which miniboss?", kinds: ["miniboss"] }, (card) => set({ miniboss: engine.newMiniboss(card, { level: miniboss?.level ?? 1 }) }));
    if (!miniboss) return [buttons(button("Put a miniboss here", swap))];
    const change = (changes) => set({ miniboss: { ...miniboss, face_down: false, ...changes } });
    return [
      element("h3", {}, cards.name(miniboss.card)),
      element("div", { class: "fields" },
        select("Level", Object.entries(engine.LEVELS).map(([level, name]) => [Number(level), name]), miniboss.level, (level) => change({ level })),
        select("This turn", [["", "Nothing"], ["new", "Built"], ["reset", "Reset"]], miniboss.new ? "new" : miniboss.reset ? "reset" : "", (mark) => change({ new: mark === "new", reset: mark === "reset" }))),
      buttons(button("Another miniboss", swap), button("Take the miniboss away", () => set({ miniboss: null }))),
    ];
  }

  function roomFields(slot) {
    const { stacks } = game.seat;
    const stack = stacks[slot - 1];
    const [top, ...covered] = stack.rooms;
    const did = `the correction of slot ${slot}`;
    const set = (changes) => correctStack(did, slot, { face_down: false, ...changes });
    const unmarked = { ...engine.newStack(slot, stack.rooms), miniboss: stack.miniboss };
    const pickRoom = (picked) => board.pick({ title: "Which room?", kinds: ["room"] }, (card) => picked(piece(card)));

    function takeAway() {
      sheet.close();
      if (covered.length) set({ ...unmarked, rooms: covered });
      else correct(did, { stacks: stacks.toSpliced(slot - 1, 1) });
    }

    function moveTo(other) {
      sheet.close();
      correct(did, { stacks: stacks.with(slot - 1, stacks[other - 1]).with(other - 1, stack) });
    }

    // An unknown printed damage is given whole; a known one is added to.
    const whole = stack.damage ? !stack.damage.added : top.card.damage === null && !top.card.variable_damage;
    const setDamage = (amount) => set({ damage: amount || whole ? { amount, added: !whole } : null });
    return [
      buttons(
        button("Another room", () => pickRoom((room) => set({ rooms: [room, ...covered] }))),
        button("Take it away", takeAway),
        button("Put a room under it", () => pickRoom((room) => set({ rooms: [...stack.rooms, room] }))),
        slot > 1 && button("Move up", () => moveTo(slot - 1)),
        slot < stacks.length && button("Move down", () => moveTo(slot + 1))),
      tick("Built this turn", stack.new, (isNew) => set({ new: isNew })),
      tick("Face down", stack.face_down, (face_down) => set({ ...unmarked, face_down })),
      element("div", { class: "steppers" },
        stepper(whole ? "Damage" : "Bonus", stack.damage?.amount ?? (whole ? null : 0), setDamage, whole ? 0 : -Infinity),
        stepper("Counters", stack.counters ?? 0, (counters) => set({ counters })),
        stepper("Coins on it", stack.coins ?? 0, (coins) => set({ coins }))),
      treasureFields(stack.treasure, top.card.treasure, (treasure) => set({ treasure })),
      ...minibossFields(stack, (changes) => correctStack(did, slot, changes)),
    ];
  }

  function pickBoss() {
    board.pick({ title: "Which boss?", kinds: ["boss"], hint: "Its name, or its XP" }, (card) => correct(`${cards.name(card)} as boss`, { boss: engine.newBoss(card) }));
  }

  function bossFields() {
    const { boss, spells } = game.seat;
    const set = (changes) => correct("the correction of the boss", { boss: { ...boss, inferred: false, ...changes } });
    return [
      tick("It has levelled up", boss.leveled, (leveled) => set({ leveled })),
      element("div", { class: "steppers" }, stepper("Spells in hand", spells, (count) => correct("the Spells in hand", { spells: count }))),
      treasureFields(boss.treasure, boss.card.treasure, (treasure) => set({ treasure })),
    ];
  }

  // What the line leaves out, the boss too, is kept.
  function lineField() {
    const problem = element("p", { class: "callout", role: "alert", hidden: "" });
    function read(line) {
      try {
        const { stacks, ...rest } = engine.readLine(line, game.state.table.game.sets.map(({ code }) => code));
        const given = ["boss", "coins", "souls", "wounds", "spells"].filter((key) => rest[key] !== null).map((key) => [key, rest[key]]);
        correct("the typed dungeon", { stacks, ...Object.fromEntries(given) });
      } catch (error) {
        if (!(error instanceof engine.BadInput)) throw error;
        problem.textContent = error.message;
        problem.hidden = false;
      }
    }
    return [element("div", { class: "fields" }, textBox("This seat’s dungeon as a line", board.command.line(game.seat), read, { autocapitalize: "off", spellcheck: "false" })), problem];
  }

  const room = (slot) => sheet.open(`Correct slot ${slot}`, () => roomFields(slot));
  board.corrections = { room, deactivate, pickBoss, bossFields, lineField };
})();
