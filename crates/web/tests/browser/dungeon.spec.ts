// Two people play the bundled adventure to its end, one by keyboard and one by touch, through a crash of the server.

import { expect } from "@playwright/test";
import { PHONE, test } from "./visitor";
import { Wanderer } from "./wanderer";

async function until(isDone: () => unknown, ...efforts: (() => Promise<unknown>)[]) {
  while (!isDone()) for (const effort of efforts) await effort();
}

/** The stairs down from each level, and the way off them. */
const STAIRS = { Cellars: ["30,9", "left"], Crypt: ["28,16", "up"] };

/** One who wakes beside the stairs may take them by mistake, and then comes down again. */
async function go(hero: Wanderer, level: string, tile: string, wanted?: string) {
  if ((await hero.look()).level === level) return hero.pursue(tile, wanted);
  const [stairs, off] = STAIRS[hero.level];
  return hero.handle.tile === stairs ? hero.step(off) : hero.pursue(stairs);
}

test("two browsers finish the dungeon", async ({ own, visit }) => {
  test.setTimeout(300_000);
  await own.serve();
  const url = await own.match("dungeon");
  const first = await Wanderer.join(await visit(url), "p1");
  const second = await Wanderer.join(await visit(url, PHONE), "p2", true);
  const descend = (level: string) =>
    until(
      () => first.level === level && second.level === level,
      ...[first, second].map(
        (hero) => async () => (await hero.look()).level === level || go(hero, level, ""),
      ),
    );
  const gold = () => Number(first.scene.you.figures.find(({ label }) => label === "Gold").value);

  // One holds the plate, and the other goes through the gate.
  const holdGate = () => second.pursue("15,5");
  await until(
    () => first.carries("bronze key"),
    holdGate,
    () => first.pursue("21,3", "bronze key"),
  );
  await until(
    () => gold() >= 5,
    holdGate,
    () => first.pursue("3,9", "coin"),
  );
  await until(
    () => first.handle.tile === "26,9",
    holdGate,
    () => first.pursue("26,9"),
  );
  await descend("Crypt");

  await until(
    () => first.handle.tile === "6,6",
    () => go(first, "Crypt", "6,6"),
  );
  await first.visitor.button("Buy sword").click();
  await expect(first.page.getByRole("region", { name: "In hand" })).toContainText("sword");

  // A line of chat is on disk when it is shown, and so is all that came before it.
  await fetch(`${url.replace("/m/", "/api/matches/")}/chat`, { method: "POST", body: '{"text":"brb"}' });
  await own.kill();
  await expect(first.visitor.alert).toContainText("Reconnecting");
  await own.serve();
  for (const { page } of [first, second]) await expect(page.getByText("Reconnecting")).toBeHidden();
  await expect(first.visitor.status).toContainText("Crypt at 6,6");

  await first.page.getByRole("application").focus();
  await until(
    () => first.carries("silver key"),
    () => go(first, "Crypt", "30,5", first.thing("imp") ? "imp" : "silver key"),
  );
  await until(
    () => first.handle.tile === "32,14",
    () => go(first, "Crypt", "32,14"),
  );
  await descend("Lair");

  // The dragon can be hurt only while the second is on a plate.
  await until(
    () => first.carries("gold key"),
    () => go(second, "Lair", "11,6"),
    () =>
      second.handle.tile === "11,6"
        ? go(first, "Lair", "17,8", first.thing("dragon") ? "dragon" : "gold key")
        : go(first, "Lair", "8,8"),
  );
  await until(
    () => first.status.result,
    () => go(first, "Lair", "17,13", "crown"),
  );
  for (const { page } of [first, second])
    await expect(page.getByRole("region", { name: "The end" })).toContainText("You won!");
});
