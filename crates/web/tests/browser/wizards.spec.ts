// The wizards, and the import of Tiled's maps.

import { expect } from "@playwright/test";
import { DESK, Designer } from "./designer";
import { cell, Mapper } from "./mapper";
import { test } from "./visitor";

async function answering(own, visit, wizard: string, ...answers: string[]) {
  const designer = new Designer((await visit(await own.edit("stones"), DESK)).page, `${own.folder}/stones`);
  await designer.button(new RegExp(`^${wizard}`)).click();
  for (const name of answers) await designer.page.getByRole("radio", { name, exact: true }).check();
  await designer.button("Make the game").click();
  await expect(designer.region("Problems")).toContainText("No errors");
  return designer;
}

test("a board game is made from answers, and played", async ({ own, visit }) => {
  const designer = await answering(own, visit, "Board game", "5 × 5", "It drops down a column");
  await designer.tile("red", "2,4").click();
  await expect(designer.tile("yellow", "2,3")).toBeEnabled();
  await expect(designer.tile("yellow", "2,2")).toBeDisabled();
});

test("a wizard's maze opens in the level editor, and its rules in the rule wizard", async ({
  own,
  visit,
}) => {
  const designer = await answering(own, visit, "Maze");
  await designer.button("Levels").click();
  await new Mapper(designer).settled();
  await designer.button("Rules").click();
  await expect(designer.button(/^When a Player/).first()).toBeVisible();
});

test("a rule is added to a drawn game, works, and is opened again", async ({ own, visit }) => {
  const designer = await Designer.open(own, visit, "Empty level");
  const [mapper, { page }] = [new Mapper(designer), designer];
  await mapper.put("Things", "Coin", cell(1, 2));
  await designer.button("Rules").click();
  await designer.button("New rule").click();
  await designer.button("Add the rule").click();
  await designer.button("When a Player acquires a Coin, add 1 to the score.").click();
  await page.getByLabel("Effect 1: number").fill("5");
  await designer.button("And also…").click();
  await page
    .getByLabel("Effect 2", { exact: true })
    .selectOption("they win if their score is at least {number}");
  await designer.button("Change the rule").click();
  await expect(designer.button(/add 5 to the score, they win/)).toBeVisible();
  await designer.save();
  expect(designer.read("main.clix").match(/Rule: /g)).toHaveLength(1);
  await expect(async () => {
    await designer.seat("p1").getByRole("application").press("Enter");
    await expect(designer.seat("p1").getByText("p1 wins").first()).toBeVisible({ timeout: 1000 });
  }).toPass();

  await designer.button("Show its code").click();
  await designer.replace("(&score", "(&print 1) (&score");
  await designer.button("Rules").click();
  await designer.button(/changed by hand/).click();
  await designer.button("Change the rule").click();
  await expect(page.getByRole("dialog")).toContainText("Replace its code?");
});

test("a Tiled map becomes a game, and then another level of it", async ({ own, visit }) => {
  const designer = new Designer((await visit(await own.edit("stones"), DESK)).page, `${own.folder}/stones`);
  const [mapper, { page }] = [new Mapper(designer), designer];
  const choose = async (button: string | RegExp, name: string, color: string, kind = "orthogonal") => {
    const files = {
      [`${name}.tmx`]: `<map orientation="${kind}" width="3" height="2" tilewidth="40" tileheight="40">
        <tileset firstgid="1" tilewidth="40" tileheight="40"><image source="art/tile.svg"/></tileset>
        <layer name="floor" width="3" height="2" parallaxx="2"><data encoding="csv">1,0,0,0,0,1</data></layer>
        <objectgroup><object type="${name}" x="45" y="5" width="9" height="9"><properties>
          <property name="worth" type="int" value="2"/></properties></object></objectgroup></map>`,
      "tile.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><rect width="40" height="40" fill="${color}"/></svg>`,
    };
    const chooser = page.waitForEvent("filechooser");
    await designer.button(button).click();
    await (await chooser).setFiles(
      Object.entries(files).map(([name, text]) => ({ name, mimeType: "", buffer: Buffer.from(text) })),
    );
  };
  for (const [button, name, color] of [
    [/^Tiled map/, "cave", "#334455"],
    ["Import a Tiled map", "beach", "#ffee99"],
  ] as const) {
    await choose(button, name, color);
    await expect(page.getByRole("dialog")).toContainText('The parallax of layer "floor" was dropped.');
    await designer.button("Go on").click();
    await mapper.shows(cell(2, 1), color);
  }
  await designer.save();
  expect(mapper.records("Levels").map(({ Name }) => Name)).toEqual(["cave", "beach"]);
  expect(designer.read("main.clix").match(/worth/g)).toHaveLength(4);
  await expect(page.locator(".level-room .complaint")).toHaveCount(0);
  await choose("Import a Tiled map", "hive", "red", "hexagonal");
  await expect(page.locator(".notices")).toContainText("hive.tmx is a map of the hexagonal kind");
});
