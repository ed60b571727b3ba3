// A game's objects and variables, whose values the engine keeps.

const { adopt, ask, encode, first, handleOf, link } = require("./link.cjs");
const { boxed, classes, unboxed } = require("./values.cjs");

/** Every class of a game extends this. A field that is not declared cannot be set, since it would be lost. */
class Record {
  constructor() {
    if (link.visit) adopt(link.visit, this);
    Object.seal(this);
  }
}

/** `key` is that of the class, and `known` the engine's name for it. @type {(owner: object, key: string, field: string[]) => void} */
function keep(owner, key, field) {
  const [name, type, known = name] = field;
  /** @type {(object: object) => Map<object, any>} */
  const values = (object) => {
    const all = link.known[link.visit && key.startsWith("&") ? 1 : 0];
    return all.get(object) ?? /** @type {Map<object, any>} */ (all.set(object, new Map()).get(object));
  };
  Object.defineProperty(owner, name, {
    get() {
      const { visit } = link;
      if (!values(this).has(field)) {
        const value = /** @type {any} */ (visit && ask(visit, { get: [handleOf(visit, this), key, known] }));
        // A value of any type is kept as an array of one.
        values(this).set(field, !visit ? first(type) : type === "any" ? (value[0] ?? null) : unboxed(value));
      }
      return values(this).get(field);
    },
    set(value) {
      const { visit } = link;
      const written = visit && encode(visit, type === "any" ? [value] : boxed(value, type));
      visit?.changes.push({ set: [[handleOf(visit, this), key, known], written] });
      values(this).set(field, value);
    },
  });
}

/** Gives a class its `clix`: its name, and each field's name and type. @type {(own: any, description: [string, ...string[][]]) => any} */
function declare(own, [key, ...fields]) {
  classes.set(key, own);
  for (const field of fields) keep(own.prototype, key, field);
  return Object.assign([key.replace("&", ""), ...fields], { key, isKept: true });
}

/** @type {{ object: object, types: string[][] }} */
const variables = { object: {}, types: [] };

/** A game's variables, each with its type. @type {(types: { [name: string]: string }) => any} */
function state(types) {
  variables.types = Object.entries(types);
  for (const variable of variables.types) keep(variables.object, "", variable);
  return Object.seal(variables.object);
}

module.exports = { Record, declare, state, variables };
