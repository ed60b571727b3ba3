// Measures boardgame.io and then clix, and prints each figure of both with their ratio.

import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import * as clix from "./clix.js";
import { AT_ONCE, measure } from "./load.js";
import * as peer from "./peer.js";
import { megabytes, withServer } from "./process.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { matches: { type: "string", default: "3000" }, json: { type: "boolean" } },
});
const [binary] = positionals;
const matches = Number(values.matches);
if (!binary || !Number.isInteger(matches) || matches < AT_ONCE) {
  console.error(`Usage: bench/server.sh CLIX [--matches N] [--json], where N is ${AT_ONCE} or more`);
  process.exit(2);
}

const theirs = await withServer(
  [process.execPath, join(import.meta.dirname, "peer-server.js")],
  async (server) => ({
    idle: await sleep(2000).then(() => megabytes(server)),
    socket: await measure(server, matches, () => peer.overWebSocket(server.url)),
  }),
);

// The system's temporary folder may be in memory, where a sync costs nothing.
const data = mkdtempSync(join(import.meta.dirname, "data-"));
const serve = [binary, "serve", "--port", "0", "--data", data, "--rate-limit", "off"];
const ours = await withServer(serve, async (server) => ({
  idle: await sleep(2000).then(() => megabytes(server)),
  socket: await measure(server, matches, () => clix.overWebSocket(server.url)),
  http: await measure(server, matches, () => clix.overHttp(server.url)),
})).finally(() => rmSync(data, { recursive: true }));

const row = (work: string, clix: number, peer: number) => ({ work, clix, peer, ratio: clix / peer });
const rows = [
  row("moves per CPU-second, WebSocket", ours.socket.movesPerCpuSecond, theirs.socket.movesPerCpuSecond),
  // boardgame.io takes no moves over HTTP, so this too is set against its WebSocket.
  row("moves per CPU-second, HTTP", ours.http.movesPerCpuSecond, theirs.socket.movesPerCpuSecond),
  row("moves per second, WebSocket", ours.socket.movesPerSecond, theirs.socket.movesPerSecond),
  row("bytes sent per move", ours.socket.bytesPerMove, theirs.socket.bytesPerMove),
  row("idle memory, MB", ours.idle.all, theirs.idle.all),
  row("the same, without mapped files", ours.idle.own, theirs.idle.own),
];

if (values.json) {
  console.log(JSON.stringify(rows));
} else {
  const print = (work: string, ...cells: string[]) =>
    console.log(work.padEnd(34) + cells.map((cell) => cell.padStart(14)).join(""));
  print(`tic-tac-toe, ${AT_ONCE} matches at once`, "clix", "boardgame.io", "ratio");
  for (const { work, clix, peer, ratio } of rows)
    print(work, clix.toFixed(0), peer.toFixed(0), `${ratio.toFixed(2)}×`);
}
