// Numbers at Clixtalk's widths, and operators on values of any type.

const { compare, text } = require("./texts.cjs");
const { cast, described, double, fail, misfit, typeOf, unboxed, widthOf } = require("./values.cjs");

/** @typedef {import("./values.cjs").Value} Value */
/** @typedef {(number: number | bigint) => number} Narrowing */

const [LONG, DOUBLE] = [3, 4];

/** @type {Narrowing} */
const i32 = (number) => (typeof number === "number" ? number | 0 : Number(BigInt.asIntN(32, number)));
/** @type {Narrowing} */
const i16 = (number) => (i32(number) << 16) >> 16;
/** @type {Narrowing} */
const i8 = (number) => (i32(number) << 24) >> 24;
/** @type {(number: bigint) => bigint} */
const i64 = (number) => BigInt.asIntN(64, number);

/** @type {(float: number) => number} */
const clip32 = (float) => Math.max(-(2 ** 31), Math.min(float, 2 ** 31 - 1)) | 0;
/** @type {(float: number) => bigint} */
const clip64 = (float) =>
  float >= 2 ** 63 ? 2n ** 63n - 1n : BigInt(Math.trunc(Math.max(float || 0, -(2 ** 63))));
/** @type {(float: number) => bigint} */
const nearest = (float) => clip64(Math.round(float));

/** @typedef {(a: any, b: any) => any} Operator On two numbers, or on two BigInts. */
/** @type {Operator} */
const div = (a, b) => (b ? a / b : fail("this divides by zero"));
/** @type {Operator} */
const rem = (a, b) => (!b ? div(a, b) : typeof a === "number" ? (a % b) | 0 : a % b);
/** @type {Operator} */
const least = (a, b) => (a - b < 0 ? a : b);
/** @type {Operator} */
const greatest = (a, b) => (a - b > 0 ? a : b);
/** @type {(long: bigint) => bigint} */
const magnitude = (long) => (long < 0n ? -long : long);

/** @type {Record<string, Operator>} */
const SHARED = { "+": (a, b) => a + b, "-": (a, b) => a - b, "*": (a, b) => a * b };
/** @type {Record<string, Operator>} */
const ON_DOUBLES = {
  ...SHARED,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "&min": Math.min,
  "&max": Math.max,
};
/** @type {Record<string, Operator>} */
const ON_LONGS = {
  ...SHARED,
  "/": div,
  "%": rem,
  "&min": least,
  "&max": greatest,
  "&bit-and": (a, b) => a & b,
  "&bit-or": (a, b) => a | b,
  "^": (a, b) => a ^ b,
  "<<": (a, b) => a << (b & 63n),
  ">>": (a, b) => a >> (b & 63n),
  ">>>": (a, b) => BigInt.asUintN(64, a) >> (b & 63n),
};
/** @type {Record<string, Operator>} */
const ON_INTS = {
  ...ON_LONGS,
  "*": Math.imul,
  "<<": (a, b) => a << b,
  ">>": (a, b) => a >> b,
  ">>>": (a, b) => a >>> b,
};

/** @type {(sign: string, a: Value, b: Value) => Value} */
function operate(sign, a, b) {
  if (typeof a === "number" && typeof b === "number") return ON_INTS[sign](a, b) | 0;
  const [left, right, x, y] = [widthOf(a), widthOf(b), unboxed(a), unboxed(b)];
  const isNumeric = left >= 0 && right >= 0;
  if (isNumeric && left < DOUBLE && right < DOUBLE) {
    const isLong = left === LONG || (right === LONG && !/[<>]/.test(sign));
    return isLong ? i64(ON_LONGS[sign](BigInt(x), BigInt(y))) : ON_INTS[sign](x, i32(y)) | 0;
  }
  if (isNumeric && sign in ON_DOUBLES) return double(ON_DOUBLES[sign](Number(x), Number(y)));
  if (sign === "+" && (typeof a === "string" || typeof b === "string")) return text(a, b);
  if (sign === "^" && typeof a === "boolean" && typeof b === "boolean") return a !== b;
  return fail(`\`${sign}\` does not work on ${described(typeOf(a))} and ${described(typeOf(b))}`);
}

/** @type {(value: Value) => Value} */
const negate = (value) => (widthOf(value) < 0 ? misfit(value, "a number") : operate("*", value, -1));
/** @type {(value: Value) => Value} */
const absolute = (value) =>
  widthOf(value) < 0 || unboxed(value) < 0 || Object.is(unboxed(value), -0)
    ? negate(value)
    : operate("*", value, 1);

/** Of two numbers: -1, 0, 1 or NaN. @type {(a: Value, b: Value) => number | undefined} */
function order(a, b) {
  const [left, right] = [widthOf(a), widthOf(b)];
  if (left < 0 || right < 0) return undefined;
  const [x, y] =
    left === DOUBLE || right === DOUBLE ? [Number(unboxed(a)), Number(unboxed(b))] : [unboxed(a), unboxed(b)];
  return x < y ? -1 : x > y ? 1 : x >= y ? 0 : NaN;
}

/** @type {(a: Value, b: Value) => never} */
const unordered = (a, b) =>
  fail(`${described(typeOf(a))} and ${described(typeOf(b))} have no order: only numbers have, and strings`);

/** @type {(a: Value, b: Value) => boolean} */
const equal = (a, b) => (order(a, b) ?? Number(a !== b)) === 0;

/** @type {(sign: string, a: Value, b: Value) => boolean} */
function relate(sign, a, b) {
  const found =
    typeof a === "string" && typeof b === "string" ? compare(a, b) : (order(a, b) ?? unordered(a, b));
  return found === 0 ? sign.endsWith("=") : sign.startsWith("<") ? found < 0 : found > 0;
}

const WHOLE = /^\p{White_Space}*([+-]?\d+)\p{White_Space}*$/u;
const DECIMAL =
  /^\p{White_Space}*([+-]?)(inf|infinity|nan|(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)\p{White_Space}*$/iu;
/** @type {Record<string, (number: any) => number | bigint>} */
const NARROW = { byte: i8, short: i16, int: i32, long: (number) => i64(BigInt(number)) };

/** @type {(numeral: string, type: string) => number | bigint} */
function parse(numeral, type) {
  const [whole, decimal] = [WHOLE.exec(numeral), DECIMAL.exec(numeral)];
  if (type === "double" && decimal) return Number(decimal[1] + decimal[2].replace(/^inf.*/i, "Infinity"));
  if (type !== "double" && whole) {
    const number = NARROW[type](BigInt(whole[1]));
    if (BigInt(number) === BigInt(whole[1])) return number;
  }
  const wanted = type === "double" ? "a number" : `a whole number that fits ${described(type)}`;
  return fail(`'${[...numeral].slice(0, 40).join("")}' is not ${wanted}`);
}

/** @type {(value: Value, type: string) => number | bigint} */
function convert(value, type) {
  if (typeof value === "string") return parse(value, type);
  if (widthOf(value) < 0) misfit(value, "a number or a string");
  if (type === "double") return cast(value, type);
  return NARROW[type](
    widthOf(value) < DOUBLE ? unboxed(value) : (type === "long" ? clip64 : clip32)(unboxed(value)),
  );
}

module.exports = {
  absolute,
  clip32,
  clip64,
  convert,
  div,
  equal,
  greatest,
  i8,
  i16,
  i32,
  i64,
  least,
  magnitude,
  nearest,
  negate,
  operate,
  relate,
  rem,
  unordered,
};
