// A match from the front page to its rematch.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { PHONE, test } from "./visitor";

test("two browsers play a whole match across a crash of the server", async ({ own, visit }) => {
  await own.serve();
  const x = await visit(own.url);
  await x.page.getByRole("button", { name: /^Play tic-tac-toe/i }).click();
  await x.sit("x");
  const code = x.page.getByRole("img", { name: "QR code" });
  await expect.poll(() => code.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  const o = await visit(await x.page.getByLabel("Link to this match").inputValue(), PHONE);
  await o.sit("o");
  await expect(code).toBeHidden();

  await x.pick("0,0");
  await o.pick("0,1");
  await x.sees("0,1", /\bo\b/);

  await own.kill();
  for (const visitor of [x, o]) await expect(visitor.alert).toContainText("Reconnecting");
  await x.pick("1,0");
  await own.serve();
  await o.sees("1,0", /\bx\b/);
  for (const visitor of [x, o]) await expect(visitor.alert).toBeHidden();

  await o.pick("1,1");
  await x.pick("2,0");
  for (const visitor of [x, o]) {
    await expect(visitor.status).toContainText("x wins");
    expect(await visitor.pickable()).toEqual([]);
  }
});

test("a connection that goes silent is noticed, and the move sent into it plays once", async ({
  own,
  visit,
}) => {
  await own.serve();
  const both = await (await visit(await own.match("tic-tac-toe"))).sit("x", "o");
  await expect(both.tile("1,1")).toBeEnabled();
  own.freeze(true);
  await both.pick("1,1");
  await expect(both.alert).toContainText("Reconnecting");
  own.freeze(false);
  await expect(both.status).toContainText("Your turn, o");
  await expect(both.alert).toBeHidden();
  expect(await both.pickable()).toHaveLength(8);
});

test("moves that two seats make at once both count", async ({ server, visit }) => {
  const url = await server.match("sea-battle");
  const [red, blue] = [await (await visit(url)).sit("red"), await (await visit(url)).sit("blue")];
  await Promise.all([red, blue].map((one) => one.page.getByRole("button", { name: "at random" }).click()));
  await expect(red.status).toContainText("Fire");
  await expect(blue.status).toContainText("Waiting for red");
});

test("a tile that cannot be picked says why", async ({ server, visit }) => {
  const x = await visit(await server.match("tic-tac-toe"));
  const refuses = async (tile: string, reason: string) => {
    await expect(x.tile(tile)).toHaveAttribute("aria-disabled", "true");
    await x.tile(tile).click({ force: true });
    await expect(x.alert).toContainText(reason);
  };
  await refuses("0,0", "Take a seat first");
  await x.sit("x");
  await x.pick("0,0");
  await expect(x.status).toContainText("Waiting for o");
  await refuses("1,1", "not your turn");
  await x.sit("o");
  await expect(x.status).toContainText("Your turn, o");
  await refuses("0,0", "cannot pick a3");
});

test("a reload keeps the seat, and the front page leads back to it", async ({ server, visit }) => {
  const x = await visit(await server.match("tic-tac-toe"));
  await x.sit("x");
  await x.page.reload();
  await expect(x.status).toContainText("Your turn");
  await x.page.getByRole("link", { name: "all games" }).click();
  await x.page.getByRole("link", { name: "Your turn" }).click();
  await x.pick("1,1");
  await x.sees("1,1", /\bx\b/);
});

test("one device plays both seats, and saves the replay", async ({ server, visit }) => {
  const both = await visit(await server.match("tic-tac-toe"));
  await both.sit("x", "o");
  await both.pick("0,0", "0,1", "1,0", "1,1", "2,2", "2,1");
  await expect(both.status).toContainText("o wins");
  const download = both.page.waitForEvent("download");
  await both.page.getByRole("link", { name: "Save the replay" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toContain("2,1");
});

test("a spectator watches a resignation, and all go on to the rematch", async ({ server, visit }) => {
  const url = await server.match("tic-tac-toe");
  const x = await (await visit(url)).sit("x");
  const o = await (await visit(url)).sit("o");
  const watcher = await visit(url);
  await expect(x.page.getByText("1 watching")).toBeVisible();
  await x.pick("1,1");
  await watcher.sees("1,1", /\bx\b/);
  expect(await watcher.pickable()).toEqual([]);

  await x.button("Resign").click();
  await x.button("Yes, resign").click();
  await expect(watcher.status).toContainText("o wins");

  await x.button("Rematch").click();
  await o.button("Join the rematch").click();
  await watcher.button("Watch the rematch").click();
  await expect(o.seat("x")).toContainText("you");
  await expect(x.seat("o")).toContainText("you");
  await o.pick("2,2");
  await watcher.sees("2,2", /\bx\b/);

  await x.page.close();
  await expect(o.seat("o")).toContainText("away");
});

test("a seat that is left is free for another", async ({ server, visit }) => {
  const url = await server.match("tic-tac-toe");
  const first = await (await visit(url)).sit("x");
  await first.button("Options for x").click();
  await first.button("Leave the seat for someone else").click();
  await (await visit(url)).sit("x");
  await expect(first.status).toContainText("Take a seat");
});

test("chat and names stay text", async ({ server, visit }) => {
  const url = await server.match("tic-tac-toe");
  const x = await (await visit(url)).sit("x");
  const watcher = await visit(url);
  const [name, line] = ["<i>Ann</i>", '<img src=x onerror="alert(1)"> & <b>hi</b>'];
  await x.page.getByLabel("Your name").fill(name);
  await x.page.keyboard.press("Tab");
  await expect(watcher.seat("x")).toContainText(name);
  for (const [visitor, text] of [
    [x, line],
    [watcher, "שלום 🎲"],
  ] as const) {
    await visitor.page.getByLabel("Chat message").fill(text);
    await visitor.page.keyboard.press("Enter");
    await expect(x.page.getByRole("log")).toContainText(text);
  }
  await watcher.page.reload();
  await expect(watcher.page.getByRole("log").locator("p")).toHaveText([
    `${name} ${line}`,
    "A spectator שלום 🎲",
  ]);
});

test("a link to no match says so", async ({ server, visit }) => {
  const lost = await visit(`${server.url}/m/nothing`);
  await expect(lost.page.getByRole("heading")).toContainText("no match at this address");
});
