// The treasure that a room, a boss or a whole dungeon shows now.
// In a count of icons, `known` has one entry an icon, `unknown` the places whose own icons are unknown,
// and `powers` the abilities that changed the count.

/** Doubling counts the room's own icons again, not those that other cards gave it. */
function roomIcons(view, stack) {
  if (!isActive(stack)) return { known: [], unknown: [], powers: [] };
  let own = stack.treasure ?? topOf(stack).treasure;
  let added = [];
  const changing = [];
  for (const power of view.powers) {
    if (power.implied && stack.treasure !== null) continue; // the mark includes it
    for (const [, setting] of effects([power], "set-treasure")) {
      if (!view.lies(stack, setting.to, power)) continue;
      // Explorer is a type of treasure only in the game for five or six.
      own = setting.treasure.filter((icon) => icon !== "explorer" || seatsSix(view.table.game));
      added = added.filter(([giver]) => giver.ability.ongoing);
      changing.push(power);
    }
    for (const [, adding] of effects([power], "add-treasure")) {
      if (adding.to !== "boss" && view.lies(stack, adding.to, power)) added.push([power, iconsGiven(power, adding)]);
    }
  }
  for (const [power, doubling] of view.inForce("double-treasure")) {
    if (view.lies(stack, doubling.to, power)) added.push([power, own ?? []]);
  }
  return {
    known: [...(own ?? []), ...added.flatMap(([, icons]) => icons)],
    unknown: own === null ? [phrase("slot", { slot: stack.slot })] : [],
    powers: [...changing, ...powersOf(added)],
  };
}

const iconsGiven = (power, effect) => (effect.picked.length && power.treasure ? [power.treasure] : effect.treasure);

/** Icons that a dungeon gains as a whole are counted here. A boss's mark includes all that its own text gave. */
function bossIcons(view) {
  const boss = view.seat.boss;
  const marked = boss !== null && boss.treasure !== null;
  const own = boss ? (boss.treasure ?? boss.card.treasure) : [];
  const gains = view
    .inForce("add-treasure")
    .filter(([power, effect]) => effect.to === "boss" && !(marked && power.ability.ongoing));
  const given = gains.map(([power, effect]) => iconsGiven(power, effect));
  // A boss that has copied another's icons or text may have more icons than the line shows.
  const copies = ({ ability }) => ability.permanent && !ability.does.length && ability.affects.includes("bait");
  const copying = marked ? [] : view.powers.filter(copies);
  const unknown = own === null || copying.length || given.some((icons) => !icons.length);
  return {
    known: [...(own ?? []), ...given.flat()],
    unknown: unknown ? [phrase("the-boss")] : [],
    powers: [...powersOf(gains), ...copying],
  };
}

function dungeonIcons(view) {
  const places = [...view.active.map((stack) => roomIcons(view, stack)), bossIcons(view)];
  const all = (field) => places.flatMap((icons) => icons[field]);
  return { known: all("known"), unknown: all("unknown"), powers: all("powers") };
}

const byTreasure = (valueOf) => Object.fromEntries(TREASURES.map((name) => [name, valueOf(name)]));

/** Null where an unknown value hides the count. */
const totals = (icons) => byTreasure((name) => (icons.unknown.length ? null : countOf(icons.known, name)));

function* treasureDoubts(seat) {
  for (const stack of seat.stacks) {
    if (isActive(stack) && stack.treasure === null) yield* reliesOn(topOf(stack), "treasure");
  }
  if (seat.boss && seat.boss.treasure === null) yield* reliesOn(seat.boss.card, "treasure");
}
