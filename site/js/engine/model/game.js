// The game being played, and the moment in its turn.

const PHASE_NAMES = data.phase_names;

const isFiveSix = (game) => game.players >= 5;

/** The 5-6 player expansion is among the sets. */
const seatsSix = (game) => game.sets.some((set) => set.seats_six);
const basesOf = (game) => game.sets.filter((set) => set.is_base);
const codesOf = (game) => game.sets.map((set) => set.code);

/** A set by its code, in this game or not. */
const setOf = (code) => lookUp(data.sets, code);

/** `sets` are codes, and `house` has a yes or a no by dispute. A setting that is left out is listed in `guessed`. */
function newGame({ players = null, sets = [], edition = null, house = {} } = {}) {
  if (players !== null && !range(2, 6).includes(players)) {
    throw new BadInput(`A game has 2 to 6 players, not ${players}.`);
  }
  if (![null, "classic", "2023"].includes(edition)) throw new BadInput(`"${edition}" is no edition.`);
  const unknown = sets.find((code) => !setOf(code));
  if (unknown !== undefined) throw new BadInput(`"${unknown}" is no set.`);
  const rulings = {};
  for (const [id, ruling] of Object.entries(house)) {
    const question = lookUp(data.disputes, id)?.question;
    if (question && ["yes", "no"].includes(ruling)) rulings[id] = { question, ruling };
  }
  const given = { players, sets: sets.length, edition };
  const guessed = Object.keys(given).filter((setting) => !given[setting]);
  return { sets: sets.map(setOf), players, edition: edition ?? "classic", house: rulings, guessed };
}

const newTurn = (fields) => withDefaults(data.defaults.turn, fields);
