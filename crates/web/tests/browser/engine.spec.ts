// The engine in Chromium comes to the same states as the native one.

import { spawn } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect } from "@playwright/test";
import { exported } from "./exported";
import { BINARY } from "./server";
import { test } from "./visitor";

const GAMES = readdirSync(join(import.meta.dirname, "../../../../games")).filter((name) => name !== "tests");
const [SEED, STEPS] = [7, 150];

/** A match of seeded random choices in `clix sim`: each input, with the hash that it leads to. */
async function record(game: string, isWorld: boolean) {
  const sim = spawn(BINARY, ["sim", game, "--seed", String(SEED)]);
  const lines = createInterface(sim.stdout)[Symbol.asyncIterator]();
  const ask = async (request?: object) => {
    if (request) sim.stdin.write(`${JSON.stringify(request)}\n`);
    return JSON.parse((await lines.next()).value);
  };
  let [status, state] = [await ask(), SEED];
  const below = (count: number) => {
    state = (state * 48271) % 0x7fffffff;
    return state % count;
  };
  const seats = status.waiting.map(({ seat }) => seat);
  const steps = [
    ...(isWorld ? seats : []).map((seat) => ({ input: { join: { seat } } })),
    { hash: status.hash },
  ];
  const take = async (request: object, input: object) => {
    const answer = await ask(request);
    if (answer.refused) return;
    status = answer;
    steps.push({ input, hash: answer.hash });
  };
  const buttons = (await ask({ view: null })).view.scene?.sight.buttons;
  if (buttons) await take({ computer: "p2" }, { bot: { seat: "p2", plays: true } });
  for (let step = 0; step < STEPS && !status.result; step++) {
    const { seat, legal } = status.waiting[below(status.waiting.length)];
    const [stick, held, move] = [
      [below(3) - 1, below(3) - 1],
      buttons?.filter(() => below(3) === 0),
      legal?.[below(legal.length || 1)] ?? "1",
    ];
    if (buttons)
      await take({ seat, stick, held }, { controls: { seat, stick: stick.map((part) => 100 * part), held } });
    else await take({ seat, move }, { move: { seat, move } });
    if (isWorld) await take({ tick: 30 }, { tick: { count: 30 } });
  }
  sim.stdin.end();
  return steps;
}

for (const game of GAMES.map((name) => name.replace(".tile", ""))) {
  test(`${game} has the same hashes`, async ({ page }) => {
    const site = await exported(game);
    const about = await (await fetch(`${site.url}game.json`)).json();
    const steps = await record(game, about.info.world);
    await page.goto(site.url);
    const hashes = await page.evaluate(
      async ([{ engine, rules }, steps, seed]) => {
        const module = await import(`./${engine}.js`);
        await module.default({ module_or_path: await (await fetch(`${engine}.wasm`)).arrayBuffer() });
        const played = new module.Rules(rules).open(JSON.stringify({ seed, options: {} }));
        return steps.map(({ input, hash }) => {
          if (input) played.apply(JSON.stringify(input));
          return hash && played.hash();
        });
      },
      [about, steps, SEED],
    );
    expect(new Set(hashes).size).toBeGreaterThan(5);
    expect(hashes).toEqual(steps.map(({ hash }) => hash));
    site.close();
  });
}
