// Exported games, which play with no server.

import { expect } from "@playwright/test";
import { exported } from "./exported";
import { PHONE, test } from "./visitor";

const drawn = (page, name: string) =>
  page.evaluate(
    (name) =>
      new Promise<number[]>((done) => {
        const look = ({ detail }) => done(detail.missiles.find((own) => own.name === name)?.rect.at);
        addEventListener("drawn", look, { once: true });
      }),
    name,
  );

test("chess is played against a bot, and goes on after a reload with no network", async ({ visit }) => {
  const site = await exported("chess");
  const player = await visit(site.url, PHONE);
  const { page } = player;
  await player.button("easy").tap();
  await player.pick("4,6", "4,4");
  await page.getByRole("tab", { name: "Moves" }).click();
  const moves = page.getByLabel("Move list").getByRole("listitem");
  await expect(moves).toHaveCount(2);
  expect(page.workers().map((worker) => worker.url())).toEqual([expect.stringContaining("thinker")]);
  const reply = await moves.last().textContent();
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  expect(site.missing).toEqual([]);
  site.close();

  await page.reload();
  await expect(moves.last()).toHaveText(reply);
  await player.pick("6,7", "5,5");
  await expect(moves).toHaveCount(4);
  await player.button("Opening position").click();
  await expect(player.status).toContainText("The opening position");
});

test("two play at one screen to the end, and again, and then start afresh", async ({ visit }) => {
  const site = await exported("tic-tac-toe");
  const both = await (await visit(site.url)).sit("x", "o");
  await both.pick("0,0", "1,1", "0,1", "2,2", "0,2");
  await expect(both.status).toContainText("Game over");
  await both.button("Rematch").click();
  await expect.poll(() => both.pickable()).toHaveLength(9);
  await both.button("New game").click();
  await both.page.getByRole("combobox", { name: "Against" }).selectOption("hard");
  await both.button("Start the match").click();
  await both.pick("0,0");
  await expect.poll(() => both.pickable()).toHaveLength(7);
  await expect(both.seat("o")).toContainText("hard bot");
  site.close();
});

test("a match that an earlier release kept goes on", async ({ visit }) => {
  const site = await exported("tic-tac-toe");
  const { version } = await (await fetch(`${site.url}game.json`)).json();
  const match = {
    format: 1,
    game: { name: "tic-tac-toe", main: "tic-tac-toe.tile", files: {} },
    setup: { seed: "5", players: null },
    inputs: [{ move: { seat: "x", move: "1,1" } }],
    result: null,
  };
  const seats = [
    { name: "x", taken: true, online: true },
    { name: "o", taken: true, bot: "easy" },
  ];
  const player = await visit(`${site.url}game.json`);
  const kept = [
    `clix:export-${version}`,
    JSON.stringify({ match: JSON.stringify(match), seats, choice: {} }),
  ];
  await player.page.evaluate(([key, value]) => localStorage.setItem(key, value), kept);
  await player.page.goto(site.url);
  await expect.poll(() => player.pickable()).toHaveLength(7);
  expect(await player.pickable()).not.toContain("1,1");
  site.close();
});

test("Squareball is played against the computer, and keeps its match", async ({ visit }) => {
  const site = await exported("squareball");
  const player = await visit(site.url);
  const { page } = player;
  await player.button("Play").first().click();
  await player.button("Computer").click();
  await expect(page.locator(".overlays")).toContainText("7:5");
  const [, start] = await drawn(page, "robot 1");
  await page.keyboard.down("KeyS");
  await expect.poll(async () => (await drawn(page, "robot 1"))[1]).toBeGreaterThan(start + 60);
  await page.reload();
  await expect(page.locator(".overlays")).toContainText("7:");
  await expect(player.region("Join")).toBeHidden();
  await expect.poll(async () => (await drawn(page, "robot 1"))?.[1]).toBeGreaterThan(start + 40);
  expect(site.missing).toEqual([]);
  site.close();
});

test("cards are played against bots", async ({ visit }) => {
  const site = await exported("crazy-eights");
  const player = await visit(site.url);
  await player.button("New game").click();
  await player.page.getByRole("combobox", { name: "Seats" }).selectOption("3");
  await player.page.getByRole("combobox", { name: "Against" }).selectOption("easy");
  await player.button("Start the match").click();
  await expect(player.seat("p3")).toContainText("easy bot");
  await player.button("Options for p1").click();
  await player.button("easy bot").click();
  await expect(player.page.getByRole("tabpanel")).toBeVisible();
  await player.page.getByRole("tab", { name: "Log" }).click();
  await expect(player.page.getByRole("tabpanel")).toContainText(/p3 (plays|draws)/);
  site.close();
});

test("a world is walked by two at one screen", async ({ visit }) => {
  const site = await exported("dungeon");
  const player = await visit(site.url);
  const { page } = player;
  const place = () =>
    page.evaluate(
      () =>
        new Promise((done) =>
          addEventListener("drawn", ({ detail }) => done(detail.pilot.handle.value.tile), { once: true }),
        ),
    );
  await player.button("Play as p1").click();
  await player.button("Add a player at this screen").click();
  await player.button("Play as p2").click();
  await expect(player.seat("p2")).toContainText("you");
  await page.getByRole("application").focus();
  const before = await place();
  await page.keyboard.press("ArrowDown");
  await expect.poll(place).not.toBe(before);
  expect(site.missing).toEqual([]);
  site.close();
});
