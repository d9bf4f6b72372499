// The choices that a use leaves to its player, as the engine lists them. Targets are tapped; the rest are menus.
(() => {
  const { element, engine, board } = bmref;
  const { button, buttons, select, tick } = board.controls;
  const { game } = board;
  const OPEN_NUMBERS = 20; // how far a menu goes where the card sets no limit

  // A redraw asks many times about one card, so the last answer is kept for as long as the game stays as it is.
  let last = [];
  function waysOf(card, slot) {
    const asked = [game.state, game.index, card, slot];
    if (asked.some((value, n) => value !== last[n])) last = [...asked, engine.usableWays(game.table([card]), game.index, card, slot)];
    return last.at(-1);
  }

  const fits = (way, use) => ["level", "option", "origin"].every((key) => !use[key] || !way.use[key] || use[key] === way.use[key]);

  // The one way that the use means, or null while it could mean several.
  function wayOf(use) {
    const ways = waysOf(use.card).filter((way) => fits(way, use));
    const declared = ways.filter((way) => way.declared);
    return ways.length === 1 ? ways[0] : declared.length === 1 ? declared[0] : null;
  }

  // A card that lies only at another seat, and may be aimed at any dungeon, is that player's to use on this one.
  function fromItsSeat(use) {
    const holds = (seat) => engine.cardsOf(seat).includes(use.card);
    const reaches = ({ ability }) => ability.aim === "any" && ability.when !== "from-hand";
    return { ...use, by_opponent: !holds(game.seat) && game.state.table.seats.some(holds) && waysOf(use.card).some(reaches) };
  }

  // The dungeon's own cards with something to use are offered before any letter is typed.
  function pickUse(title, picked, brought = []) {
    const { stacks, boss } = game.seat;
    const showing = [...stacks.flatMap(({ rooms, miniboss }) => [rooms[0], miniboss]), boss].filter(Boolean).map(({ card }) => card);
    const first = [...new Set([...brought, ...showing])].filter((card) => card?.id && waysOf(card).length);
    board.pick({ title, kinds: ["spell", "room", "miniboss", "boss", "item", "hero"], first, hint: "A Spell, or any other card" }, (card) => picked(fromItsSeat({ card })));
  }

  function wayLabel(way, all) {
    const slot = all.some((other) => other.slot !== way.slot) ? ` in slot ${way.slot}` : "";
    const option = way.use.option ? `, option ${way.use.option}` : "";
    return `${way.ability.heading || way.name}${slot}${option}`;
  }

  // Where there are several opponents, naming one lets their own cards and counts apply.
  function userMenu(use, aim, change) {
    const others = [...game.state.table.seats.entries()].filter(([index, { out }]) => index !== game.index && !out);
    const named = others.length > 1 ? others.map(([index, { name }]) => [index, name]) : [];
    const users = [aim === "any" && [game.index, game.seat.name || "This player"], [null, "An opponent"], ...named].filter(Boolean);
    const chosen = use.user ?? (use.by_opponent || aim === "opponents" ? null : game.index);
    const pick = (user) => change({ ...use, by_opponent: user !== game.index, user });
    return aim !== "yours" && users.length > 1 && select("Used by", users, chosen, pick);
  }

  // `path` is given during a run, where a use also has a moment. `also` is a further menu, shown with these.
  function menus(use, change, { path = null, heroes = 1, also = null } = {}) {
    const way = wayOf(use);
    if (!game.seat.described) return [element("div", { class: "fields" }, also)];
    if (!way) {
      const ways = waysOf(use.card).filter((one) => fits(one, use));
      const choice = (one) => button(`${wayLabel(one, ways)}: ${one.ability.sentence}`, () => change({ ...use, ...one.use }), { class: "wordy" });
      return [buttons(ways.map(choice)), element("div", { class: "fields" }, also)];
    }
    const menu = (label, key, values, text = String, unsaid = "Choose") =>
      select(label, [[null, unsaid], ...values.map((value) => [value, text(value)])], use[key] ?? null, (value) => change({ ...use, [key]: value }));
    const range = (least, most) => Array.from({ length: most - least + 1 }, (_, n) => least + n);
    const room = (slot) => `${slot}: ${board.cards.name(game.seat.stacks[slot - 1].rooms[0].card)}`;
    const fields = [
      way.ability.target && way.destroying.length && menu("Destroying", "destroying", way.destroying, room),
      way.treasures.length && menu("Treasure", "treasure", way.treasures),
      way.number && menu(board.cards.capital(way.number.what), "number", range(way.number.least, way.number.most ?? OPEN_NUMBERS)),
      path && menu("When", "moment", path, (slot) => `In slot ${slot}`, "At once"),
      heroes > 1 && menu("During", "hero", range(2, heroes), (n) => `Hero ${n}`, "Hero 1"),
      userMenu(use, way.ability.aim, change),
    ];
    return [
      element("div", { class: "fields" }, ...fields, also),
      (way.by_opponent || use.by_opponent) && element("p", { class: "quiet" }, "An opponent uses it on this dungeon."),
      way.addition && tick(`And: ${way.addition.sentence}`, use.option === 2, (taken) => change({ ...use, option: taken ? 2 : null })),
    ];
  }

  // The rooms that are tapped for a use: its targets, or if it has none, the room that pays for it.
  // `slots` may be tapped, `many` of them are needed, and `wanting` says that some have yet to be.
  function aim(use) {
    const way = wayOf(use);
    const pays = !!way?.destroying.length && !way.ability.target;
    const many = pays ? 1 : way?.ability.target?.many ?? 0;
    const chosen = pays ? [use.destroying].filter(Boolean) : use.on ?? [];
    const slots = pays ? way.destroying : [...new Set(way?.targets.flat())];
    const [prompt, label] = pays ? ["the room to destroy", "destroy"] : [many > 1 ? `its ${many} targets` : "its target", "aim"];
    return { pays, many, chosen, slots, wanting: chosen.length < many, prompt, label };
  }

  function tapped(use, slot) {
    const { pays, many, chosen } = aim(use);
    const next = chosen.includes(slot) ? chosen.filter((other) => other !== slot) : [...chosen, slot].slice(-many);
    return pays ? { ...use, destroying: next[0] ?? null } : { ...use, on: next.sort() };
  }

  board.choices = { waysOf, wayOf, wayLabel, fromItsSeat, pickUse, menus, aim, tapped };
})();
