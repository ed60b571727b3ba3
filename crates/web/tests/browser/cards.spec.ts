// The three bundled card games, each by mouse and by touch.

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { Gambler, WAYS } from "./gambler";
import { test } from "./visitor";

async function isAccessible({ page }: Gambler) {
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
}

async function statusOf(url: string) {
  return (await fetch(url.replace("/m/", "/api/matches/"))).json();
}

/** Gives the folder of a klondike whose deck is dealt in order. */
function unshuffled(parent: string) {
  const [folder, script] = [join(parent, "klondike"), join(parent, "klondike/main.clix")];
  cpSync(join(import.meta.dirname, "../../../../games/klondike"), folder, { recursive: true });
  writeFileSync(script, readFileSync(script, "utf8").replace("(&shuffle-cards stock)", ""));
  return folder;
}

for (const way of WAYS) {
  test(`two friends share a tabletop, by ${way}`, async ({ server, visit }) => {
    const url = await server.match("tabletop");
    const [own, other] = [await Gambler.sit(visit, url, "p1", way), await Gambler.sit(visit, url, "p2")];
    for (const count of [1, 2]) {
      await own.tap(own.stack("deck"));
      await own.visitor.button("Deal").click();
      await expect(own.cards("hand")).toHaveCount(count);
    }
    await other.has("hand:p1", ["card", "card"]);

    // The other sees a card's back on its way, and its face once it is down.
    const [first, second] = await own.names("hand");
    const goal = await other.pointOf(other.stack("middle"), false);
    const felt = await other.colorAt({ x: goal.x + 28, y: goal.y + 40 });
    await own.carry(own.card(first), own.stack("middle"));
    await expect.poll(() => other.colorAt({ x: goal.x + 28, y: goal.y + 40 })).not.toEqual(felt);
    await expect(other.card(first)).toHaveCount(0);
    await own.letGo();
    await other.has("middle", [first]);

    await own.carry(own.card(first), own.stack("discards"));
    await expect(other.card(first)).toHaveAttribute("aria-disabled", "true");
    await other.drag(other.card(first), other.stack("hand"));
    await own.letGo();
    await other.has("discards", [first]);

    await own.tap(own.card(second));
    await own.tap(own.stack("middle"));
    await other.has("middle", [second]);
    await own.has("middle", [second]);
    await own.tap(own.card(second));
    await own.visitor.button("Flip").click();
    await other.has("middle", ["card"]);

    await own.drag(own.stack("red"), own.stack("board:3,4"));
    await other.has("board:3,4", ["red counter"]);
    await own.tap(own.stack("die1"));
    await expect(other.page.locator(".news")).toHaveText(/p1 rolls [1-6]\./);
    await own.page
      .getByRole("group", { name: "Score pad" })
      .getByRole("textbox", { name: "Score of p1" })
      .fill("12");
    await own.page.keyboard.press("Enter");
    await expect(other.page.getByRole("textbox", { name: "Score of p1" })).toHaveValue("12");
    await isAccessible(own);
  });

  test(`crazy eights is played to its end, by ${way}`, async ({ server, visit }) => {
    test.slow();
    const url = await server.match("crazy-eights");
    const [own, other] = [await Gambler.sit(visit, url, "p1", way), await Gambler.sit(visit, url, "p2", way)];
    await own.has("hand:p2", Array(7).fill("card"));
    await isAccessible(own);
    for (let moves = 0, state = await statusOf(url); !state.result; moves++) {
      const player = state.waiting[0].seat === "p1" ? own : other;
      const { page, visitor } = player;
      await expect(visitor.status).toContainText("Your turn");
      const playable = player.cards("hand").and(page.locator('[aria-disabled="false"]')).first();
      const [suit, pass, before] = [
        visitor.button("hearts"),
        visitor.button("Pass"),
        await visitor.status.textContent(),
      ];
      if (await suit.isVisible()) await suit.click();
      else if (!(await playable.isVisible()))
        await ((await pass.isVisible()) ? pass.click() : player.tap(player.stack("deck")));
      else if (moves % 2) await player.drag(playable, player.stack("pile"));
      else for (const spot of [playable, player.stack("pile")]) await player.tap(spot);
      await expect(visitor.status).not.toHaveText(before);
      state = await statusOf(url);
    }
    await expect(other.visitor.status).toContainText(/wins, with \d+ points/);
  });

  test(`klondike's runs move together, and moves are taken back, by ${way}`, async ({
    own: server,
    visit,
  }) => {
    const own = await Gambler.sit(visit, await server.play(unshuffled(server.folder)), "p1", way);
    await own.drag(own.card("JC"), own.stack("home1"));
    await expect(own.visitor.alert).toContainText("up from the ace");
    await own.drag(own.card("JC"), own.stack("column5"));
    await own.has("column2", ["QC"]);
    await own.drag(own.card("QD"), own.stack("column1"));
    await own.has("column1", ["KC", "QD", "JC"]);
    await own.visitor.button("Take back").click();
    await own.has("column5", [...Array(4).fill("card"), "QD", "JC"]);

    for (const rank of "J 10 9 8 7 6 5 4 3 2 A".split(" ")) {
      await own.tap(own.stack("stock"));
      await own.has("waste", [`${rank}H`]);
    }
    const ace = await own.pointOf(own.card("AH"));
    for (const _ of "12") {
      await own.press(ace);
      await own.letGo();
    }
    await own.has("home1", ["AH"]);
    await isAccessible(own);
  });
}

test("cards are played from the keyboard, against a bot, in four colours", async ({ server, visit }) => {
  const own = await Gambler.sit(
    visit,
    await server.match("crazy-eights", { bots: ["p2"], strength: "easy" }),
    "p1",
  );
  await own.visitor.button("Four-colour suits").click();
  await own.page.reload();
  await expect(own.visitor.button("Two-colour suits")).toBeVisible();
  await own.stack("deck").press("Enter");
  await expect(own.cards("hand")).toHaveCount(8);
  await own.visitor.button("Pass").press("Enter");
  await expect(own.page.locator(".news")).toHaveText(/p2 (plays|names|passes)/);
});
