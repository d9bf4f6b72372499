// What an address means: a table, a question, or both. docs/board.md lists the forms.
(() => {
  const { engine, board } = bmref;
  const { game } = board;
  const SLOTS = [1, 2, 3, 4, 5];
  const SETTINGS = ["ask", "players", "sets", "edition", "phase", "step", "coins", "built", "promoted", "boss"];

  function oneOf(address, key, allowed) {
    const text = address.get(key) || null;
    const value = allowed.find((one) => `${one}` === text?.toLowerCase());
    if (text && value === undefined) throw new engine.BadInput(`Its ${key} can be ${engine.listing(allowed.map(String), "or")}, not “${text}”.`);
    return value ?? null;
  }

  function readCoins(address) {
    const text = address.get("coins");
    if (text && !/^\d{1,3}$/.test(text)) throw new engine.BadInput(`“${text}” is no number of coins.`);
    return text ? Number(text) : null;
  }

  function readGame(address, players) {
    const codes = address.getAll("sets").flatMap((text) => text.split(",")).filter(Boolean).map((name) => {
      const found = Object.values(engine.sets).find((set) => [set.code, set.name].map(engine.nameKey).includes(engine.nameKey(name)));
      if (!found) throw new engine.BadInput(`“${name}” is no set.`);
      return found.code;
    });
    return engine.newGame({ players, sets: codes, edition: oneOf(address, "edition", ["classic", "2023"]) });
  }

  // Finds cards by id, name or a stand-in's words. One that the site lacks is noted in `lost`, and gets a stand-in.
  function finder(lost, codes = []) {
    return (name, kind) => {
      try {
        return engine.cards.get(name) ?? engine.standIn(name.replaceAll("-", " ")) ?? engine.findCard(name, kind, codes);
      } catch (error) {
        if (!kind || !(error instanceof engine.BadInput)) throw error;
        lost.push(name);
        return engine.standIn(kind);
      }
    };
  }

  // The released form, a field to a card, as a line.
  function lineOfFields(address, find) {
    const name = (key, kind) => find(address.get(key), kind).line_name;
    const mark = (key, allowed) => (address.get(key) ? ` (${oneOf(address, key, allowed)})` : "");
    const miniboss = (n) => ` + ${name(`mini${n}`, "miniboss")}@${oneOf(address, `level${n}`, [1, 2, 3]) ?? 1}${mark(`turn${n}`, ["new", "reset"])}`;
    const stack = (n) => name(`room${n}`, "room") + mark(`state${n}`, ["deactivated", "face-down"]) + (address.get(`mini${n}`) ? miniboss(n) : "");
    const boss = address.get("boss") ? ` | ${name("boss", "boss")}${address.get("leveled") ? " (leveled)" : ""}` : "";
    return SLOTS.filter((n) => address.get(`room${n}`)).map(stack).join(", ") + boss;
  }

  function readDungeon(address, hasFields) {
    const lost = [];
    const settings = readGame(address, oneOf(address, "players", [2, 3, 4, 5, 6]));
    const find = finder(lost, settings.sets.map(({ code }) => code));
    const line = address.get("line") ?? (hasFields || !address.get("ask") ? lineOfFields(address, find) : null);
    const read = line === null ? engine.newSeat({ described: false }) : engine.readLineWith(line, find);
    const seat = { ...read, coins: readCoins(address) ?? read.coins, built: !!address.get("built"), promoted: !!address.get("promoted") };
    return game.stateOf(engine.seated(engine.newTable(settings), seat), { lost: [...new Set(lost)] });
  }

  // From the planner.
  function readNewTable(address) {
    const players = oneOf(address, "seats", [2, 3, 4, 5, 6]);
    let table = engine.newTable(readGame(address, players), { kept: true });
    for (let n = 1; n <= players; n++) table = engine.seated(table, board.seats.newSeat(`Player ${n}`, readCoins(address)));
    return game.stateOf(table, { turn: 0 });
  }

  function readShared(text) {
    try {
      const bytes = Uint8Array.from(atob(decodeURIComponent(text)), (letter) => letter.charCodeAt(0));
      const { table, town, turn, heroesOut, cards = [] } = JSON.parse(new TextDecoder().decode(bytes));
      board.ownCards.borrow(cards);
      return game.unpack({ table, town, turn: Number(turn) || 0, heroesOut: !!heroesOut });
    } catch {
      throw new engine.BadInput("Its table is cut short or damaged, or comes from a newer site. Ask for the link again.");
    }
  }

  function readHero(text) {
    const [hero, item] = text.split("+").map((part) => part.trim());
    return { card: engine.plainHero(hero) ?? engine.findCard(hero, "hero"), item: item ? engine.findCard(item, "item") : null };
  }

  function readQuestion(address, hasFields) {
    // The released page asked about any miniboss until a card was picked.
    const asked = oneOf(address, "ask", ["build", "promote", "cast", "activate", "include", "adventure"]);
    const name = address.get("card") || (hasFields && (asked ?? "build") === "build" ? "miniboss" : null);
    if (!asked && !name) return null;
    const steps = engine.windows.map(({ step }) => step).filter(Boolean);
    const step = oneOf(address, "step", steps);
    const turn = { phase: oneOf(address, "phase", Object.keys(engine.PHASE_NAMES)) ?? (step && "adventure"), step };
    const at = oneOf(address, "at", ["new", ...SLOTS]);
    if (asked === "promote") return { kind: "promote", at, turn };
    if (asked === "adventure") return { kind: "run", heroes: address.getAll("hero").map(readHero), uses: address.getAll("use").map((use) => engine.readUse(use)) };
    if (!name && asked !== "activate") throw new engine.BadInput("It names no card to ask about.");
    const card = name && finder([])(name);
    const kind = asked ?? { room: "build", miniboss: "build", spell: "cast" }[card.kind] ?? "activate";
    if (kind === "build" || kind === "include") return { kind, card, at, turn };
    if (!card) return { kind: "levelThree", at, turn };
    return { kind: "use", use: { card, level: oneOf(address, "level", [1, 2, 3]), origin: at }, casting: kind === "cast", turn };
  }

  // Gives the link's `state`, which is null if it asks about the table on this device, and its `question`.
  function read() {
    const shared = /^#table=(.*)/.exec(location.hash);
    if (shared) return { state: readShared(shared[1]), question: null };
    const address = new URLSearchParams(location.search);
    if (address.get("seats")) return { state: readNewTable(address), question: null };
    const hasFields = !address.has("line") && [...SLOTS.map((n) => `room${n}`), "boss"].some((key) => address.get(key));
    const standsAlone = hasFields || address.has("line") || SETTINGS.some((key) => address.get(key));
    const state = standsAlone ? readDungeon(address, hasFields) : null;
    const question = readQuestion(address, hasFields);
    const at = oneOf(address, "at", ["new", ...SLOTS]);
    const seat = state ? state.table.seats[0] : game.seat;
    if (at === "new" ? question?.kind !== "build" : at > seat.stacks.length) throw new engine.BadInput(`Its dungeon has no slot ${at}.`);
    return { state, question };
  }

  // After the #, so that the players' names never reach the host.
  function link() {
    const { table, town, turn, heroesOut } = game.pack(game.state);
    const cards = board.ownCards.namedIn({ table, town });
    const bytes = new TextEncoder().encode(JSON.stringify({ table, town, turn, heroesOut, cards }));
    return `${location.href.split(/[?#]/)[0]}#table=${btoa(String.fromCharCode(...bytes))}`;
  }

  // Once the table has changed, the address no longer tells of it.
  function clear() {
    if (location.search || location.hash) history.replaceState(null, "", location.pathname);
  }

  board.address = { read, link, clear };
})();
