// The cards that an owner has entered on this device, as the entries that `bmref import` takes.
(() => {
  const { engine, board } = bmref;
  const device = bmref.onDevice("bmrefCards", 1);
  const builtIn = new Set(engine.cards.keys());
  const STATS = {
    room: ["treasure", "room_type", "advanced", "damage"], miniboss: [], boss: ["treasure", "xp"], spell: ["phases"],
    hero: ["treasure", "health", "epic"], item: ["treasure"],
  };
  const isText = (value) => typeof value === "string" && value.trim() !== "" && value.length <= 5000;
  const isFlag = (value) => typeof value === "boolean";
  const isCount = (value) => Number.isInteger(value) && value >= 0 && value < 1e6;
  const listOf = (allowed) => (value) => Array.isArray(value) && value.length <= 20 && value.every((item) => allowed.includes(item));
  const KEYS = {
    id: (id) => typeof id === "string" && /^[A-Za-z0-9][\w-]{0,199}$/.test(id), name: (name) => isText(name) && name.length <= 200,
    set: isText, kind: (kind) => Object.hasOwn(STATS, kind), copies: isCount, treasure: listOf(engine.TREASURES),
    room_type: (type) => ["monster", "trap"].includes(type), advanced: isFlag, damage: (damage) => damage === "*" || isCount(damage),
    xp: isCount, health: isCount, epic: isFlag, phases: listOf(["build", "adventure"]), explorer: isFlag,
    aliases: (names) => Array.isArray(names) && names.every(isText),
    ...Object.fromEntries(["text", "level1", "level2", "level3", "effect", "effect1", "effect2", "effect3"].map((key) => [key, isText])),
  };

  const effectColumns = (kind) => (kind === "miniboss" ? ["effect1", "effect2", "effect3"] : ["effect"]);
  const entries = () => device.value?.cards ?? [];
  const unread = (entry) => Object.keys(entry).some((key) => key.startsWith("effect") && !board.phrases.read(entry[key], entry.kind, key));

  function cardOf(entry) {
    const { id, name, set, kind, aliases = [], damage } = entry;
    const columns = effectColumns(kind);
    const read = columns.map((column) => (entry[column] ? board.phrases.read(entry[column], kind, column) : null));
    const taught = read.some(Boolean);
    const stats = STATS[kind].filter((key) => key in entry).map((key) => [key, entry[key]]);
    const printed = [["", entry.text], ...Object.entries(engine.LEVELS).map(([level, heading]) => [heading, entry[`level${level}`]])];
    return engine.newCard({
      id, name, set, kind, aliases, ...Object.fromEntries(stats), ...(damage === "*" && { damage: null, variable_damage: true }),
      explorer: entry.explorer ?? entry.treasure?.includes("explorer") ?? null,
      mine: Object.keys(entry), abilities: read.filter(Boolean).flat(), taught,
      printed: Object.fromEntries(printed.filter(([, text]) => text)),
      untaught: taught && kind === "miniboss" ? columns.filter((_, n) => !read[n]).map(board.phrases.levelOf) : [],
      unknown: [...STATS[kind].filter((key) => !(key in entry)), ...(read.every(Boolean) ? [] : ["ability"])],
    });
  }

  let borrowed = []; // the entries of a link's table, until that table is kept or left
  const notOwned = () => borrowed.filter(({ id }) => entries().every((entry) => entry.id !== id));

  // A card that the site was built with wins over an entry with its id.
  function register() {
    for (const id of engine.cards.keys()) if (!builtIn.has(id)) engine.cards.delete(id);
    for (const entry of [...entries(), ...notOwned()]) if (!builtIn.has(entry.id)) engine.cards.set(entry.id, cardOf(entry));
  }

  function update(change) {
    device.refresh();
    device.save({ cards: change(entries()) });
    register();
    board.game.reread();
  }

  const save = (added) => update((old) => [...old.filter(({ id }) => added.every((entry) => entry.id !== id)), ...added]);
  const forget = (gone) => update((old) => old.filter(({ id }) => id !== gone));

  // As `bmref add` makes it, so that both know the card by one id.
  const idFor = (set, name) => `${engine.sets[set] ? set : "OWN"}-${engine.words(name).join("-").replace(/[^a-z0-9-]/g, "").slice(0, 40).replace(/^-+|-+$/g, "") || "card"}`;

  // An export lists what its owner entered under `mine`, and names a home-made set apart from its cards.
  function entryOf(card, n, sets) {
    const given = Object.keys(KEYS).filter((key) => !Array.isArray(card.mine) || card.mine.includes(key));
    const values = { ...card, ...(card.variable_damage && { damage: "*" }), set: sets.find((set) => set?.code === card.set)?.name ?? card.set };
    const entry = Object.fromEntries(given.filter((key) => values[key] != null).map((key) => [key, values[key]]));
    const wrong = ["name", "set", "kind", ...Object.keys(entry)].find((key) => !KEYS[key](entry[key]));
    if (wrong) throw new engine.BadInput(`Card ${n + 1} has no ${wrong} that this page can read. Nothing was loaded.`);
    return { id: idFor(entry.set, entry.name), ...entry };
  }

  function borrow(listed) {
    borrowed = listed.map((card, n) => entryOf(card, n, [])).filter(({ id }) => !builtIn.has(id));
    register();
  }

  function keepBorrowed() {
    if (borrowed.length) update((old) => [...old, ...notOwned()]);
    borrowed = [];
  }

  // The entries of those cards that a packed table names.
  function namedIn(packed) {
    const text = JSON.stringify(packed);
    return [...entries(), ...notOwned()].filter(({ id }) => text.includes(`"${id}"`));
  }

  // Loads the whole cards of a file, and says what it did.
  function load(text) {
    let file;
    try {
      file = JSON.parse(text);
    } catch {
      throw new engine.BadInput("That file is not JSON. Make one with: bmref export is:mine --format json");
    }
    const listed = Array.isArray(file) ? file : file?.cards;
    if (!Array.isArray(listed) || listed.some((card) => typeof card !== "object" || !card)) throw new engine.BadInput("That file holds no list of cards.");
    const isNew = (card) => !builtIn.has(card.id) && (!Array.isArray(card.mine) || card.mine.includes("id"));
    const added = listed.flatMap((card, n) => (isNew(card) ? [entryOf(card, n, Array.isArray(file.sets) ? file.sets : [])] : []));
    save(added);
    const [skipped, beyond] = [listed.length - added.length, added.filter(unread).map(({ name }) => name)];
    return [
      `Loaded ${added.length} card${added.length === 1 ? "" : "s"}.`,
      skipped && `Left out ${skipped} that this site has already.`,
      beyond.length && `The effect of ${engine.listing(beyond)} is beyond this page’s phrases, so verdicts say that it goes unread.`,
      (skipped || beyond.length) && "A site made by `bmref site build` carries all your cards and changes.",
    ].filter(Boolean).join(" ");
  }

  const asFile = () => `${JSON.stringify({ format: "bmref-export", version: 1, sets: [], cards: entries() }, null, 1)}\n`;

  try {
    register();
  } catch {
    device.setAside();
  }
  board.ownCards = {
    STATS, entries, effectColumns, idFor, cardOf, save, forget, load, asFile, borrow, keepBorrowed, namedIn,
    has: (id) => !builtIn.has(id),
    warning: () => (device.trouble === "refused" && !entries().length ? null : device.warning("your cards")),
    watch: (changed) => device.watch(() => {
      register();
      board.game.reread();
      changed();
    }),
  };
})();
