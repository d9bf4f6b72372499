// What Python gives its values for free: comparing by content, and a few sums over lists.

/** Something that the user gave cannot be used. The message names the cause and the mend. */
class BadInput extends Error {}

/** Whether two plain values have the same content. */
function equal(one, other) {
  if (one === other) return true;
  if (!one || !other || typeof one !== "object" || typeof other !== "object") return false;
  if (one.length !== other.length) return false;
  for (const key in one) if (!equal(one[key], other[key])) return false;
  return Object.keys(one).length === Object.keys(other).length;
}

const contains = (items, item) => items.some((other) => equal(other, item));
const sum = (numbers) => numbers.reduce((all, number) => all + number, 0);
const countOf = (items, wanted) => items.filter((item) => item === wanted).length;
const range = (first, last) => Array.from({ length: Math.max(0, last - first + 1) }, (_, n) => first + n);
const orElse = (items, otherwise) => (items.length ? items : otherwise);

/** Each distinct item once, in the order in which they first come. */
function unique(items) {
  const found = [];
  for (const item of items) if (!contains(found, item)) found.push(item);
  return found;
}

/** Each way to pick this many of the items, keeping their order. */
function combinations(items, many) {
  if (many === 0) return [[]];
  return items.flatMap((item, place) => combinations(items.slice(place + 1), many - 1).map((rest) => [item, ...rest]));
}

/** Each way to pick one item from every list. The last list changes fastest. */
function* product(first, ...rest) {
  for (const item of first) {
    for (const others of rest.length ? product(...rest) : [[]]) yield [item, ...others];
  }
}

/** The defaults, with each of these fields that is given. */
function withDefaults(defaults, fields) {
  const value = { ...defaults };
  for (const key in fields) if (fields[key] !== undefined) value[key] = fields[key];
  return value;
}

/** A table's own entry, so that a typed word such as "constructor" finds nothing. */
const lookUp = (table, key) => (Object.hasOwn(table, key) ? table[key] : null);

/** The function, worked out once for each value. That is safe since a value never changes. */
function remembered(work) {
  const results = new WeakMap();
  return (value) => {
    if (!results.has(value)) results.set(value, work(value));
    return results.get(value);
  };
}
