// What a designer sees under `clix play`.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { test } from "./visitor";

test("a saved edit shows at once, and so does a compile error", async ({ own, visit }) => {
  const source = readFileSync(join(import.meta.dirname, "../games/pawns.tile"), "utf8");
  const file = join(own.folder, "mine.tile");
  writeFileSync(file, source);
  const designer = await (await visit(await own.play(file))).sit("white", "black");
  await designer.pick("0,3", "0,2");
  await expect(designer.status).toContainText("Your turn, black");

  writeFileSync(file, source.replace("Move a pawn", "Advance"));
  await expect(designer.status).toContainText("Advance");
  await designer.sees("0,2", /white/);

  writeFileSync(file, source.replace("moves()", "movse()"));
  await expect(designer.alert).toContainText("has errors");
  await expect(designer.page.locator("pre")).toContainText(/mine\.tile:17.*movse/s);

  writeFileSync(file, source.replace("board(3, 4)", "board(5, 4)"));
  await expect(designer.page.getByRole("gridcell")).toHaveCount(20);
  await expect(designer.alert).toBeHidden();
});
