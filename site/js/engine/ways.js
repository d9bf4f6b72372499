// The abilities that a use could mean: which level, which alternative, and which copy of the card.

/** Its abilities, and a blank for each one that it may have but that no source gives. */
function abilitiesOf(card) {
  const known = [...card.abilities];
  const lacks = (level) => known.every((ability) => ability.level !== level);
  if (card.kind === "spell") return known.length ? known : [blankAbility("cast")];
  if (card.kind === "miniboss") {
    // Level Three is activated on every miniboss, and Level One on none.
    if (hasUnsourcedAbility(card) && lacks(2)) known.push(blankAbility("activated", 2));
    if (lacks(3)) known.push(blankAbility("activated", 3));
  } else if (hasUnsourcedAbility(card) && !known.some((ability) => ability.declared)) {
    known.push(blankAbility("activated"));
  }
  return known;
}

function blankAbility(when, level = null) {
  return newAbility({ when, level, blank: true, sentence: data.blank_sentences[when], affects: ["bait", "damage"] });
}

/** The further parts of a Spell: those that always follow, and with option 2 those that are "in addition". */
function additions(power) {
  const rest = power.card.abilities.slice(1).filter((ability) => ability.when === "cast" && !ability.choice);
  return rest.filter((ability) => !ability.optional || power.option === 2);
}

/** The part of a Spell that its user may add with option 2. */
function optionalAddition(card) {
  const later = card.kind === "spell" ? card.abilities.slice(1) : [];
  return later.find((ability) => ability.optional && !ability.choice) ?? null;
}

/** Each ability that can be named, with its option number if it is one of several. */
function alternatives(card) {
  const found = [];
  let choices = 0;
  for (const ability of abilitiesOf(card)) {
    const options = unique(ability.does.map((effect) => effect.option).filter(Boolean)).sort((a, b) => a - b);
    const worksByItself = ability.side === "hero" && !ability.optional && ability.target === null;
    if (ability.choice) {
      choices += 1;
      found.push([ability, choices]);
    } else if (!worksByItself && (card.kind !== "spell" || !found.length)) {
      found.push(...orElse(options, [null]).map((option) => [ability, option]));
    }
  }
  return found;
}

/** Who aims it at this dungeon: the player who is named, or else the only one at a kept table who could. */
function userFromOutside({ table, index }, use) {
  if (use.user !== null || !table.kept) return use.user;
  const holders = [...table.seats.keys()].filter((n) => faceUp(table.seats[n]).some(({ id }) => id && id === use.card.id));
  if (equal(holders, [index]) && !use.by_opponent) return index;
  const others = seatsInGame(table).filter((other) => other !== index);
  const able = orElse(others.filter((other) => holders.includes(other)), others);
  return able.length === 1 ? able[0] : null;
}

/** `aimedHere` is false where a card may be meant for a dungeon that the question does not give. */
function ways(view, use, aimedHere = true) {
  const found = [];
  for (const [ability, number] of alternatives(use.card)) {
    const option = optionalAddition(use.card) && [1, 2].includes(use.option) ? use.option : number;
    if (![null, ability.level].includes(use.level) || ![null, option ?? 1].includes(use.option)) continue;
    // Nobody uses an ongoing ability, so it stays its owner's whoever gives its number.
    const fromOutside = (use.by_opponent && !ability.ongoing) || (ability.aim === "opponents" && aimedHere);
    const user = fromOutside ? userFromOutside(view, use) : view.index;
    for (const [source, room] of orElse([...copiesOf(view, use, ability, user !== view.index)], [[0, 0]])) {
      found.push({ ...newPower(use.card, ability, view.index, user, source, room), option });
    }
  }
  return orElse(found.filter((power) => power.ability.declared), found);
}

/** The identity of each copy in the dungeon, with that of the top room of its stack. */
function* copiesOf(view, use, ability, opposed) {
  const [hero, boss] = [view.hero, view.seat.boss];
  const brought = use.card.id && [hero?.card?.id, hero?.item?.id].includes(use.card.id);
  if (brought && ability.side !== "boss") yield [hero.identity, 0];
  if (opposed || ability.when === "from-hand") return;
  if (boss && isCard(boss.card, use.card)) yield [boss.identity, 0];
  for (const stack of view.seat.stacks) {
    if (![null, stack.slot].includes(use.origin)) continue;
    for (const piece of [...stack.rooms, stack.miniboss]) {
      if (piece && isCard(piece.card, use.card)) yield [piece.identity, identityOf(stack)];
    }
  }
}

const isCard = (card, wanted) => (wanted.id ? card.id === wanted.id : card.kind === wanted.kind);
