// The pipe to the engine, which keeps a game's state. Objects stay there, and are read a field at a time. Arrays, maps and vectors
// are copied here, and each side sends the other those that it has changed. All of that lasts for one visit, such as a handler's run.

const { readSync, writeSync } = require("node:fs");
const { Dict, FIRST, Vector } = require("./collections.cjs");
const { Box, NULL, boxed, classes, fail, typeName, typeOf, unboxed } = require("./values.cjs");

/** @typedef {import("./values.cjs").Value} Value */

/** Ends a handler at once, as `refuse` does. No `try` of a converted script catches it. */
class Stop {}

class Visit {
  /** @type {Map<number, any>} */
  objects = new Map();
  /** @type {Map<object, number>} */
  handles = new Map();
  /** Each collection's contents, as the engine has them. @type {Map<object, any[]>} */
  shared = new Map();
  /** @type {object[]} */
  changes = [];
  isOver = false;
}

const link = {
  /** Null while the program runs by itself. @type {Visit | null} */
  visit: null,
  /** The fields that are known: the game's own, and the engine's, which a built-in may change. @type {WeakMap<object, Map<object, any>>[]} */
  known: [new WeakMap(), new WeakMap()],
};

/** @type {(work: () => number) => number} */
function patiently(work) {
  for (;;) {
    try {
      return work();
    } catch (/** @type {any} */ error) {
      // Whoever is at the other end has gone, or is behind.
      if (error.code === "EPIPE") process.exit();
      if (error.code !== "EAGAIN") throw error;
    }
  }
}

/** @type {(file: number, text: string | Buffer) => void} */
function write(file, text) {
  for (let bytes = Buffer.from(text); bytes.length; )
    bytes = bytes.subarray(patiently(() => writeSync(file, bytes)));
}

const inbox = Buffer.alloc(1 << 16);

/** What has been read of the next lines. */
let unread = Buffer.alloc(0);

/** @type {() => any} */
function receive() {
  while (!unread.includes("\n")) {
    const count = patiently(() => readSync(0, inbox));
    if (count === 0) process.exit();
    unread = Buffer.concat([unread, inbox.subarray(0, count)]);
  }
  const line = unread.subarray(0, unread.indexOf("\n") + 1);
  unread = unread.subarray(line.length);
  return JSON.parse(line.toString());
}

/** What a variable of a declared type starts as. @type {(type: string) => any} */
function first(type) {
  const [, item, sizes] = /^vector (.*) \((.*)\)$/.exec(type) ?? [];
  if (item)
    return new Vector([
      classes.get(item) ?? classes.get(`&${item}`) ?? item,
      ...sizes.split(" ").map(Number),
    ]);
  return type === "array"
    ? []
    : type === "map"
      ? new Dict()
      : Object.hasOwn(FIRST, type)
        ? FIRST[type]
        : null;
}

/** Of a map, each key and then its value. @type {(collection: any) => any[]} */
const contents = (collection) =>
  Array.isArray(collection)
    ? collection
    : collection instanceof Dict
      ? collection.rows().flat()
      : collection.items;

/** Tells the engine of a new object or collection. @type {(visit: Visit, made: any) => number} */
function adopt(visit, made) {
  const handle = -visit.objects.size;
  visit.objects.set(handle, made);
  visit.handles.set(made, handle);
  visit.changes.push({
    new: [handle, made.constructor.clix?.key ?? typeName(/** @type {any} */ (typeOf(made)))],
  });
  return handle;
}

/** @type {(visit: Visit, value: any) => any} */
function encode(visit, value) {
  if (typeof value === "number")
    return Object.is(value, value | 0) ? value : encode(visit, new Box("double", value));
  if (typeof value === "bigint") return ["long", String(BigInt.asIntN(64, value))];
  if (value instanceof Box)
    return [value.type, value.type === "double" && Object.is(value.number, -0) ? "-0" : String(value.number)];
  if (value === null || value === undefined || typeof value === "string" || typeof value === "boolean")
    return value ?? null;
  if (
    !visit.handles.has(value) &&
    (Array.isArray(value) || value instanceof Dict || value instanceof Vector)
  ) {
    adopt(visit, value);
    visit.shared.set(value, []);
  }
  return ["", handleOf(visit, value)];
}

/** @type {(visit: Visit, object: any) => number} */
function handleOf(visit, object) {
  const handle = visit.handles.get(object);
  if (handle !== undefined) return handle;
  if (object.constructor?.clix)
    throw new Error("this object is from an earlier event: keep it in `game`, or in a field");
  throw new Error(
    "the engine keeps only booleans, numbers, strings, arrays, `rt.Dict`s, `rt.Vector`s and objects of the game's classes",
  );
}

/** @type {(visit: Visit, json: any) => Value} */
function decode(visit, json) {
  if (!Array.isArray(json)) return json;
  const [type, handle] = json;
  if (typeof handle === "string") return type === "long" ? BigInt(handle) : new Box(type, Number(handle));
  if (!visit.objects.has(handle)) {
    const own = classes.get(type);
    const made = own ? Object.seal(Object.create(own.prototype)) : first(type);
    visit.objects.set(handle, made);
    visit.handles.set(made, handle);
  }
  return visit.objects.get(handle);
}

/** Takes in a message's collections, and gives its value. @type {(visit: Visit, message: any) => Value} */
function take(visit, { value = null, news }) {
  const given = decode(visit, value);
  for (const [handle, written] of news) {
    const [collection, items] = [
      visit.objects.get(handle),
      written.map((/** @type {any} */ item) => decode(visit, item)),
    ];
    if (collection instanceof Vector) collection.items = items.map(unboxed);
    else if (collection instanceof Dict) {
      collection.entries.clear();
      for (let at = 0; at < items.length; at += 2) collection.put(items[at], items[at + 1]);
    } else {
      collection.length = 0;
      for (const item of items) collection.push(item);
    }
    visit.shared.set(collection, [...contents(collection)]);
  }
  return given;
}

/** Notes the collections that have changed here. @type {(visit: Visit) => void} */
function gather(visit) {
  for (const [collection, before] of visit.shared) {
    const now = contents(collection);
    if (now.length === before.length && now.every((item, at) => Object.is(item, before[at]))) continue;
    const items = Array.from(now, (item) =>
      encode(visit, collection instanceof Vector ? boxed(item, collection.item) : item),
    );
    visit.changes.push({ fill: [visit.handles.get(collection), items] });
    visit.shared.set(collection, [...now]);
  }
}

/** @type {(visit: Visit, request: object) => void} */
const send = (visit, request) => write(1, `${JSON.stringify([request, visit.changes.splice(0)])}\n`);

/** @type {(visit: Visit, request: object) => Value} */
function ask(visit, request) {
  if (visit.isOver) throw new Stop();
  send(visit, request);
  const answer = receive();
  visit.isOver = answer.stop;
  if (answer.stop) throw new Stop();
  const value = take(visit, answer);
  return answer.fault === undefined ? value : fail(answer.fault);
}

/** @type {(name: string) => never} */
function engine(name) {
  throw new Error(`\`&${name}\` needs a world: run this with \`clix play GAME --converted FILE\``);
}

/** Calls a built-in. @type {(name: string, args: any[]) => any} */
function call(name, args) {
  const { visit } = link;
  // With no world, nothing is anywhere, and this is all that it does.
  if (!visit && name === "destroy") return Reflect.set(args[0] ?? fail(NULL), "destroyed", true);
  if (!visit) return engine(name);
  const request = { call: [name, args.map((arg) => encode(visit, arg))] };
  gather(visit);
  link.known[1] = new WeakMap();
  return ask(visit, request);
}

module.exports = {
  Stop,
  Visit,
  adopt,
  ask,
  call,
  encode,
  engine,
  first,
  gather,
  handleOf,
  link,
  receive,
  send,
  take,
  write,
};
