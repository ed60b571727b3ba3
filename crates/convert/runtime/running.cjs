// Running a program: its output, what `try` catches, and how it ends.

const { writeSync } = require("node:fs");
const { parseArgs } = require("node:util");
const { Worker, isMainThread } = require("node:worker_threads");
const { chance } = require("./chance.cjs");
const { explain, text } = require("./texts.cjs");
const { Fault, NULL, Thrown } = require("./values.cjs");

/** @typedef {import("./values.cjs").Value} Value */

/** Room for Clixtalk's 100,000 calls inside one another, which Node's main thread does not have. */
const STACK_MEGABYTES = 128;

/** @type {(file: number, line: string) => void} */
function write(file, line) {
  for (let bytes = Buffer.from(`${line}\n`); bytes.length; ) {
    try {
      bytes = bytes.subarray(writeSync(file, bytes));
    } catch (/** @type {any} */ error) {
      // Whoever was reading has all that they want, or is behind.
      if (error.code === "EPIPE") process.exit();
      if (error.code !== "EAGAIN") throw error;
    }
  }
}

/** @type {(...values: Value[]) => void} */
const print = (...values) => write(1, values.map((value) => text(value)).join(" "));

/** @type {(name: string) => never} */
function engine(name) {
  throw new Error(`\`&${name}\` needs a world, and a converted program has none`);
}

/** @type {(error: Error) => boolean} */
const isNull = (error) => error instanceof TypeError && error.message.includes("of null");

/** The value that a `try` gets. Running out of stack or memory is not caught. @type {(error: any) => Value} */
function caught(error) {
  if (error instanceof Thrown) return error.value;
  if (error instanceof Fault) return error.message;
  if (isNull(error)) return NULL;
  throw error;
}

/** @type {(error: any) => string} */
function cause(error) {
  if (error instanceof Thrown)
    return `nothing catches this throw: ${[...explain(error.value)].slice(0, 2000).join("")}`;
  if (error.message.includes("call stack"))
    return "calls are nested more than 100000 deep, which is the limit: this may be endless recursion";
  return isNull(error) ? NULL : error.message;
}

/** Loads the program again on a thread with a large stack, and takes its steps there. @type {(...steps: (() => void)[]) => void} */
function run(...steps) {
  if (isMainThread) {
    const options = {
      argv: process.argv.slice(2),
      execArgv: ["--enable-source-maps"],
      resourceLimits: { stackSizeMb: STACK_MEGABYTES },
    };
    new Worker(process.argv[1], options).on("exit", (status) => {
      process.exitCode = status;
    });
    return;
  }
  try {
    const { seed } = parseArgs({ options: { seed: { type: "string", default: "0" } } }).values;
    chance.seed = BigInt.asUintN(64, BigInt(seed));
    for (const step of steps) step();
  } catch (/** @type {any} */ error) {
    const trace = error.stack
      .split("\n")
      .filter((/** @type {string} */ line) => /^ +at (?!.*(clix_runtime|node:))/.test(line));
    write(2, [`error: ${cause(error)}`, ...trace].join("\n"));
    process.exit(1);
  }
}

module.exports = { caught, engine, print, run };
