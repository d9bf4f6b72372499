// Mirrors bmref/model/words.py. Its tables come with the index.
(() => {
  const { letters, numbers } = bmref.index;
  const own = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);

  function words(text) {
    const folded = [...text.toLowerCase()].map((letter) => own(letters, letter) ?? letter).join("");
    return folded.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").match(/[\p{L}\p{N}]+/gu) ?? [];
  }

  // The words, with a sign before a number spelled out: "+1 damage" is plus, 1, damage. 1-6 has no sign.
  function signedWords(text) {
    return words(text.replace(/(?<![0-9A-Za-z])\+(?=[0-9])/g, " plus ").replace(/(?<![0-9A-Za-z])[-–−](?=[0-9])/g, " minus "));
  }

  function singular(word) {
    if (own(numbers, word) || word.length <= 3) return own(numbers, word) ?? word;
    return word.replace(/(?<!s)s$/, "").replace(/(?<=[hisoxz])e$/, "").replace(/y$/, "i");
  }

  function nameWords(name) {
    const found = words(name);
    return found.length > 1 && found[0] === "the" ? found.slice(1) : found;
  }

  const nameKey = (name) => (nameWords(name).join("") || name.trim().toLowerCase()).replace(/^([a-z]{3})0+(?=\d+$)/, "$1");

  // Edits between two words, where swapping two neighbouring letters is one.
  function distance(a, b) {
    const rows = [[...Array(b.length + 1).keys()]];
    for (let i = 1; i <= a.length; i++) {
      const row = (rows[i] = [i]);
      for (let j = 1; j <= b.length; j++) {
        row[j] = Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + (a[i - 1] !== b[j - 1]));
        if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
      }
    }
    return rows[a.length][b.length];
  }

  function nearest(typed, choices, most = 3) {
    const allowed = Math.min(most, typed.length < 4 ? 0 : typed.length < 7 ? 1 : typed.length < 14 ? 2 : 3);
    const near = choices
      .filter((choice) => Math.abs(choice.length - typed.length) <= allowed)
      .map((choice) => [choice, distance(typed, choice)]);
    const least = Math.min(allowed, ...near.map(([, edits]) => edits));
    return near.filter(([, edits]) => edits === least).map(([choice]) => choice);
  }

  // How many letters two words share, in order.
  function lettersInCommon(a, b) {
    let above = Array(b.length + 1).fill(0);
    for (const letter of a) {
      const row = [0];
      for (let j = 1; j <= b.length; j++) row[j] = letter === b[j - 1] ? above[j - 1] + 1 : Math.max(above[j], row[j - 1]);
      above = row;
    }
    return above[b.length];
  }

  // As in a sentence: a, b and c.
  const listing = (items, last = "and") => (items.length > 1 ? `${items.slice(0, -1).join(", ")} ${last} ${items.at(-1)}` : items.join(""));

  bmref.words = { own, words, signedWords, singular, nameWords, nameKey, nearest, lettersInCommon, listing };
})();
