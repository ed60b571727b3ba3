// The IDE: from an empty folder to a game, with its preview, its debugger and its menus.

import { execFileSync } from "node:child_process";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { Designer } from "./designer";
import { BINARY } from "./server";
import { PHONE, test } from "./visitor";

const COUNTER = `(players 2)
(var (int ticks) (array seen))
(&level "Yard" (&list "@.@." "...."))

(func int twice ((int n))
  (let doubled (* 2 n))
  (return doubled))

(move (((Event e))
  (let next (twice (&len seen)))
  (&push seen next)
  (&print "at" (/ 8 (- 2 next)))))

(tick (() (+= ticks 1)))
`;

test("a game is made from a template, broken, mended from the hint, and changed in mid-match", async ({
  own,
  visit,
}) => {
  const designer = await Designer.open(own, visit, "A board game");
  const { page } = designer;
  await designer.tile("black", "2,2").click();
  await designer.tile("white", "5,5").click();

  await designer.replace("isEmpty", "isEmty");
  await expect(designer.region("Problems")).toContainText("did you mean isEmpty?");
  await designer.save();
  await expect(designer.region("Preview")).toContainText("cannot be played");
  await designer.button("Fix it").click();
  await expect(designer.region("Problems")).toContainText("No errors");

  await designer.replace("board(6, 6)", "board(9, 9)");
  await designer.save();
  await expect(designer.tile("white", "8,8")).toBeVisible();
  await expect(designer.tile("black", "5,5")).toHaveAccessibleName(/white stone/);
  await designer.replace("board(9, 9)", "board(4, 4)");
  await designer.save();
  await expect(designer.region("Timeline")).toContainText("keeps 1 of its 2 moves");

  await designer.region("Seat white").getByRole("button", { name: "Bot" }).click();
  await expect(designer.seat("black").getByRole("gridcell", { name: /white stone/ })).toHaveCount(1);
  await designer.button("Save as a test").click();
  await page.getByRole("textbox", { name: "What does this match show?" }).fill("an opening");
  await page.keyboard.press("Enter");
  await expect(designer.code).toContainText("tile 2,2: black stone");
  expect(String(execFileSync(BINARY, ["test", designer.folder]))).toContain("1 passed");
  expect((await new AxeBuilder({ page }).exclude("iframe").analyze()).violations).toEqual([]);
});

test("the editor completes, explains, finds definitions, indents, formats and undoes", async ({
  own,
  visit,
}) => {
  const files = {
    "main.clix": "(import sums)\n(&print (twice 2))\n",
    "sums.clix": "// Doubles it.\n(func int twice ((int n)) (return (* 2 n)))\n",
  };
  const designer = await Designer.open(own, visit, files);
  const { keyboard, mouse } = designer.page;
  await mouse.move(...(await designer.pointOf("wice 2")));
  await expect(designer.page.locator(".meaning")).toContainText("Doubles it.");
  await designer.goTo("wice 2");
  await keyboard.press("F12");
  await expect(designer.code).toHaveAccessibleName("sums.clix");
  await expect(designer.code).toBeFocused();

  await keyboard.press("Control+End");
  await keyboard.type("(proc   hop ()\n(&pri");
  await designer.page.getByRole("option", { name: "&print" }).click();
  await keyboard.type(" 1");
  await designer.button("Format").click();
  await expect(designer.code).toContainText(/proc hop/);
  await designer.save();
  expect(designer.read("sums.clix")).toBe(`${files["sums.clix"]}(proc hop ()\n  (&print 1))\n`);
  await designer.button("Undo").click();
  await expect(designer.code).toContainText(/proc {3}hop/);

  await designer.tab("Reference");
  await designer.region("Reference").getByRole("link", { name: "Clixtalk" }).first().click();
  await expect(designer.region("Reference").getByRole("heading", { name: "Operators" })).toBeAttached();
});

test("a turn stops at a breakpoint, shows a value, and is gone back from", async ({ own, visit }) => {
  const designer = await Designer.open(own, visit, "A board game");
  await designer.tile("black", "0,0").click();
  await designer.breakAt("last = new");
  await designer.tile("white", "3,4").click();
  await designer.isAt("last = new Stone");
  const variables = designer.region("Variables");
  await expect(variables).toContainText("last tile 3,4: empty");
  await designer.button("Step over").click();
  await designer.isAt("case 1");
  await variables.getByRole("button", { name: "last tile 3,4: white stone" }).click();
  await variables.getByRole("button", { name: "piece white stone" }).click();
  await expect(variables).toContainText('player "white"');
  await expect(designer.tile("black", "3,4")).not.toHaveAccessibleName(/stone/);
  await designer.button("Continue").click();
  await expect(designer.tile("black", "3,4")).toHaveAccessibleName(/white stone/);

  await expect(designer.page.getByRole("slider")).toHaveValue("2");
  await designer.button("Go back").click();
  await expect(designer.tile("black", "3,4")).not.toHaveAccessibleName(/stone/);
  await expect(variables).toContainText("last tile 0,0: black stone");
  await designer.button("Go forward").click();
  await expect(designer.tile("black", "3,4")).toHaveAccessibleName(/white stone/);
  await designer.page.getByRole("combobox", { name: "Move" }).selectOption("black: 0,0");
  await expect(designer.tile("white", "3,4")).not.toHaveAccessibleName(/stone/);
  await designer.tile("white", "1,1").click();
  await designer.button("Continue").click();
  await expect(designer.page.getByRole("combobox", { name: "Move" }).getByRole("option")).toHaveText([
    "The start",
    "black: 0,0",
    "white: 1,1",
  ]);
});

test("a handler is stepped into and out of, a fault stops it, and time goes back by ticks", async ({
  own,
  visit,
}) => {
  const designer = await Designer.open(own, visit, { "main.clix": COUNTER });
  const [{ page }, variables, calls] = [designer, designer.region("Variables"), designer.region("Calls")];
  const walk = (seat: string) => designer.seat(seat).getByRole("application").press("ArrowDown");
  await designer.breakAt("(let next");
  await walk("p1");
  await designer.isAt("(let next");
  await designer.button("Step into").click();
  await designer.isAt("(let doubled");
  await expect(calls.getByRole("button")).toHaveText(["twice main.clix:6", "a handler of move main.clix:10"]);
  await designer.button("Step over").click();
  await expect(variables).toContainText("doubled 0");
  await designer.button("Step back").click();
  await expect(variables).not.toContainText("doubled");
  await designer.button("Step out").click();
  await designer.isAt("(&push seen");
  await variables.getByRole("button", { name: "e Event" }).click();
  await expect(variables).toContainText('source Player "p1"');
  await designer.breakAt("(let next");
  await designer.button("Continue").click();
  await expect(calls).toContainText("Click a line's number");

  await walk("p2");
  await expect(calls).toContainText("divides by zero");
  await designer.isAt('(&print "at"');
  await expect(variables).toContainText("next 2");
  await designer.button("Continue").click();

  await expect(calls).toContainText("Click a line's number");
  await page.getByRole("slider").fill("7");
  await expect(variables).toContainText("ticks 5");
  await designer.button("Go back").click();
  await expect(variables).toContainText("ticks 4");
  await designer.button("Step through it").click();
  await designer.isAt("(+= ticks 1)");
  await expect(variables).toContainText("ticks 3");
});

test("a handler is built in Code Tree Mode, by menus alone", async ({ own, visit }) => {
  const designer = await Designer.open(own, visit, {
    "main.clix": '(&level "Yard" (&list "@.@."))\n(var (int steps))\n',
  });
  const { keyboard } = designer.page;
  const selected = () => expect.poll(() => designer.page.evaluate(() => String(getSelection())));
  await designer.goTo("Yard");
  await designer.button("Code tree").click();
  await selected().toBe('"Yard"');
  for (const key of ["ArrowLeft", "ArrowDown"]) await keyboard.press(key);
  await selected().toBe("(var (int steps))");
  await keyboard.press("Insert");
  await designer.choose("<handler>", "move", "Player", "+=", "steps", "<literal>", "1");
  await selected().toContain("(move");
  for (const key of ["ArrowRight", "ArrowDown", "ArrowRight", "ArrowDown", "ArrowDown"])
    await keyboard.press(key);
  await selected().toBe("(+= steps 1)");
  await designer.button(/^Add Insert/).click();
  await designer.page.getByRole("combobox", { name: "Search the menu" }).fill("print");
  await keyboard.press("Enter");
  await designer.choose("steps");
  await designer.save();
  expect(designer.read("main.clix")).toContain(
    '(move ("Player" ((Event e))\n  (+= steps 1)\n  (&print steps)))',
  );
  await expect(async () => {
    await designer.seat("p1").getByRole("application").press("ArrowRight");
    await expect(designer.seat("p2").getByText("1", { exact: true }).first()).toBeAttached({ timeout: 1000 });
  }).toPass();
});

test("each seat sees only its own, late if there is latency, and a playtest finds what never ran", async ({
  own,
  visit,
}) => {
  const game = `turn a, b {
    string word = pick('Say', ['left', 'right']);
    tell(me, 'secret of ' + me);
    if (round > 50) {
        print('late');
    }
    if (round == 2 && word == 'left') { print(1 / (round - 2)); }
    if (round == 3) { win(me); }
}`;
  const designer = await Designer.open(own, visit, { "main.tile": game });
  await designer.page.getByRole("combobox", { name: "Latency" }).selectOption("500");
  const start = Date.now();
  await designer.seat("a").getByRole("button", { name: "left" }).click();
  await expect(designer.seat("b").getByRole("button", { name: "left" })).toBeVisible();
  expect(Date.now() - start).toBeGreaterThan(500);
  await expect(designer.seat("a").locator("body")).toContainText("secret of a");
  await expect(designer.seat("b").locator("body")).not.toContainText("secret of a");

  await designer.tab("Playtest");
  await designer.button("Play 200 games").click();
  await expect(designer.page.locator(".never-ran")).toHaveText(/print\('late'\)/);
  await expect(designer.page.getByRole("row", { name: /^a wins/ })).toContainText("%");
  await expect(designer.page.getByRole("img", { name: /turns, with a median of/ })).toBeVisible();
  await designer.button("Show me").click();
  await designer.isAt("round == 2");
  await expect(designer.region("Variables")).toContainText('word "left"');
});

test("on a phone, it has one pane at a time", async ({ own, visit }) => {
  const designer = await Designer.open(own, visit, "A card game", PHONE);
  await expect(designer.code).toBeInViewport();
  await designer.page.getByRole("tab", { name: "Play", exact: true }).tap();
  await expect(designer.region("Seat p2")).toBeInViewport({ ratio: 0.99 });
  await expect(designer.seat("p1").getByRole("application")).toBeVisible();
  expect(await designer.page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});
