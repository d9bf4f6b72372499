// Python's operators, indexing and unpacking.
import { fail, py_IndexError, py_KeyError, py_ValueError, py_ZeroDivisionError } from "./classes.js";
import { Dict, PySet, Table, characters, equal, float, int, listed, refuse, some, tuple } from "./values.js";
import { isArray, isInt, isNumber, isText } from "./values.js";

const like = (model, items) => (isText(model) ? items.join("") : model.isTuple ? tuple(items) : items);
const numeric = (a, b, result) => (isInt(a) && isInt(b) ? int(result) : float(result));
const divisor = (b) => +b || fail(py_ZeroDivisionError);

// Below, at or above zero; NaN where neither comes first, as with two sets that overlap.
export function compare(a, b) {
  if (isNumber(a) && isNumber(b)) return +a === +b ? 0 : a - b;
  if (isText(a) && isText(b)) {
    if (isText(characters(a + b))) return a < b ? -1 : +(a > b);
    return compare(...[a, b].map((text) => Array.from(text, (letter) => letter.codePointAt(0))));
  }
  if (a instanceof PySet) {
    return subtract(a, b).map.size && subtract(b, a).map.size ? NaN : a.map.size - b.map.size;
  }
  if (!isArray(a) || !isArray(b)) refuse("an order between these values");
  for (let i = 0; i < a.length && i < b.length; i++) if (!equal(a[i], b[i])) return compare(a[i], b[i]);
  return a.length - b.length;
}

export function isIn(x, items) {
  if (isText(items) || (isText(x) && isArray(items))) return items.includes(x);
  return items instanceof Table ? items.has(x) : some(items, (item) => equal(x, item));
}

export function add(a, b) {
  if (isNumber(a)) return numeric(a, b, a + b);
  return isText(a) ? a + b : isArray(a) ? like(a, a.concat(b)) : a.__add__(b);
}

export function subtract(a, b) {
  if (isNumber(a)) return numeric(a, b, a - b);
  if (a.__sub__) return a.__sub__(b);
  const others = b instanceof Table ? b : new PySet(b);
  return new PySet([...a].filter((item) => !others.has(item)));
}

export function multiply(a, b) {
  if (isNumber(a)) return isNumber(b) ? numeric(a, b, a * b) : multiply(b, a);
  if (isText(a)) return a.repeat(Math.max(b, 0));
  return isArray(a) ? like(a, Array.from({ length: +b }).flatMap(() => a)) : a.__mul__(b);
}

export const divide = (a, b) => float(a / divisor(b));

export function modulo(a, b) {
  if (!isInt(a) || !isInt(b)) refuse("% on what is not an int");
  return int(((a % divisor(b)) + b) % b);
}

const bits = (a, b, result) => (typeof a === "boolean" && typeof b === "boolean" ? !!result : Number(result));

// Between classes, as in `isinstance(x, int | str)`, it gives a tuple of them.
export function union(a, b) {
  if (isInt(a)) return bits(a, b, BigInt(a) | BigInt(b));
  if (a instanceof Dict) return inPlace(union, new Dict(a), b);
  return a instanceof PySet || b instanceof PySet ? new PySet([...a, ...b]) : tuple([a, b]);
}

export const intersection = (a, b) => (isInt(a) ? bits(a, b, BigInt(a) & BigInt(b)) : subtract(a, subtract(a, b)));

// `a += b` and its like change a list, dict or set itself.
export function inPlace(operator, a, b) {
  if (operator === add && isArray(a) && !a.isTuple) for (const item of a === b ? [...b] : b) a.push(item);
  else if (isArray(a) && !a.isTuple) putSlice(operator(a, b), a, 0, null);
  else if (!(a instanceof Table)) return operator(a, b);
  else if (operator === union) b.map.forEach((value, key) => a.set(key, value));
  else Object.assign(a, operator(a, b));
  return a;
}

export function placeIn(items, index) {
  const place = index < 0 ? items.length + index : +index;
  return place >= 0 && place < items.length ? place : fail(py_IndexError);
}

export function at(items, key) {
  if (items instanceof Dict) {
    const value = items.get(key);
    return value === undefined ? fail(py_KeyError, key) : value;
  }
  if (items.groupAt) return items.groupAt(key);
  const all = isText(items) ? characters(items) : items;
  return all[placeIn(all, key)];
}

export function put(value, items, key) {
  if (items instanceof Dict) items.set(key, value);
  else changeable(items)[placeIn(items, key)] = value;
}

export const changeable = (items) => (items.isTuple ? refuse("a change to a tuple") : items);

export function slice(items, start, stop) {
  const part = (isText(items) ? characters(items) : items).slice(+start, stop === null ? undefined : +stop);
  return isText(part) ? part : like(items, part);
}

// `items[::step]`
export const stepped = (items, step) =>
  like(items, (step < 0 ? [...items].reverse() : [...items]).filter((_, place) => place % step === 0));

export function putSlice(given, items, start, stop) {
  const values = [...given];
  const first = items.length - slice(items, start, null).length;
  const after = changeable(items).splice(first + slice(items, start, stop).length);
  items.length = first;
  for (const value of values.concat(after)) items.push(value);
  return null;
}

// `star` is the place of a starred target, which takes what the others leave.
export function unpack(given, many, star) {
  const items = listed(given);
  if (star === undefined) return items.length === many ? items : fail(py_ValueError);
  if (items.length < many - 1) fail(py_ValueError);
  const end = items.length - (many - star - 1);
  return [...items.slice(0, star), items.slice(star, end), ...items.slice(end)];
}
