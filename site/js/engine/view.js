// One dungeon as it stands: whose text works, and which effects are in force.

/** The effects with this verb, or with any, each as a pair with the ability that it belongs to. */
function effects(powers, verb = null) {
  const found = [];
  for (const power of powers) {
    for (const effect of power.ability.does) {
      if ((verb === null || effect.verb === verb) && isChosen(effect, power)) found.push([power, effect]);
    }
  }
  return found;
}

const isChosen = (effect, power) => effect.option === null || effect.option === power.option;

/** The abilities in pairs of an ability and its effect: all of them, or those that pass a test. */
function powersOf(pairs, test = () => true) {
  return pairs.filter(([power, effect]) => test(effect, power)).map(([power]) => power);
}

const effectsOf = (pairs) => pairs.map(([, effect]) => effect);

/** The top room's abilities, and the revealed levels of its miniboss. */
function stackPowers(stack, seat) {
  const [room, miniboss, powers] = [identityOf(stack), stack.miniboss, []];
  for (const ability of topOf(stack).abilities) {
    if (ability.when !== "from-hand") powers.push(newPower(topOf(stack), ability, seat, seat, room, room));
  }
  for (const ability of miniboss?.card.abilities ?? []) {
    if ((ability.level ?? 1) > miniboss.level) continue;
    powers.push(newPower(miniboss.card, ability, seat, seat, miniboss.identity, room));
  }
  return powers;
}

/** Its own abilities, and the Hero side of its Item. */
function heroPowers(hero, seat) {
  const powers = [];
  for (const card of [hero.card, hero.item]) {
    for (const ability of card?.abilities ?? []) {
      if (ability.side === "boss") continue;
      powers.push({ ...newPower(card, ability, seat, seat, hero.identity), hero: hero.identity });
    }
  }
  return powers;
}

const isHeros = (power) => power.card.kind === "hero" || power.ability.side === "hero";
const isRoomText = (power) => ["room", "miniboss"].includes(power.card.kind) && power.ability.when !== "from-hand";

/** With a Hero, it is the dungeon as that Hero meets it. `waiting` are the others at the entrance. */
class View {
  constructor(table, index, hero = null, waiting = []) {
    [this.table, this.index, this.hero, this.waiting] = [table, index, hero, waiting];
    this.seat = table.seats[index];
    this.byVerb = new Map();
    this.active = this.seat.stacks.filter(isActive);
    const here = table.resolved.filter((power) => power.seat === index && [0, hero?.identity].includes(power.hero));
    const own = hero ? heroPowers(hero, index) : [];
    for (const other of waiting) own.push(...heroPowers(other, index).filter((power) => power.ability.from_entrance));
    // Silencing and ignoring come first, since they decide what else there is.
    this.silencers = effects(hero?.inside ? [...here, ...own] : here, "silence");
    this.showing = [...this.printed().filter((power) => !this.silencedBy(power)), ...own];
    const ongoing = this.showing.filter((power) => power.ability.ongoing && !isAmong(power, here));
    const lasting = here.filter((power) => !power.ability.ongoing || isAmong(power, this.showing));
    this.ignorers = this.findIgnorers([...ongoing, ...lasting]);
    this.powers = [...ongoing, ...lasting].filter((power) => !this.ignoredBy(power));
  }

  inForce(verb) {
    if (!this.byVerb.has(verb)) this.byVerb.set(verb, effects(this.powers, verb));
    return this.byVerb.get(verb);
  }

  printed() {
    const [boss, powers] = [this.seat.boss, []];
    for (const stack of this.active) powers.push(...stackPowers(stack, this.index));
    for (const ability of boss?.card.abilities ?? []) {
      if (boss.leveled || !(ability.after_level_up || ability.when === "level-up")) {
        powers.push(newPower(boss.card, ability, this.index, this.index, boss.identity));
      }
    }
    return powers;
  }

  silencedBy(power) {
    for (const [silencer, effect] of this.silencers) {
      if (power.room && (effect.to === "all" || isAimedAt(silencer, power.room))) return silencer;
    }
    return null;
  }

  /** A dungeon and a Hero may each switch off the other's text. Then only one of them counts. */
  findIgnorers(powers) {
    const found = this.hero ? effects(powers, "ignore-text") : [];
    const stopping = found.some(([, effect]) => effect.of === "heroes");
    const stopped = found.some(([power, effect]) => !isHeros(power) && effect.of === "dungeon");
    if (stopping && !stopped && !this.hero.ignoresFirst) return found.filter(([power]) => !isHeros(power));
    return found.filter(([, effect]) => effect.of !== "heroes");
  }

  /** The ability that keeps this one from applying to the Hero. */
  ignoredBy(power) {
    for (const [ignorer, effect] of this.ignorers) {
      let ignored;
      if (effect.of === "heroes") {
        ignored = isHeros(power);
      } else if (effect.of === "boosts") {
        ignored = isRoomText(power) && effects([power], "add-damage").some(([, boost]) => boost.to.where !== "here");
      } else {
        ignored = isRoomText(power) || (effect.of === "dungeon" && power.card.kind === "boss");
      }
      if (ignored && !byOpponent(power) && !isSame(power, ignorer)) return ignorer;
    }
    return null;
  }

  /** Whether a stack is in that position, seen from the ability's own room. */
  lies(stack, where, power) {
    if (where === "here") return identityOf(stack) === power.room;
    if (where === "others") return identityOf(stack) !== power.room;
    if (where === "target") return isAimedAt(power, identityOf(stack));
    if (where === "event") return identityOf(stack) === power.event;
    if (["neighbours", "left", "right"].includes(where)) {
      const [own, slots] = [holding(this.seat, power.room), slotsOf(this.seat)];
      const offset = own ? slots.indexOf(stack.slot) - slots.indexOf(own.slot) : 0;
      return { neighbours: [-1, 1], left: [-1], right: [1] }[where].includes(offset);
    }
    return true;
  }
}
