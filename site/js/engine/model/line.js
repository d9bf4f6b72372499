// The dungeon line: a whole dungeon as one line of text, read and written.
// `find(name, kind)` gives the card of this name; it prefers one of the kind wanted, and throws if there is none.

const MAX_LENGTH = 2000;
const MAX_ICONS = 20;
const COUNTS = ["coins", "souls", "wounds", "spells"];
const MARKS = {
  "top room": ["new", "deactivated", "face-down", "treasure", "damage", "counters", "coins"],
  "covered room": [],
  miniboss: ["new", "reset", "face-down"],
  boss: ["leveled", "treasure", ...COUNTS],
};
const WITH_VALUE = ["treasure", "damage", "counters", ...COUNTS];
const SPELLINGS = {
  facedown: "face-down", levelled: "leveled", soul: "souls", wound: "wounds", coin: "coins", spell: "spells",
  counter: "counters",
};
const QUOTED = '["“”][^"“”]*["“”]';
// A collector number, or an id of this project's own such as VOV-robobas.
const CARD_ID = /^(?:[A-Za-z]{3} ?[0-9]{1,3}|[A-Z][A-Z0-9]*-[A-Za-z0-9_-]+)$/;
const PLACES = {
  room: "A slot starts with a room",
  miniboss: "Only a miniboss follows +",
  boss: "Only a boss can stand here",
};
const WHERE = {
  room: "Start a slot with it: ROOM, ROOM, or ROOM / ROOM for a stack.",
  miniboss: "Put it after its room: ROOM + MINIBOSS.",
  boss: "Put it at the end of the line, after |.",
  spell: "Cast it with --use, or give a Spell in effect with --spell.",
  hero: "A Hero is no part of a dungeon.",
  item: "An Item is no part of a dungeon.",
};

/** Split at a mark, but not inside parentheses or double quotes. */
function split(text, mark) {
  const pieces = [""];
  let depth = 0;
  for (const [part] of text.matchAll(new RegExp(`${QUOTED}|.`, "gs"))) {
    if (part === "(") depth += 1;
    if (part === ")") depth -= 1;
    if (depth !== 0 && depth !== 1) break;
    if (part === mark && !depth) pieces.push("");
    else pieces[pieces.length - 1] += part;
  }
  if (depth) throw new BadInput(`The parentheses in "${text.trim()}" do not pair up. A mark looks like (new).`);
  return pieces.map((piece) => piece.trim());
}

/** The cards have no identities until they are put on a table. */
function readLine(line, find) {
  const length = [...line].length;
  if (length > MAX_LENGTH) {
    throw new BadInput(`A dungeon line may be ${MAX_LENGTH} characters long; this one has ${length}.`);
  }
  const [rooms, ...bosses] = split(line, "|");
  if (bosses.length > 1) throw new BadInput("A dungeon has one boss, so the line has one | at most.");
  const slots = rooms ? split(rooms, ",") : [];
  if (slots.includes("")) {
    throw new BadInput(`Slot ${slots.indexOf("") + 1} is empty. Remove its comma, or write "room" there.`);
  }
  if (slots.length > MAX_ROOMS) {
    throw new BadInput(
      `A dungeon has ${MAX_ROOMS} slots at most; this line has ${slots.length}. ` +
        "Write a room built on another as TOP / BOTTOM.",
    );
  }
  const stacks = slots.map((text, place) => readStack(text, place + 1, find));
  return { ...(bosses.length ? readBoss(bosses[0], find) : newSeat()), stacks };
}

/** What stands after the |: the boss and its player's counts. */
function readBoss(text, find) {
  const [name, marks] = nameAndMarks(text, "boss");
  const card = bossByXp(name) ?? readCard(marks.size && !name ? "boss" : name, "boss", find);
  return newSeat({
    boss: newBoss(card, { leveled: marks.has("leveled"), treasure: readTreasure(marks.get("treasure")) }),
    souls: readCount(marks, "souls"),
    wounds: readCount(marks, "wounds"),
    coins: readCount(marks, "coins"),
    spells: readCount(marks, "spells"),
  });
}

/** Split NAME@2. */
function readLevel(text) {
  const at = text.lastIndexOf("@");
  if (at < 0 || new RegExp(`^${QUOTED}$`).test(text.trim())) return [text, null];
  const level = text.slice(at + 1).trim();
  if (!["1", "2", "3"].includes(level)) {
    throw new BadInput(`A miniboss has levels 1, 2 and 3, so "${text.trim()}" cannot be. Write @1, @2 or @3.`);
  }
  return [text.slice(0, at).trim(), Number(level)];
}

function readStack(text, slot, find) {
  const [pile, ...minibosses] = split(text, "+");
  if (minibosses.length > 1) {
    throw new BadInput(`Slot ${slot} has ${minibosses.length} minibosses; a stack holds one at most.`);
  }
  if (minibosses.length && split(minibosses[0], "/").length > 1) {
    throw new BadInput(`In slot ${slot}, write the miniboss after the whole stack: TOP / BOTTOM + MINIBOSS.`);
  }
  const [top, ...covered] = split(pile, "/");
  const [name, marks] = nameAndMarks(top, "top room");
  const names = [name, ...covered.map((room) => nameAndMarks(room, "covered room")[0])];
  if (marks.has("face-down") && marks.size > 1) {
    const other = [...marks.keys()].find((mark) => mark !== "face-down");
    throw new BadInput(`Slot ${slot} is face down, so it is not yet a room and cannot be marked (${other}).`);
  }
  const rooms = names.map((room) => newRoom(readCard(room, "room", find)));
  return newStack(slot, rooms, {
    miniboss: minibosses.length ? readMiniboss(minibosses[0], find) : null,
    new: marks.has("new"),
    deactivated: marks.has("deactivated"),
    face_down: marks.has("face-down"),
    treasure: readTreasure(marks.get("treasure")),
    damage: readDamage(marks.get("damage")),
    counters: readCount(marks, "counters"),
    coins: readCount(marks, "coins"),
  });
}

function readMiniboss(text, find) {
  const [named, marks] = nameAndMarks(text, "miniboss");
  const [name, level] = readLevel(named);
  if (marks.has("face-down") && (marks.size > 1 || level > 1)) {
    throw new BadInput(`"${text}" is face down, so it has no level yet and takes no other mark.`);
  }
  return newMiniboss(readCard(name, "miniboss", find), {
    level: level ?? 1, new: marks.has("new"), reset: marks.has("reset"), face_down: marks.has("face-down"),
  });
}

function readCard(name, kind, find) {
  if (!name) throw new BadInput(`A ${kind} is missing from the line. Name it, or write "${kind}" as a stand-in.`);
  const quoted = unquoted(name) !== name;
  if (kind === "room" && name.includes("@") && !quoted) {
    throw new BadInput(`Only a miniboss has a level, but "${name}" stands where a room goes. ${WHERE.miniboss}`);
  }
  const card = quoted ? find(unquoted(name), kind) : (standIn(name) ?? find(name, kind));
  if (card.kind !== kind) {
    const article = card.kind === "item" ? "an" : "a";
    throw new BadInput(`${PLACES[kind]}, but ${card.name} is ${article} ${card.kind}. ${WHERE[card.kind]}`);
  }
  return card;
}

const unquoted = (name) => name.replace(new RegExp(`^${QUOTED}`), (quoted) => quoted.slice(1, -1));

/** The text before the first mark, and the text after it. */
function partition(text, mark) {
  const [head, ...rest] = text.split(mark);
  return [head, rest.join(mark)];
}

/** An id in parentheses stays with the name. */
function nameAndMarks(text, place) {
  let name = "";
  const marks = new Map();
  for (const [piece] of text.matchAll(new RegExp(`${QUOTED}|\\([^()]*\\)|.`, "gs"))) {
    const written = piece.slice(1, -1).trim();
    if (!piece.startsWith("(") || (CARD_ID.test(written) && written.toLowerCase() !== "face-down")) {
      name += piece;
      continue;
    }
    name += " ";
    // (new, deactivated) is two marks; (treasure: mage, thief) is one.
    for (const part of written.split(written.includes(":") ? /,(?=[^,]*:)/ : ",")) {
      const [head, value] = partition(part, ":");
      const spelled = words(head).join("");
      const mark = lookUp(SPELLINGS, spelled) ?? spelled;
      if (!MARKS[place].includes(mark) || (value.trim() && !WITH_VALUE.includes(mark))) {
        throw new BadInput(wrongMark(part.trim(), mark, place));
      }
      if (marks.has(mark)) throw new BadInput(`"${text}" has the mark (${mark}) twice. Keep one.`);
      marks.set(mark, value.trim());
    }
  }
  return [name.trim().replace(/\s+/g, " "), marks];
}

function readCount(marks, mark) {
  if (!marks.has(mark)) return null;
  if (!/^[0-9]{1,3}$/.test(marks.get(mark))) {
    throw new BadInput(`"${marks.get(mark)}" is no number of ${mark}. Write a whole number, such as (${mark}: 2).`);
  }
  return Number(marks.get(mark));
}

function wrongMark(written, mark, place) {
  const homes = Object.keys(MARKS).filter((other) => MARKS[other].includes(mark) && other !== place);
  if (homes.length) return `The mark (${written}) goes after the ${listing(homes, "or the")}, not after a ${place}.`;
  if (!MARKS[place].length) return `A ${place} takes no marks, so remove (${written}).`;
  const allowed = listing(MARKS[place].map((one) => (WITH_VALUE.includes(one) ? `(${one}: ...)` : `(${one})`)));
  return `(${written}) is no mark.${didYouMean(mark, MARKS[place])} A ${place} takes ${allowed}.`;
}

function readTreasure(text) {
  if (text === undefined) return null;
  if (text.toLowerCase() === "none") return [];
  const treasure = [];
  for (const part of text.toLowerCase().replace(/\s*[*×]\s*/g, "*").match(/[^\s,]+/g) ?? [""]) {
    const [name, times] = partition(part, "*");
    const known = TREASURES.includes(name);
    if (!known || (part.includes("*") && !(/^[0-9]{1,2}$/.test(times) && Number(times) <= MAX_ICONS))) {
      throw new BadInput(
        `"${part}" is no treasure.${known ? "" : didYouMean(name, TREASURES)} Write ` +
          `(treasure: none), or any of ${listing(TREASURES)}, with *2 up to *${MAX_ICONS} to repeat one.`,
      );
    }
    treasure.push(...Array(Number(times || 1)).fill(name));
  }
  return inTreasureOrder(treasure);
}

const inTreasureOrder = (icons) => TREASURES.flatMap((name) => icons.filter((icon) => icon === name));

function readDamage(text) {
  if (text === undefined) return null;
  const found = text.replaceAll("−", "-").match(/^([+-]?)\s*([0-9]{1,3})$/);
  if (!found) {
    throw new BadInput(`"${text}" is no damage. Write (damage: +3) to add to it, or (damage: 4) to replace it.`);
  }
  return { amount: Number(found[1] + found[2]), added: found[1] !== "" };
}

/** A name that reads back as this card: its id, where the name is shared or looks like something else. */
function lineName({ id, name, namesake }) {
  if (!id) return name;
  const unsafe = /[,/+|@():"“”]/.test(name) || /[\p{C}\p{Z}]/u.test(name.replaceAll(" ", ""));
  return namesake || unsafe || isStandIn(name) || bossByXp(name) ? id : name;
}

function writeLine(seat) {
  let line = seat.stacks.map(writeStack).join(", ");
  if (seat.boss) {
    line += ` | ${seat.boss.card.line_name}${writeFlags(seat.boss, "leveled")}${writeTreasure(seat.boss.treasure)}`;
    line += writeCounts(seat, ...COUNTS.filter((count) => count !== "coins" || seat.coins_in_line));
  }
  return line.trim();
}

function writeCounts(value, ...fields) {
  return fields.map((field) => (value[field] === null ? "" : ` (${field}: ${value[field]})`)).join("");
}

function writeStack(stack) {
  const { damage, miniboss } = stack;
  let top = topOf(stack).line_name + writeFlags(stack, "new", "deactivated", "face_down");
  top += writeTreasure(stack.treasure);
  if (damage) top += ` (damage: ${damage.added && damage.amount >= 0 ? "+" : ""}${damage.amount})`;
  top += writeCounts(stack, "counters", "coins");
  const text = [top, ...stack.rooms.slice(1).map((room) => room.card.line_name)].join(" / ");
  if (!miniboss) return text;
  const level = miniboss.level > 1 ? `@${miniboss.level}` : "";
  return `${text} + ${miniboss.card.line_name}${level}${writeFlags(miniboss, "new", "reset", "face_down")}`;
}

function writeFlags(value, ...fields) {
  return fields.map((field) => (value[field] ? ` (${field.replace("_", "-")})` : "")).join("");
}

function writeTreasure(treasure) {
  if (treasure === null) return "";
  const withTimes = (name) => (countOf(treasure, name) > 1 ? `${name}*${countOf(treasure, name)}` : name);
  return ` (treasure: ${unique(treasure).map(withTimes).join(" ") || "none"})`;
}
