// Each way that a game can ask, and each thing that it can show.

import { expect } from "@playwright/test";
import { test, type Visitor } from "./visitor";

const [RED, GREEN, BLUE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
];

async function drag(visitor: Visitor, from: string, to: string) {
  const { mouse } = visitor.page;
  await visitor.tile(from).hover();
  await mouse.down();
  const { x, y } = await visitor.centre(to);
  await mouse.move(x, y, { steps: 4 });
  await mouse.up();
}

test("a move is two clicks or a drag, and the canvas shows it", async ({ server, visit }) => {
  const both = await (await visit(await server.match("pawns"))).sit("white", "black");
  await expect.poll(() => both.pickable()).toEqual(["0,3", "1,3", "2,3"]);
  await both.pick("1,3");
  await expect.poll(() => both.pickable()).toEqual(["0,3", "1,2", "1,3", "2,3"]);
  await both.pick("1,2");
  await expect.poll(() => both.colorOf("1,2")).toEqual(RED);

  await expect(both.status).toContainText("Your turn, black");
  await drag(both, "1,0", "2,2");
  await expect(both.alert).toContainText("cannot move to c2");
  await drag(both, "1,0", "1,1");
  await expect(both.status).toContainText("Your turn, white");
  await expect.poll(() => both.colorOf("1,1")).toEqual(BLUE);
  await expect.poll(() => both.colorOf("1,3")).toEqual(GREEN);
  await expect(both.alert).toBeHidden();
});

test("the seat at the top sees the board turned round, also after a reload", async ({ server, visit }) => {
  const url = await server.match("pawns");
  const white = await (await visit(url)).sit("white");
  const black = await (await visit(url)).sit("black");
  const corner = (visitor: Visitor, tile: string) =>
    expect(visitor.page.getByRole("gridcell").first()).toHaveAttribute("data-tile", tile);
  await corner(white, "0,0");
  await corner(black, "2,3");
  await white.pick("0,3", "0,2");
  await black.sees("0,2", /white/);
  await black.page.reload();
  await corner(black, "2,3");
  await expect.poll(() => black.colorOf("0,2")).toEqual(RED);
  await black.button("Flip the board").click();
  await corner(black, "0,0");
});

test("the move list steps through the match", async ({ server, visit }) => {
  const both = await (await visit(await server.match("pawns"))).sit("white", "black");
  await both.pick("0,3", "0,2", "2,0", "2,1");
  const moves = both.page.getByRole("region", { name: "Move list" }).getByRole("button");
  await expect(moves).toHaveText([/a1.*a2/, /c4.*c3/]);
  await moves.first().click();
  await both.sees("2,1", /empty/);
  await both.sees("0,2", /white/);
  expect(await both.pickable()).toEqual([]);
  await both.page.keyboard.press("ArrowLeft");
  await both.sees("0,2", /empty/);
  await both.button("Back to the game").click();
  await both.sees("2,1", /black/);
  await expect(both.status).toContainText("Move a pawn");
});

test("buttons, take-back, typed input, lines, dice and figures", async ({ server, visit }) => {
  const url = await server.match("quiz");
  const ann = await (await visit(url)).sit("ann");
  const bob = await (await visit(url)).sit("bob");
  await expect(ann.page.getByRole("heading", { level: 1 })).toHaveText("<i>Quiz</i>");
  await ann.button("Tea").click();
  await ann.button("Take back").click();
  await ann.button("<b>Coffee</b>").click();
  await ann.page.getByLabel("Say a word").fill("1,1");
  await ann.button("Answer").click();
  await ann.button("Roll").click();

  const die = bob.page.getByRole("img", { name: /^ann rolled [1-6]$/ });
  const value = (await die.getAttribute("aria-label")).at(-1);
  await expect(bob.seat("ann").getByRole("definition")).toHaveText(value);
  const said = "ann has <b>Coffee</b> and says 1,1";
  for (const [visitor, lines] of [
    [ann, [said, /Told only to you:\s*Well said, ann/]],
    [bob, [said]],
  ]) {
    await visitor.page.getByRole("tab", { name: "Log" }).click();
    await expect(visitor.page.getByRole("tabpanel").locator("p")).toHaveText(lines);
  }
});

test("alike options get a chooser, and a returning tab skips a pause", async ({ server, visit }) => {
  const solo = await (await visit(await server.match("heap"))).sit("solo");
  await solo.sees("0,0", /coin.* on .*key/);
  await solo.pick("0,0");
  await solo.page.getByRole("button", { name: /key/ }).click();
  await solo.sees("1,0", /key/);
  await expect(solo.status).not.toContainText("You took");
  await solo.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect(solo.status).toContainText("You took the key");
  await solo.sees("1,0", /empty/);
});

test("each seat sees its own secrets, fog and face-down pieces", async ({ server, visit }) => {
  const url = await server.match("hide");
  const red = await (await visit(url)).sit("red");
  const blue = await (await visit(url)).sit("blue");
  await red.pick("1,0");
  await red.sees("1,0", /ruby/);
  await red.sees("vault:0,0", /empty/);
  await red.sees("vault:1,0", /opal/);
  await expect(blue.status).toContainText("Hide a ruby");
  await blue.sees("1,0", /empty/);
  await blue.sees("vault:0,0", /fog/);
  await blue.sees("vault:1,0", /red.*face.down/);
  expect(await blue.page.content()).not.toContain("opal");
});

test("a shared device is covered between seats that keep secrets", async ({ server, visit }) => {
  const both = await (await visit(await server.match("hide"))).sit("red", "blue");
  await both.pick("1,0");
  for (const reload of [false, true]) {
    if (reload) await both.page.reload();
    await expect(both.status).toContainText("Pass the device to blue");
    expect(await both.page.content()).not.toMatch(/gridcell|ruby|opal/);
  }
  await both.button("I am blue: show the board").click();
  await both.sees("1,0", /empty/);
  await both.pick("0,1");
  await both.button("I am red: show the board").click();
  await both.sees("1,0", /ruby/);
  await both.sees("0,1", /empty/);
});

test("a clock counts down and ends the match", async ({ server, visit }) => {
  const visitor = await visit(server.url);
  await visitor.button("Options for Pawns").click();
  await visitor.page.getByLabel("Clock").selectOption("5 minutes a turn");
  await visitor.button("Start the match").click();
  await visitor.sit("white", "black");
  await expect(visitor.seat("white").getByRole("timer")).toHaveText(/^4:\d\d$/);
  await expect(visitor.seat("black").getByRole("timer")).toBeHidden();

  await visitor.page.goto(await server.match("pawns", { clock: { turnSeconds: 1 } }));
  await visitor.sit("white", "black");
  await expect(visitor.status).toContainText("black wins");
});
