// Keeps the open question while its tab looks a card or a dispute up, or reloads.
(() => {
  const { engine, board } = bmref;
  const { game } = board;
  const KEY = "bmrefQuestion";

  // A question names slots and Heroes in town, so it holds only for the table and the seat that it was asked of.
  const place = () => JSON.stringify([game.pack(game.state), game.index]);

  function packCard(_, value) {
    if (!value?.abilities) return value;
    return { cardKey: value.id || (value.kind === "hero" ? `${value.epic ? "epic " : ""}${value.health ?? value.name}` : value.name), kind: value.kind };
  }

  function unpackCard(_, value) {
    if (!value?.cardKey) return value;
    const { cardKey, kind } = value;
    const card = engine.cards.get(cardKey) ?? (kind === "hero" ? engine.plainHero(cardKey) : engine.bossByXp(cardKey) ?? engine.standIn(cardKey));
    if (!card) throw new engine.BadInput(`This site lacks ${cardKey}.`);
    return card;
  }

  function save(question) {
    try {
      sessionStorage[KEY] = JSON.stringify({ place: place(), search: location.search, question }, packCard);
    } catch {
      // Where storage is refused, the page has said so already.
    }
  }

  // The question that was left open, or else `asked`, the address's own. A link that is newly followed asks its own.
  function resume(asked) {
    try {
      const left = JSON.parse(sessionStorage[KEY], unpackCard);
      const returning = performance.getEntriesByType("navigation")[0].type !== "navigate" && left.search === location.search;
      return left.place === place() && (returning || !(location.search || location.hash)) ? left.question : asked;
    } catch {
      return asked; // none was left, or it names a card that is gone
    }
  }

  board.bookmark = { save, resume };
})();
