// The same random numbers as Clixtalk's: draw number n is SipHash-1-3 of n, keyed by the seed.

const { itemsOf } = require("./collections.cjs");
const { call, link } = require("./link.cjs");
const { fail, unboxed } = require("./values.cjs");

const chance = { seed: 0n, draws: 0n };

/** Add, rotate and mix: the places of two words, the second's rotation, and the first's. */
const ROUND = /** @type {const} */ ([
  [0, 1, 13n, 32n],
  [2, 3, 16n, 0n],
  [0, 3, 21n, 0n],
  [2, 1, 17n, 32n],
]);

/** @type {(word: bigint, by: bigint) => bigint} */
const rotated = (word, by) => BigInt.asUintN(64, word << by) | (word >> (64n - by));

/** @type {(message: bigint) => bigint} */
function hash(message) {
  const [first, second] = [chance.seed, Buffer.from("clixdice").readBigUInt64LE()];
  const start = Buffer.from("somepseudorandomlygeneratedbytes");
  const words = [first, second, first, second].map((key, index) => key ^ start.readBigUInt64BE(8 * index));
  const round = () => {
    for (const [a, b, turn, own] of ROUND) {
      const sum = BigInt.asUintN(64, words[a] + words[b]);
      [words[a], words[b]] = [rotated(sum, own), rotated(words[b], turn) ^ sum];
    }
  };
  for (const block of [message, 8n << 56n]) {
    words[3] ^= block;
    round();
    words[0] ^= block;
  }
  words[2] ^= 0xffn;
  for (let count = 0; count < 3; count++) round();
  return words.reduce((a, b) => a ^ b);
}

/** An int or a long, as its bound is. @type {(bound: number | bigint) => any} */
function random(bound) {
  if (bound <= 0) fail(`no whole number is from 0 up to, and without, ${bound}`);
  const drawn = link.visit ? call("$random", [BigInt(bound)]) : (hash(chance.draws++) * BigInt(bound)) >> 64n;
  return typeof bound === "number" ? Number(drawn) : drawn;
}

/** @type {() => number} */
const fraction = () => (link.visit ? unboxed(call("$fraction", [])) : random(2 ** 53) / 2 ** 53);

/** @type {(sequence: import("./values.cjs").Value) => void} */
function shuffle(sequence) {
  const items = itemsOf(sequence);
  if (link.visit) return call("$shuffle", [sequence]);
  for (let last = items.length - 1; last > 0; last--) {
    const other = random(last + 1);
    [items[last], items[other]] = [items[other], items[last]];
  }
}

module.exports = { chance, fraction, random, shuffle };
