// Mirrors bmref/find/reading.py, over the rows of bmref/find/forms.py.
(() => {
  const { words, singular, nearest } = bmref.words;
  const { names, sets, mentions, terms, rarity } = bmref.asking;
  const { CONDITIONS, STAND_IN, REWRITES, MARKS, STATE_WORDS, FORMS, SET_FORMS } = bmref.askData.constants;
  const { MAX_WORDS, PLAIN_NAME, TOKEN, GAME_TITLE, MENDED_LENGTH, MAX_NAME_WORDS } = bmref.askData.constants;
  const whole = (pattern) => new RegExp(`(?<![^ ])(?:${pattern})(?![^ ])`, "g");
  const tidy = (text) => text.split(" ").filter(Boolean).join(" ");

  class InDoubt extends Error {}

  function misspelt(said) {
    const named = mentions(said, names);
    const isStrange = (word) => terms([word]).some((term) => rarity(term) === undefined);
    const found = new Map();
    for (let start = 0; start < said.length; start++) {
      for (let end = Math.min(said.length, start + MAX_NAME_WORDS); end > start; end--) {
        const run = said.slice(start, end);
        const key = run.map(singular).join("");
        const isFree = !named.some((mention) => mention.start < end && start < mention.end);
        if (key.length < MENDED_LENGTH || !/^\p{L}+$/u.test(key) || !isFree || !run.some(isStrange)) continue;
        const alike = [...names.keys()].filter((spelling) => spelling[0] === key[0]);
        const near = nearest(key, alike, 1).map((spelling) => names.get(spelling));
        if (new Set(near.map((name) => `${name.ids}`)).size === 1) found.set(key, near[0]);
      }
    }
    return found;
  }

  function withTokens(said, known) {
    const found = mentions(said, known);
    const tokens = [...said];
    for (const [place, { start, end, name }] of [...found.entries()].reverse()) {
      if (name.ids.length > 1) throw new InDoubt();
      tokens.splice(start, end - start, `${name.kind.toUpperCase()}${place}`);
    }
    return [tokens.join(" "), found.map(({ name }) => ({ name, marks: {} }))];
  }

  function withStandIns(text, pieces) {
    return text.replace(whole(STAND_IN), (found) => {
      const kind = found.startsWith("mini") ? "miniboss" : "room";
      const label = kind === "miniboss" ? kind : tidy(`${found.replace(/room$/, "")} room`);
      pieces.push({ name: { ids: [], kind, label, usable: [] }, marks: {} });
      return `${kind.toUpperCase()}${pieces.length - 1}`;
    });
  }

  // Replaces each match by `becomes`, or else by its group. Also gives what went in for each.
  function replace(text, pattern, becomes) {
    const put = [];
    const replaced = text.replace(whole(pattern), (_, group) => {
      put.push(becomes ?? group);
      return put.at(-1);
    });
    return [tidy(replaced), put];
  }

  function note(facts, fact, value) {
    if ((facts[fact] ??= value) !== value) throw new InDoubt();
  }

  function withSettings(facts, settings) {
    const players = String(settings.players || "");
    const sameGame = (facts.players ?? players) === players;
    const known = { players, edition: settings.edition, sets: sameGame ? settings.sets.join(",") : "" };
    return { ...Object.fromEntries(Object.entries(known).filter(([, value]) => value)), ...facts };
  }

  const written = (name) => (new RegExp(PLAIN_NAME).test(name.label) ? name.label : name.ids[0]);

  function inALine({ name, marks: { level, state } }) {
    return written(name) + (level ? `@${level}` : "") + (state ? ` (${state})` : "");
  }

  function inWords({ name, marks: { level, state } }) {
    const article = name.ids.length ? "" : "aeo".includes(name.label[0]) ? "an " : "a ";
    return article + name.label + (level ? ` at level ${level}` : "") + (state ? ` (${STATE_WORDS[state]})` : "");
  }

  function fill(template, texts) {
    const all = texts.length > 1 ? `${texts.slice(0, -1).join(", ")} and ${texts.at(-1)}` : texts[0];
    return template.replace(/\{(\w+)\}/g, (_, place) => (place === "all" ? all : texts[place]));
  }

  function filled(form, pieces, facts, conditions) {
    const { ask, at } = form;
    const moment = facts.phase || facts.step || facts.coins;
    if (moment && ["include", "combine"].includes(ask)) throw new InDoubt();
    if (facts.step && (facts.phase ?? "adventure") !== "adventure") throw new InDoubt();
    const reading = `${[fill(form.says, pieces.map(inWords)), ...conditions].join(" ")}?`;
    if (ask === "combine") {
      const codes = pieces.map((piece) => piece.name.ids[0]).join(",");
      return { reading, ask, card: "", cardId: "", line: "", at: "", facts: { ...facts, sets: codes } };
    }

    const subject = pieces[form.card.slice(1, -1)];
    const last = pieces.at(-1);
    let line = fill(form.line, pieces.map(inALine));
    if (ask === "activate") {
      if (!subject.name.usable.includes(Number(subject.marks.level ?? 0))) throw new InDoubt();
      if (subject.marks.level) facts.level = subject.marks.level;
      if (subject.marks.state) line ||= inALine(subject);
    } else if (ask === "promote" && last.name.kind === "room" && last.marks.state === "new") {
      throw new InDoubt();
    } else if (Object.keys(subject.marks).length && ask !== "promote") {
      throw new InDoubt();
    }
    return { reading, ask, card: written(subject.name), cardId: subject.name.ids[0] ?? subject.name.label, line, at, facts };
  }

  function read(said, known, rows, settings) {
    let [text, pieces] = withTokens(said, known);
    if (!pieces.length) throw new InDoubt();
    const facts = {};
    const conditions = [];
    let put;
    for (const [pattern, fact, value, says] of CONDITIONS) {
      [text, put] = replace(text, pattern, "");
      if (!put.length) continue;
      note(facts, fact, value);
      conditions.push(says);
    }
    [text] = replace(text, GAME_TITLE, "");
    text = withStandIns(text, pieces);
    for (const [pattern, becomes] of REWRITES) [text] = replace(text, pattern, becomes);
    for (const [pattern, fact, value] of MARKS) {
      [text, put] = replace(text, pattern);
      for (const token of put) note(pieces[token.replace(/[A-Z]/g, "")].marks, fact, value);
    }

    const ordered = [...text.matchAll(TOKEN)].map(([, , place]) => pieces[place]);
    const shape = text.replace(new RegExp(TOKEN, "g"), "$1");
    const given = [...Object.keys(facts), ...ordered.flatMap((piece) => Object.entries(piece.marks).flat())];
    if (settings.players) given.push("usual players");
    for (const [pattern, ask, says, card, line, at, needs] of rows) {
      const needsMet = !needs.length || needs.some((fact) => given.includes(fact));
      if (needsMet && new RegExp(`^(?:${pattern})$`).test(shape)) {
        return filled({ ask, says, card, line, at }, ordered, withSettings(facts, settings), conditions);
      }
    }
    throw new InDoubt();
  }

  bmref.asking.readForOracle = (text, settings) => {
    const said = words(text);
    if (said.length > MAX_WORDS) return null;
    for (const [known, rows] of [[new Map([...names, ...misspelt(said)]), FORMS], [sets, SET_FORMS]]) {
      try {
        return read(said, known, rows, settings);
      } catch (error) {
        if (!(error instanceof InDoubt)) throw error;
      }
    }
    return null;
  };
})();
