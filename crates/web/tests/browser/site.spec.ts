// The site, as designers and players go through it.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { BINARY } from "./server";
import { PASSWORD, PHONE, test } from "./visitor";

async function publish(designer, url, game, ...flags) {
  const { secret } = await designer.api("POST", "/api/me/tokens", { label: "test" });
  const env = { ...process.env, CLIX_TOKEN: secret };
  return execFileSync(BINARY, ["publish", game, "--to", url, ...flags], {
    encoding: "utf8",
    env,
    stdio: "pipe",
  }).trim();
}

test("someone signs up, remixes and publishes, and a stranger finds the game and plays it", async ({
  own,
  visit,
}) => {
  await own.serve();
  const ann = await visit(own.url);
  await ann.link("Four in a row").click();
  await expect(ann.region("Source")).toContainText("board.run(last) >= 4");
  await ann.link("Remix").click();
  await ann.link("Make an account").click();
  await ann.field("Name").fill("Ann");
  await ann.field("Password").fill(PASSWORD);
  await ann.button("Make my account").click();
  await expect(ann.field("Your recovery code")).toHaveValue(/^\w{22}$/);
  await ann.link("I have saved it").click();
  await ann.button("Remix").click();
  await ann.field("Name").fill("twin-drop");
  await ann.button("Open the editor").click();

  const red = ann.page.frameLocator('iframe[title="What red sees"]');
  await red.locator('[data-tile="3,5"]').click();
  await expect(red.locator('[data-tile="3,5"]')).toHaveAccessibleName(/red/);
  await ann.page
    .locator(".cm-line", { hasText: "board.run(last) >= 4" })
    .getByText("4", { exact: true })
    .dblclick();
  await ann.page.keyboard.type("2");
  await ann.button("Publish").click();
  await ann.field("Tags").fill("tiny");
  await ann.page.getByRole("dialog").getByRole("button", { name: "Publish" }).click();
  await expect(ann.field("The game's address")).toHaveValue(`${own.url}/g/ann/twin-drop`);

  const stranger = await visit(own.url, PHONE);
  await stranger.field("Search the games").fill("tiny twin");
  await expect(stranger.page.getByRole("heading", { level: 3 })).toHaveText(["Twin drop"]);
  await stranger.link("Twin drop").tap();
  await expect(stranger.page.getByText("By Ann")).toContainText("a remix of four-in-a-row");
  await expect(stranger.link("Remix")).toHaveCount(0);
  await stranger.button("Quick match").tap();
  await stranger.pick("0,5");
  await ann.go("/lobby");
  await ann.link("Join Twin drop").click();
  await ann.sit("yellow");
  await ann.pick("6,5");
  await stranger.pick("1,5");
  await expect(stranger.status).toContainText("red wins");

  await ann.go("/me");
  await expect(ann.region("History")).toContainText("Lost");
  await ann.link("Replay").click();
  await expect(ann.status).toContainText("red wins");
  await ann.button("Step back").click();
  await expect(ann.region("Replay")).toContainText("2 / 3");
  await ann.go("/make/ann/twin-drop");
  await expect(ann.region("Sessions")).toContainText("In 30 days2By accounts1By guests1");
});

test("a guest's match comes with them, goes to another device, and leaves when they sign out", async ({
  server,
  visit,
}) => {
  const url = await server.match("tic-tac-toe");
  const desk = await (await visit(url)).sit("x");
  await desk.go("/signup");
  await desk.field("Name").fill("wanderer");
  await desk.field("Password").fill(PASSWORD);
  await desk.button("Make my account").click();
  const code = await desk.field("Your recovery code").inputValue();

  const phone = await visit(`${server.url}/me`, PHONE);
  await phone.signIn("wanderer", "not the password");
  await expect(phone.alert).toContainText("do not go together");
  await phone.link("reset your password").tap();
  await phone.field("Recovery code").fill(code);
  await phone.field("New password").fill("another horse");
  await phone.button("Set it").tap();
  await phone.link("I have saved it").tap();
  await phone.link("Your turn").tap();
  await phone.pick("1,1");
  await expect(phone.seat("x")).toContainText("wanderer (you)");

  await desk.page.goto(url);
  await expect(desk.seat("x")).toContainText("wanderer");
  await expect(desk.seat("x")).not.toContainText("you");
  await phone.go("/me/account");
  await phone.button("Sign out").tap();
  await expect(phone.link("Sign in")).toBeVisible();
  await phone.page.goto(url);
  await expect(phone.seat("x")).toContainText("wanderer, away");
});

test("buddies invite each other, and a rude one is muted, reported and banned", async ({ own, visit }) => {
  await own.serve();
  const [ann, eve] = [
    await (await visit(own.url)).become("ann"),
    await (await visit(own.url, PHONE)).become("eve"),
  ];
  await ann.link("Buddies").click();
  await eve.go("/u/ann");
  await eve.button("Add buddy").tap();
  await ann.button("Accept eve").click();
  await expect(ann.region("Your buddies")).toContainText("eveonline");
  await ann.page.goto(await own.match("tic-tac-toe"));
  await ann.sit("x");
  await ann.button("Invite eve").click();
  await eve.link("Join").tap();
  await eve.sit("o");
  await expect(ann.page.getByText("Rated")).toBeVisible();

  await eve.field("Chat message").fill("<b>an insult</b>");
  await eve.button("Send").tap();
  const chat = ann.page.getByRole("log", { name: "Chat" });
  await chat.getByRole("button", { name: "eve" }).click();
  await ann.button("Report").click();
  await ann.field("What is wrong?").fill("Rude");
  await ann.button("Send the report").click();
  await expect(ann.page.getByText("Thank you")).toBeVisible();
  await ann.page.keyboard.press("Escape");
  await ann.button("Mute").click();
  await expect(chat).not.toContainText("insult");

  const admin = await visit(`${own.url}/admin`);
  await admin.signIn("root", own.admin("create", "root"));
  await expect(admin.region("Reports")).toContainText("<b>an insult</b>");
  await admin.region("Reports").getByRole("button", { name: "Ban" }).click();
  await admin.field("The reason, which they are told").fill("Insults");
  await admin.page.getByRole("dialog").getByRole("button", { name: "Ban" }).click();
  await expect(eve.seat("o")).not.toContainText("you");
  await eve.go("/signin");
  await eve.signIn("eve");
  await expect(eve.alert).toContainText("banned: Insults");
});

test("a painted handle is what others see in a world", async ({ server, visit }) => {
  const painter = await (await visit(server.url)).become("painter");
  await painter.go("/me/handles");
  await painter.button("New handle").click();
  expect(await painter.page.locator(".canned button").count()).toBeGreaterThan(50);
  await painter.button("Painted").click();
  await painter.button("Square").click();
  const paper = painter.page.getByRole("img", { name: "The painting" });
  await painter.button("Fill").click();
  for (const color of ["#ec6aa8", "#1c1f26"]) {
    await painter.page.getByRole("group", { name: "Paint" }).getByRole("button", { name: color }).click();
    await paper.click();
  }
  await painter.button("Undo").click();
  await painter.button("Stamp").click();
  await paper.click({ position: { x: 10, y: 10 } });
  await painter.button("Save the handle").click();
  await expect(painter.button("Use handle 1")).toBeVisible();

  const url = await server.match("dungeon");
  const other = await (await visit(url)).sit("p1");
  const pink = () =>
    other.page
      .locator(".arena canvas")
      .first()
      .evaluate((canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return new Uint32Array(data.buffer).filter((pixel) => pixel === 0xffa86aec).length;
      });
  expect(await pink()).toBe(0);
  await painter.page.goto(url);
  await painter.sit("p2");
  await expect.poll(pink).toBeGreaterThan(200);
});

test("a game that is published from a computer plays in another site's page, and under its own name", async ({
  own,
  server,
  visit,
}) => {
  const designer = await (await visit(server.url)).become("designer");
  expect(await publish(designer, server.url, "tic-tac-toe", "--name", "noughts")).toBe(
    `${server.url}/g/designer/noughts`,
  );
  await designer.go("/g/designer/noughts");
  await designer.button("Share").click();
  const frame = await designer.field("The code that embeds it").inputValue();
  const blog = createServer((_, response) =>
    response.setHeader("Content-Type", "text/html").end(frame),
  ).listen(0, "127.0.0.1");
  await once(blog, "listening");
  const reader = await visit(`http://localhost:${blog.address().port}`, {}, [server.url]);
  const game = reader.page.frameLocator("iframe");
  await game.getByRole("button", { name: "Play a bot" }).click();
  await game.locator('[data-tile="1,1"]').click();
  await expect(game.getByRole("gridcell", { name: /\bo\b/ })).toHaveCount(1);
  blog.close();

  await designer.go("/make/designer/noughts");
  await designer.field("Its own host name").fill("noughts.localhost");
  await designer.button("Save").click();
  await expect(designer.page.getByText("Waiting for an administrator.")).toBeVisible();
  server.admin("host", "designer/noughts", "noughts.localhost");
  const home = server.url.replace("127.0.0.1", "noughts.localhost");
  const guest = await visit(home);
  await expect(async () => {
    await guest.page.reload();
    await expect(guest.page.getByRole("heading", { level: 1 })).toHaveText(/^Tic/, { timeout: 1000 });
  }).toPass();
  await guest.page.getByRole("button", { name: /^Play Tic/ }).click();
  await expect(guest.field("Link to this match")).toHaveValue(new RegExp(`^${home}/m/`));

  const editor = await visit(await own.edit("My Stones"));
  await editor.page.getByRole("button", { name: "A board game" }).click();
  await editor.button("Publish").click();
  await editor.field("Site").fill(server.url);
  const send = async (token) => {
    await editor.field("API token").fill(token);
    await editor.page.getByRole("dialog").getByRole("button", { name: "Publish" }).click();
  };
  await send("clix_wrong");
  await expect(editor.page.getByRole("dialog")).toContainText("does not know that API token");
  await send((await designer.api("POST", "/api/me/tokens", { label: "editor" })).secret);
  await expect(editor.field("The game's address")).toHaveValue(`${server.url}/g/designer/my-stones`);
  for (const name of ["noughts", "my-stones"])
    await designer.api("DELETE", `/api/games/designer/${name}/desk`);
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`every page of the site fits a phone and breaks no accessibility rule in the ${colorScheme}`, async ({
    own,
    visit,
  }) => {
    await own.serve();
    const user = await visit(own.url, { ...PHONE, colorScheme, reducedMotion: "reduce" });
    const check = async (path, ready) => {
      await user.go(path);
      await expect(user.page.getByText(ready).first()).toBeVisible();
      const { violations } = await new AxeBuilder({ page: user.page }).analyze();
      expect(
        violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
        path,
      ).toEqual([]);
      expect(await user.page.evaluate(() => document.documentElement.scrollWidth), path).toBe(360);
    };
    await check("/signup", "Make my account");
    await user.become("a-name-of-24-characters_");
    own.admin("promote", "a-name-of-24-characters_");
    await publish(user, own.url, "reversi", "--source", "open");
    const game = "a-name-of-24-characters_/reversi";
    const pages = {
      "/lobby": "Nobody is waiting",
      "/me": "You are in no match",
      "/me/buddies": "Add a buddy",
      "/me/handles": "In use",
      "/me/account": "API tokens",
      "/make": "Version 1",
      "/admin": "Administrator",
      [`/make/${game}`]: "Script faults",
      [`/g/${game}`]: "turn black",
      "/u/a-name-of-24-characters_": "Reversi",
    };
    for (const [path, ready] of Object.entries(pages)) await check(path, ready);
  });
}
