// Playing against a bot, and lending it a seat.

import { expect } from "@playwright/test";
import { test } from "./visitor";

test("one click on the front page starts a match against a bot", async ({ server, visit }) => {
  const x = await visit(server.url);
  await x.page.getByRole("button", { name: /^Play a bot at tic-tac-toe/i }).click();
  await expect(x.seat("o")).toContainText("medium bot");
  await x.pick("1,1");
  await expect(x.page.getByRole("gridcell", { name: /\bo\b/ })).toHaveCount(1);
});

test("a seat goes to a bot and comes back", async ({ server, visit }) => {
  const x = await (await visit(await server.match("tic-tac-toe"))).sit("x");
  await x.button("Options for x").click();
  await x.button("hard bot").click();
  await expect(x.page.getByRole("gridcell", { name: /\bx\b/ })).toHaveCount(1);
  await x.button("Options for x").click();
  await x.button("Take the seat back").click();
  await expect(x.seat("x")).toContainText("you");

  await x.button("Give o to a bot").click();
  await x.button("easy bot").click();
  await expect.poll(() => x.pickable()).toHaveLength(7);
  await x.button("Options for o").click();
  await x.button("Remove the bot").click();
  await expect(x.button("Play as o")).toBeVisible();
});

test("the seat of a player who has left goes to a bot, until they are back", async ({ server, visit }) => {
  const url = await server.match("tic-tac-toe");
  const x = await (await visit(url)).sit("x");
  const o = await (await visit(url)).sit("o");
  await o.page.goto("about:blank");
  await x.pick("1,1");
  await expect(x.seat("o")).toContainText("away");
  await expect(x.seat("o")).toContainText("left", { timeout: 90_000 });
  await x.button("Options for o").click();
  await x.button("easy bot").click();
  await expect.poll(() => x.pickable()).toHaveLength(7);

  await o.page.goto(url);
  await o.button("Options for o").click();
  await o.button("Take the seat back").click();
  await expect(x.seat("o")).toContainText("here");
});
