// Puts Colyseus and clix under the same walkers, and prints each figure of both with their ratio.

import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { cpuSecondsSince, cpuTimes, megabytes, type Server, withServer } from "../server/process.ts";
import * as clix from "./clix.ts";
import * as peer from "./peer.ts";
import { CROWD, ROOMS, WARM_UP, WATCH, WORLD, type Work } from "./work.ts";

const [binary = "", ...parts] = process.argv.slice(2);
const wants = (part: string) => parts.length === 0 || parts.includes(part);

async function watch(server: Server, { bytes }: { bytes: Promise<number> }) {
  await sleep(1000 * WARM_UP);
  const [before, start] = [cpuTimes(server), performance.now()];
  await sleep(1000 * WATCH);
  const cpu = cpuSecondsSince(server, before) / ((performance.now() - start) / 1000);
  return { cpu, memory: megabytes(server).all, bytes: await bytes };
}

function ours(work: Work) {
  // The system's temporary folder may be in memory, where a sync costs nothing.
  const folder = mkdtempSync(join(import.meta.dirname, "data-"));
  return withServer(clix.serve(binary, folder, work), async (server) => {
    const playing = await clix.play(binary, server.url, work);
    const [figures, before, after] = await Promise.all([
      watch(server, playing),
      sleep(1000 * WARM_UP).then(() => clix.beats(server.url)),
      sleep(1000 * (WARM_UP + WATCH)).then(() => clix.beats(server.url)),
    ]);
    const counts = [...after].map(([bound, count]) => ({ bound, count: count - (before.get(bound) ?? 0) }));
    const beat = counts.find(({ count }) => count >= 0.99 * (counts.at(-1)?.count ?? 0))?.bound ?? 0;
    return { ...figures, beat };
  }).finally(() => rmSync(folder, { recursive: true }));
}

const theirs = (work: Work) =>
  withServer(
    [process.execPath, "--no-warnings", join(import.meta.dirname, "peer-server.ts")],
    async (server) => watch(server, await peer.play(server.url, work)),
  );

const print = (title: string, ...cells: string[]) =>
  console.log(title.padEnd(44) + cells.map((cell) => cell.padStart(10)).join(""));

const FIGURES = [
  ["cpu", "CPU-seconds a second", 3],
  ["memory", "resident memory, MiB", 0],
  ["bytes", "bytes a second to a player", 0],
] as const;

for (const [part, work] of Object.entries({ rooms: ROOMS, world: WORLD, crowd: CROWD })) {
  if (!wants(part)) continue;
  const [other, own] = [work === CROWD ? undefined : await theirs(work), await ours(work)];
  print(work.title, "clix", ...(other ? ["Colyseus", "ratio"] : []));
  for (const [figure, title, digits] of FIGURES) {
    const beside = other
      ? [other[figure].toFixed(digits), `${(own[figure] / other[figure]).toFixed(2)}×`]
      : [];
    print(`  ${title}`, own[figure].toFixed(digits), ...beside);
  }
  print("  CPU-microseconds a second for a player", ((1e6 * own.cpu) / work.rooms / work.players).toFixed(0));
  print("  99% of ticks with their updates within, ms", (1000 * own.beat).toFixed(1));
}
if (wants("squareball")) print("Squareball matches that one core plays", clix.squareball(binary).toFixed(0));
// Colyseus's clients keep timers of their own.
process.exit();
