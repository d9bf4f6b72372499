// A table as a small value to keep or to share. Cards go by id, so it outlives a new build of the site.

const STORE_VERSION = 1;

/** Only the fields that differ from their defaults. */
function withoutDefaults(value, defaults) {
  return Object.fromEntries(Object.entries(value).filter(([key, field]) => !equal(field, defaults[key])));
}

function store(table) {
  const { game, turn } = table;
  const house = Object.fromEntries(Object.entries(game.house).map(([id, { ruling }]) => [id, ruling]));
  return {
    version: STORE_VERSION,
    game: { players: game.players, sets: codesOf(game), edition: game.edition, house, guessed: game.guessed },
    seats: table.seats.map(storeSeat),
    turn: withoutDefaults({ ...turn, spells: turn.spells.map(storeCard) }, newTurn()),
    resolved: table.resolved.map(storePower),
    identities: table.identities,
    kept: table.kept,
  };
}

/** A stand-in has no id, so it goes by its words. */
const storeCard = (card) => card.id || { words: card.name };

function storeSeat(seat) {
  const piece = (one, defaults) => one && withoutDefaults({ ...one, card: storeCard(one.card) }, defaults);
  const stacks = seat.stacks.map((stack) => {
    const rooms = stack.rooms.map((room) => piece(room, {}));
    return withoutDefaults({ ...stack, rooms, miniboss: piece(stack.miniboss, newMiniboss()) }, newStack());
  });
  return withoutDefaults({ ...seat, stacks, boss: piece(seat.boss, newBoss()) }, newSeat());
}

/** An ability goes by its place on the card. A Spell that was given as in effect has lost its conditions. */
function storePower(power) {
  const abilities = abilitiesOf(power.card);
  const place = abilities.findIndex((ability) => equal(ability, power.ability));
  const stored = { ...power, card: storeCard(power.card), ability: place };
  if (place < 0) {
    stored.ability = abilities.findIndex((ability) => equal(unconditional(ability), power.ability));
    stored.unconditional = true;
  }
  return withoutDefaults(stored, newPower());
}

/** The table, and the ids that this build does not know. A stand-in takes the place of each of those in a dungeon. */
function restore(stored) {
  need(Number.isInteger(stored?.version));
  if (stored.version > STORE_VERSION) throw new BadInput("This table was saved by a newer version of the site.");
  const { game, seats, turn, resolved, identities, kept } = stored;
  need(isRecord(game) && isList(game.sets, isText) && isRecord(game.house) && isList(game.guessed, isText));
  need(isList(seats, isRecord) && seats.length <= 6 && isRecord(turn) && isList(resolved, isRecord));
  need(isCount(identities) && isFlag(kept));
  const lost = [];
  const table = {
    game: { ...newGame({ ...game, sets: game.sets.filter(setOf) }), guessed: game.guessed },
    seats: seats.map((seat) => restoreSeat(seat, lost)),
    turn: restoreTurn(turn, lost),
    resolved: resolved.map((power) => restorePower(power, seats.length, lost)).filter(Boolean),
    identities,
    kept,
  };
  return { table, lost: unique(lost) };
}

function need(sound) {
  if (!sound) throw new BadInput("This saved table is damaged, so it cannot be opened.");
}

const isRecord = (value) => value !== null && typeof value === "object" && !Array.isArray(value);
const isList = (value, test) => Array.isArray(value) && value.every(test);
const isText = (value) => typeof value === "string";
const isFlag = (value) => typeof value === "boolean";
const isCount = (value) => Number.isInteger(value) && value >= 0;
const isIcon = (value) => TREASURES.includes(value);
const isIcons = (value) => value === null || isList(value, isIcon);
const areCounts = (...values) => values.every((value) => value === null || isCount(value));

/** The defaults with what was stored of them. A flag, a number or a text must be stored as one. */
function restoreFields(defaults, stored) {
  need(isRecord(stored));
  const value = { ...defaults };
  for (const [key, usual] of Object.entries(defaults)) {
    if (!Object.hasOwn(stored, key)) continue;
    need(usual === undefined || typeof usual === "object" || typeof stored[key] === typeof usual);
    value[key] = stored[key];
  }
  return value;
}

/** Null if this build has no such card. */
function restoreCard(stored, lost, kind = null) {
  need(isText(stored) || isText(stored?.words));
  const card = isText(stored) ? CARDS.get(stored) : (bossByXp(stored.words) ?? standIn(stored.words));
  if (card && [null, card.kind].includes(kind)) return card;
  lost.push(stored.words ?? stored);
  return null;
}

function restorePiece(defaults, stored, kind, lost) {
  const piece = restoreFields(defaults, stored);
  need(isIcons(piece.treasure ?? null) && [1, 2, 3].includes(piece.level ?? 1));
  return { ...piece, card: restoreCard(piece.card, lost, kind) ?? standIn(kind) };
}

function restoreSeat(stored, lost) {
  const seat = restoreFields(newSeat(), stored);
  need(Array.isArray(seat.stacks) && seat.stacks.length <= MAX_ROOMS);
  need(areCounts(seat.souls, seat.wounds, seat.coins, seat.spells));
  const stacks = seat.stacks.map((stack, place) => restoreStack(stack, place + 1, lost));
  return { ...seat, stacks, boss: seat.boss === null ? null : restorePiece(newBoss(), seat.boss, "boss", lost) };
}

function restoreStack(stored, slot, lost) {
  const stack = restoreFields(newStack(), stored);
  const { rooms, miniboss, damage } = stack;
  need(Array.isArray(rooms) && rooms.length && isIcons(stack.treasure) && areCounts(stack.counters, stack.coins));
  need(damage === null || (Number.isInteger(damage.amount) && isFlag(damage.added)));
  return {
    ...stack,
    slot,
    rooms: rooms.map((room) => restorePiece(newRoom(), room, "room", lost)),
    miniboss: miniboss === null ? null : restorePiece(newMiniboss(), miniboss, "miniboss", lost),
  };
}

function restoreTurn(stored, lost) {
  const turn = restoreFields(newTurn(), stored);
  need(askedWindows(turn).length && Array.isArray(turn.spells));
  return { ...turn, spells: turn.spells.map((spell) => restoreCard(spell, lost, "spell")).filter(Boolean) };
}

/** Null if this build lacks its card or its ability. */
function restorePower(stored, seats, lost) {
  const power = restoreFields(newPower(), stored);
  const isSeat = (index) => isCount(index) && index < seats;
  need(isSeat(power.seat) && (power.user === null || isSeat(power.user)) && Number.isInteger(power.ability));
  need(areCounts(power.number, power.option) && (power.treasure === null || isIcon(power.treasure)));
  need(power.targets === null || isList(power.targets, isCount));
  const card = restoreCard(power.card, lost);
  const ability = card && abilitiesOf(card)[power.ability];
  return ability ? { ...power, card, ability: stored.unconditional ? unconditional(ability) : ability } : null;
}
