// The sheets for an owner's cards: the form for one that is missing, and the list that saves to and loads from a file.
(() => {
  const { element, engine, board } = bmref;
  const { button, buttons, select, textBox, stepper, sheet } = board.controls;
  const { ownCards, phrases, cards } = board;
  const VAULT = "VOV";
  const KINDS = ["room", "miniboss", "spell", "boss"];
  const UNKNOWN = [undefined, "Unknown"];
  const LIKE = "like";

  function effectFields(entry, column, set) {
    const level = phrases.levelOf(column);
    const label = level ? engine.LEVELS[level] : "Effect";
    const offers = phrases.offersFor(entry.kind, column);
    const text = entry[column];
    const found = text && phrases.match(text, offers);
    const models = phrases.models(entry.kind, level).sort((one, other) => one.name.localeCompare(other.name, "en"));
    const likeText = (card) => `like ${card.namesake ? card.id : card.name}${level ? `@${level}` : ""}`;
    const isLike = models.some((card) => likeText(card) === text);
    const example = (phrase) => phrases.write(phrase, phrase.example);
    const options = [
      [undefined, "Not given"], text && !found && !isLike && [text, text], models.length && [LIKE, "like another card"],
      ...offers.phrases.map((phrase) => [phrase, (phrase === found?.phrase ? text : example(phrase)).replace(/^use:/, "when used:")]),
    ].filter(Boolean);
    const choose = (choice) => set({ [column]: choice === LIKE ? likeText(models[0]) : choice?.words ? example(choice) : choice });
    const words = found && Object.fromEntries(Object.entries(found.chosen).map(([name, choice]) => [name, choice.words]));
    const blank = (name) => select(`${level ? `${level}: ` : ""}${cards.capital(name)}`, offers.blanks[name].map((choice) => [choice.words, choice.words]), words[name],
      (chosen) => set({ [column]: phrases.write(found.phrase, { ...words, [name]: chosen }) }));
    const abilities = text && phrases.read(text, entry.kind, column);
    return [
      element("div", { class: "fields" }, select(label, options, found?.phrase ?? (isLike ? LIKE : text), choose)),
      element("div", { class: "fields" }, ...(found ? phrases.blanksOf(found.phrase).map(blank) : []),
        isLike && select(`${label} is like`, models.map((card) => [likeText(card), card.label]), text, (chosen) => set({ [column]: chosen }))),
      abilities && element("p", { class: "card-text" }, abilities.map(({ sentence }) => sentence).join(" ")),
    ];
  }

  function statFields(entry, set) {
    const menu = (label, key, options) => select(label, [UNKNOWN, ...options], entry[key], (value) => set({ [key]: value }));
    const numbers = Array.from({ length: 13 }, (_, n) => [n, `${n}`]);
    const phases = [[undefined, "Unknown"], ["build", "Build"], ["adventure", "Adventure"], ["build,adventure", "Both"]];
    const byKind = {
      room: () => [
        menu("Type", "room_type", [["monster", "Monster"], ["trap", "Trap"]]), menu("Advanced", "advanced", [[false, "No"], [true, "Yes"]]),
        menu("Damage", "damage", [...numbers, ["*", "Set by its ability"]]),
      ],
      boss: () => [textBox("XP", `${entry.xp ?? ""}`, (xp) => (entry.xp = /^\d{1,6}$/.test(xp) ? Number(xp) : undefined), { inputmode: "numeric", pattern: "\\d{1,6}" })],
      spell: () => [select("Phase", phases, entry.phases?.join(), (chosen) => set({ phases: chosen?.split(",") }))],
    };
    const hasTreasure = ownCards.STATS[entry.kind].includes("treasure");
    const counted = (type) => entry.treasure?.filter((icon) => icon === type).length;
    const setCount = (changed, count) => set({ treasure: engine.TREASURES.flatMap((type) => Array(type === changed ? Math.min(count, 4) : counted(type) ?? 0).fill(type)) });
    return [
      element("div", { class: "fields" }, ...(byKind[entry.kind]?.() ?? []), !hasTreasure && menu("Explorer symbol", "explorer", [[false, "No"], [true, "Yes"]])),
      hasTreasure && element("div", { class: "steppers" }, ...engine.TREASURES.map((type) => stepper(cards.capital(type), counted(type), (count) => setCount(type, count)))),
    ];
  }

  // `saved` gets the card. What is left unknown stays unknown in every verdict.
  function edit(given, kinds, saved) {
    let entry = { ...given };
    let problem = "";
    const set = (changes) => {
      entry = { ...entry, ...changes };
      sheet.redraw();
    };

    function save() {
      const id = entry.id ?? ownCards.idFor(entry.set, entry.name);
      const taken = [...engine.cards.values()].find((card) => card.id !== entry.id && (card.id === id || engine.nameKey(card.name) === engine.nameKey(entry.name)));
      problem = !entry.name ? "Give the card its name." : taken ? `There is a card called ${taken.label} already.` : "";
      if (problem) return sheet.redraw();
      ownCards.save([JSON.parse(JSON.stringify({ id, ...entry }))]); // JSON drops what is unknown
      saved(engine.cards.get(id));
    }

    sheet.open(entry.id ? entry.name : "A missing Vault card", () => [
      element("div", { class: "fields" },
        textBox("Name", entry.name, (name) => (entry.name = name), { maxlength: 200 }),
        kinds.length > 1 && select("Kind", kinds.map((kind) => [kind, cards.capital(kind)]), entry.kind, (kind) => {
          entry = { name: entry.name, set: entry.set };
          set({ kind });
        })),
      ...statFields(entry, set),
      ...ownCards.effectColumns(entry.kind).flatMap((column) => effectFields(entry, column, set)),
      problem && element("p", { class: "callout", role: "alert" }, problem),
      buttons(button("Save the card", save, { class: "main" })),
    ], "tall");
  }

  // The picker's way in. Null if the Vault has no card of these kinds.
  function offer(kinds, typed, saved) {
    const possible = KINDS.filter((kind) => kinds.includes(kind));
    const start = () => edit({ name: typed() && cards.capital(typed()), set: VAULT, kind: possible[0] }, possible, saved);
    return possible.length ? buttons(button("Enter a missing card", start)) : null;
  }

  function download() {
    const href = URL.createObjectURL(new Blob([ownCards.asFile()], { type: "application/json" }));
    element("a", { href, download: "my-board-cards.json" }).click();
  }

  // Windows tools may save text as UTF-16, and then mark it so.
  async function textOf(file) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    return new TextDecoder({ 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8").decode(bytes);
  }

  function list(said = "") {
    const changed = (text) => {
      board.page.amend(null);
      list(text);
    };
    const chooser = element("input", { type: "file", accept: ".json,application/json" });
    chooser.addEventListener("change", async () => {
      try {
        changed(ownCards.load(await textOf(chooser.files[0])));
      } catch (error) {
        if (!(error instanceof engine.BadInput)) throw error;
        list(error.message);
      }
    });
    const forget = ({ id, name }) => {
      if (!confirm(`Forget ${name}?`)) return;
      ownCards.forget(id);
      changed(`Forgot ${name}.`);
    };
    const row = (entry) => buttons(button(entry.name, () => edit(entry, [entry.kind], () => changed(`Saved ${entry.name}.`)), { class: "wordy" }),
      button(bmref.answers.icon("no"), () => forget(entry), { "aria-label": `Forget ${entry.name}` }));
    sheet.open("Your cards", () => [
      element("p", { role: "status" }, said || "Cards that you enter stay on this device. Save them to a file to take them to another, or to the bmref program."),
      ...ownCards.entries().map(row),
      offer(KINDS, () => "", (card) => changed(`Saved ${card.name}.`)),
      ownCards.entries().length && buttons(button("Save to a file", download)),
      element("div", { class: "fields" }, element("label", {}, "Load from a file", chooser)),
    ]);
  }

  board.cardForm = { offer, list };
})();
