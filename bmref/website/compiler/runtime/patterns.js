// Python's patterns and matches. patterns.py has translated the pattern itself.
import { py_len } from "./builtins.js";
import { METHODS } from "./methods.js";
import { slice } from "./operators.js";
import { isText, refuse, tuple } from "./values.js";

const LETTER = "\\p{L}\\p{N}_";
const WIDE = { w: LETTER, d: "\\p{Nd}", b: `(?:(?<=[${LETTER}])(?![${LETTER}])|(?<![${LETTER}])(?=[${LETTER}]))` };

export class Pattern {
  constructor(source, flags, names) {
    Object.assign(this, { source, flags, names, compiled: {} });
  }

  // `flag` is "y" to match at `from` alone, or "g" to search on. `after` must match where the pattern ends.
  // Classes as wide as Unicode are slow to compile, so a text in ASCII does without them.
  run(text, flag, from, after = "") {
    const wide = /[^ -~\n]/.test(text);
    const regex = (this.compiled[flag + wide + after] ??= new RegExp(
      `(?:${wide ? this.source.replace(/\\([wdb])/g, (_, name) => WIDE[name]) : this.source})${after}`,
      `d${flag}${this.flags}`,
    ));
    regex.lastIndex = from;
    const groups = regex.exec(text);
    return groups && new Match(this, groups);
  }

  // After a match of nothing, Python tries for a longer one at the same place before it moves on.
  *all(text, most = 0) {
    let match = this.run(text, "g", 0);
    for (let count = 1; match; count++) {
      yield match;
      if (count === most) return;
      const end = match.groups.indices[0][1];
      if (match.groups[0]) match = this.run(text, "g", end);
      else if (end === text.length) match = null;
      else {
        const longer = this.run(text, "y", end, `(?<!^[^]{${py_len(text.slice(0, end))}})`);
        match = longer ?? this.run(text, "g", end + (text.codePointAt(end) > 0xffff ? 2 : 1));
      }
    }
  }

  // The text between the matches, with what `between` gives for each match.
  pieces(text, most, between) {
    const pieces = [];
    let from = 0;
    for (const match of this.all(text, most)) {
      pieces.push(text.slice(from, match.groups.index), ...between(match));
      from = match.groups.indices[0][1];
    }
    return [...pieces, text.slice(from)];
  }
}

class Match {
  constructor(pattern, groups) {
    Object.assign(this, { pattern, groups });
  }
  number(group) {
    return isText(group) ? this.pattern.names[group] : group;
  }
  groupAt(group) {
    return this.groups[this.number(group)] ?? null;
  }
  filled(template) {
    return template.replace(/\\([1-9]\d?|.)/g, (whole, group) =>
      +group ? (this.groups[group] ?? "") : refuse(`${whole} in a replacement`),
    );
  }
}

const offset = (text, place) => slice(text, 0, place).length;

function listing(match) {
  const groups = MATCH.groups(match, "");
  return groups.length > 1 ? groups : (groups[0] ?? match.groups[0]);
}

const PATTERN = {
  search: (self, text, pos = 0) => self.run(text, "g", offset(text, pos)),
  match: (self, text, pos = 0) => self.run(text, "y", offset(text, pos)),
  fullmatch: (self, text) => self.run(text, "y", 0, "$"),
  finditer: (self, text) => self.all(text),
  findall: (self, text) => Array.from(self.all(text), listing),
  split: (self, text, maxsplit = 0) => self.pieces(text, maxsplit, MATCH.groups),
  sub: (self, repl, text, count = 0) =>
    self.pieces(text, count, (match) => [isText(repl) ? match.filled(repl) : repl(match)]).join(""),
};

const MATCH = {
  group: (self, group = 0) => self.groupAt(group),
  groups: (self, otherwise = null) => tuple(self.groups.slice(1).map((text) => text ?? otherwise)),
  start: (self, group) => MATCH.span(self, group)[0],
  end: (self, group) => MATCH.span(self, group)[1],
  span: (self, group = 0) =>
    tuple(self.groups.indices[self.number(group)]?.map((end) => py_len(self.groups.input.slice(0, end))) ?? [-1, -1]),
};

METHODS.set(Pattern.prototype, PATTERN).set(Match.prototype, MATCH);
