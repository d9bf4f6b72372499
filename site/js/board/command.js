// The `bmref` command that asks the same question in a terminal.
(() => {
  const { engine, board } = bmref;

  function quoted(word) {
    if (/^[\w@,.-]+$/.test(word)) return word;
    return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
  }

  // `options` has a value, a list of values, or true for a flag. Any other value leaves the option out.
  function command(words, options = {}) {
    const { players, sets, edition, guessed } = board.game.state.table.game;
    const settings = { players, sets: sets.map(({ code }) => code).join(), edition };
    const given = Object.entries(settings).filter(([name]) => !guessed.includes(name));
    const parts = [...Object.entries(options), ...given].flatMap(([name, value]) => {
      if (value === true) return [`--${name}`];
      return [value].flat().filter((one) => one || one === 0 || one === "").flatMap((one) => [`--${name}`, `${one}`]);
    });
    return ["bmref", ...words, ...parts].map(quoted).join(" ");
  }

  // A level-up that the oracle inferred is left for it to infer again.
  function line(seat) {
    return engine.writeLine(seat.boss?.inferred ? { ...seat, boss: { ...seat.boss, leveled: false } } : seat);
  }

  // About the dungeon that is shown. A line holds the coins only if it has a boss.
  function onDungeon(words, options = {}) {
    const { seat } = board.game;
    return command(words, { dungeon: seat.described && line(seat), ...options, coins: !seat.boss && seat.coins });
  }

  board.command = { command, onDungeon, line };
})();
