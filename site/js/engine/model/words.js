// Folding typed text, and putting words into a sentence.

/** Lower-case words without accents or punctuation. */
function words(text) {
  const folded = [...text.toLowerCase()].map((letter) => lookUp(data.letters, letter) ?? letter).join("");
  return folded.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** What two spellings of one name share. A collector number loses its leading zeros. */
function nameKey(name) {
  const found = words(name);
  const key = found.slice(found.length > 1 && found[0] === "the" ? 1 : 0).join("") || name.trim().toLowerCase();
  return key.replace(/^([a-z]{3})0+(?=\d+$)/, "$1");
}

const capitalized = (text) => text.slice(0, 1).toUpperCase() + text.slice(1);

/** As in a sentence: a, b and c. */
function listing(items, last = "and") {
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} ${last} ${items.at(-1)}` : items.join("");
}

/** A number with its noun: 1 coin, 2 Heroes. */
function counted(number, noun) {
  const plural = /(s|hero)$/i.test(noun) ? "es" : "s";
  return `${number} ${noun}${number === 1 ? "" : plural}`;
}

/** A sentence that names the nearest choice, with a leading space; empty if none is near. */
function didYouMean(typed, choices) {
  const likeness = (choice) => (2 * matchingLetters(choice, typed)) / (choice.length + typed.length);
  const near = choices.filter((choice) => likeness(choice) >= 0.6);
  near.sort((one, other) => likeness(other) - likeness(one) || (one < other ? 1 : -1));
  return near.length ? ` Did you mean ${near[0]}?` : "";
}

/** As Python's difflib counts them: the longest shared run, and then the same on each side of it. */
function matchingLetters(one, other) {
  for (let length = Math.min(one.length, other.length); length > 0; length--) {
    for (let start = 0; start + length <= one.length; start++) {
      const found = other.indexOf(one.slice(start, start + length));
      if (found < 0) continue;
      const before = matchingLetters(one.slice(0, start), other.slice(0, found));
      return before + length + matchingLetters(one.slice(start + length), other.slice(found + length));
    }
  }
  return 0;
}
