// A browser runs code slowly the first few times. So each kind of question is asked while the page is idle, and dropped.
(() => {
  const { engine } = bmref;
  const cards = [...engine.cards.values()];
  const some = (kind, fits = () => true) => cards.filter((card) => card.kind === kind && !card.mine.length && fits(card)).slice(0, 4);
  const isUsed = ({ abilities }) => abilities.some(({ declared, affects }) => declared && affects.includes("damage"));

  function* questions() {
    const stacks = some("room", isUsed).map((card, n) => engine.newStack(n + 1, [{ card, identity: 0 }]));
    const table = engine.seated(engine.newTable(engine.completed(engine.newGame(), [])), engine.newSeat({ stacks }));
    for (const card of some("room")) yield engine.check(table, { move: "build", card, at: 1 });
    for (const card of some("spell", isUsed)) yield [engine.canUse(table, { card }), engine.usableWays(table, 0, card)];
    for (const health of ["8", "13"]) yield engine.check(table, { move: "run", heroes: [{ card: engine.plainHero(health), item: null }] });
  }

  // One question at a time, so that a tap never waits for more than one.
  const asking = questions();
  const askNext = () => asking.next().done || setTimeout(askNext, 10);
  addEventListener("load", () => setTimeout(askNext, 100));
})();
