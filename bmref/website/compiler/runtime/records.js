// Between records and plain data: msgspec's conversions, JSON, and the values that a page passes in and out.
import { py_isinstance, py_str } from "./builtins.js";
import { Fresh, fail, json_JSONDecodeError, msgspec_ValidationError, py_TypeError, py_ValueError } from "./classes.js";
import { Dict, PySet, WholeFloat, collect, float, int, isArray, isObject, isText, listed, truth, tuple } from "./values.js";

export function msgspec_replace(record, kwargs) {
  const copy = Object.assign(new record.$class.Blank(), record, kwargs);
  copy.__post_init__?.();
  return copy;
}
export const msgspec_asdict = (record) => new Dict(Object.entries(record));
export const msgspec_Struct = { __name__: "Struct", [Symbol.hasInstance]: (x) => !!x?.$class?.__struct_fields__ };

function isDefault(value, usual) {
  return value === usual || ((usual instanceof Fresh || usual?.isTuple) && isObject(value) && isEmpty(value, usual));
}
const isEmpty = (value, usual) => !truth(value) && !truth(usual.make ? usual.make() : usual);

export function msgspec_to_builtins(x) {
  if (!isObject(x) || x instanceof WholeFloat) return x;
  if (!x.$class && !(x instanceof Dict)) return (x.isTuple ? tuple : listed)(collect(x, msgspec_to_builtins));
  const kind = x.$class;
  if (kind?.array_like) return collect(Object.values(x), msgspec_to_builtins);
  const plain = new Dict(kind?.tag ? [[kind.tag_field, kind.tag]] : []);
  if (!kind) x.map.forEach((value, key) => plain.set(key, msgspec_to_builtins(value)));
  kind?.__struct_fields__.forEach((name, place) => {
    const isLeftOut = kind.omit_defaults && isDefault(x[name], kind.defaults[place]);
    if (!isLeftOut) plain.set(kind.keys[place], msgspec_to_builtins(x[name]));
  });
  return plain;
}

// The kinds of plain value, in the order in which msgspec lists them.
const PLAIN = {
  bool: (x) => typeof x === "boolean",
  int: Number.isInteger,
  float: (x) => typeof x === "number" || x instanceof WholeFloat,
  str: isText,
  object: (x) => x instanceof Dict,
  array: isArray,
  null: (x) => x === null,
};
const PLAIN_KINDS = Object.keys(PLAIN);
const quoted = (x) => (isText(x) ? (x.includes("'") && !x.includes('"') ? `"${x}"` : `'${x}'`) : py_str(x));
const invalid = (path, text) => fail(msgspec_ValidationError, path === "$" ? text : `${text} - at \`${path}\``);

function checkLimits(x, kind, rule, path) {
  const expected = (limit) => invalid(path, `Expected \`${kind}\` ${limit}`);
  if (rule.allowed?.includes(x) === false) invalid(path, `Invalid enum value ${quoted(x)}`);
  if (rule.ge !== undefined && x < rule.ge) expected(`>= ${rule.ge}`);
  if (rule.le !== undefined && x > rule.le) expected(`<= ${rule.le}`);
  if (rule.places && x.length !== rule.places.length) expected(`of length ${rule.places.length}, got ${x.length}`);
  if (rule.pattern && !rule.pattern[0].run(x, "g", 0)) expected(`matching regex ${rule.pattern[1]}`);
}

// `schema` has a rule for each kind of plain value that will do: see constants.py.
export function converted(x, schema, path = "$") {
  const kind = PLAIN_KINDS.find((name) => PLAIN[name](x));
  if (schema.any || schema.object?.records?.includes(x?.$class)) return x;
  if (kind === "int" && schema.float && !schema.int) return converted(float(x), schema, path);
  const rule = schema[kind];
  if (!rule) invalid(path, `Expected \`${PLAIN_KINDS.filter((name) => schema[name]).join(" | ")}\`, got \`${kind}\``);
  checkLimits(x, kind, rule, path);
  if (rule.records) return asRecord(x, rule.records, path);
  if (kind === "array") {
    const items = x.map((item, place) => converted(item, rule.each ?? rule.places[place], `${path}[${place}]`));
    return rule.tuple ? tuple(items) : items;
  }
  if (kind !== "object") return x;
  const key = (name) => converted(name, rule.keys, `key\` in \`${path}`);
  return new Dict(x.items().map(([name, value]) => [key(name), converted(value, rule.each, `${path}[...]`)]));
}

function taggedKind(x, kinds, path) {
  const field = kinds[0].tag_field;
  if (!field || !x.has(field)) return kinds[1] ? invalid(path, `Object missing required field \`${field}\``) : kinds[0];
  const tag = converted(x.get(field), { [isText(kinds[0].tag) ? "str" : "int"]: {} }, `${path}.${field}`);
  return kinds.find((kind) => kind.tag === tag) ?? invalid(`${path}.${field}`, `Invalid value ${quoted(tag)}`);
}

function asRecord(x, kinds, path) {
  const kind = taggedKind(x, kinds, path);
  const args = [];
  // In the order of the data, as the first fault is the one that is told.
  (isArray(x) ? x : x.map).forEach((given, key) => {
    const place = isArray(x) ? key : kind.keys.indexOf(key);
    const step = isArray(x) ? `[${key}]` : `.${key}`;
    if (kind.types[place]) args[place] = converted(given, kind.types[place], path + step);
    else if (kind.forbid_unknown_fields && key !== kind.tag_field) invalid(path, `Object contains unknown field \`${key}\``);
  });
  const missing = kind.keys.find((_, place) => args[place] === undefined && kind.defaults[place] === undefined);
  if (missing) invalid(path, `Object missing required field \`${missing}\``);
  try {
    return kind(...args);
  } catch (error) {
    if (py_isinstance(error, [py_ValueError, py_TypeError])) invalid(path, py_str(error));
    throw error;
  }
}

export const msgspec_convert = (x, kind) => converted(x, { [kind.array_like ? "array" : "object"]: { records: [kind] } });

// JSON.parse would lose the ".0" of a float and the order of keys that are numbers, so it only checks the text.
export function json_loads(text) {
  try {
    JSON.parse(text.replace(/NaN|-?Infinity/g, "[]")); // which Python takes too
  } catch {
    fail(json_JSONDecodeError);
  }
  const open = [[]];
  for (const token of text.match(/"[^"\\]*(?:\\.[^"\\]*)*"|[^\s,:[\]{}]+|[[\]{}]/g)) {
    if (token === "[" || token === "{") open.push([]);
    else {
      const value = token === "]" ? open.pop() : token === "}" ? paired(open.pop()) : scalar(token);
      open.at(-1).push(value);
    }
  }
  return open[0][0];
}
const paired = (items) => new Dict(items.flatMap((key, place) => (place % 2 ? [] : [[key, items[place + 1]]])));
const scalar = (token) => (/^[-\dNI]/.test(token) ? (/[^-\d]/.test(token) ? float : int)(+token) : JSON.parse(token));

export function json_dumps(x, indent = null, separators = null, ensure_ascii = true) {
  const [comma, colon] = separators ?? [indent === null ? ", " : ",", ": "];
  const newLine = (depth) => (indent === null ? "" : `\n${" ".repeat(indent * depth)}`);
  const key = (name) => JSON.stringify(isText(name) ? name : written(name));
  function written(value, depth) {
    if (value === null || isText(value) || typeof value === "boolean") return JSON.stringify(value);
    if (!isArray(value) && !(value instanceof Dict)) return py_str(value).replace("inf", "Infinity").replace("nan", "NaN");
    const parts = isArray(value)
      ? value.map((item) => written(item, depth + 1))
      : value.items().map(([name, item]) => key(name) + colon + written(item, depth + 1));
    const inside = parts.length ? newLine(depth + 1) + parts.join(comma + newLine(depth + 1)) + newLine(depth) : "";
    return isArray(value) ? `[${inside}]` : `{${inside}}`;
  }
  const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return ensure_ascii ? written(x, 0).replace(/[\x7f-\uffff]/g, escaped) : written(x, 0);
}

// An object of a compiled class that is no Struct passes out and in again untouched, so that a page can hold on to it.
function fromPage(x) {
  if (isArray(x)) return x.map((item) => fromPage(item ?? null));
  if (!isObject(x) || x.$class) return x;
  const dict = new Dict();
  for (const key in x) if (x[key] !== undefined) dict.map.set(key, fromPage(x[key]));
  return dict;
}

function toPage(x) {
  if (!isObject(x)) return x;
  if (isArray(x) || x instanceof PySet) return collect(x, toPage);
  const entries = x instanceof Dict ? x.map : x.$class?.__struct_fields__ && Object.entries(x);
  if (entries) return Object.fromEntries(collect(entries, (entry) => [entry[0], toPage(entry[1])]));
  return x instanceof WholeFloat ? +x : x;
}

// A Python exception reaches the page as an Error, with its class's name.
export const exported =
  (f) =>
  (...args) => {
    try {
      return toPage(f(...args.map(fromPage)));
    } catch (error) {
      if (!error.$isException) throw error;
      const message = error.args.filter(isText).join(", ");
      throw Object.assign(new Error(message), { name: error.$class.__name__, at: error.stack });
    }
  };
