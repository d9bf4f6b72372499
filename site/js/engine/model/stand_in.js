// Stand-ins: cards with no ability, for a card that the database lacks or that does not matter.

const ROOM_WORDS = ["room", "advanced", "ordinary", "monster", "trap", ...data.treasures];

const standInCard = (name, kind, fields) => newCard({ id: "", name, kind, explorer: false, ...fields });

function isStandIn(text) {
  try {
    return standIn(text) !== null;
  } catch (error) {
    if (error instanceof BadInput) return true;
    throw error;
  }
}

/** The card that these words stand for, if they consist of a stand-in's words alone. */
function standIn(text) {
  const said = text.trim() === "_" ? ["room"] : words(text);
  const kind = said.join(" ").replace("mini boss", "miniboss");
  if (["miniboss", "spell", "boss"].includes(kind)) return standInCard(kind, kind);
  if (!said.length || !said.every((word) => ROOM_WORDS.includes(word))) return null;
  for (const [one, other] of [ROOM_TYPES, ["advanced", "ordinary"]]) {
    if (said.includes(one) && said.includes(other)) {
      throw new BadInput(`"${text.trim()}" cannot be both ${one} and ${other}. Keep one of the two words.`);
    }
  }
  const treasure = TREASURES.flatMap((name) => said.filter((word) => word === name));
  const type = ROOM_TYPES.find((name) => said.includes(name)) ?? null;
  const advanced = said.includes("advanced");
  const name = [advanced && "advanced", ...treasure, type, "room"].filter(Boolean).join(" ");
  const explorer = treasure.includes("explorer");
  return standInCard(name, "room", { treasure: orElse(treasure, null), room_type: type, advanced, explorer });
}

/** A boss by XP alone has no treasure. */
function bossByXp(text) {
  const found = text.trim().match(/^([0-9]{1,9})\s*(?:xp)?$/i);
  return found && standInCard(String(Number(found[1])), "boss", { xp: Number(found[1]), treasure: [] });
}

/** A hero by treasure or by health: mage, 6, epic 11. */
function plainHero(text) {
  const said = words(text);
  const epic = lookUp({ epic: true, ordinary: false }, said[0]);
  const rest = said.slice(epic === null ? 0 : 1).filter((word) => word !== "hero");
  if (rest.length !== 1 || /[-.]/.test(text)) return null;
  const treasure = TREASURES.filter((name) => [name, `${name}s`].includes(rest[0]));
  if (treasure.length) return standInCard(treasure[0], "hero", { treasure, epic });
  return /^[0-9]{1,4}$/.test(rest[0]) ? standInCard("the Hero", "hero", { health: Number(rest[0]), epic }) : null;
}
