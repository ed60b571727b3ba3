// Arrays, vectors and maps.

const { equal, unordered } = require("./numbers.cjs");
const { compare, points, text } = require("./texts.cjs");
const { boxed, cast, checked, described, fail, misfit, typeOf, unboxed, widthOf } = require("./values.cjs");

/** @typedef {import("./values.cjs").Value} Value */
/** @typedef {number | bigint} Index */

/** @type {Record<string, Value>} */
const FIRST = { boolean: false, byte: 0, short: 0, int: 0, long: 0n, double: 0, string: "" };

class Vector {
  /** @param {[any, ...number[]]} type @param {any[]} [items] Row after row, in no boxes. */
  constructor(type, items) {
    const [item, ...sizes] = type;
    this.item = item;
    this.sizes = sizes;
    this.type = type;
    this.items =
      items ??
      new Array(this.sizes.reduce((a, b) => a * b)).fill(
        typeof this.item === "string" ? FIRST[this.item] : null,
      );
  }

  /** By an index for each size, or by one through all the items. @param {Index[]} indexes */
  place(indexes) {
    if (indexes.length === 1) return checked(indexes[0], "vector", this.items.length);
    return this.sizes.reduce((place, size, axis) => place * size + checked(indexes[axis], "vector", size), 0);
  }

  /** @param {Index[]} indexes */
  get(...indexes) {
    return this.items[this.place(indexes)];
  }

  /** @param {any[]} parts The indexes, and then the item. */
  set(...parts) {
    const item = parts.pop();
    this.items[this.place(parts)] = item;
  }

  /** @returns {any[]} */
  rows() {
    /** @type {(all: any[], size: number) => any[]} */
    const grouped = (all, size) =>
      Array.from({ length: all.length / size }, (_, row) => all.slice(row * size, (row + 1) * size));
    return this.sizes.slice(1).reduceRight(grouped, valuesOf(this));
  }
}

/** The same for numbers that are equal, whatever their types. @type {(key: Value) => Value} */
function identity(key) {
  const plain = unboxed(key);
  if (typeof plain === "bigint") return Number.isSafeInteger(Number(plain)) ? Number(plain) : plain;
  return Number.isInteger(plain) && !Number.isSafeInteger(plain) ? BigInt(plain) : plain;
}

class Dict {
  type = "map";
  /** @type {Map<Value, Value[]>} */
  entries = new Map();

  /** @param {Value} key */
  get(key) {
    return this.entries.get(identity(key))?.[1] ?? null;
  }

  /** @param {Value} key */
  has(key) {
    return this.entries.has(identity(key));
  }

  /** @param {Value} key @param {Value} value */
  put(key, value) {
    this.entries.set(identity(key), [this.entries.get(identity(key))?.[0] ?? key, value]);
  }

  keys() {
    return this.rows().map(([key]) => key);
  }

  rows() {
    return [...this.entries.values()];
  }
}

/** @type {(value: Value) => Value} */
function key(value) {
  const isKey = widthOf(value) >= 0 || typeof value === "string" || typeof typeOf(value) === "function";
  return isKey ? value : misfit(value, "a number, a string or an object");
}

/** An array itself, or a vector's own items. @type {(sequence: Value) => any[]} */
const itemsOf = (sequence) =>
  Array.isArray(sequence)
    ? sequence
    : sequence instanceof Vector
      ? sequence.items
      : misfit(sequence, "an array or a vector");
/** @type {(sequence: Value) => Value[]} */
const valuesOf = (sequence) =>
  sequence instanceof Vector ? sequence.items.map((item) => boxed(item, sequence.item)) : itemsOf(sequence);

/** @type {(value: Value) => Value[]} */
function elements(value) {
  if (typeof value === "string") return [...value];
  return Array.isArray(value) || value instanceof Vector
    ? valuesOf(value)
    : misfit(value, "an array, a vector or a string");
}

/** @type {(value: Value) => number} */
function length(value) {
  if (typeof value === "string") return points(value).length;
  if (value instanceof Dict) return value.entries.size;
  if (value instanceof Vector) return value.sizes[0];
  return Array.isArray(value) ? value.length : misfit(value, "something with a length");
}

/** Where the first indexes lead, which it takes off. @type {(sequence: Value, indexes: Index[]) => number} */
function place(sequence, indexes) {
  if (Array.isArray(sequence)) return checked(indexes.splice(0, 1)[0], "array", sequence.length);
  if (!(sequence instanceof Vector)) return misfit(sequence, "something with elements");
  if (indexes.length < sequence.sizes.length)
    fail(`this is ${described(sequence.type)}, which needs ${sequence.sizes.length} indexes`);
  return sequence.place(indexes.splice(0, sequence.sizes.length));
}

/** @type {(sequence: any, at: number) => Value} */
const read = (sequence, at) =>
  sequence instanceof Vector ? boxed(sequence.items[at], sequence.item) : sequence[at];

/** @type {(value: Value, ...indexes: Index[]) => Value} */
function element(value, ...indexes) {
  if (indexes.length === 0) return value;
  if (typeof value !== "string") return element(read(value, place(value, indexes)), ...indexes);
  return element(points(value)[checked(indexes[0], "string", length(value))], ...indexes.slice(1));
}

/** @type {(sequence: Value, ...parts: any[]) => void} The indexes, and then the new value. */
function replace(sequence, ...parts) {
  if (typeof sequence === "string") fail("this is a string, whose characters cannot be changed");
  const value = parts.pop();
  const at = place(sequence, parts);
  if (parts.length) replace(read(sequence, at), ...parts, value);
  else itemsOf(sequence)[at] = sequence instanceof Vector ? cast(value, sequence.item) : value;
}

/** @type {(value: Value, index: Index) => Value} */
const item = (value, index) =>
  Array.isArray(value) ? value[checked(index, "array", value.length)] : element(value, index);

/** @type {(sequence: Value, index: Index, value: Value) => void} */
function store(sequence, index, value) {
  if (Array.isArray(sequence)) sequence[checked(index, "array", sequence.length)] = value;
  else replace(sequence, index, value);
}

/** @type {(array: Value[]) => Value[]} */
const copy = (array) => [...array];

/** @type {(array: Value[], index: number, value: Value) => void} */
function insert(array, index, value) {
  if (index < 0 || index > array.length)
    fail(`there is no index ${index} to insert at: only 0 to ${array.length}`);
  array.splice(index, 0, value);
}

/** @type {(array: Value[]) => Value | undefined} */
const pop = (array) => (array.length ? array.pop() : fail("the array is empty, so there is nothing to pop"));

/** @type {(collection: Value, key: Value) => Value} */
function remove(collection, key) {
  if (Array.isArray(collection))
    return collection.splice(checked(cast(key, "long"), "array", collection.length), 1)[0];
  if (!(collection instanceof Dict)) return misfit(collection, "an array or a map");
  const value = collection.get(key);
  collection.entries.delete(identity(key));
  return value;
}

/** @type {(within: Value, sought: Value) => number} */
function find(within, sought) {
  if (typeof within !== "string") return valuesOf(within).findIndex((value) => equal(value, sought));
  const at = within.indexOf(cast(sought, "string"));
  return at <= 0 || typeof points(within) === "string" ? at : [...within.slice(0, at)].length;
}

/** @type {(sequence: Value, separator: string) => string} */
const join = (sequence, separator) =>
  valuesOf(sequence)
    .map((value) => text(value))
    .join(separator);

/** An order of all numbers: -0.0 is below 0, and NaN is last. @type {(a: Value, b: Value) => number} */
function rank(a, b) {
  const [x, y] = [unboxed(a), unboxed(b)];
  return x < y
    ? -1
    : x > y
      ? 1
      : +Number.isNaN(x) - +Number.isNaN(y) || +Object.is(y, -0) - +Object.is(x, -0);
}

/** @type {(sequence: Value) => void} */
function sort(sequence) {
  const items = itemsOf(sequence);
  const isText = typeof items[0] === "string";
  const odd = items.findIndex((own) => (isText ? typeof own !== "string" : widthOf(own) < 0));
  const isTruths = sequence instanceof Vector && sequence.item === "boolean";
  if (odd >= 0 && items.length > 1 && !isTruths) unordered(items[0], items[Math.max(odd, 1)]);
  items.sort(isText ? compare : rank);
}

module.exports = {
  Dict,
  FIRST,
  Vector,
  copy,
  element,
  elements,
  find,
  insert,
  item,
  itemsOf,
  join,
  key,
  length,
  pop,
  remove,
  replace,
  sort,
  store,
};
