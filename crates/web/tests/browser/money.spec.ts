// Trades, fees and Clixmaker World, as players go through them.

import { execFileSync } from "node:child_process";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { BINARY } from "./server";
import { PHONE, test } from "./visitor";

const PARIS = 2988507;

const balanceOf = (visitor) => visitor.page.getByTitle("Your wallet");
const dialogOf = (visitor) => visitor.page.getByRole("dialog");
const mapOf = (visitor) => visitor.page.getByRole("figure");

async function expectAccessible({ page }) {
  await page.evaluate(() => Promise.all(document.getAnimations().map(({ finished }) => finished)));
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
}

test("a trade moves nothing if one side cancels, and is paid once both agree", async ({ own, visit }) => {
  await own.serve("--money", "usd");
  const ann = await (await visit(own.url)).become("ann");
  const bob = await (await visit(own.url, PHONE)).become("bob");
  own.admin("grant", "ann", "100");
  await ann.go("/u/bob");
  for (const answer of ["Cancel", "Agree"]) {
    await ann.button("Pay or ask").click();
    await ann.field("Credits").fill("40");
    await ann.field("What for").fill("<b>lunch</b>");
    await ann.button("Go on").click();
    await expect(dialogOf(ann)).toContainText("you have 100 credits");
    await expect(ann.button("Cancel")).toBeFocused();
    await ann.button("Agree and pay").click();
    await bob.button("Look").tap();
    await expect(dialogOf(bob)).toContainText("Receive 40 credits from ann");
    await expect(dialogOf(bob)).toContainText("<b>lunch</b>");
    await expect(dialogOf(ann)).toContainText("Waiting for bob");
    await bob.button(answer).tap();
    await expect(
      ann.page.getByText(answer === "Cancel" ? "No credits moved" : "You paid bob 40 credits"),
    ).toBeVisible();
    await expect(balanceOf(ann)).toHaveText(answer === "Cancel" ? "100 credits" : "60 credits");
  }
  await balanceOf(bob).tap();
  await expect(bob.region("Statement").getByRole("listitem")).toHaveText([/ann to bob.*\+40/]);
  await expectAccessible(bob);
  expect(own.admin("audit")).toContain("The books balance.");
});

test("a player agrees to the fees, is barred for arrears, and pays to go on", async ({ own, visit }) => {
  await own.serve("--money", "usd");
  const dee = await (await visit(own.url)).become("dee");
  const env = {
    ...process.env,
    CLIX_TOKEN: (await dee.api("POST", "/api/me/tokens", { label: "test" })).secret,
  };
  execFileSync(BINARY, ["publish", "tic-tac-toe", "--to", own.url], { env, stdio: "pipe" });
  await dee.go("/make/dee/tic-tac-toe");
  await dee.field("Once").fill("10");
  await dee.field("A move").fill("5");
  await dee.button("Set the fees").click();
  await expect(dee.region("Fees")).toContainText("Set.");

  const ann = await (await visit(`${own.url}/g/dee/tic-tac-toe`, PHONE)).become("ann");
  own.admin("grant", "ann", "17");
  await expect(ann.page.getByRole("list", { name: "Prices" })).toHaveText("10 credits once5 credits a move");
  await ann.button("Quick match").tap();
  await ann.button("Agree and pay 10 credits").tap();
  await ann.pick("0,0");
  const url = ann.page.url();
  await dee.page.goto(url);
  await (await dee.sit("o")).pick("1,1");
  await ann.pick("0,1");
  await expect(dialogOf(ann)).toContainText("You are in arrears");
  await ann.go("/g/dee/tic-tac-toe");
  await expect(balanceOf(ann)).toHaveText("2 credits · in arrears");
  await ann.page.getByRole("button", { name: /^Play Tic/ }).tap();
  await ann.button("Play as x").tap();
  await expect(dialogOf(ann)).toContainText("You are in arrears");
  await ann.button("Close").tap();
  await expect(ann.alert).toContainText("You are in arrears");
  await expect(ann.button("Play as x")).toBeVisible();

  own.admin("grant", "ann", "20");
  await ann.page.goto(url);
  await ann.button("Agree").tap();
  await expect(dialogOf(ann)).toHaveCount(0);
  await ann.pick("0,1");
  await dee.sees("0,1", /x/);
  await dee.go("/me/wallet");
  await expect(dee.region("Earnings")).toContainText("20 credits, worth $0.20");
});

test("a visitor goes from the world's map to a purchase in a shop", async ({ own, visit }) => {
  await own.serve("--money", "eur");
  const dee = await (await visit(`${own.url}/world`)).become("dee");
  await dee.field("Find a country or a city").fill("pari");
  await dee.link("Paris France").click();
  await dee.button("I am here").click();
  await dee.button("Share").click();
  await expect(dee.region("Buddies here")).toContainText("You count in Paris");
  await dee.button("Add a place").click();
  await dee.field("Name").fill("Dee's Den");
  await dee.field("What it is").selectOption("A business, in a new shop");
  await dee.button("Add it").click();
  await expect(dee.region("Places")).toContainText("dee's business");

  const ann = await (await visit(own.url, PHONE)).become("ann");
  own.admin("grant", "ann", "100");
  await ann.link("World").tap();
  await mapOf(ann).getByRole("link", { name: "France (1)" }).tap();
  await mapOf(ann).getByRole("link", { name: "Paris (1)" }).tap();
  const den = mapOf(ann).getByRole("button", { name: "Dee's Den" });
  await expect(den).toBeVisible();
  await expectAccessible(ann);
  await den.tap();
  for (let step = 0; step < 4; step++) await ann.button("Walk up").tap();
  await expect(dialogOf(ann)).toContainText("Pay 60 credits to dee");
  await ann.button("Agree and pay").tap();
  await expect(ann.page.getByText("The shield is yours").first()).toBeAttached();
  await expect(balanceOf(dee)).toHaveText("0 credits");
  expect((await dee.api("GET", "/api/me/wallet")).balances.earnings).toBe(60);
  expect(own.admin("audit")).toBe(
    "wallet\t40\nearnings\t60\ngrants\t-100\nThe books balance.\nMatches played again: 1.",
  );
});

test("a buddy's dot and a meeting place's handles open a chat", async ({ own, visit }) => {
  await own.serve();
  const [ann, bob] = [
    await (await visit(own.url)).become("ann"),
    await (await visit(own.url, PHONE)).become("bob"),
  ];
  await ann.api("PUT", "/api/users/bob/buddy");
  await bob.api("PUT", "/api/users/ann/buddy");
  await bob.api("PUT", "/api/me/whereabouts", { sharing: "area", city: PARIS, at: [48.88, 2.3] });
  const { id } = await bob.api("POST", "/api/places", { city: PARIS, name: "Fountain", at: [48.85, 2.38] });
  await ann.go(`/world/city/${PARIS}`);
  await mapOf(ann).getByRole("button", { name: "bob" }).click();
  await ann.field("Your message").fill("At the fountain?");
  await ann.field("Your message").press("Enter");
  await bob.button("Chat with ann").tap();
  await expect(bob.page.getByRole("log")).toContainText("At the fountain?");

  const cat = await (await visit(`${own.url}/world/place/${id}`)).become("cat");
  await mapOf(ann).getByRole("link", { name: "Fountain (1)" }).click();
  await ann.button("cat").click();
  await ann.page.keyboard.press("Space");
  await ann.page.keyboard.type("Hello\n");
  await expect(cat.page.getByText("ann: Hello")).toBeVisible();
  await expectAccessible(ann);
  await expect(ann.page.locator("body")).not.toContainText(/credit|wallet/i);
});
