// One player's place at the table: a dungeon, entrance on the left and boss on the right, and the counts.

const MAX_ROOMS = 5;

const newRoom = (card, identity = 0) => ({ card, identity });
const newMiniboss = (card, fields) => withDefaults({ card, ...data.defaults.miniboss }, fields);
const newBoss = (card, fields) => withDefaults({ card, ...data.defaults.boss }, fields);
const newStack = (slot, rooms, fields) => withDefaults({ slot, rooms, ...data.defaults.stack }, fields);
const newSeat = (fields) => withDefaults(data.defaults.seat, fields);

const topOf = (stack) => stack.rooms[0].card;

/** That of the top room. */
const identityOf = (stack) => stack.rooms[0].identity;

/** A face-down room or miniboss lies on it. */
const isHidden = (stack) => stack.face_down || Boolean(stack.miniboss?.face_down);
const isActive = (stack) => !(stack.deactivated || isHidden(stack));

/** The room beneath a face-down card. */
function roomUnder(stack) {
  if (stack.face_down) return stack.rooms[1] ?? null;
  return isHidden(stack) ? stack.rooms[0] : null;
}

const slotsOf = (seat) => seat.stacks.map((stack) => stack.slot);
const stackAt = (seat, slot) => seat.stacks.find((stack) => stack.slot === slot) ?? null;

/** The stack with this room on top. */
const holding = (seat, identity) => seat.stacks.find((stack) => identityOf(stack) === identity) ?? null;

/** The stacks on either side. Slot 0 stands for a new slot at the entrance. */
function neighbours(seat, slot) {
  const place = slot ? slotsOf(seat).indexOf(slot) : -1;
  return seat.stacks.filter((_, index) => Math.abs(index - place) === 1);
}

function piecesOf(seat) {
  return [...seat.stacks.flatMap((stack) => [...stack.rooms, stack.miniboss]), seat.boss].filter(Boolean);
}

const cardsOf = (seat) => piecesOf(seat).map((piece) => piece.card);

/** The top rooms, the minibosses and the boss, where they can be read. */
function faceUp(seat) {
  const cards = [];
  for (const stack of seat.stacks) {
    if (!stack.face_down) cards.push(topOf(stack));
    if (stack.miniboss && !stack.miniboss.face_down) cards.push(atLevel(stack.miniboss.card, stack.miniboss.level));
  }
  return seat.boss ? [...cards, seat.boss.card] : cards;
}
