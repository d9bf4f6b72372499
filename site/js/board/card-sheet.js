// What a tap on a card opens: its text, and what can be done with it.
(() => {
  const { element, engine, board } = bmref;
  const { button, buttons, sheet } = board.controls;
  const { game, cards, choices, building, corrections } = board;

  const action = (label, act) => button(label, () => sheet.closeFor(act));

  function useButtons(card, slot) {
    const ways = card.id ? choices.waysOf(card, slot) : [];
    const label = (way) => (ways.length > 1 || way.ability.level ? `Use ${choices.wayLabel(way, ways)}` : "Use it");
    return ways.map((way) => action(label(way), () => board.page.ask({ kind: "use", use: way.use, own: true })));
  }

  const rulings = (card) => card.id && !board.ownCards.has(card.id) && element("a", { href: `cards/${card.id}.html` }, "Rulings");

  function room(slot) {
    const { rooms, miniboss, deactivated } = game.seat.stacks[slot - 1];
    const { card } = rooms[0];
    const hosted = miniboss && [
      element("h3", {}, `${cards.name(miniboss.card)}, at ${engine.LEVELS[miniboss.level]}`), ...cards.text(miniboss.card),
      buttons(engine.LEVELS[miniboss.level + 1] && action("Promote", () => building.startPromotion(slot)), useButtons(miniboss.card, slot), rulings(miniboss.card)),
    ];
    sheet.open(`${slot}. ${cards.name(card)}`, () => [
      element("p", { class: "quiet" }, card.type_line, rooms.length > 1 && `, on top of ${engine.listing(rooms.slice(1).map((under) => cards.called(under.card)))}`),
      ...cards.text(card),
      buttons(
        action("Build over it", () => building.start(slot, ["room"])),
        !miniboss && action("Attach a miniboss", () => building.start(slot, ["miniboss"])),
        useButtons(card, slot),
        action("Destroy", () => board.moves.destroy(slot)),
        action(deactivated ? "Reactivate" : "Deactivate", () => corrections.deactivate(slot, !deactivated)),
        button("Correct", () => corrections.room(slot)),
        rulings(card)),
      ...(hosted ?? []),
    ]);
  }

  function boss() {
    const { card } = game.seat.boss;
    sheet.open(cards.name(card), () => [
      ...cards.text(card),
      buttons(useButtons(card), button("Another boss", corrections.pickBoss), rulings(card)),
      ...corrections.bossFields(),
    ]);
  }

  board.cardSheet = { room, boss };
})();
