// Draws the dungeon from the entrance down to the boss, with a question's mark beside each place.
(() => {
  const { element, engine, board, answers } = bmref;
  const { span, button } = board.controls;
  const { cards } = board;

  function minibossBand({ card, level, new: isNew, reset, face_down }) {
    const state = [isNew && "new", reset && "reset", face_down && "face down"].filter(Boolean).map((note) => element("i", {}, note));
    return span("band", element("b", {}, cards.name(card)), span("type", engine.LEVELS[level], ...state));
  }

  function roomFace(stack, now) {
    const [top, under] = stack.rooms;
    const notes = [
      stack.new && "new", stack.deactivated && "deactivated", stack.face_down && "face down", under && `on ${cards.called(under.card)}`,
      stack.counters && `counters: ${stack.counters}`, stack.coins && `coins: ${stack.coins}`,
    ];
    return [span("slot-number", span("unseen", "Slot "), `${stack.slot}`), ...cards.face(top.card, { now, notes }), stack.miniboss && minibossBand(stack.miniboss)];
  }

  // A mark is {verdict or look, label, tap, detail}. While it has a `tap`, the whole row is that one button.
  function row(at, face, style, tap, mark) {
    const piece = span(`piece ${style}`, ...face);
    const attributes = { "data-key": `place ${at}`, ...(mark?.detail !== undefined && { "aria-expanded": !!mark.detail }) };
    const badge = mark && (mark.look || mark.verdict ? answers.mark(mark.look ?? mark.verdict, mark.label) : span("mark plain", ...[mark.label].flat()));
    return element("li", { "data-at": at, "data-verdict": mark?.verdict ?? "" },
      button([piece, badge], mark?.tap ?? tap, attributes),
      mark?.detail && element("div", { class: "detail" }, ...mark.detail));
  }

  function inForce(table, index) {
    const seat = table.seats[index];
    const lasting = table.resolved.filter((power) => power.seat === index && power.ability.duration && !power.hero);
    const slots = (power) => seat.stacks.filter(({ rooms }) => power.targets?.includes(rooms[0].identity)).map(({ slot }) => `${slot}`);
    const names = lasting.map((power) => engine.powerName(power) + (slots(power).length ? ` on slot ${engine.listing(slots(power))}` : ""));
    return names.length && element("p", { id: "in-force" }, `In force this turn: ${names.join("; ")}.`);
  }

  // `marks` gives the mark of "new" or of a slot, if the question has one for it.
  function draw(table, index, marks) {
    const seat = table.seats[index];
    const standing = engine.standing(table, index);
    const entrance = marks?.("new");
    const hasSpace = seat.stacks.length < engine.MAX_ROOMS;
    const rooms = seat.stacks.map((stack, n) => {
      const style = `${cards.tone(stack.rooms[0].card)}${stack.deactivated || stack.face_down ? " off" : ""}`;
      return row(stack.slot, roomFace(stack, standing.rooms[n]), style, () => board.cardSheet.room(stack.slot), marks?.(stack.slot));
    });
    const { boss } = seat;
    const hasBoss = boss && (boss.card.id || boss.card.xp !== null || boss.leveled || boss.treasure);
    const bossFace = hasBoss && cards.face(boss.card, { now: { treasure: boss.treasure ?? boss.card.treasure }, notes: [boss.leveled && "levelled up"] });
    return [
      element("p", { id: "totals" }, element("b", {}, "Entrance"), seat.stacks.length && cards.treasureTotals(standing.treasure), seat.stacks.length && cards.hearts(standing.damage, "damage in all")),
      element("ol", { id: "strip", "aria-label": "The dungeon, from the entrance to the boss" },
        (entrance || (hasSpace && !marks)) && row("new", [entrance ? "A new slot" : "+ Build a room here"], "vacant", () => board.building.start("new"), entrance),
        ...rooms,
        hasBoss ? row("boss", bossFace, "k-boss", board.cardSheet.boss) : row("boss", ["+ Name the boss"], "vacant k-boss", board.corrections.pickBoss)),
      inForce(table, index),
    ];
  }

  board.dungeon = { draw };
})();
