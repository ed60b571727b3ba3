// The level editor's tools, and what they leave in the files.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { Designer } from "./designer";
import { cell, Mapper } from "./mapper";
import { BINARY } from "./server";
import { PHONE, test } from "./visitor";

const GAMES = join(import.meta.dirname, "../../../../games");

const filesIn = (folder: string) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile() && !entry.name.startsWith("."))
      .map(({ parentPath, name }) => [
        relative(folder, join(parentPath, name)),
        readFileSync(join(parentPath, name)),
      ]),
  );

async function blank(own, visit, options = undefined) {
  const designer = await Designer.open(own, visit, "Empty level", options);
  return { designer, mapper: new Mapper(designer), page: designer.page };
}

for (const { name } of readdirSync(GAMES, { withFileTypes: true }).filter(
  (own) => own.isDirectory() && own.name !== "tests",
)) {
  test(`${name} is opened, edited, undone and saved without a change, and the same once rewritten`, async ({
    own,
    visit,
  }) => {
    const files = filesIn(join(GAMES, name));
    const designer = await Designer.open(own, visit, files);
    const [mapper, { page }] = [new Mapper(designer), designer];
    await designer.button("Levels").click();
    if (files["world.json"]) await mapper.settled();
    else await expect(designer.button("Draw a level")).toBeVisible();
    await designer.save();
    await designer.button("Add a level").click();
    await expect(designer.button("Save")).toBeVisible();
    await page.keyboard.press("Control+z");
    await designer.save();
    expect(filesIn(designer.folder)).toEqual(files);

    if (!files["world.json"]) return;
    if (name === "town") {
      await mapper.visit("market");
      await designer.button("Edit market").click();
      await expect(designer.button("Edit market")).toBeHidden();
    }
    await designer.button("Add a class").click();
    await page.keyboard.insertText("Spare");
    await page.keyboard.press("Enter");
    await expect(designer.button("Save")).toBeVisible();
    await designer.save();
    expect(filesIn(designer.folder)).not.toEqual(files);
    const [before, after] = [join(GAMES, name), designer.folder].map((folder) => {
      execFileSync(BINARY, ["render", folder, "--seed", "1", "-o", join(own.folder, "level.png")]);
      return readFileSync(join(own.folder, "level.png"));
    });
    expect(after.equals(before)).toBe(true);
  });
}

test("random edits keep the game sound, and undo to the start", async ({ own, visit }) => {
  const { designer, mapper, page } = await blank(own, visit);
  const start = filesIn(designer.folder);
  let state = 1;
  const below = (count: number) => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return (state >>> 8) % count;
  };
  const any = async (all) => (await all.count()) > 0 && all.nth(below(await all.count())).click();
  const point = () => cell(below(16) / 2, below(12) / 2);
  const shelves = designer.region("Shelves");
  for (let round = 0; round < 24; round++) {
    await any(shelves.getByRole("tab"));
    await any(shelves.locator(".stock button"));
    if (below(3) === 0) await mapper.tool(["Rectangle", "Fill", "Eraser", "Link"][below(4)]);
    await mapper.drag(point(), point());
    if (await page.locator(".art-board").count()) {
      await mapper.drag([5, 5], [30, 30]);
      await mapper.tool("Level");
    }
    await mapper.tool("Select");
    await mapper.drag(point(), point());
    if (below(2))
      await page.keyboard.press(["Control+d", "Control+c", "Control+v", "ArrowRight", "Control+z"][below(5)]);
    else await any(mapper.inspector.locator(".actions button", { hasNotText: /Draw it|Delete/ }));
    await mapper.settled();
    await expect(page.locator(".level-room .complaint")).toHaveCount(0);
  }
  await designer.save();
  execFileSync(BINARY, ["check", designer.folder]);
  const end = filesIn(designer.folder);
  const travel = async (button: string, key: string) => {
    while ((await designer.button(button).getAttribute("aria-disabled")) !== "true")
      await page.keyboard.press(key);
    await designer.save();
  };
  await travel("Undo", "Control+z");
  expect(designer.read("world.json")).toBe(String(start["world.json"]));
  await travel("Redo", "Control+y");
  expect(filesIn(designer.folder)).toEqual(end);
});

test("ground is filled, erased, moved and copied, and cells are merged and split", async ({ own, visit }) => {
  const { designer, mapper, page } = await blank(own, visit);
  const [SAND, GRASS, PLAIN] = ["#ecd9a0", "#a9cf7f", "#f3ecda"];
  await mapper.take("Walls", "Wall");
  await mapper.tool("Rectangle");
  await mapper.drag(cell(3, 3), cell(4, 4));
  await mapper.take("Ground", "Sand");
  await mapper.tool("Fill");
  await mapper.click(cell(3, 3));
  await mapper.shows(cell(4, 4), SAND);
  await mapper.shows(cell(5, 4), PLAIN);
  await mapper.take("Ground", "Grass");
  await mapper.tool("Brush");
  await mapper.drag(cell(0, 7), cell(11, 7));
  await mapper.drag(cell(2, 7), cell(3, 7), "right");
  for (const x of [0, 2, 3, 7, 11]) await mapper.shows(cell(x, 7), x === 2 || x === 3 ? PLAIN : GRASS);

  await mapper.tool("Select");
  await mapper.drag(cell(3, 3), cell(4, 4));
  await mapper.drag(cell(3, 3), cell(6, 3));
  await page.keyboard.press("Control+c");
  await page.mouse.move(...(await mapper.pointOf(cell(9, 0))));
  await page.keyboard.press("Control+v");
  for (const [x, y, color] of [
    [3, 3, PLAIN],
    [7, 4, SAND],
    [10, 1, SAND],
  ] as const)
    await mapper.shows(cell(x, y), color);

  await mapper.drag([480, 360], [400, 320]);
  await mapper.drag(cell(0, 3), cell(1, 4));
  await mapper.act("Merge");
  await mapper.act("Split across");
  await mapper.drag([120, 60], [150, 60]);
  await mapper.put("Widgets", "Button", cell(1, 3));
  await expect(mapper.level.locator(".widget")).toHaveCSS("width", "40px");
  await designer.save();
  expect(mapper.records("Tables")).toMatchObject([{ ColCount: 10, RowCount: 8 }]);
  expect(mapper.records("Cells")).toContainEqual(
    expect.objectContaining({ Col: 0, Row: 3, ColCount: 2, RowCount: 2, Width: 80 }),
  );
  expect(mapper.records("Cells")).toContainEqual(expect.objectContaining({ Col: 2, Row: 0, Width: 70 }));
  expect((await new AxeBuilder({ page }).exclude("iframe").analyze()).violations).toEqual([]);
});

test("the palette is one key away and stocks a shelf, and play begins at the pointer", async ({
  own,
  visit,
}) => {
  const { designer, mapper, page } = await blank(own, visit);
  await mapper.settled();
  await page.keyboard.press("F2");
  await mapper.put("Things", "Gem", cell(1, 1));
  await mapper.set("Name", "moonstone");
  await mapper.put("Things", "Crown", cell(2, 1));
  await page.keyboard.press("F2");
  await mapper.put("Palette", "moonstone", cell(8, 5));
  await page.mouse.move(...(await mapper.pointOf(cell(7, 5))));
  const sent = page.waitForResponse((response) => response.request().postData()?.includes("tryOut"));
  await page.keyboard.press("p");
  await sent;
  const frame = page.locator('iframe[title="What p1 sees"]');
  await expect(async () => {
    const url = new URL((await frame.getAttribute("src")).replace("/m/", "/api/matches/"), page.url());
    const headers = { Authorization: `Bearer ${await frame.getAttribute("data-token")}` };
    const { things } = (await (await fetch(url, { headers })).json()).view.scene;
    expect(things.map(({ name, tile }) => `${name} ${tile}`).sort()).toEqual([
      "moonstone 8,5",
      "p1 7,5",
      "p2 7,5",
    ]);
  }).toPass();
  await designer.save();
  expect(mapper.records("Cells")[mapper.records("Players")[0].ParentCell]).toMatchObject({ Col: 1, Row: 1 });
});

test("painted ground shows on a level of 200 × 200 without waiting for the server", async ({
  own,
  visit,
}) => {
  const { designer, mapper, page } = await blank(own, visit);
  await mapper.visit("Grid");
  await mapper.set("Columns", "200");
  await mapper.set("Rows", "200");
  await mapper.take("Ground", "Grass");
  await mapper.tool("Fill");
  await mapper.click(cell(3, 3));
  await mapper.take("Ground", "Sand");
  await mapper.tool("Brush");
  const [from, to] = [await mapper.pointOf(cell(2, 4)), await mapper.pointOf(cell(9, 4))];
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  // The button is still down, so nothing has been sent.
  await expect.poll(() => mapper.pixel(to)).toBe("#ecd9a0");
  await page.mouse.up();
  await expect(designer.button("Save")).toBeVisible();
  await designer.save();
  expect(mapper.records("Cells")).toHaveLength(40_000);
  expect(mapper.records("Cells").filter(({ Color }) => Color === "#ecd9a0")).toHaveLength(8);
});

test("unsaved edits come back, and a change on the disk is not overwritten", async ({ own, visit }) => {
  const { designer, mapper, page } = await blank(own, visit);
  await mapper.put("Ground", "Grass", cell(5, 5));
  await mapper.settled();
  await page.reload();
  await mapper.shows(cell(5, 5), "#a9cf7f");
  designer.write("world.json", designer.read("world.json").replace("#f3ecda", "#112233"));
  await designer.button("Take the disk's").click();
  await mapper.shows(cell(5, 5), "#112233");
  designer.write("world.json", '{"Levels": [{"Width": "wide"}]}');
  await expect(designer.region("Editor")).toContainText("Width");
  await designer.button("Open world.json").click();
  await expect(designer.code).toContainText("wide");
});

test("a level is edited by touch on a phone", async ({ own, visit }) => {
  const { designer, mapper, page } = await blank(own, visit, PHONE);
  await mapper.take("Things", "Coin");
  await page.touchscreen.tap(...(await mapper.pointOf(cell(4, 4))));
  await mapper.settled();
  await designer.button("Inspect").tap();
  await mapper.set("Name", "doubloon");
  await mapper.act("Draw it");
  await designer.button("Save").tap();
  await expect(designer.button("Saved")).toBeVisible();
  expect(mapper.records("SimpleObjects")).toMatchObject([{ Name: "doubloon" }]);
});
