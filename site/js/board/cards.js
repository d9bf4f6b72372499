// Draws a card: its face in the dungeon and the picker, and its text.
(() => {
  const { element, engine, board, answers: { icon } } = bmref;
  const { span } = board.controls;

  const tone = (card) => `k-${card.kind}${card.advanced || card.epic ? " gold" : ""}`;
  const isPlainHero = (card) => !card.id && card.kind === "hero";

  function name(card) {
    if (isPlainHero(card)) return card.health ? `Hero with ${card.health} Health` : `${capital(card.name)} Hero`;
    return card.id ? card.name : card.xp === null ? `Any ${card.name}` : `Boss with ${card.xp} XP`;
  }

  // As in the middle of a sentence: "Build a miniboss?"
  const called = (card) => (card.id ? card.name : name(card).replace(/^(Any )?(.)/, (_, any, first) => `${/[aeiou]/i.test(first) ? "an" : "a"} ${first}`));

  const capital = (text) => text[0].toUpperCase() + text.slice(1);

  function treasure(icons) {
    if (!icons) return span("treasure unknown", "? treasure");
    return element("span", { class: "treasure", role: "img", "aria-label": `Treasure: ${icons.join(", ") || "none"}` }, ...icons.map(icon));
  }

  const hearts = (amount, meaning) => span("stat", icon("heart"), `${amount ?? "?"}`, span("unseen", ` ${meaning}`));

  // `now` has a room's damage and treasure as they stand.
  function numbers(card, now = card) {
    if (card.kind === "room") return [treasure(now.treasure), hearts(now.damage, "damage")];
    if (card.kind === "hero") return [treasure(card.treasure), hearts(card.health, "Health")];
    return card.kind === "boss" || card.kind === "item" ? [treasure(now.treasure)] : [];
  }

  function face(card, { now, notes = [] } = {}) {
    const kind = [card.type_line, card.id && card.xp !== null && `${card.xp} XP`, card.namesake && card.id, card.mine.length && "yours", !card.id && "stand-in"];
    return [
      span("naming", element("b", {}, name(card)), span("type", kind.filter(Boolean).join(" · "), ...notes.filter(Boolean).map((note) => element("i", {}, note)))),
      span("numbers", ...numbers(card, now)),
    ];
  }

  function text(card) {
    const parts = [...card.abilities.map(({ heading, sentence }) => [heading, sentence]), ...Object.entries(card.printed)];
    const paragraphs = parts.map(([heading, sentence]) => element("p", {}, heading && element("b", {}, `${heading}. `), sentence));
    if (card.unknown.includes("ability")) paragraphs.push(element("p", { class: "quiet" }, "No source gives all of its text."));
    return paragraphs.length ? paragraphs : [element("p", { class: "quiet" }, card.id ? "It has no ability." : "A stand-in has no ability.")];
  }

  // Each type that the dungeon has, or may have, with its count.
  function treasureTotals(totals) {
    const held = engine.TREASURES.filter((type) => totals[type] !== 0);
    if (held.length && held.every((type) => totals[type] === null)) return treasure(null);
    return span("treasure", ...held.map((type) => span("stat", icon(type), span("unseen", ` ${type} `), `${totals[type] ?? "?"}`)));
  }

  board.cards = { tone, name, called, capital, face, text, hearts, treasureTotals };
})();
