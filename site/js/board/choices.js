// The choices that a use leaves to its player, as the engine lists them. Targets are tapped; the rest are menus.
(() => {
  const { element, engine, board } = bmref;
  const { button, buttons, select, tick } = board.controls;
  const { game } = board;
  const OPEN_NUMBERS = 20; // how far a menu goes where the card sets no limit

  const waysOf = (card, slot) => engine.usableWays(game.table([card]), game.index, card, slot);
  const fits = (way, use) => ["level", "option", "origin"].every((key) => !use[key] || !way.use[key] || use[key] === way.use[key]);

  // The one way that the use means, or null while it could mean several.
  function wayOf(use) {
    const ways = waysOf(use.card).filter((way) => fits(way, use));
    const declared = ways.filter((way) => way.declared);
    return ways.length === 1 ? ways[0] : declared.length === 1 ? declared[0] : null;
  }

  // The dungeon's own cards with something to use are offered before any letter is typed.
  function pickUse(title, picked, brought = []) {
    const { stacks, boss } = game.seat;
    const showing = [...stacks.flatMap(({ rooms, miniboss }) => [rooms[0], miniboss]), boss].filter(Boolean).map(({ card }) => card);
    const first = [...new Set([...brought, ...showing])].filter((card) => card?.id && waysOf(card).length);
    board.pick({ title, kinds: ["spell", "room", "miniboss", "boss", "item", "hero"], first, hint: "A Spell, or any other card" }, (card) => picked({ card }));
  }

  function wayLabel(way, all) {
    const slot = all.some((other) => other.slot !== way.slot) ? ` in slot ${way.slot}` : "";
    const option = way.use.option ? `, option ${way.use.option}` : "";
    return `${way.ability.heading || way.name}${slot}${option}`;
  }

  // `path` is given during a run, where a use also has a moment.
  function menus(use, change, { path = null, heroes = 1 } = {}) {
    const way = wayOf(use);
    if (!way) {
      const ways = waysOf(use.card).filter((one) => fits(one, use));
      const choice = (one) => button(`${wayLabel(one, ways)}: ${one.ability.sentence}`, () => change({ ...use, ...one.use }), { class: "wordy" });
      return [buttons(ways.map(choice))];
    }
    const menu = (label, key, values, text = String, unsaid = "Choose") =>
      select(label, [[null, unsaid], ...values.map((value) => [value, text(value)])], use[key] ?? null, (value) => change({ ...use, [key]: value }));
    const range = (least, most) => Array.from({ length: most - least + 1 }, (_, n) => least + n);
    const room = (slot) => `${slot}: ${board.cards.name(game.seat.stacks[slot - 1].rooms[0].card)}`;
    const fields = [
      way.destroying.length && menu("Destroying", "destroying", way.destroying, room),
      way.treasures.length && menu("Treasure", "treasure", way.treasures),
      way.number && menu(board.cards.capital(way.number.what), "number", range(way.number.least, way.number.most ?? OPEN_NUMBERS)),
      path && menu("When", "moment", path, (slot) => `In slot ${slot}`, "As early as it can"),
      heroes > 1 && menu("During", "hero", range(2, heroes), (n) => `Hero ${n}`, "Hero 1"),
      !way.by_opponent && select("Used by", [[false, game.seat.name || "This player"], [true, "An opponent"]], !!use.by_opponent, (by_opponent) => change({ ...use, by_opponent })),
    ];
    return [
      element("div", { class: "fields" }, ...fields),
      way.addition && tick(`And: ${way.addition.sentence}`, use.option === 2, (taken) => change({ ...use, option: taken ? 2 : null })),
    ];
  }

  // How many rooms the use is aimed at, which slots may be among them, and whether they have all been tapped.
  function aim(use) {
    const targets = wayOf(use)?.targets ?? [];
    const many = targets[0]?.length ?? 0;
    return { many, slots: [...new Set(targets.flat())], wanting: (use.on?.length ?? 0) < many };
  }

  function tapped(use, slot) {
    const on = use.on ?? [];
    const next = on.includes(slot) ? on.filter((other) => other !== slot) : [...on, slot].slice(-aim(use).many);
    return { ...use, on: next.sort() };
  }

  board.choices = { waysOf, wayOf, wayLabel, pickUse, menus, aim, tapped };
})();
