// Reads the board into facts, as bmref/oracle/build_facts.py and promote.py do. A browser test keeps them equal.
// The page's board has no Spells, marks or covered rooms, so those facts are constant here.
(() => {
  const { phases, levels } = bmref.board;
  const yesNo = (value) => (value === null ? "unknown" : value ? "yes" : "no");
  const listing = (items, last = "and") => (items.length > 1 ? `${items.slice(0, -1).join(", ")} ${last} ${items.at(-1)}` : items.join(""));
  const powersOf = (card, slot, shows) => card.powers.filter(shows).map((power) => ({ ...power, card, slot }));
  const witnesses = (found) => found.map(({ power }) => ({ id: power.card.id, name: power.card.label, quote: power.quote }));
  const effects = (powers, does) => powers.flatMap((power) => power.bends.filter((effect) => effect.does === does).map((effect) => ({ power, effect })));

  function showing({ stacks, boss, leveled }) {
    const rooms = stacks.flatMap((stack, n) => stack.state !== "active" ? [] : [
      ...powersOf(stack.room, n + 1, () => true),
      ...(stack.miniboss ? powersOf(stack.miniboss, n + 1, (power) => power.level <= stack.level) : []),
    ]);
    return [...rooms, ...(boss ? powersOf(boss, null, (power) => leveled || !power.afterLevelUp) : [])];
  }

  const inForce = (board) => showing(board).filter((power) => power.inForce);

  function isKind(card, what) {
    if (card.kind !== "room" || what === "room" || what === "miniboss") return card.kind === what;
    return what === "advanced" ? card.advanced : card.type && card.type === what;
  }

  function minibosses({ stacks }, slots) {
    return slots.filter((slot) => stacks[slot - 1].miniboss).map((slot) => {
      const { id, label } = stacks[slot - 1].miniboss;
      return { id, name: id ? label : "a miniboss", at: slot };
    });
  }

  function readMatch({ facts, words, cards }, card, stack, slot, powers) {
    const waivers = [
      ...effects(powersOf(card, null, () => true), "waive-match").filter(({ effect }) => effect.where === "itself"),
      ...effects(powers, "waive-match").filter(({ power, effect }) => effect.where === "here" && power.slot === slot),
    ];
    const wanted = [...new Set(card.treasure ?? [])];
    words.treasure = listing(wanted) || (card.treasure ? "none" : "unknown treasure");
    Object.assign(cards, { waiver: witnesses(waivers), granted: [] });
    let match = "none";
    if (stack && stack.state !== "face-down") {
      const own = stack.state === "active" ? stack.room.treasure : [];
      const grants = effects(powers.filter((power) => power.slot === slot), "add-treasure");
      const known = [...new Set([...(own ?? []), ...grants.flatMap(({ effect }) => effect.treasure)])];
      const shared = wanted.filter((treasure) => known.includes(treasure));
      const open = card.treasure ? !own && wanted.length : !own || known.length;
      match = shared.length ? "yes" : open ? "unknown" : "no";
      cards.granted = witnesses(grants.filter(({ effect }) => effect.treasure.some((treasure) => shared.includes(treasure))));
      Object.assign(words, {
        shared: listing(shared),
        host_treasure: listing(known) || "none",
        unseen: card.treasure ? `slot ${slot}'s treasure` : `the treasure of ${card.label}`,
        wanted: listing(card.treasure ? wanted : known, "or") || "they share one",
        example: wanted[0] ?? "advanced mage",
      });
    }
    facts.match = waivers.length && match !== "yes" && facts.advanced !== "no" ? "waived" : match;
  }

  function readBars({ facts, words, cards }, card, slot, around, powers) {
    const near = effects(powers, "bar").filter(({ power, effect }) => (effect.where === "neighbours" ? around.includes(power.slot) : power.slot === slot));
    const [sure, unsure] = [true, null].map((fits) => near.filter(({ effect }) => isKind(card, effect.what) === fits));
    facts.barred = sure.length ? "yes" : unsure.length ? "unknown" : "no";
    cards.barred = witnesses(sure.length ? sure : unsure);
    words.barred_kind = listing(unsure.map(({ effect }) => effect.what), "or");
  }

  function readPlace(board, at) {
    const { card, stacks, phase } = board;
    const slot = at === "new" ? 0 : at;
    const stack = stacks[slot - 1];
    const powers = inForce(board);
    const around = [slot - 1, slot + 1].filter((other) => stacks[other - 1]);
    const beside = minibosses(board, slot ? around : []);
    const active = beside.filter(({ at }) => stacks[at - 1].state !== "deactivated");
    const reading = {
      facts: {
        card: card.kind,
        advanced: card.kind === "room" ? yesNo(card.advanced) : "no",
        place: slot ? "slot" : "new",
        phase: phase === "setup" || phase === "build" ? phase : "other",
        built: yesNo(board.built),
        placed: yesNo(stacks.some(({ state }) => state === "face-down")),
        rooms: stacks.length === 5 ? "full" : stacks.length ? "some" : "none",
        blank: yesNo(stacks.some(({ state }) => state === "deactivated")),
        host: stack?.state ?? "none",
        hosting: yesNo(stack?.miniboss ?? false),
        coins: board.broke ? "none" : "some",
        beside: active.length ? "active" : beside.length ? "deactivated" : "none",
        banned: "no",
        extra: "none",
      },
      words: { card: card.label, slot, phase: phases[phase], state: stack?.state },
      cards: {
        hosting: minibosses(board, slot ? [slot] : []),
        beside: active.length ? active : beside,
        idle: [],
        head_start: witnesses(effects(powers, "start-level")),
      },
    };
    readMatch(reading, card, stack, slot, powers);
    readBars(reading, card, slot, around, powers);
    return reading;
  }

  function readPromotion(board, slot) {
    const { phase } = board;
    const stack = board.stacks[slot - 1];
    const miniboss = stack?.miniboss;
    const free = effects(showing(board), "free-promotion");
    return {
      facts: {
        place: stack ? "slot" : "empty",
        level: miniboss ? String(stack.level) : "none",
        new: yesNo(stack?.turn === "new"),
        reset: yesNo(stack?.turn === "reset"),
        host: stack?.state ?? "none",
        phase: phase === "build" || phase === "adventure" ? phase : "closed",
        revealing: yesNo(phase === "reveal"),
        built: yesNo(board.built),
        promoted: yesNo(board.promoted),
        coins: board.broke ? "none" : "some",
        free: yesNo(free.length),
      },
      words: { slot, phase: phases[phase], next: levels[stack?.level + 1], cost: free[0]?.power.cost ?? "none" },
      cards: {
        miniboss: miniboss ? [{ id: miniboss.id, name: miniboss.id ? miniboss.label : "your miniboss" }] : [],
        free: witnesses(free),
      },
    };
  }

  bmref.facts = { listing, inForce, readPlace, readPromotion };
})();
