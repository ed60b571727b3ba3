// Play by keyboard, by touch on a small phone, and with a screen reader.

import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { PHONE, test, type Visitor } from "./visitor";

async function keys({ page }: Visitor, presses: string) {
  for (const key of presses.split(" ")) await page.keyboard.press(key);
}

async function tabTo(visitor: Visitor, target) {
  await expect(target).toBeVisible();
  for (let presses = 0; presses < 30; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) break;
    await keys(visitor, "Tab");
  }
  await expect(target).toBeFocused();
}

test("a keyboard alone plays a match, and the other side's moves are announced", async ({
  server,
  visit,
}) => {
  const url = await server.match("tic-tac-toe");
  const o = await (await visit(url)).sit("o");
  const x = await visit(url);
  await tabTo(x, x.button("Play as x"));
  await keys(x, "Enter");
  await expect(x.status).toContainText("Your turn");
  await tabTo(x, x.tile("0,0"));
  await keys(x, "ArrowLeft ArrowUp Enter");

  await o.pick("1,0");
  await expect(x.page.locator("[aria-live]")).toContainText(/\bo\b.* on b3/);
  await expect(x.status).toContainText("Your turn");
  await keys(x, "ArrowDown ArrowRight Space");
  await o.pick("2,0");
  await x.sees("2,0", /\bo\b/);
  await keys(x, "Control+End Enter");
  await expect(x.status).toContainText("x wins");
  await expect(x.page.locator('[role="gridcell"][tabindex="0"]')).toHaveCount(1);
});

test("the keyboard is taken from one question to the next", async ({ server, visit }) => {
  const ann = await (await visit(await server.match("quiz"))).sit("ann");
  await tabTo(ann, ann.button("Tea"));
  await keys(ann, "Enter");
  await expect(ann.page.getByLabel("Say a word")).toBeFocused();
  await keys(ann, "h i Enter");
  await expect(ann.button("Roll")).toBeFocused();
});

test("a finger taps and drags on a phone", async ({ server, visit }) => {
  const both = await (await visit(await server.match("pawns"), PHONE)).sit("white", "black");
  await both.tile("0,3").tap();
  await both.tile("0,2").tap();
  await both.sees("0,2", /white/);

  await expect(both.tile("2,0")).toBeEnabled();
  const [from, to] = [await both.centre("2,0"), await both.centre("2,1")];
  const touch = await both.page.context().newCDPSession(both.page);
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
  await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [to] });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect(both.status).toContainText("Your turn, white");
  await both.sees("2,1", /black/);
  expect(await both.page.evaluate(() => scrollY)).toBe(0);
});

test("every board game fits a phone, boards and prompt, without scrolling", async ({ server, visit }) => {
  const games = await (await fetch(`${server.url}/api/games`)).json();
  const visitor = await visit(server.url, PHONE);
  const { page } = visitor;
  await expect(page.getByRole("heading", { level: 3 })).toHaveCount(games.length);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  for (const { name } of games.filter(({ picture }) => !picture?.scene)) {
    await page.goto(await server.match(name));
    await page.getByRole("button", { name: "Play as" }).first().tap();
    await expect(visitor.status, name).toContainText("Your turn");
    await expect(page.locator("figure"), name).not.toHaveCount(0);
    for (const part of [...(await page.locator("figure").all()), visitor.status]) {
      await expect(part, name).toBeInViewport({ ratio: 0.99 });
    }
    expect(await page.evaluate(() => [document.documentElement.scrollWidth, scrollY]), name).toEqual([
      360, 0,
    ]);
  }
});

test("the largest board opens where the play is, and zooms out and in", async ({ server, visit }) => {
  const red = await (await visit(await server.match("plain"), PHONE)).sit("red");
  await expect(red.tile("150,200")).toBeInViewport();
  await red.tile("150,200").tap();
  await red.sees("150,200", /^150,200, red/);
  expect(await red.page.getByRole("gridcell").count()).toBeLessThan(400);

  await red.button("Show the whole board").tap();
  const grid = red.page.getByRole("grid");
  await expect(grid).toBeInViewport({ ratio: 0.99 });
  const tile = (await grid.boundingBox()).width / 256;
  await grid.tap({ position: { x: 20 * tile, y: 30 * tile } });
  await expect(red.tile("20,30")).toBeInViewport();
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`the pages break no accessibility rule in the ${colorScheme}`, async ({ server, visit }) => {
    const visitor = await visit(server.url, { colorScheme, reducedMotion: "reduce" });
    const check = async () => {
      const { violations } = await new AxeBuilder({ page: visitor.page }).analyze();
      expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    };
    await expect(visitor.button("Play Pawns")).toBeVisible();
    await check();
    await visitor.page.goto(await server.match("pawns"));
    await visitor.sit("white");
    await visitor.pick("0,3", "0,2");
    await expect(visitor.page.getByRole("region", { name: "Move list" })).toContainText("a2");
    await check();
  });
}
