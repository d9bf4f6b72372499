// What a page needs to offer a use by tapping.

/** Each ability, alternative and copy of a card that a use can name, with the choices that it leaves. */
function usableWays(table, seat, card, slot = null) {
  const view = new View(table, seat);
  const powers = [];
  // Naming each level brings out a triggered one, which the use of a declared one would hide.
  for (const level of unique(abilitiesOf(card).map((ability) => ability.level))) {
    powers.push(...ways(view, newUse({ card, seat, level, origin: slot })).filter((power) => isOffered(view, power)));
  }
  return powers.map((power) => offerOf(view, power));
}

/** A card in the dungeon must show the ability. One that nobody declares must leave something to say. */
function isOffered(view, { ability, room, source }) {
  const stack = holding(view.seat, room);
  const isMiniboss = stack?.miniboss?.identity === source;
  if (stack && (isMiniboss ? ability.level > stack.miniboss.level : source !== room)) return false;
  const leavesChoice = ability.optional || ability.choice || ability.target || ability.number || ability.cost;
  return ability.declared || Boolean(leavesChoice) || ability.does.some(
    (effect) => effect.option || effect.picked?.length,
  );
}

function offerOf(view, power) {
  const { card, ability, option } = power;
  const slot = holding(view.seat, power.room)?.slot ?? null;
  const hasCopies = cardsOf(view.seat).filter((other) => isCard(other, card)).length > 1;
  return {
    use: newUse({ card, seat: view.index, level: ability.level, origin: hasCopies ? slot : null, option }),
    ability,
    name: powerName(power),
    declared: ability.declared,
    slot,
    targets: targetChoices(view, power),
    destroying: takesRoom(power) && !byOpponent(power) ? candidateSlots(view, ability.pays.destroy, power) : [],
    treasures: treasureChoices(power),
    number: ability.number && { what: ability.number, ...numberLimits(view.seat, power) },
    addition: optionalAddition(card),
    needs_hero: actsOnHero(ability),
    by_opponent: ability.aim === "opponents",
  };
}

/** `most` is null where nothing on the table limits the number. */
function numberLimits(seat, power) {
  const { die, pays, coins } = power.ability;
  if (die) return { least: 1, most: DIE_FACES };
  if (byOpponent(power)) return { least: 0, most: null };
  if (pays.any_coins && seat.coins !== null) return { least: 0, most: Math.max(0, seat.coins - (coins ?? 0)) };
  if (pays.any_spells && seat.spells !== null) return { least: 0, most: Math.max(0, seat.spells - spellPrice(power)) };
  return { least: 0, most: null };
}
