// The game that a question is about. A setting that nobody gave takes its ordinary value, and the answer says so.

/** With the players and sets that the named cards call for, where `game.guessed` lists those. */
function completed(game, named) {
  const catalogue = Object.values(data.sets);
  const homes = named.map((card) => setOf(card.set)).filter(Boolean);
  const forFive = named.some((card) => card.explorer) || homes.some((home) => home.seats_six);
  const players = game.guessed.includes("players") && forFive ? 5 : game.players;
  if (!game.guessed.includes("sets")) return { ...game, players };
  const sets = catalogue.filter((set) => homes.includes(set) && !set.seats_six);
  if (!sets.some((set) => set.is_base)) sets.unshift(catalogue.find((set) => set.is_base));
  if (players >= 5) sets.push(...catalogue.filter((set) => set.seats_six));
  return { ...game, players, sets };
}

function* assumptions(game) {
  if (game.guessed.includes("players")) yield say(game.players ? "assumed-five-players" : "assumed-players");
  if (game.guessed.includes("sets")) {
    const sets = listing(game.sets.map((set) => set.name));
    yield say(game.sets.length > 1 ? "assumed-sets" : "assumed-set", null, { sets });
  }
  if (game.guessed.includes("edition")) yield say("assumed-edition");
  if (game.edition === "2023") yield say("assumed-old-cards");
}
