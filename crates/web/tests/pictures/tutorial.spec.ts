// Makes the tutorial's screenshots, from its last listing: `npm run pictures`.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { Designer } from "../browser/designer";
import { test } from "../browser/visitor";

const DOCS = join(import.meta.dirname, "../../../../docs");

test("the tutorial", async ({ own, visit }) => {
  const listing = readFileSync(join(DOCS, "tutorial.md"), "utf8").split("```tiler\n").at(-1).split("```")[0];
  const designer = await Designer.open(
    own,
    visit,
    { "main.tile": listing },
    { viewport: { width: 1360, height: 780 } },
  );
  const shoot = (name: string, part = designer.page) =>
    part.screenshot({ path: join(DOCS, `images/${name}.png`), animations: "disabled" });
  const move = async (seat: string, ...tiles: string[]) => {
    for (const tile of tiles) await designer.tile(seat, tile).click();
  };
  await move("fox", "4,7", "3,6");
  await move("hounds", "3,0");
  await expect(designer.page.getByRole("slider")).toHaveValue("1");
  await shoot("ide");

  await designer.replace("isEmpty", "isEmty");
  await expect(designer.button("Fix it")).toBeVisible();
  await shoot("ide-fix", designer.page.locator(".bench"));
  await designer.button("Fix it").click();

  await designer.breakAt("case 1");
  await move("hounds", "4,1");
  await designer.isAt("case 1");
  await designer.button(/^fox fox/).click();
  await expect(designer.region("Variables")).toContainText("tile 3,6");
  await shoot("ide-debug");
  await designer.button("Continue").click();

  await designer.tab("Playtest");
  await designer.button("Play 200 games").click();
  await expect(designer.region("Playtest")).toContainText("No faults");
  await shoot("ide-playtest", designer.page.locator(".playtest"));
});
