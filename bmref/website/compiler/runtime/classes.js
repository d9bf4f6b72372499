// Functions that take keywords, classes that are called without `new`, and exceptions.
import { Dict, refuse, tuple } from "./values.js";

// `names` are the parameters' names, with "*" for *args and "**" for **kwargs.
export function def(names, body) {
  const star = names.includes("*") ? names.split(" ").indexOf("*") : -1;
  if (star < 0) return ((body.names = names), body);
  function gathered(args) {
    args[star] = tuple(args.splice(star));
    return args;
  }
  function gathering(...args) {
    return body.apply(this, gathered(args));
  }
  gathering.withKeywords = function (args, keywords) {
    return callWith(def(names.replace("*", "/"), body.bind(this)), gathered(args), keywords);
  };
  return gathering;
}

export function callWith(f, args, keywords) {
  if (f.withKeywords) return f.withKeywords(args, keywords);
  const names = (f.nameList ??= (f.names ?? "").split(" "));
  const rest = names.indexOf("**");
  if (rest >= 0) args[rest] = new Dict();
  for (const name in keywords) {
    const place = names.indexOf(name);
    if (place >= 0) args[place] = keywords[name];
    else if (rest >= 0) args[rest].set(name, keywords[name]);
    else refuse(`the keyword ${name}`);
  }
  return f(...args);
}

export const spread = (dict) => Object.fromEntries(dict.map);
export const takingKeywords = (f) => Object.assign((...args) => f(args, {}), { withKeywords: f });

export function bound(method, self) {
  const f = method.bind(self);
  f.names = method.names;
  f.withKeywords = method.withKeywords?.bind(self);
  return f;
}

export const getter = (read, cached) => ({ read, cached });
export const binding = (method) =>
  getter(function () {
    return bound(method, this);
  });

function described(name, member) {
  if (!member.read) return { value: member, writable: true };
  if (!member.cached) return { get: member.read };
  return {
    get() {
      return Object.defineProperty(this, name, { value: member.read.call(this) })[name];
    },
  };
}

// What every object of a compiled class inherits.
export const INSTANCE = { __proto__: null, __init__: () => null };

function asClass(make, name, base, members) {
  make.Blank = function () {}; // `new` lays out an object better than Object.create does
  make.Blank.prototype = make.prototype = Object.create(base?.prototype ?? INSTANCE, { $class: { value: make } });
  for (const key in members) Object.defineProperty(make.prototype, key, described(key, members[key]));
  return Object.assign(make, { __name__: name });
}

export function defineClass(name, base, members = {}) {
  function blank(args) {
    const self = new make.Blank();
    if (self.$isException) self.args = tuple([...args]);
    return self;
  }
  function make(...args) {
    const self = blank(args);
    self.__init__(...args);
    return self;
  }
  make.withKeywords = (args, keywords) => {
    const self = blank(args);
    callWith(bound(self.__init__, self), args, keywords);
    return self;
  };
  return asClass(make, name, base, members);
}

// A default that is made anew for each record.
export class Fresh {
  constructor(make) {
    this.make = make;
  }
}

// A msgspec Struct.
export function defineRecord(name, base, members, names, ownDefaults, settings) {
  const fields = tuple(names ? names.split(" ") : []);
  const byName = { __proto__: null, ...base?.defaultsByName, ...ownDefaults };
  const defaults = fields.map((field) => byName[field]);
  function make(...args) {
    const self = new make.Blank();
    for (let i = 0; i < fields.length; i++) {
      const value = args[i] === undefined ? defaults[i] : args[i];
      self[fields[i]] = value instanceof Fresh ? value.make() : value;
    }
    self.__post_init__?.();
    return self;
  }
  Object.assign(make, { keys: fields }, settings, { names, defaults, defaultsByName: byName, __struct_fields__: fields });
  return Object.assign(asClass(make, name, base, members).prototype, { __struct_fields__: fields }).$class;
}

export const py_Exception = defineClass("Exception", null, {
  $isException: getter(() => true),
  __init__(...args) {
    this.args = tuple(args);
  },
});
export const py_AssertionError = defineClass("AssertionError", py_Exception);
export const py_TypeError = defineClass("TypeError", py_Exception);
export const py_StopIteration = defineClass("StopIteration", py_Exception);
export const py_ZeroDivisionError = defineClass("ZeroDivisionError", py_Exception);
export const py_LookupError = defineClass("LookupError", py_Exception);
export const py_KeyError = defineClass("KeyError", py_LookupError);
export const py_IndexError = defineClass("IndexError", py_LookupError);
export const py_ValueError = defineClass("ValueError", py_Exception);
export const json_JSONDecodeError = defineClass("JSONDecodeError", py_ValueError);
export const msgspec_ValidationError = defineClass("ValidationError", py_ValueError);

export const raised = (error) => (typeof error === "function" ? error() : error);

// The script's own stack goes with it, to show where an error that nothing catches came from.
export function fail(kind, message = kind.__name__) {
  throw Object.assign(kind(message), { stack: new Error().stack });
}
