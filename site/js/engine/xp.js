// Players in the order of their bosses' XP.

/** Indexes into `bosses`, highest XP first, and the findings; null, with the reason, if that order cannot be told. */
function byXp(bosses, rule, house) {
  const places = [...bosses.keys()];
  if (bosses.length < 2) return [places, []];
  const cards = bosses.filter(Boolean).map((boss) => boss.card);
  const doubts = cards.length < bosses.length ? [say("boss-missing")] : [];
  for (const card of cards) if (card.xp === null) doubts.push(say("xp-unknown", card));
  for (const [one, other] of combinations(cards, 2)) {
    if (one.xp !== null && one.xp === other.xp) doubts.push(settled(say("equal-xp", one, { xp: one.xp }), house));
  }
  const findings = doubts.map((doubt) => ({ ...doubt, rule }));
  for (const card of cards) findings.push(...reliesOn(card, "xp"));
  if (doubts.some((doubt) => doubt.status !== "yes")) return [null, findings];
  // Of equal XP, the house has ruled that the earlier seat is the higher, or the later one.
  if (house["equal-xp"]?.ruling === "no") places.reverse();
  return [places.sort((one, other) => cards[other].xp - cards[one].xp), findings];
}
