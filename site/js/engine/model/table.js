// The table: every seat, and the effects that last. It is never changed, so a move gives a new one.

/** One ability of one card at the table, with whatever was chosen for it. Rooms and Heroes go by their identities. */
function newPower(card, ability, seat, user, source = 0, room = 0) {
  return {
    source, room, seat, user, card, ability, event: 0, targets: [], hero: 0, since: 0,
    number: null, treasure: null, option: null, implied: false, spent: false,
  };
}

/** As in a sentence: Spike's Level Two. */
function powerName({ card, ability }) {
  const name = card.id ? card.label : `the ${card.name}`;
  return ability.level ? `${name}'s ${ability.heading}` : name;
}

function quote({ card, ability }) {
  const level = ability.level ? `, ${ability.heading}` : "";
  return `${card.label}${level}: ${ability.sentence}`;
}

const byOpponent = (power) => power.user !== power.seat;
const isAimedAt = (power, identity) => (power.targets ?? []).includes(identity);

/** The same ability of the same card. The alternatives of a choice are one ability. */
function isSame(power, other) {
  if (power.source !== other.source || power.card.id !== other.card.id || power.user !== other.user) return false;
  return (power.ability.choice && other.ability.choice) || equal(power.ability, other.ability);
}

const isAmong = (power, powers) => powers.some((other) => isSame(power, other));

/** A table that is `kept` has followed the game move by move, so nothing about this turn is assumed. */
function newTable(game, { kept = false, turn } = {}) {
  return { game, seats: [], turn: newTurn(turn), resolved: [], identities: 0, kept };
}

/** A seat by its player's name, or else by its place. */
const playerAt = (table, seat) => table.seats[seat].name || `dungeon ${seat + 1}`;

function withSeat(table, index, changes) {
  return { ...table, seats: table.seats.map((seat, place) => (place === index ? { ...seat, ...changes } : seat)) };
}

function withStack(table, index, slot, changes) {
  const stacks = table.seats[index].stacks.map((stack) => (stack.slot === slot ? { ...stack, ...changes } : stack));
  return withSeat(table, index, { stacks });
}

function withMiniboss(table, index, stack, changes) {
  return withStack(table, index, stack.slot, { miniboss: stack.miniboss && { ...stack.miniboss, ...changes } });
}

function withResolved(table, power, insteadOf = null) {
  if (!insteadOf) return { ...table, resolved: [...table.resolved, power] };
  return { ...table, resolved: table.resolved.map((old) => (old === insteadOf ? power : old)) };
}

/** With each dungeon's slots counted from 1 again, as a line shows them. */
function renumbered(table) {
  const renumber = (stack, place) => ({ ...stack, slot: place + 1 });
  return { ...table, seats: table.seats.map((seat) => ({ ...seat, stacks: seat.stacks.map(renumber) })) };
}
