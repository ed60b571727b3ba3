// Games that are drawn with no code, and then played.

import { expect } from "@playwright/test";
import { Designer } from "./designer";
import { Gambler } from "./gambler";
import { cell, Mapper } from "./mapper";
import { Server } from "./server";
import { test } from "./visitor";
import { Wanderer } from "./wanderer";

/** Plays the designer's folder on a server of its own. */
async function playing(folder: string, play: (url: string) => Promise<void>) {
  const server = new Server();
  try {
    await play(await server.play(folder));
  } finally {
    await server.remove();
  }
}

test("a maze of two levels is drawn, and two players get through it", async ({ own, visit }) => {
  const designer = await Designer.open(own, visit, "Empty level");
  const mapper = new Mapper(designer);
  await mapper.take("Ground", "Grass");
  await mapper.tool("Rectangle");
  await mapper.drag(cell(0, 0), cell(4, 3));
  await mapper.shows(cell(3, 3), "#a9cf7f");
  await mapper.take("Walls", "Wall");
  await mapper.tool("Brush");
  await mapper.drag(cell(4.45, -0.4), cell(4.45, 3.4));
  await mapper.put("Walls", "Door", cell(4.4, 1));
  await mapper.put("Things", "Key", cell(2, 1));
  await mapper.tool("Link");
  await mapper.drag(cell(2, 1), cell(4.5, 1));
  await expect(mapper.inspector).toContainText("key (Level 1 2,1)");
  await mapper.click(cell(4.5, 1));

  await designer.button("Add a level").click();
  await mapper.put("Walls", "Door", cell(-0.4, 1));
  await mapper.tool("Link");
  await mapper.click(cell(-0.5, 1));
  await expect(mapper.property("Leads to").locator(":checked")).toHaveText("Door (Level 1 4,1)");
  await mapper.put("Characters", "Monster", cell(6, 4));
  await expect(mapper.property("Behaviour")).toHaveValue("Chases players");
  await mapper.put("Things", "Drawn object", cell(2, 1));
  await mapper.click([20, 2], [38, 36], [2, 36], [20, 2]);
  await mapper.property("Fill").fill("#22aaff");
  await mapper.tool("Circle");
  await mapper.drag([20, 24], [27, 24]);
  await mapper.set("Name", "amulet");
  await mapper.tool("Level");
  await mapper.shows([100, 64], "#22aaff");
  await mapper.shows([88, 73], "#e8872b");
  await mapper.visit("Level 1");
  await designer.save();
  expect(mapper.records("Polygons", "vertex.json")).toHaveLength(2);
  expect(mapper.records("Bitmaps", "bitmap.json")).toMatchObject([{ Width: 40, Height: 40 }]);

  await playing(designer.folder, async (url) => {
    const [first, second] = [
      await Wanderer.join(await visit(url), "p1"),
      await Wanderer.join(await visit(url), "p2"),
    ];
    const walk = async (hero: Wanderer, isThere: () => boolean, ...ways: string[]) => {
      for (let step = 0; !isThere(); step++) await hero.step(ways[step % ways.length]);
    };
    // The door stops whoever has no key.
    await walk(second, () => second.handle.tile === "4,1", "right");
    await second.step("right");
    expect([second.level, second.handle.tile]).toEqual(["Level 1", "4,1"]);
    while (!first.carries("key")) await first.pursue("", "key");
    await walk(second, () => second.handle.tile === "4,3" || second.handle.tile === "4,2", "down");
    await walk(first, () => first.handle.tile === "4,1", "right");
    await expect(async () => {
      await first.step("right");
      if (first.level === "Level 1") await first.press("Enter");
      expect(first.level).toBe("Level 2");
    }).toPass();
    expect(first.thing("amulet").look.drawing).toMatch(/^art\//);

    const between = (...tiles: string[]) => {
      const [[x, y], [otherX, otherY]] = tiles.map((tile) => tile.split(",").map(Number));
      return Math.abs(x - otherX) + Math.abs(y - otherY);
    };
    // The first leads the monster away from the door.
    await walk(first, () => between(first.handle.tile, "0,1") > 2, "down", "right");
    await expect
      .poll(async () => between((await first.look()).thing("monster").tile, first.handle.tile))
      .toBeLessThanOrEqual(1);
    while (second.handle.tile !== "4,1") await second.pursue("4,1");
    await walk(second, () => second.level === "Level 2", "right");
  });
});

test("a card table is laid out, and each of two players sees only their own hand", async ({ own, visit }) => {
  const designer = await Designer.open(own, visit, "Empty table");
  const mapper = new Mapper(designer);
  await mapper.put("Cards", "Deck", [230, 260]);
  await mapper.put("Cards", "Pile", [370, 260]);
  await mapper.put("Cards", "Hand", [300, 440], [300, 80]);
  await expect(mapper.property("Seat")).toHaveValue("2");
  await designer.save();

  await playing(designer.folder, async (url) => {
    const [first, second] = [
      await Gambler.sit(visit, url, "p1"),
      await Gambler.sit(visit, url, "p2", "touch"),
    ];
    await first.drag(first.stack("deck"), first.stack("hand"));
    await expect(first.cards("hand")).toHaveCount(1);
    await second.drag(second.stack("deck"), second.stack("hand"));
    await expect(first.cards("hand:p2")).toHaveCount(1);
    const [[mine], [theirs]] = [await first.names("hand"), await second.names("hand")];
    expect(new Set([mine, theirs, "card"]).size).toBe(3);
    await first.has("hand:p2", ["card"]);
    await second.has("hand:p1", ["card"]);
    await first.drag(first.stack("hand"), first.stack("pile"));
    await second.has("pile", [mine]);
  });
});
