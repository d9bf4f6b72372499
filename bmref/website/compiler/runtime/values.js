// Python's values. None is null, a list is an array, and a tuple is an array with a mark.
export const { isArray } = Array;
export const isText = (x) => typeof x === "string";
export const isObject = (x) => typeof x === "object" && x !== null;
export const tuple = (items) => ((items.isTuple = true), items);
export const EMPTY = tuple([]);

// Something that CPython would do differently stops the script, and no `except` catches it.
export function refuse(what) {
  throw new Error(`Outside the compiled subset: ${what}`);
}

// A whole number is an int, so a float that happens to be whole is kept in a box.
export class WholeFloat {
  constructor(number) {
    this.number = number;
  }
  valueOf() {
    return this.number;
  }
}
export const float = (x) => (Number.isInteger(x) ? new WholeFloat(x) : x);
export const int = (x) => (Number.isSafeInteger(x) ? x + 0 : refuse("an int past 2**53"));
export const isInt = (x) => Number.isInteger(x) || typeof x === "boolean";
export const isNumber = (x) => typeof x === "number" || typeof x === "boolean" || x instanceof WholeFloat;

// Python counts a text's characters, and JavaScript counts an emoji as two.
export const characters = (text) => (/[\ud800-\udfff]/.test(text) ? [...text] : text);

export function truth(x) {
  if (typeof x !== "object" || x === null) return !!x || x !== x;
  if (isArray(x)) return x.length > 0;
  return x instanceof Table ? x.map.size > 0 : !(x instanceof WholeFloat && x.number === 0);
}

export function equal(a, b) {
  if (a === b) return true;
  if (isNumber(a)) return isNumber(b) && +a === +b;
  if (!isObject(a) || !isObject(b)) return false;
  if (isArray(a)) {
    return isArray(b) && a.isTuple === b.isTuple && a.length === b.length && a.every((item, i) => equal(item, b[i]));
  }
  if (a instanceof Table) {
    const alike = a.constructor === b.constructor && a.map.size === b.map.size;
    return alike && a.items().every(([key, value]) => b.has(key) && equal(value, b.get(key)));
  }
  const kind = a.$class;
  return kind?.eq === true && kind === b.$class && kind.__struct_fields__.every((name) => equal(a[name], b[name]));
}

// Equal values have the same hash. It looks only a little way in, since `equal` has the last word.
function hash(x, depth) {
  if (isText(x)) return x.length * 31 + (x.charCodeAt(x.length >> 1) | 0) * 7 + (x.charCodeAt(x.length - 1) | 0);
  if (isNumber(x)) return +x | 0;
  const parts = isArray(x) ? x : x?.$class?.eq && x.$class.__struct_fields__.map((name) => x[name]);
  return parts && depth ? parts.reduce((sum, part) => (sum * 33 + hash(part, depth - 1)) | 0, 1) : 0;
}

// What a dict and a set share. Equal keys are filed under the first of them that was put in.
export class Table {
  map = new Map();
  keysByHash = null;

  filedAs(key) {
    if (isText(key) || key === null || (typeof key === "number" && !this.keysByHash)) return key;
    if (isNumber(key) && this.map.has(+key)) return +key;
    return this.keysByHash?.get(hash(key, 3))?.find((other) => equal(other, key) && this.map.has(other)) ?? key;
  }
  has(key) {
    return this.map.has(this.filedAs(key));
  }
  get(key) {
    return this.map.get(this.filedAs(key));
  }
  set(given, value) {
    const key = this.filedAs(given);
    if ((isObject(key) || typeof key === "boolean") && !this.map.has(key)) {
      const code = hash(key, 3);
      (this.keysByHash ??= new Map()).set(code, [...(this.keysByHash.get(code) ?? []), key]);
    }
    this.map.set(key, value);
    return null;
  }
  items() {
    return [...this.map].map(tuple);
  }
  [Symbol.iterator]() {
    return this.map.keys();
  }
}

export class Dict extends Table {
  constructor(pairs = EMPTY) {
    super();
    if (!isArray(pairs)) for (const pair of pairs instanceof Dict ? pairs.map : pairs) this.set(pair[0], pair[1]);
    else for (let i = 0; i < pairs.length; i++) this.set(pairs[i][0], pairs[i][1]);
  }
}

export class PySet extends Table {
  constructor(items = []) {
    super();
    for (const item of items) this.set(item, true);
  }
}

// What a loop runs over. JavaScript would close a generator when the loop is left, so it gets `next` alone.
export const each = (items) =>
  isArray(items) || !items.return ? items : { [Symbol.iterator]: () => ({ next: () => items.next() }) };

// Most loops are over arrays, and an index is much quicker than an iterator until the script has warmed up.
export function some(items, holds, wanted) {
  if (isArray(items)) {
    for (let i = 0; i < items.length; i++) if ((!wanted || wanted(items[i])) && holds(items[i])) return true;
  } else for (const item of each(items)) if ((!wanted || wanted(item)) && holds(item)) return true;
  return false;
}

export function collect(items, value, wanted) {
  const values = [];
  some(items, (item) => void values.push(value(item)), wanted);
  return values;
}
export const every = (items, holds, wanted) => !some(items, (item) => !holds(item), wanted);
export const listed = (items) => (isArray(items) ? items : [...items]);
