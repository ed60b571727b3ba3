// The object editor.

import { expect } from "@playwright/test";
import { Designer } from "./designer";
import { cell, Mapper } from "./mapper";
import { test } from "./visitor";

const [ORANGE, CLEAR] = ["#e8872b", "#000000"];
const SQUARE =
  '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><rect width="8" height="8" fill="#123456"/></svg>';

async function drawing(own, visit, shelf = "Things", stock = "Drawn object") {
  const designer = await Designer.open(own, visit, "Empty level");
  const mapper = new Mapper(designer);
  await mapper.put(shelf, stock, cell(4, 4));
  return { designer, mapper, page: designer.page };
}

test("shapes are drawn, reshaped and grouped, and the matrix is set by its handles", async ({
  own,
  visit,
}) => {
  const { designer, mapper, page } = await drawing(own, visit);
  await mapper.click([2, 2], [14, 2], [2, 14]);
  await page.keyboard.down("Shift");
  await mapper.click([38, 2]);
  await page.keyboard.up("Shift");
  await mapper.click([38, 14], [26, 2], [26, 2]);
  for (const [x, color] of [
    [5, ORANGE],
    [20, CLEAR],
    [35, ORANGE],
  ] as const)
    await mapper.shows([x, 5], color);
  await mapper.tool("Arc");
  await mapper.drag([10, 38], [30, 38]);
  await mapper.shows([20, 28], "#1c1f26");
  await mapper.tool("Rectangle");
  await mapper.drag([16, 16], [24, 24]);
  await mapper.tool("Vertices");
  await mapper.pull("Add a vertex after 1", [20, 8]);
  await mapper.shows([20, 14], ORANGE);

  await mapper.tool("Select");
  await page.keyboard.down("Shift");
  await mapper.click([20, 28]);
  await page.keyboard.up("Shift");
  await mapper.act("Group");
  await mapper.click([45, 45]);
  await mapper.drag([20, 20], [22, 20]);
  await mapper.shows([22, 28], "#1c1f26");

  await mapper.tool("Matrix");
  const matrix = async () => {
    await designer.save();
    return mapper.records("Matrices", "vertex.json").map(({ TransMat }) => TransMat.slice(0, 6));
  };
  await mapper.pull("Scale from the bottom right", [20, 30]);
  expect(await matrix()).toEqual([[0.5, 0, 0, 0, 0.75, 0]]);
  await mapper.act("Reset the matrix");
  await mapper.pull("Shear the bottom", [30, 40]);
  expect(await matrix()).toEqual([[1, 0.25, 0, 0, 1, 0]]);
  await page.keyboard.press("Control+z");
  await mapper.pull("Rotate", [45, 20]);
  expect(await matrix()).toEqual([[0, -1, 40, 1, 0, 0]]);
  expect(mapper.records("Polygons", "vertex.json").map(({ GroupId }) => GroupId)).toEqual([undefined, 1, 1]);
  await mapper.tool("Level");
  await mapper.shows([160 + 35, 160 + 35], ORANGE);
});

test("a missile gets frames that run, and its bounds", async ({ own, visit }) => {
  const { designer, mapper, page } = await drawing(own, visit, "Missiles", "Animation");
  await mapper.tool("Circle");
  await mapper.drag([20, 20], [30, 20]);
  await designer.button("Add a frame").click();
  await mapper.drag([20, 20], [38, 20]);
  await mapper.set("Seconds", "0.5");
  const running = page.getByRole("figure", { name: "Running preview" });
  for (const frame of ["2", "1"]) await expect(running).toHaveAttribute("data-frame", frame);
  await designer.button("Frame 1").click();
  await mapper.shows([35, 20], CLEAR);
  await mapper.tool("Bounds");
  await mapper.pull("Radius", [32, 20]);
  await designer.save();
  expect(mapper.records("Missiles")).toMatchObject([{ Radius: 12, Width: 40 }]);
  expect(mapper.records("CycleElements")).toMatchObject([
    { Period: 0.2, PolyGrpIdx: 0 },
    { Period: 0.5, PolyGrpIdx: 1 },
  ]);
  expect(mapper.records("Bitmaps", "bitmap.json")).toHaveLength(2);
});

test("a picture is imported, and painted over in pixels", async ({ own, visit }) => {
  const { designer, mapper, page } = await drawing(own, visit);
  const chooser = page.waitForEvent("filechooser");
  await designer.button("Import a picture").click();
  await (await chooser).setFiles({
    name: "blue.svg",
    mimeType: "image/svg+xml",
    buffer: Buffer.from(SQUARE),
  });
  await mapper.shows([20, 20], "#123456");
  await mapper.tool("Pencil");
  await mapper.drag([0.5, 10.5], [39.5, 10.5]);
  await mapper.property("Fill").fill("#ff00ff");
  await mapper.tool("Fill");
  await mapper.click([5, 5]);
  await mapper.tool("Eraser");
  await mapper.click([20.5, 30.5]);
  await mapper.tool("Level");
  await designer.save();
  await page.reload();
  for (const [y, color] of [
    [5, "#ff00ff"],
    [10.5, ORANGE],
    [20, "#123456"],
    [30.5, "#f3ecda"],
  ] as const)
    await mapper.shows([180.5, 160 + y], color);
});
