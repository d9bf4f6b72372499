// What a player can do at the table. `move` says which move it is; `seat` counts from 0, and slots from 1.

/** One Spell cast or one ability used, on the dungeon at `seat`. What is left out is worked out or asked for. */
const newUse = (fields) => withDefaults({ move: "use", card: null, ...data.defaults.use }, fields);

/** Heroes go through a dungeon, one after another. With none, one with no ability goes all the way. */
function newRun({ heroes = [], uses = [], seat = 0 }) {
  return { move: "run", heroes: heroes.map(({ card, item = null }) => ({ card, item })), uses: uses.map(newUse), seat };
}

/** The move, with the default of each field that it leaves out. */
function newMove(fields) {
  if (fields.move === "use") return newUse(fields);
  if (fields.move === "run") return newRun(fields);
  return withDefaults(fields.move === "next-turn" ? { heroes_out: false } : { seat: 0 }, fields);
}
