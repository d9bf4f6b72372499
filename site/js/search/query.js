// Mirrors bmref/find/query.py: reads a query into a tree. A node is a term, { not } or { joiner, parts }.
(() => {
  const { own, words, nameKey } = bmref.words;
  const { syntax } = bmref.index;
  const message = bmref.searchMessage;
  const isBare = (token) => token.value !== undefined && !token.field && !token.quoted;
  const markAt = (mark, { start, end }) => ({ mark, start, end });

  class QueryError extends Error {
    constructor(spot, reason) {
      super(reason);
      this.start = spot?.start;
      this.end = spot?.end;
    }
  }

  function parse(query, vocabulary) {
    const tokens = tidy(joinNames(joinValues(readTokens(query), query, vocabulary), query, vocabulary));
    if (!tokens.length) throw new QueryError(null, message("empty"));
    return readTree(tokens);
  }

  function readTokens(query) {
    const plain = [...query].map((letter) => own(syntax.typography, letter) ?? letter).join("");
    return [...plain.matchAll(new RegExp(syntax.token, "g"))].filter(([text]) => text).map((found) => {
      const { mark, value, quoted, single, closed, field = "", comparison = ":" } = found.groups;
      const [start, end] = [found.index, found.index + found[0].length];
      if (mark) return markAt(syntax.marks[mark], { start, end });
      if (closed === "") throw new QueryError({ start, end }, message("open-quote"));
      const phrase = single ?? quoted;
      return {
        value: phrase ?? value, start, end, valueStart: end - value.length, quoted: phrase !== undefined,
        field: own(syntax.shortFields, field.toLowerCase()) ?? field.toLowerCase(),
        operator: syntax.operators[comparison] ?? comparison,
      };
    });
  }

  // Where the bare words after tokens[first] could end, longest first. A name or a title may hold an &.
  function runEnds(tokens, first) {
    const ends = [];
    for (let last = first + 1; last < Math.min(tokens.length, first + syntax.nameWords); last++) {
      if (isBare(tokens[last])) ends.unshift(last);
      else if (tokens[last].mark !== "and") break;
    }
    return ends;
  }

  // Gives each field all of its value: the words of set:crash landing, and the list of set:base,tnl.
  function joinValues(tokens, query, vocabulary) {
    function valueAt(first, term) {
      for (const last of term.quoted ? [] : runEnds(tokens, first)) {
        const value = query.slice(term.valueStart, tokens[last].end);
        if (vocabulary.takes(term.field, value)) return [{ ...term, value, end: tokens[last].end }, last + 1];
      }
      return [term, first + 1];
    }

    const joined = [];
    for (let at = 0; at < tokens.length; ) {
      const token = tokens[at];
      if (!token.field) {
        joined.push(token);
        at++;
        continue;
      }
      const listed = [];
      [listed[0], at] = valueAt(at, token);
      while (tokens[at]?.field === "") {
        const gap = query.slice(listed.at(-1).end, tokens[at].start);
        const [term, after] = valueAt(at, { ...tokens[at], field: token.field });
        if (gap !== "," && !(gap.includes(",") && vocabulary.takes(term.field, term.value))) break;
        if (token.operator !== ":") throw new QueryError({ start: token.start, end: term.end }, message("compared-list", term));
        listed.push(markAt("or", term), term);
        at = after;
      }
      joined.push(...(listed.length > 1 ? [markAt("(", token), ...listed, markAt(")", token)] : listed));
    }
    return joined;
  }

  // Bare words that spell a card's name (Not Dead Yet) or a sort of card (mini boss) are one term.
  function joinNames(tokens, query, vocabulary) {
    const joined = [];
    for (let first = 0; first < tokens.length; first++) {
      let token = tokens[first];
      for (const last of isBare(token) ? runEnds(tokens, first) : []) {
        const run = query.slice(token.start, tokens[last].end);
        const isName = bmref.names.byKey.has(nameKey(run));
        if (isName || vocabulary.takes("", run)) {
          token = { ...token, value: run, end: tokens[last].end, quoted: isName };
          first = last;
          break;
        }
      }
      joined.push(token);
    }
    return joined;
  }

  // Reads or, and and not, drops stray punctuation, and refuses the signs that would silently mean nothing.
  function tidy(tokens) {
    return tokens.flatMap((token) => {
      if (token.mark || token.quoted) return [token];
      if (new RegExp(syntax.pattern).test(token.value)) throw new QueryError(token, message("pattern"));
      if (token.field && new RegExp(syntax.negatedValue).test(token.value)) {
        throw new QueryError(token, message("negated-value", { field: token.field, value: token.value.slice(1) }));
      }
      if (token.field) return [token];
      if (token.value === "-") throw new QueryError(token, message("lone-minus"));
      if (new RegExp(syntax.fieldless).test(token.value)) throw new QueryError(token, message("no-field"));
      const mark = own(syntax.marks, token.value.toLowerCase());
      if (mark) return [markAt(mark, token)];
      return words(token.value).length ? [token] : [];
    });
  }

  function readTree(tokens) {
    const last = tokens.at(-1);
    const at = (...marks) => marks.includes(tokens[0]?.mark);
    const group = (joiner, parts) => (parts.length === 1 ? parts[0] : { joiner, parts });

    function either(depth) {
      const parts = [all(depth)];
      while (at("or")) {
        tokens.shift();
        parts.push(all(depth));
      }
      return group("or", parts);
    }

    function all(depth) {
      const parts = [one(depth)];
      while (tokens.length && !at("or", ")")) {
        if (at("and")) tokens.shift();
        parts.push(one(depth));
      }
      return group("and", parts);
    }

    function one(depth) {
      if (!tokens.length || at("or", "and", ")")) throw new QueryError(tokens[0] ?? last, message("missing-term"));
      if (depth > syntax.maxDepth) throw new QueryError(tokens[0], message("too-deep", { limit: syntax.maxDepth }));
      const token = tokens.shift();
      if (!token.mark) return token;
      if (token.mark === "not") return { not: one(depth + 1) };
      const inner = either(depth + 1);
      if (!tokens.shift()) throw new QueryError(token, message("open-group"));
      return inner;
    }

    const tree = either(0);
    if (tokens.length) throw new QueryError(tokens[0], message("closes-nothing"));
    return tree;
  }

  bmref.query = { QueryError, parse, isBare };
})();
