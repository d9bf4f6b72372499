// Picks a card from a few letters of its name.
(() => {
  const { element, engine, board } = bmref;
  const { button, fill, sheet } = board.controls;
  const SHOWN = 12;
  const FEW = 30;
  const STAND_INS = [
    "room", "monster room", "trap room", ...engine.TREASURES.flatMap((type) => [`${type} room`, `advanced ${type} room`]),
    "miniboss", "boss", "spell",
  ];
  const folded = new WeakMap();

  function namesOf(card) {
    if (!folded.has(card)) folded.set(card, [card.name, ...card.aliases, card.id].map(engine.words));
    return folded.get(card);
  }

  // 0 for the start of a name, 1 for the starts of its words, 2 for letters inside it, and 3 for no match.
  function closeness(card, typed) {
    const joined = typed.join("");
    return Math.min(...namesOf(card).map((name, n, all) => {
      if (n === all.length - 1) return name.join("") === joined ? 0 : 3; // an id is typed whole
      if (name.join("").startsWith(joined)) return 0;
      if (typed.every((start) => name.some((word) => word.startsWith(start)))) return 1;
      return joined.length > 2 && name.join("").includes(joined) ? 2 : 3;
    }));
  }

  function matching(cards, typed) {
    const ranked = cards.map((card) => [closeness(card, typed), card]).filter(([rank]) => rank < 3);
    return ranked.sort(([a, one], [b, other]) => a - b || one.name.localeCompare(other.name, "en")).map(([, card]) => card);
  }

  function isInPlay(card) {
    const { sets, guessed } = board.game.state.table.game;
    return !card.id || guessed.includes("sets") || sets.some((set) => [set.code, set.filed_under].includes(card.set));
  }

  // A stand-in that the text spells out, such as "advanced mage trap room", a Health or an XP.
  function spelledOut(text) {
    try {
      return [engine.standIn(text), engine.bossByXp(text), engine.plainHero(text)].filter(Boolean);
    } catch {
      return []; // words that contradict each other spell no card
    }
  }

  // `kinds` are the kinds of card on offer, `fits` narrows them, and `first` are shown before anything is typed.
  function pick({ title, kinds, fits = () => true, first, hint = "Two or three letters of its name" }, picked) {
    const wanted = (card) => kinds.includes(card.kind) && fits(card);
    const cards = [...engine.cards.values()].filter(wanted);
    const standIns = STAND_INS.map((name) => engine.standIn(name)).filter(wanted);
    // The Bosses or the Items of a game are few enough to pick without typing.
    const playing = cards.filter(isInPlay);
    const few = playing.length <= FEW ? playing.sort((one, other) => one.name.localeCompare(other.name, "en")) : [];
    const box = element("input", { type: "search", "aria-label": "Card name", placeholder: hint, autofocus: "", autocomplete: "off", autocapitalize: "off", spellcheck: "false", maxlength: 200 });
    const note = element("p", { class: "quiet", role: "status" });
    const list = element("div", { class: "picks" });

    const choose = (card) => sheet.closeFor(() => picked(card));

    function found() {
      const typed = engine.words(box.value);
      if (!typed.length) return first ?? [...standIns.filter(({ name }) => !name.includes(" ")), ...few];
      const spelled = spelledOut(box.value).filter(wanted);
      const others = matching(standIns, typed).filter((card) => !spelled.some(({ name }) => name === card.name));
      const named = matching(cards, typed);
      const inPlay = named.filter(isInPlay);
      return [...spelled, ...(inPlay.length ? inPlay : named), ...others];
    }

    function draw() {
      const all = found();
      const choice = (card) => {
        const notes = [!isInPlay(card) && `${engine.sets[card.set]?.name ?? card.set} is not in this game`];
        return button(board.cards.face(card, { notes }), () => choose(card), { class: `piece ${board.cards.tone(card)}` });
      };
      const shown = box.value ? all.slice(0, SHOWN) : all;
      fill(list, shown.map(choice));
      note.textContent = all.length > shown.length ? `${SHOWN} of ${all.length}: type another letter.` : box.value && !all.length ? "No card has that name." : "";
    }

    function moveByKeys(event) {
      const stops = [box, ...list.children];
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step) stops[stops.indexOf(event.target) + step]?.focus();
      else if (event.key === "Enter" && event.target === box) list.firstChild?.click();
      else return;
      event.preventDefault();
    }

    box.addEventListener("input", draw);
    for (const part of [box, list]) part.addEventListener("keydown", moveByKeys);
    draw();
    const missing = board.cardForm.offer(kinds, () => box.value.trim(), choose);
    sheet.open(title, () => [box, list, note, missing], "tall");
  }

  board.pick = pick;
})();
