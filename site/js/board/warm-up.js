// A browser runs code slowly the first few times. So each kind of question is asked while the page is idle, and dropped.
(() => {
  const { engine, board } = bmref;
  const cards = [...engine.cards.values()].filter((card) => !card.mine.length);
  const isUsed = ({ abilities }) => abilities.some(({ declared, affects }) => declared && affects.includes("damage"));
  const rooms = cards.filter(({ kind }) => kind === "room");
  const spells = cards.filter((card) => card.kind === "spell" && isUsed(card)).slice(0, 2);
  const run = (health, uses) => ({ kind: "run", heroes: [{ card: engine.plainHero(health), item: null }], uses });
  const round = [
    ...[rooms.find(({ advanced }) => advanced), ...rooms.slice(0, 2)].map((card) => ({ kind: "build", card })),
    ...spells.map((card) => ({ kind: "use", use: { card } })),
    run("13", []), run("8", [{ card: spells[0] }]), { kind: "bait" },
  ];
  const questions = [...round, ...round];

  // One question at a time, so that a tap never waits for more than one.
  function askNext() {
    board.page.rehearse(questions.shift());
    if (questions.length) setTimeout(askNext, 10);
  }
  addEventListener("load", () => setTimeout(askNext, 100));
})();
