// Values that carry their types. An int is a number and a long a BigInt; a byte, a short or a double is in a box.

/** @typedef {null | boolean | number | bigint | string | object} Value */
/** @typedef {Function & { clix: [string, ...string[][]] }} Class */
/** @typedef {string | Class | [string | Class, ...number[]]} Type A name, a class, or a vector's item and sizes. */

/** A game's, by their keys. @type {Map<string, Class>} */
const classes = new Map();

/** What `try` catches, as its message. */
class Fault extends Error {}

class Thrown extends Error {
  /** @param {Value} value */
  constructor(value) {
    super();
    this.value = value;
  }
}

/** @type {(message: string) => never} */
function fail(message) {
  throw new Fault(message);
}

class Box {
  /** @param {string} type @param {number} number */
  constructor(type, number) {
    this.type = type;
    this.number = number;
  }
}

/** @type {(number: number) => Box} */
const byte = (number) => new Box("byte", number);
/** @type {(number: number) => Box} */
const short = (number) => new Box("short", number);
/** @type {(number: number) => Box} */
const double = (number) => new Box("double", number);

/** Each widens to those after it. @type {(Type | null)[]} */
const NUMBERS = ["byte", "short", "int", "long", "double"];
/** @type {Record<string, string>} */
const PRIMITIVES = { boolean: "boolean", number: "int", bigint: "long", string: "string" };

/** @type {(value: any) => Type | null} */
function typeOf(value) {
  if (typeof value !== "object") return PRIMITIVES[typeof value];
  if (value === null) return null;
  if (Array.isArray(value)) return "array";
  return value.constructor.clix ? value.constructor : value.type;
}

/** @type {(type: Type) => string} */
function typeName(type) {
  if (Array.isArray(type)) return `vector ${typeName(type[0])} (${type.slice(1).join(" ")})`;
  return typeof type === "string" ? type : type.clix[0];
}

/** @type {(type: Type | null) => string} */
const described = (type) =>
  type === null ? "null" : `${/^[aeio]/i.test(typeName(type)) ? "an" : "a"} ${typeName(type)}`;

/** @type {(value: Value, wanted: string) => never} */
const misfit = (value, wanted) => fail(`this is ${described(typeOf(value))}, where ${wanted} is needed`);

/** Of a number, its place in `NUMBERS`, and else -1. @type {(value: Value) => number} */
const widthOf = (value) => NUMBERS.indexOf(typeOf(value));

/** @type {(value: Value) => any} */
const unboxed = (value) => (value instanceof Box ? value.number : value);

/** @type {(plain: any, type: Type) => Value} */
const boxed = (plain, type) =>
  type === "byte" || type === "short" || type === "double" ? new Box(type, plain) : plain;

/** A value as a type that it has, or widens to. @type {(value: Value, type: Type) => any} */
function cast(value, type) {
  const own = typeOf(value);
  if (own === type) return unboxed(value);
  const width = NUMBERS.indexOf(own);
  if (width >= 0 && width < NUMBERS.indexOf(type))
    return type === "long" ? BigInt(unboxed(value)) : Number(unboxed(value));
  const isObject = typeof type === "function" && (value === null || value instanceof type);
  const isVector =
    Array.isArray(type) &&
    Array.isArray(own) &&
    own.length === type.length &&
    own.every((part, index) => part === type[index]);
  return isObject || isVector ? value : misfit(value, described(type));
}

/** @type {(index: number | bigint, what: string, length: number) => number} */
function checked(index, what, length) {
  if (index >= 0 && index < length) return Number(index);
  if (length === 0) fail(`there is no index ${index}, because the ${what} is empty`);
  return fail(`there is no index ${index}: the ${what} goes from 0 to ${length - 1}`);
}

const NULL = "this is null, so there is nothing to use";
const NOBODY = new Proxy({}, { get: () => () => fail(NULL) });

/** The object of a call. If it is null, the call fails after its arguments. @type {(object: any) => any} */
const on = (object) => object ?? NOBODY;

module.exports = {
  Box,
  Fault,
  NULL,
  Thrown,
  boxed,
  byte,
  cast,
  checked,
  classes,
  described,
  double,
  fail,
  misfit,
  on,
  short,
  typeName,
  typeOf,
  unboxed,
  widthOf,
};
