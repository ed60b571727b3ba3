// Running a program: its output, what `try` catches, and how it ends.

const { parseArgs } = require("node:util");
const { Worker, isMainThread } = require("node:worker_threads");
const { chance } = require("./chance.cjs");
const { call, link, write } = require("./link.cjs");
const { explain, text } = require("./texts.cjs");
const { Fault, NULL, Thrown } = require("./values.cjs");

/** @typedef {import("./values.cjs").Value} Value */

/** Room for Clixtalk's 100,000 calls inside one another, which Node's main thread does not have. */
const STACK_MEGABYTES = 128;

/** @type {(...values: Value[]) => void} */
function print(...values) {
  const line = values.map((value) => text(value)).join(" ");
  if (link.visit) call("$print", [line]);
  else write(1, `${line}\n`);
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

/** Its cause, and the script's calls that led there. @type {(error: any) => string} */
function report(error) {
  if (!(error instanceof Error)) return report(new Thrown(String(error)));
  const trace = error.stack
    ?.split("\n")
    .filter((line) => /^ +at (?!.*(clix_runtime|node:|<anonymous>\)))/.test(line));
  return [cause(error), ...(trace ?? [])].join("\n");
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
    write(2, `error: ${report(error)}\n`);
    process.exit(1);
  }
}

module.exports = { caught, print, report, run };
