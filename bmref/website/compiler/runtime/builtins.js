// Python's built-in functions, and a few from its library. The compiler reads the parameters from here:
// `args` and `kwargs` take all the rest.
import { bound, callWith, fail, py_StopIteration, py_ValueError, takingKeywords } from "./classes.js";
import { methodOf } from "./methods.js";
import { add, compare, multiply, union } from "./operators.js";
import { Dict, PySet, Table, WholeFloat, characters, each, float, int, listed, refuse, truth } from "./values.js";
import { every, isArray, isInt, isNumber, isObject, isText, some, tuple } from "./values.js";

function floatText(x) {
  if (!Number.isFinite(x)) return String(x).toLowerCase().replace("inity", "");
  if (x && (Math.abs(x) < 1e-4 || Math.abs(x) >= 1e16)) return x.toExponential().replace(/(?<=[+-])\d$/, "0$&");
  return Number.isInteger(x) ? `${Object.is(x, -0) ? "-0" : x}.0` : String(x);
}

export function py_str(x = "") {
  if (isText(x) || Number.isInteger(x)) return String(x);
  if (x === null || typeof x === "boolean") return x === null ? "None" : x ? "True" : "False";
  if (isNumber(x)) return floatText(+x);
  return x.$isException && x.args.length < 2 ? py_str(x.args[0]) : refuse("the text of an object");
}
export const signed = (x) => py_str(add(x, 0)).replace(/^(?!-)/, "+");

// Every script's digits stand in runs of ten, from 0 to 9.
function digitValue(digit) {
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(digit.codePointAt(0) - before - 1))) before++;
  return before % 10;
}

export function py_int(x = 0) {
  if (!isText(x)) return int(Math.trunc(+x));
  const digits = /^\p{space}*([+-]?\p{Nd}+(?:_\p{Nd}+)*)\p{space}*$/u.exec(x)?.[1] ?? fail(py_ValueError);
  return int(Number(digits.replaceAll("_", "").replace(/\p{Nd}/gu, digitValue)));
}

const INFINITIES = { inf: Infinity, "-inf": -Infinity };
export const py_float = (x = 0) => float(isText(x) ? (INFINITIES[x] ?? refuse("a float from text")) : +x);
export const py_bool = (x = false) => truth(x);
export const py_list = (items = []) => [...items];
export const py_tuple = (items = []) => (items.isTuple ? items : tuple([...items]));
export const py_set = (items = []) => new PySet(items);
export const py_dict = (pairs = [], kwargs = {}) => union(new Dict(pairs), new Dict(Object.entries(kwargs)));
export const py_dict_fromkeys = (keys, value = null) => new Dict(Array.from(keys, (key) => [key, value]));
export const py_str_capitalize = (text) => methodOf(text, "capitalize")();
export const py_str_maketrans = (table) => new Dict(table.items().map(([from, to]) => [py_ord(from), to]));
export const py_ord = (letter) => letter.codePointAt(0);

const KINDS = new Map([
  [null, (x) => x === null],
  [py_str, isText],
  [py_int, isInt],
  [py_float, (x) => isNumber(x) && !isInt(x)],
  [py_bool, (x) => typeof x === "boolean"],
  [py_list, (x) => isArray(x) && !x.isTuple],
  [py_tuple, (x) => isArray(x) && !!x.isTuple],
  [py_dict, (x) => x instanceof Dict],
  [py_set, (x) => x instanceof PySet],
]);

export function py_isinstance(x, kind) {
  if (kind?.__name__) return x instanceof kind;
  return isArray(kind) ? kind.some((one) => py_isinstance(x, one)) : KINDS.get(kind)(x);
}
export const py_type = (x) => x?.$class ?? refuse("the type of a built-in value");

export function py_getattr(x, name, default_) {
  const value = x?.$class ? x[name] : methodOf(x, name);
  if (value === undefined) return default_ === undefined ? refuse(`the attribute ${name}`) : default_;
  return typeof value === "function" && x.$class && !Object.hasOwn(x, name) ? bound(value, x) : value;
}
export const py_hasattr = (x, name) => py_getattr(x, name, KINDS) !== KINDS;

export const py_len = (x) => (x instanceof Table ? x.map.size : (isText(x) ? characters(x) : x).length);
export const py_abs = (x) => (x instanceof WholeFloat ? float(Math.abs(x)) : Math.abs(x));
export const py_sum = (items, start = 0) => listed(items).reduce((sum, item) => add(sum, item), start);
export const py_any = (items) => some(items, truth);
export const py_all = (items) => every(items, truth);
export const py_iter = (items) => items[Symbol.iterator]();
export const py_reversed = (items) => [...items].reverse().values();

export function py_next(items, default_) {
  const { done, value } = items.next();
  return !done ? value : default_ === undefined ? fail(py_StopIteration) : default_;
}

// A range is its numbers, so it is for loops, `in` and `len`.
export function py_range(start, stop, step = 1) {
  if (stop === undefined) return py_range(0, start);
  return Array.from({ length: Math.ceil((stop - start) / step) }, (_, place) => start + place * step);
}

export function* py_enumerate(items, start = 0) {
  for (const item of each(items)) yield tuple([start++, item]);
}

export function* py_map(f, items) {
  for (const item of each(items)) yield f(item);
}

export function* py_filter(f, items) {
  for (const item of each(items)) if (truth(f ? f(item) : item)) yield item;
}

export function* py_zip(args, strict = false) {
  const sources = args.map(py_iter);
  while (sources.length) {
    const row = [];
    for (const source of sources) {
      const { done, value } = source.next();
      if (done && strict && (row.length || sources.some((other) => !other.next().done))) fail(py_ValueError);
      if (done) return;
      row.push(value);
    }
    yield tuple(row);
  }
}

export function py_sorted(items, key = null, reverse = false) {
  const keyed = Array.from(items, (item) => [key ? key(item) : item, item]);
  return keyed.sort((a, b) => (reverse ? compare(b[0], a[0]) : compare(a[0], b[0]))).map((pair) => pair[1]);
}

function extreme(sign, args, key, otherwise) {
  let best, bestKey;
  for (const item of args.length > 1 ? args : args[0]) {
    const itsKey = key ? key(item) : item;
    if (best === undefined || compare(itsKey, bestKey) * sign > 0) [best, bestKey] = [item, itsKey];
  }
  return best !== undefined ? best : otherwise === undefined ? fail(py_ValueError) : otherwise;
}
export const py_min = (args, key, default_) => extreme(-1, args, key, default_);
export const py_max = (args, key, default_) => extreme(1, args, key, default_);

export const math_inf = Infinity;
export const math_sqrt = (x) => (x < 0 ? fail(py_ValueError) : float(Math.sqrt(x)));
export const math_prod = (items) => listed(items).reduce((product, item) => multiply(product, item), 1);
export const typing_assert_never = (x) => refuse(`a case that was left out: ${isObject(x) ? x.$class?.__name__ : x}`);

export const functools_partial = (f, args, kwargs) =>
  takingKeywords((more, keywords) => callWith(f, [...args, ...more], { ...kwargs, ...keywords }));

export function functools_cache(f) {
  const results = new Dict();
  return takingKeywords((args, keywords) => {
    const key = tuple([...args, ...Object.entries(keywords).map(tuple)]);
    if (!results.has(key)) results.set(key, callWith(f, args, keywords));
    return results.get(key);
  });
}

export const itertools_pairwise = (items) => ((all) => py_zip([all, all.slice(1)]))([...items]);

export function* itertools_product(args) {
  if (!args.length) return yield tuple([]);
  const [first, ...rest] = args.map(listed);
  for (const item of first) for (const others of itertools_product(rest)) yield tuple([item, ...others]);
}

export function* itertools_combinations(items, many) {
  if (!many) return yield tuple([]);
  const all = [...items];
  for (const [place, item] of all.entries()) {
    for (const others of itertools_combinations(all.slice(place + 1), many - 1)) yield tuple([item, ...others]);
  }
}

const CATEGORIES = "Ll Lu Lt Lm Lo Mn Mc Me Nd Nl No Pc Pd Ps Pe Pi Pf Po Sm Sc Sk So Zs Zl Zp Cc Cf Cs Co Cn".split(" ");
const categoryTest = functools_cache((name) => new RegExp(`\\p{${name}}`, "u"));
export const unicodedata_category = (letter) => CATEGORIES.find((name) => categoryTest(name).test(letter));
export const unicodedata_normalize = (form, text) => text.normalize(form);
