// Players on clix, through `clix load`; and Squareball through `clix sim`.

import { execFile, spawnSync } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { WARM_UP, WATCH, type Work } from "./work.ts";

/** Puts the game in a folder, with the size and the sight of this work, and gives the command that serves it. */
export function serve(binary: string, folder: string, { side, sight }: Work): string[] {
  const games = join(folder, "games");
  cpSync(join(import.meta.dirname, "games"), games, { recursive: true });
  writeFileSync(
    join(games, "walk/game.toml"),
    `players = [1, 2000]\n[options]\nside = ${side}\nsight = ${sight}\n`,
  );
  return [binary, "serve", "--port", "0", "--data", folder, "--games", games, "--rate-limit", "off"];
}

const metrics = async (url: string) => (await fetch(`${url}/metrics`)).text();

export async function play(binary: string, url: string, work: Work): Promise<{ bytes: Promise<number> }> {
  const { rooms: matches, players, rate } = work;
  const flags = Object.entries({ game: "walk", matches, players, rate, seconds: WARM_UP + WATCH + 1 });
  const load = promisify(execFile)(binary, [
    "load",
    url,
    "--json",
    ...flags.map(([name, value]) => `--${name}=${value}`),
  ]);
  while (!(await metrics(url)).includes(`clix_sockets ${matches * players}\n`))
    await Promise.race([sleep(200), load]);
  return { bytes: load.then(({ stdout }) => JSON.parse(stdout).bytesPerSecond) };
}

/** By their upper bounds in seconds: how many beats have been as short. */
export async function beats(url: string): Promise<Map<number, number>> {
  const buckets = (await metrics(url)).matchAll(/clix_beat_seconds_bucket\{le="([^"]+)"\} (\d+)/g);
  return new Map(
    Array.from(buckets, ([, bound, count]) => [
      Number.parseFloat(bound ?? "") || Number.POSITIVE_INFINITY,
      Number(count),
    ]),
  );
}

/** How many matches one core plays in real time, with the computer on both sides, over all eight variations. */
export function squareball(binary: string): number {
  const [ticks, start] = [8 * 60 * 60, performance.now()];
  const input = `{"computer":"p1"}\n{"computer":"p2"}\n{"tick":${ticks}}\n`;
  for (let variation = 1; variation <= 8; variation++) {
    const { stdout } = spawnSync(binary, ["sim", "squareball", "--option", `variation=${variation}`], {
      input,
      encoding: "utf8",
    });
    if (!JSON.parse(stdout.trim().split("\n").at(-1) ?? "").result) throw new Error("The match did not end.");
  }
  return (8 * ticks) / 60 / ((performance.now() - start) / 1000);
}
