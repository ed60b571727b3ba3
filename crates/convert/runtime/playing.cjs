// Runs a game for the engine: describes it, and then runs what the engine asks for.

const { Console } = require("node:console");
const { readFileSync } = require("node:fs");
const { Writable } = require("node:stream");
const { isMainThread } = require("node:worker_threads");
const { Stop, Visit, gather, link, receive, send, take, write } = require("./link.cjs");
const { variables } = require("./records.cjs");
const { report, run } = require("./running.cjs");
const { classes } = require("./values.cjs");

/**
 * @typedef {object} Game
 * @property {string} [title]
 * @property {number[]} [players] The fewest and the most.
 * @property {string[]} [vectors] The types of those that are kept in arrays or maps.
 * @property {string[]} [raises] Events that the game raises, and that are thus no verbs.
 * @property {(() => void)[]} [constants]
 * @property {(() => void)[]} [start]
 * @property {[string, any[], (event: any) => number | void][]} [handlers] Each with its event and its classes.
 */

const FORMAT = 1;

/** @type {(game: Game) => object} */
function described({ title, players, vectors = [], raises = [], handlers = [] }) {
  const calls = readFileSync(process.argv[1], "utf8").matchAll(/\bworld\.([a-z]\w*)\(/g);
  /** @type {(fields: string[][]) => string[][]} */
  const declared = (fields) => fields.map(([name, type]) => [name, type === "any" ? "array" : type]);
  return {
    title,
    players,
    vectors,
    raises,
    classes: [...classes].map(([key, own]) => [
      key,
      Object.getPrototypeOf(own).clix?.key,
      declared(/** @type {any} */ (own.clix.slice(1))),
    ]),
    variables: declared(variables.types),
    handlers: handlers.map(([event, list]) => [event, list.map((own) => own?.clix.key)]),
    calls: Array.from(calls, ([, name]) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)),
  };
}

/** @type {(game: Game) => never} */
function serve(game) {
  // The standard output is the pipe.
  const errors = new Writable({
    write(bytes, _, done) {
      write(2, bytes);
      done();
    },
  });
  globalThis.console = new Console(errors);
  write(1, `clix-game ${JSON.stringify([FORMAT, described(game)])}\n`);
  /** @type {((subject: any) => unknown)[]} */
  const tasks = [
    ...[game.constants, game.start].map(
      (steps = []) =>
        () =>
          steps.map((step) => step()),
    ),
    (object) => object.cons0?.(),
    ...(game.handlers ?? []).map(([, , handler]) => handler),
  ];
  for (;;) {
    const [message, visit] = [receive(), new Visit()];
    Object.assign(link, { visit, known: [new WeakMap(), new WeakMap()] });
    visit.objects.set(0, variables.object);
    visit.handles.set(variables.object, 0);
    try {
      const result = tasks[message.run](take(visit, message));
      gather(visit);
      if (!visit.isOver) send(visit, { return: typeof result === "object" ? 0 : Number(result) | 0 });
    } catch (error) {
      visit.changes = [];
      if (!(error instanceof Stop) && !visit.isOver) send(visit, { fail: report(error) });
    }
  }
}

/** With no engine, it only runs the start, as `clix run` does. @type {(game: Game) => void} */
function play(game) {
  if (!isMainThread && process.argv.includes("--engine")) serve(game);
  else run(...(game.constants ?? []), ...(game.start ?? []));
}

module.exports = { play };
