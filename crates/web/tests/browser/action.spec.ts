// Squareball over a slow network, and the town.

import { expect } from "@playwright/test";
import { delaying } from "./proxy";
import { PHONE, test } from "./visitor";
import { Wanderer } from "./wanderer";

async function robot(url: string, number: number) {
  const { view } = await (await fetch(url.replace("/m/", "/api/matches/"))).json();
  return view.scene.things.find(({ name }) => name === `robot ${number}`).rect.at;
}

test("two play Squareball through 100 ms of latency, with jitter", async ({ server, visit }) => {
  const url = await server.match("squareball", { options: { variation: 1 } });
  const proxy = await delaying(url, 100, 60);
  const [first, second] = [await visit(proxy.url), await visit(proxy.url)];
  await first.button("Play").first().click();
  await expect(second.button("Play")).toHaveCount(1);
  await second.button("Play").click();
  for (const { page } of [first, second]) await expect(page.locator(".overlays")).toContainText("7:5");

  await first.page.keyboard.down("KeyS");
  await second.page.keyboard.down("ArrowUp");
  await expect.poll(async () => (await robot(url, 1))[1]).toBeGreaterThan(200);
  await expect.poll(async () => (await robot(url, 2))[1]).toBeLessThan(500);
  await first.page.keyboard.up("KeyS");
  await second.page.keyboard.up("ArrowUp");

  await second.page.keyboard.press("Escape");
  await expect(first.page.locator(".overlays")).toContainText("Game setup");
  await first.page.keyboard.press("PageUp");
  await expect(second.page.locator(".overlays")).toContainText("Variation 2: fortresses");

  // The one who is left gives the other's seat to the computer.
  await second.button("Players").click();
  await second.button("Leave").click();
  await first.button("Computer").click();
  await expect(second.page.locator(".overlays")).toContainText("7:5");
  await expect.poll(async () => (await robot(url, 2))[1]).toBeLessThan(500);
  proxy.close();
});

test("Squareball fits a phone, upright or on its side", async ({ server, visit }) => {
  const visitor = await visit(await server.match("squareball"), PHONE);
  const { page } = visitor;
  await visitor.button("Play").first().tap();
  await expect(visitor.button("Leave")).toBeVisible();
  await visitor.button("Computer").tap();
  await expect(page.locator(".overlays")).toContainText("Normal AI");
  for (const size of [PHONE.viewport, { width: 640, height: 360 }]) {
    await page.setViewportSize(size);
    for (const part of [page.locator(".overlays"), page.locator(".stick"), visitor.button("kick")])
      await expect(part).toBeInViewport({ ratio: 0.99 });
  }
});

test("the town is walked from one district into the next", async ({ server, visit }) => {
  const player = await Wanderer.join(await visit(await server.match("town")), "");
  expect(player.level).toBe("Market");
  await player.page.getByRole("application").focus();
  await player.step("down");
  for (let steps = 0; steps < 60 && player.level === "Market"; steps++) await player.step("left");
  expect(player.level).not.toBe("Market");
  expect(player.handle.tile).toBe("23,11");
  expect(player.scene.panes.map(({ name }) => name)).toContain("Market");
});

test("a ball is aimed with the pointer, and caught", async ({ server, visit }) => {
  const url = await server.match("range");
  const thrower = await Wanderer.join(await visit(url), "p1");
  const catcher = await Wanderer.join(await visit(url, PHONE), "p2", true);
  const { page, visitor } = thrower;
  await visitor.button("Keep me in the middle").click();
  await thrower.settled();
  await page.getByRole("region", { name: "In hand" }).getByRole("button", { name: "ball" }).click();
  await page.getByRole("menuitem", { name: "Throw" }).click();
  await expect(page.locator(".aim")).toBeVisible();
  await page.mouse.click(...Object.values(await thrower.pointOf("3,3")));
  await expect(catcher.page.getByRole("region", { name: "In hand" })).toContainText("ball");
});
