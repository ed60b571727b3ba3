// A player's own moves show before the server has heard of them.

import { join } from "node:path";
import { expect } from "@playwright/test";
import { isAhead, placeOf, response, watchPicture } from "./picture";
import { delaying } from "./proxy";
import { test } from "./visitor";
import { Wanderer } from "./wanderer";

function engineLoads(page) {
  const loads: string[] = [];
  page.on("request", (request) => /engine|\.wasm/.test(request.url()) && loads.push(request.url()));
  return loads;
}

async function fewestFrames(page, keys: string[], name?: string) {
  const frames = [];
  for (const key of keys) frames.push((await response(page, key, name)).frames);
  return Math.min(...frames);
}

test("a robot answers on the next frame, and ends up where the server has it", async ({ server, visit }) => {
  const url = await server.match("squareball", { options: { variation: 1 } });
  const proxy = await delaying(url, 150, 1);
  const player = await visit(proxy.url);
  const { page } = player;
  await watchPicture(page);
  await player.button("Play").first().click();
  await fetch(`${url.replace("/m/", "/api/matches/")}/seats/p2`, { method: "POST" });
  await expect(page.locator(".overlays")).toContainText("7:5");
  await expect.poll(() => isAhead(page)).toBe(true);
  expect(await fewestFrames(page, ["KeyS", "KeyW", "KeyS"], "robot 1")).toBe(1);

  const gap = async () => {
    const { view } = await (await fetch(url.replace("/m/", "/api/matches/"))).json();
    const known = view.scene.things.find(({ name }) => name === "robot 1").rect.at;
    return Math.abs((await placeOf(page, "robot 1"))[1] - known[1]);
  };
  const release = proxy.hold();
  await page.keyboard.down("KeyS");
  await expect.poll(gap, { intervals: [20] }).toBeGreaterThan(3);
  release();
  await page.keyboard.up("KeyS");
  await expect.poll(gap).toBe(0);

  await player.button("How to play").click();
  await page.getByLabel("Show my moves").uncheck();
  await expect.poll(() => isAhead(page)).toBe(false);
  proxy.close();
});

test("in a game with secrets a step shows at once, and the page runs no rules", async ({ server, visit }) => {
  const proxy = await delaying(await server.match("dungeon"), 150, 1);
  const visitor = await visit(proxy.url);
  const { page } = visitor;
  const loads = engineLoads(page);
  await page.reload();
  await watchPicture(page);
  const player = await Wanderer.join(visitor, "p1");
  await page.getByRole("application").focus();
  const [x, y] = player.handle.tile.split(",").map(Number);
  const shown = () => page.evaluate(() => viewer.pilot.handle.value.tile);
  const release = proxy.hold();
  await page.keyboard.press("ArrowDown");
  expect(await shown()).toBe(`${x},${y + 1}`);
  for (let count = 0; count < 9; count++) await page.keyboard.press("ArrowLeft");
  const guess = await shown();
  release();
  await expect.poll(async () => (await player.look()).handle.tile).toBe(guess);
  expect(await fewestFrames(page, ["ArrowRight", "ArrowLeft", "ArrowRight"])).toBe(1);
  expect(loads).toEqual([]);
  proxy.close();
});

test("an open world's own rules are run ahead, until someone whispers", async ({ own, visit }) => {
  const proxy = await delaying(await own.play(join(import.meta.dirname, "../apart/ice")), 50, 1);
  const visitor = await visit(proxy.url);
  const { page } = visitor;
  await watchPicture(page);
  const player = await Wanderer.join(visitor, "p1");
  await expect.poll(() => isAhead(page)).toBe(true);
  await page.getByRole("application").focus();
  const shown = () => page.evaluate(() => viewer.pilot.handle.value.tile);
  const release = proxy.hold();
  await page.keyboard.press("ArrowRight");
  await expect.poll(shown).toBe("4,1");
  release();
  await expect.poll(async () => (await player.look()).handle.tile).toBe("4,1");

  const other = await Wanderer.join(await visit(proxy.url), "p2");
  await other.visitor.button("Whisper to p1").click();
  await other.page.getByLabel("Whisper to p1", { exact: true }).last().fill("psst");
  await other.page.keyboard.press("Enter");
  await expect.poll(() => isAhead(page)).toBe(false);
  await visitor.button("How to play").click();
  await expect(page.getByRole("dialog")).toContainText("private whispers");
  expect(await shown()).toBe("4,1");
  proxy.close();
});

test("a board game's page loads no WebAssembly", async ({ server, visit }) => {
  const player = await visit(await server.match("chess"));
  const loads = engineLoads(player.page);
  await player.page.reload();
  await (await player.sit("white")).pick("4,6", "4,4");
  await expect(player.status).toContainText("black");
  expect(loads).toEqual([]);
});
