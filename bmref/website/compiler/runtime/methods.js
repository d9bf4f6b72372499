// The methods of str, list, dict and set. The compiler reads their names and parameters from here.
import { py_len, py_sorted, py_str } from "./builtins.js";
import { INSTANCE, def, fail, py_KeyError, py_ValueError, takingKeywords } from "./classes.js";
import { add, at, changeable, compare, inPlace, intersection, placeIn, putSlice, subtract } from "./operators.js";
import { Dict, PySet, equal, isText, listed, refuse, some, tuple } from "./values.js";

const SPACES = "\t\n\v\f\r\x1c\x1d\x1e\x1f \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000";
const SPACE = `${SPACES}\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a`;
const BETWEEN_WORDS = new RegExp(`[${SPACE}]+`);
const DIGITS = /^[\p{Nd}²³¹፩-፱᧚⁰⁴-⁹₀-₉①-⑨⑴-⑼⒈-⒐⓪⓵-⓽⓿❶-❾➀-➈➊-➒\u{10a40}-\u{10a43}\u{10e60}-\u{10e68}\u{11052}-\u{1105a}\u{1f100}-\u{1f10a}]+$/u;

function stripped(text, unwanted, fromStart, fromEnd) {
  const letters = [...text];
  let [start, end] = [0, letters.length];
  while (fromStart && start < end && (unwanted ?? SPACE).includes(letters[start])) start++;
  while (fromEnd && start < end && (unwanted ?? SPACE).includes(letters[end - 1])) end--;
  return letters.slice(start, end).join("");
}

function split(text, separator, most) {
  const parts = [];
  let rest = separator === null ? stripped(text, null, true, false) : text;
  while (parts.length !== +most) {
    const gap = separator === null ? BETWEEN_WORDS.exec(rest) : { 0: separator, index: rest.indexOf(separator) };
    if (!gap || gap.index < 0) break;
    parts.push(rest.slice(0, gap.index));
    rest = rest.slice(gap.index + (gap[0].length || fail(py_ValueError)));
  }
  return rest || separator !== null ? [...parts, rest] : parts;
}

const parted = (text, by, place) => tuple([text.slice(0, place), by, text.slice(place + by.length)]);
const position = (text, place) => (place < 0 ? -1 : py_len(text.slice(0, place)));
const found = (place) => (place < 0 ? fail(py_ValueError) : place);

// The first letter may grow, as ß does to SS.
function capitalized(word) {
  const [first = ""] = word;
  const [head = "", ...more] = first.toUpperCase();
  return head + more.join("").toLowerCase() + word.toLowerCase().slice(first.toLowerCase().length);
}

function formatted(text, args, named) {
  let next = 0;
  return text.replace(/\{\{|\}\}|\{([^}]*)\}/g, (whole, name) => {
    if (name === undefined) return whole[0];
    if (!/^(\D\w*)?$/.test(name) || /^\W/.test(name)) refuse(`the format ${whole}`);
    return py_str(name ? at(named, name) : at(args, next++));
  });
}

const TEXT = {
  join: (self, items) => listed(items).join(self),
  split: (self, sep = null, maxsplit = -1) => split(self, sep, maxsplit),
  partition: (self, by) => (self.includes(by) ? parted(self, by, self.indexOf(by)) : tuple([self, "", ""])),
  rpartition: (self, by) => (self.includes(by) ? parted(self, by, self.lastIndexOf(by)) : tuple(["", "", self])),
  strip: (self, unwanted) => stripped(self, unwanted, true, true),
  lstrip: (self, unwanted) => stripped(self, unwanted, true, false),
  rstrip: (self, unwanted) => stripped(self, unwanted, false, true),
  startswith: (self, start) => (isText(start) ? self.startsWith(start) : start.some((one) => self.startsWith(one))),
  endswith: (self, end) => (isText(end) ? self.endsWith(end) : end.some((one) => self.endsWith(one))),
  removeprefix: (self, start) => (self.startsWith(start) ? self.slice(start.length) : self),
  removesuffix: (self, end) => (self.endsWith(end) ? self.slice(0, self.length - end.length) : self),
  replace: (self, old, new_, count = -1) => split(self, old || refuse("replacing nothing"), count).join(new_),
  find: (self, part) => position(self, self.indexOf(part)),
  index: (self, part) => found(TEXT.find(self, part)),
  count: (self, part) => (part ? self.split(part).length - 1 : py_len(self) + 1),
  lower: (self) => self.toLowerCase(),
  upper: (self) => self.toUpperCase(),
  capitalize: (self) => capitalized(self),
  title: (self) => self.replace(/\p{Cased}+/gu, capitalized),
  format: (self, args, kwargs) => formatted(self, args, new Dict(Object.entries(kwargs))),
  format_map: (self, named) => formatted(self, [], named),
  translate: (self, table) => Array.from(self, (c) => DICT.get(table, c.codePointAt(0), c) ?? "").join(""),
  isascii: (self) => /^\p{ASCII}*$/u.test(self),
  isdigit: (self) => DIGITS.test(self),
  isdecimal: (self) => /^\p{Nd}+$/u.test(self),
  isalpha: (self) => /^\p{L}+$/u.test(self),
  isalnum: (self) => /^[\p{L}\p{N}]+$/u.test(self),
  isupper: (self) => /\p{Uppercase}/u.test(self) && !/[\p{Lowercase}\p{Lt}]/u.test(self),
  isprintable: (self) => !/(?! )[\p{C}\p{Z}]/u.test(self),
};

const LIST = {
  append: (self, item) => (changeable(self).push(item), null),
  extend: (self, items) => (inPlace(add, changeable(self), items), null),
  insert: (self, place, item) => putSlice([item], self, place, place),
  pop: (self, place = -1) => changeable(self).splice(placeIn(self, place), 1)[0],
  remove: (self, item) => (LIST.pop(self, LIST.index(self, item)), null),
  index: (self, item) => found(self.findIndex((other) => equal(item, other))),
  count: (self, item) => self.filter((other) => equal(item, other)).length,
  sort: (self, key, reverse) => putSlice(py_sorted(self, key, reverse), self, 0, null),
  reverse: (self) => (changeable(self).reverse(), null),
};

function taken(table, key, otherwise) {
  const value = table.get(key);
  if (table.map.delete(table.filedAs(key))) return value;
  return otherwise === undefined ? fail(py_KeyError, key) : otherwise;
}

// `keys`, `values` and `items` give what the dict holds now, and do not follow it afterwards.
const DICT = {
  get: (self, key, otherwise = null) => ((value) => (value === undefined ? otherwise : value))(self.get(key)),
  setdefault: (self, key, value = null) => (self.has(key) ? self.get(key) : (self.set(key, value), value)),
  pop: (self, key, otherwise) => taken(self, key, otherwise),
  update: (self, pairs = [], kwargs = {}) => {
    for (const [key, value] of pairs instanceof Dict ? pairs.map : pairs) self.set(key, value);
    for (const name in kwargs) self.set(name, kwargs[name]);
    return null;
  },
  keys: (self) => new PySet(self),
  values: (self) => [...self.map.values()],
  items: (self) => self.items(),
};

const SET = {
  add: (self, item) => self.set(item, true),
  discard: (self, item) => (taken(self, item, null), null),
  remove: (self, item) => (taken(self, item), null),
  // The compiler cannot tell this call from a dict's, so it passes the keywords too.
  update: (self, items, kwargs) =>
    Object.keys(kwargs ?? {}).length ? refuse("keywords here") : (some(items, (item) => self.set(item, true)), null),
  intersection: (self, other) => intersection(self, other),
  difference: (self, other) => subtract(self, other),
  isdisjoint: (self, other) => !intersection(self, other).map.size,
  issuperset: (self, other) => compare(self, new PySet(other)) >= 0,
};

export const METHODS = new Map([
  [String.prototype, TEXT],
  [Array.prototype, LIST],
  [Dict.prototype, DICT],
  [PySet.prototype, SET],
]);

const parametersOf = (method) => /\(([^)]*)\)/.exec(method)[1].split(",");

// A compiled class may have a method of the same name as one of these, so the compiler cannot always check the call.
function checked(name, method) {
  const most = parametersOf(method).length - 1;
  return function (...args) {
    if (name === "format") return method(this, args, {});
    return args.length > most ? refuse(`${name} with this many arguments`) : method(this, args[0], args[1], args[2]);
  };
}

// A symbol for calling the method of this name on any kind of value. No other script can see it.
export function methodNamed(name) {
  const symbol = Symbol(name);
  const install = (prototype, value) => Object.defineProperty(prototype, symbol, { value });
  install(INSTANCE, function (...args) {
    return this[name](...args);
  });
  for (const [prototype, methods] of METHODS) {
    if (Object.hasOwn(methods, name)) install(prototype, checked(name, methods[name]));
  }
  return symbol;
}

export function methodOf(self, name) {
  const methods = self === null ? undefined : METHODS.get(Object.getPrototypeOf(self));
  if (!methods || !Object.hasOwn(methods, name)) return undefined;
  if (name === "format") return takingKeywords((args, keywords) => TEXT.format(self, args, keywords));
  const names = parametersOf(methods[name]).slice(1).map((written) => /\w+/.exec(written)[0]);
  return def(names.join(" "), checked(name, methods[name]).bind(self));
}
