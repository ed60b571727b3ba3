// The IDE loses no work: not in a crash, and not to another program.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { DESK, Designer } from "./designer";
import { test } from "./visitor";

const GAME = "\ufefftitle 'One';\r\nturn a, b { pick([1, 2]); }\r\n";

test("a draft survives a closed tab, and then a crash, in another browser", async ({ own, visit }) => {
  const designer = await Designer.open(own, visit, { "main.tile": GAME });
  await designer.replace("One", "Two");
  await designer.page.reload();
  await expect(designer.code).toContainText("Two");
  await designer.replace("Two", "Three");
  await expect
    .poll(() => existsSync(join(designer.folder, ".clix-drafts")) && designer.read(".clix-drafts"))
    .toContain("Three");
  await own.kill();
  await expect(designer.page.getByRole("status")).toContainText("has stopped");
  expect(designer.read("main.tile")).toBe(GAME);

  const again = new Designer((await visit(await own.edit("stones"), DESK)).page, designer.folder);
  await expect(again.code).toContainText("Three");
  await again.save();
  expect(designer.read("main.tile")).toBe(GAME.replace("One", "Three"));
  await expect.poll(() => existsSync(join(designer.folder, ".clix-drafts"))).toBe(false);
});

test("a change on the disk is read, or else asked about", async ({ own, visit }) => {
  const designer = await Designer.open(own, visit, { "main.tile": GAME });
  designer.write("main.tile", GAME.replace("One", "Two"));
  await expect(designer.code).toContainText("Two");
  await designer.replace("Two", "Mine");
  designer.write("main.tile", GAME.replace("One", "Theirs"));
  await designer.page.keyboard.press("Control+s");
  await expect(designer.page.getByRole("status")).toContainText("was not saved");
  expect(designer.read("main.tile")).toContain("Theirs");
  await designer.button("Take the disk's").click();
  await expect(designer.code).toContainText("Theirs");
  await designer.button("Undo").click();
  await expect(designer.code).toContainText("Mine");
  designer.write("main.tile", GAME);
  await designer.button("Save mine over it").click();
  await expect.poll(() => designer.read("main.tile")).toContain("Mine");
});

test("files are dropped in, made, renamed and deleted", async ({ own, visit }) => {
  const designer = await Designer.open(own, visit, { "main.tile": GAME });
  const { page } = designer;
  const dataTransfer = await page.evaluateHandle(() => {
    const carried = new DataTransfer();
    carried.items.add(
      new File(['<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>'], "dot <b>.svg"),
    );
    carried.items.add(new File(["x"], "tool.exe"));
    return carried;
  });
  await designer.code.dispatchEvent("drop", { dataTransfer });
  await expect(page.getByRole("status")).toContainText("no use for assets/tool.exe");
  await designer.button("dot <b>.svg").click();
  await expect(page.getByRole("img", { name: "assets/dot <b>.svg" })).toHaveJSProperty("naturalWidth", 8);

  const answer = async (button: string, text: string) => {
    await designer.button(button).click();
    await page.getByRole("dialog").getByRole("textbox").fill(text);
    await page.keyboard.press("Enter");
  };
  await answer("New file", "main.tile");
  await expect(page.getByRole("status")).toContainText("exists already");
  await answer("New file", "notes.txt");
  await page.getByRole("textbox", { name: "notes.txt" }).fill("an idea");
  await answer("Rename", "ideas.txt");
  await expect(page.getByRole("textbox", { name: "ideas.txt" })).toHaveText("an idea");
  await designer.button("Delete").click();
  await designer.button("Delete it").click();
  await expect(designer.button("ideas.txt")).toHaveCount(0);

  designer.write("old.txt", Buffer.from("caf\xe9", "latin1"));
  await designer.button("old.txt").click();
  await expect(page.getByRole("status")).toContainText("not UTF-8");
});
