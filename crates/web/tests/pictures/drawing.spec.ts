// Takes the pictures of the level editor and the object editor.

import { join } from "node:path";
import { Designer } from "../browser/designer";
import { cell, Mapper } from "../browser/mapper";
import { test } from "../browser/visitor";

const IMAGES = join(import.meta.dirname, "../../../../docs/images");

test("games with no code", async ({ own, visit }) => {
  const designer = await Designer.open(own, visit, "Empty level", { viewport: { width: 1360, height: 780 } });
  const mapper = new Mapper(designer);
  const shoot = (name: string) =>
    designer.page.screenshot({ path: join(IMAGES, `${name}.png`), animations: "disabled" });
  for (const [shelf, stock, from, to] of [
    ["Ground", "Grass", cell(0, 0), cell(11, 8)],
    ["Ground", "Water", cell(4, 0), cell(4, 8)],
    ["Ground", "Bridge", cell(4, 5), cell(4, 5)],
    ["Ground", "Stone", cell(7, 1), cell(10, 4)],
    ["Walls", "Wall", cell(7, 1), cell(10, 4)],
  ] as const) {
    await mapper.take(shelf, stock);
    await mapper.tool("Rectangle");
    await mapper.drag(from, to);
  }
  await mapper.put("Walls", "Door", cell(8, 4.4));
  await mapper.put("Things", "Tree", cell(0, 4), cell(2, 3), cell(3, 0), cell(6, 8), cell(11, 7));
  await mapper.put("Things", "Coin", cell(7, 1), cell(8, 1), cell(10, 3));
  await mapper.put("Things", "Crown", cell(10, 1));
  await mapper.put("Things", "Key", cell(1, 7));
  await mapper.tool("Link");
  await mapper.drag(cell(1, 7), cell(8, 4.5));
  await mapper.put("Characters", "Monster", cell(9, 6));
  await designer.page.locator(".notices p").waitFor({ state: "detached" });
  await shoot("ide-levels");

  await mapper.put("Missiles", "Animation", cell(6, 3));
  await mapper.click([4, 20], [14, 10], [28, 16], [37, 9], [37, 31], [28, 24], [14, 30], [4, 20]);
  await mapper.property("Fill").fill("#ffffff");
  await mapper.tool("Circle");
  await mapper.drag([13, 18], [15, 18]);
  await designer.button("Add a frame").click();
  await mapper.tool("Vertices");
  await mapper.click([22, 20]);
  await mapper.pull("Vertex 4", [34, 5]);
  await shoot("ide-object");
});
