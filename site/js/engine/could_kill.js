// Which ability in the dungeon, used once more, would kill the first Hero?

const DIE_FACES = 6;

/** Each ability's uses are tried, the simplest first, until one kills. */
function couldKill(table, move, path, healthLeft, kills) {
  const view = new View(table, move.seat);
  const found = [];
  for (const power of view.showing) {
    if (!power.ability.declared || power.ability.aim === "opponents" || !mightKill(power.ability)) continue;
    for (const use of usesToTry(view, power, path, healthLeft)) {
      if (!kills({ ...move, uses: [...move.uses, use] })) continue;
      found.push({ card: power.card.id, use: writeUse(use), text: killInWords(power, use), move: use });
      break;
    }
  }
  return found;
}

/** Even a draw may kill through its cost: a room destroyed uncovers another, and Health may count Spells. */
function mightKill(ability) {
  const { destroy, spells } = ability.pays;
  return ability.does.length > 0 && (actsOnDungeon(ability) || destroy !== null || spells > 0);
}

function* usesToTry(view, power, path, healthLeft) {
  const [ability, own] = [power.ability, holding(view.seat, power.room)];
  const plain = newUse({ card: power.card, seat: view.index, level: ability.level });
  const alike = ways(view, plain).filter((other) => other.ability.declared);
  const origin = own && alike.some((other) => other.source !== power.source) ? own.slot : null;
  const itself = alike.filter((other) => other.source === power.source && equal(other.ability, ability));
  const choices = product(
    ability.number ? range(1, ability.die ? DIE_FACES : healthLeft) : [null],
    ["here", "target"].includes(ability.hero) ? [null] : [null, ...unique(path)],
    itself.map((other) => other.option),
    targetChoices(view, power),
    takesRoom(power) ? candidateSlots(view, ability.pays.destroy, power) : [null],
    orElse(treasureChoices(power), [null]),
  );
  for (const [number, moment, option, on, destroying, treasure] of choices) {
    yield { ...plain, origin, option, on, moment, destroying, number, treasure };
  }
}

function killInWords(power, { number }) {
  if (number !== null) {
    return phrase("kill-with-number", { card: powerName(power), what: power.ability.number, number });
  }
  const itself = power.ability.pays.destroy?.where === "here";
  return phrase(itself ? "kill-by-destroying" : "kill-with", { card: powerName(power) });
}
