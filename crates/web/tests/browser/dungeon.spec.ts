// Two people play the bundled adventure to its end, one by keyboard and one by touch, through a crash of the server.

import { expect } from "@playwright/test";
import { PHONE, test } from "./visitor";
import { Wanderer } from "./wanderer";

async function until(isDone: () => unknown, ...efforts: (() => Promise<unknown>)[]) {
  while (!isDone()) for (const effort of efforts) await effort();
}

test("two browsers finish the dungeon", async ({ own, visit }) => {
  test.setTimeout(400_000);
  await own.serve();
  const url = await own.match("dungeon");
  const ada = await Wanderer.join(await visit(url), "p1");
  const bo = await Wanderer.join(await visit(url, PHONE), "p2", true);
  const descend = (level: string, stairs: string) =>
    until(
      () => ada.level !== level && bo.level !== level,
      ...[ada, bo].map((hero) => async () => hero.level === level && hero.pursue(stairs)),
    );
  const gold = () => Number(ada.scene.you.figures.find(({ label }) => label === "Gold").value);

  // Bo holds the plate, and Ada goes through the gate.
  const holdGate = () => bo.pursue("15,5");
  await until(
    () => ada.carries("bronze key"),
    holdGate,
    () => ada.pursue("21,3", "bronze key"),
  );
  await until(
    () => gold() >= 5,
    holdGate,
    () => ada.pursue("3,9", "coin"),
  );
  await until(
    () => ada.handle.tile === "26,9",
    holdGate,
    () => ada.pursue("26,9"),
  );
  await descend("Cellars", "30,9");

  await until(
    () => ada.handle.tile === "6,6",
    () => ada.pursue("6,6"),
  );
  await ada.visitor.button("Buy sword").click();
  await expect(ada.page.getByRole("region", { name: "In hand" })).toContainText("sword");

  // A line of chat is on disk when it is shown, and so is all that came before it.
  await fetch(`${url.replace("/m/", "/api/matches/")}/chat`, { method: "POST", body: '{"text":"brb"}' });
  await own.kill();
  await expect(ada.visitor.alert).toContainText("Reconnecting");
  await own.serve();
  for (const { page } of [ada, bo]) await expect(page.getByText("Reconnecting")).toBeHidden();
  await expect(ada.visitor.status).toContainText("Crypt at 6,6");

  await ada.page.getByRole("application").focus();
  await until(
    () => ada.carries("silver key"),
    () => ada.pursue("30,5", ada.thing("imp") ? "imp" : "silver key"),
  );
  await until(
    () => ada.handle.tile === "32,14",
    () => ada.pursue("32,14"),
  );
  await descend("Crypt", "28,16");

  // The dragon can be hurt only while Bo is on a plate.
  await until(
    () => ada.carries("gold key"),
    () => bo.pursue("11,6"),
    () =>
      bo.handle.tile === "11,6"
        ? ada.pursue("17,8", ada.thing("dragon") ? "dragon" : "gold key")
        : ada.pursue("8,8"),
  );
  await until(
    () => ada.status.result,
    () => ada.pursue("17,13", "crown"),
  );
  for (const { page } of [ada, bo])
    await expect(page.getByRole("region", { name: "The end" })).toContainText("You won!");
});
