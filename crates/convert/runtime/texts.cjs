// Text, which Clixtalk counts in code points, and how values are shown.

const { Box, boxed, fail, typeOf } = require("./values.cjs");

/** @typedef {import("./values.cjs").Value} Value */

/** Collections inside one another that are shown. */
const NESTING = 256;
/** @type {Record<string, string>} */
const ESCAPES = { '"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** @type {{ of: string, points: string | string[] }} */
let latest = { of: "", points: "" };

/** Something with a code point at each index. @type {(string: string) => string | string[]} */
function points(string) {
  if (string !== latest.of)
    latest = { of: string, points: /[\ud800-\udbff]/.test(string) ? [...string] : string };
  return latest.points;
}

/** @type {(string: string, from: number, to?: number) => string} */
function substr(string, from, to = points(string).length) {
  const all = points(string);
  if (from < 0 || from > to || to > all.length)
    fail(`there is no part from ${from} to ${to} in a string of length ${all.length}`);
  return typeof all === "string" ? all.slice(from, to) : all.slice(from, to).join("");
}

/** By code points: -1, 0 or 1. @type {(a: string, b: string) => number} */
function compare(a, b) {
  if (a === b) return 0;
  let index = 0;
  while (a[index] === b[index]) index++;
  return Math.sign((a.codePointAt(index) ?? -1) - (b.codePointAt(index) ?? -1));
}

/** @type {(string: string, separator: string) => string[]} */
const split = (string, separator) => (separator ? string.split(separator) : [...string]);
/** @type {(string: string) => string} */
const upper = (string) => string.toUpperCase();
/** @type {(string: string) => string} */
const lower = (string) => string.toLowerCase();
/** @type {(string: string) => number} */
const code = (string) => string.codePointAt(0) ?? fail("this string is empty, so it has no character");

/** @type {(point: number) => string} */
function character(point) {
  const isOne = point >= 0 && point <= 0x10ffff && (point < 0xd800 || point > 0xdfff);
  return isOne ? String.fromCodePoint(point) : fail(`${point} is not the code of a character`);
}

/** @type {(float: number) => string} */
function floatText(float) {
  const size = Math.abs(float);
  if (!Number.isFinite(float)) return String(float).replace("Infinity", "inf");
  if (size === 0) return 1 / float < 0 ? "-0.0" : "0.0";
  const isPlain = size >= 1e-4 && size < 1e16;
  if (isPlain && Number.isInteger(float)) return `${float}.0`;
  const shortest = isPlain ? String(float) : float.toExponential().replace("+", "");
  // Of two shortest numerals that are equally near, Clixtalk takes the larger, and JavaScript the even one.
  const even = size.toExponential();
  const larger = size.toExponential(Math.max(even.indexOf("e") - 2, 0));
  return larger === even || Number(larger) !== size
    ? shortest
    : shortest.replace(/\d(?=e|$)/, (last) => `${Number(last) + 1}`);
}

/** `around` has the collections that it is inside. @type {(value: any, around: Value[]) => string} */
function show(value, around) {
  if (typeof value === "string")
    return around.length ? `"${value.replace(/["\\\n\r\t]/g, (own) => ESCAPES[own])}"` : value;
  if (value === null || typeof value !== "object") return String(value);
  if (value instanceof Box) return value.type === "double" ? floatText(value.number) : String(value.number);
  const type = typeOf(value);
  if (typeof type === "function") return type.clix[0];
  if (type === undefined) return String(value);
  if (around.length >= NESTING || around.includes(value)) return "(…)";
  const inner = [...around, value];
  /** @type {(rows: any[], depth: number) => string} */
  const list = (rows, depth) =>
    `(${rows.map((row) => (depth > 1 ? list(row, depth - 1) : show(row, inner))).join(" ")})`;
  return Array.isArray(value)
    ? list(value, 1)
    : list(value.rows(), Array.isArray(type) ? type.length - 1 : 2);
}

/** @type {(...values: Value[]) => string} */
const text = (...values) => values.reduce((/** @type {string} */ all, value) => all + show(value, []), "");

/** A thrown value: an object comes with its fields. @type {(value: any) => string} */
function explain(value) {
  const fields = [];
  for (let own = value?.constructor; own?.clix; own = Object.getPrototypeOf(own))
    fields.unshift(...own.clix.slice(1));
  return (
    text(value) +
    fields
      .map(
        ([name, type], index) =>
          ` (${name} ${show(boxed(value.constructor.clix.isKept ? value[name] : Object.values(value)[index], type), [value])})`,
      )
      .join("")
  );
}

module.exports = { character, code, compare, explain, lower, points, split, substr, text, upper };
