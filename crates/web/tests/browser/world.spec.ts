// A world's page: the object panel, the backpack, the camera, talk and widgets, by mouse and by touch.

import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { PHONE, test } from "./visitor";
import { Wanderer } from "./wanderer";

async function enter(visit, url: string, seat = "p1", options?) {
  const player = await Wanderer.join(await visit(url, options), seat, Boolean(options));
  await player.visitor.button("Keep me in the middle").click();
  await player.page.getByRole("application").focus();
  await player.settled();
  return player;
}

const region = ({ page }: Wanderer, name: string) => page.getByRole("region", { name, exact: true });
const verb = ({ page }: Wanderer, name: string) => page.getByRole("menuitem", { name, exact: true });
const tileOf = (player: Wanderer, name: string) =>
  expect.poll(async () => (await player.look()).thing(name)?.tile);

/** The camera's scale, and where the world's corner is. */
async function camera(player: Wanderer) {
  await player.settled();
  return player.page.locator(".widgets").evaluate((layer) => {
    const { a, e } = new DOMMatrix(layer.style.transform);
    return { scale: Math.round(1000 * a) / 1000, left: Math.round(e) };
  });
}

test("things are handled by mouse and keyboard", async ({ server, visit }) => {
  const first = await enter(visit, await server.match("fair"));
  const { mouse, keyboard } = first.page;
  const click = async (tile: string, options = {}) =>
    mouse.click(...Object.values(await first.pointOf(tile)), options);

  await click("3,2", { clickCount: 2 });
  await expect(first.page.getByRole("log")).toContainText("It shines.");
  await click("3,2", { button: "right" });
  await expect(first.page.getByRole("menuitem")).toHaveText(["Rub", "Acquire", "Destroy"]);
  await verb(first, "Acquire").click();
  await expect(region(first, "In hand")).toContainText("lamp");

  await click("1,1");
  await keyboard.press("ArrowDown");
  await tileOf(first, "coin").toBe("1,2");
  await first.visitor.button("Walk again").click();
  await keyboard.press("ArrowUp");
  await expect(first.visitor.status).toContainText("at 2,1");
  await first.settled();
  await mouse.move(...Object.values(await first.pointOf("3,1")));
  await mouse.down();
  await first.visitor.button("Backpack").hover();
  await mouse.up();
  await expect(region(first, "In hand")).toContainText("key");

  await region(first, "Also carried").getByRole("button", { name: "lamp" }).click();
  await region(first, "In hand").getByRole("button", { name: "lamp" }).click();
  await expect(first.page.getByRole("menuitem")).toHaveText(["Rub", "Discard", "Destroy"]);
  await keyboard.press("Escape");
  await keyboard.press("b");
  await expect(first.page.getByRole("log")).toContainText("Key b");
  await keyboard.press("Control+b");
  await keyboard.press("Tab");
  await expect(region(first, "Backpack").locator("[aria-current=true]")).toHaveText("key");
  await keyboard.press("Enter");
  await expect(first.visitor.alert).toHaveText("Nothing happens.");
  expect((await new AxeBuilder({ page: first.page }).analyze()).violations).toEqual([]);
});

test("and by touch, on a screen that they fit", async ({ server, visit }) => {
  const second = await enter(visit, await server.match("fair"), "p1", PHONE);
  const session = await second.page.context().newCDPSession(second.page);
  const touch = (type: string, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });

  await touch("touchStart", await second.pointOf("3,2"));
  await expect(verb(second, "Acquire")).toBeVisible();
  await touch("touchEnd");
  await verb(second, "Acquire").tap();
  await expect(region(second, "In hand")).toContainText("lamp");

  await touch("touchStart", await second.pointOf("1,1"));
  await touch("touchMove", await second.pointOf("1,2"));
  await touch("touchMove", await second.pointOf("1,3"));
  await touch("touchEnd");
  await tileOf(second, "coin").toBe("1,3");

  const [before, { x, y }] = [await camera(second), await second.pointOf("2,5")];
  await touch("touchStart", { x: x - 60, y }, { x: x + 60, y });
  await touch("touchMove", { x: x - 35, y }, { x: x + 35, y });
  await touch("touchEnd");
  expect((await camera(second)).scale).toBe(before.scale / 2);
  expect(await second.page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  expect((await new AxeBuilder({ page: second.page }).analyze()).violations).toEqual([]);
});

test("players see each other's names, talk and whisper", async ({ server, visit }) => {
  const url = await server.match("fair");
  const [first, second, third] = [
    await enter(visit, url),
    await enter(visit, url, "p2"),
    await enter(visit, url, "p3"),
  ];
  await first.page.mouse.click(...Object.values(await first.pointOf("4,4")));
  await expect(first.page.locator(".tag")).toHaveText("p2");
  await first.page.keyboard.press("Space");
  await first.page.getByRole("textbox", { name: "Talk to those nearby" }).fill("<i>hello</i>");
  await first.page.keyboard.press("Enter");
  await expect(second.page.locator(".bubble")).toHaveText("<i>hello</i>");

  await first.visitor.button("Whisper to p2").click();
  await first.page.getByRole("textbox", { name: "Whisper to p2" }).fill("psst");
  await first.page.keyboard.press("Enter");
  await region(second, "Talk").getByRole("button", { name: "p1", pressed: false }).first().click();
  await expect(second.page.getByRole("log")).toHaveText("p1 whispers: psst");
  expect(JSON.stringify((await third.look()).status)).not.toContain("psst");
});

test("widgets are real controls, for those beside them", async ({ server, visit }) => {
  const url = await server.match("fair");
  const [first, second] = [await enter(visit, url), await enter(visit, url, "p2")];
  const [mine, theirs] = [first, second].map(
    ({ page }) =>
      (role: string, name: string) =>
        page.getByRole(role, { name }),
  );
  await expect(mine("button", "button0")).toBeDisabled();
  for (const _ of "123") await first.step("right");
  await first.visitor.button("Zoom out").click();
  await mine("button", "button0").click();
  await mine("button", "knob").click();
  await expect(second.page.getByRole("log")).toContainText(/Clicked button0.*Clicked customMade8/);
  await mine("checkbox", "checkbox1").click();
  await mine("radio", "radioButton2").click();
  await mine("radio", "radioButton3").click();
  await mine("combobox", "combobox5").selectOption("milk");
  await mine("textbox", "memoEdit9").fill("one\ntwo");
  await mine("textbox", "htmlEdit10").fill("");
  await first.page.keyboard.press("Control+b");
  await first.page.keyboard.type("loud");
  await mine("textbox", "textEdit4").fill("rude");
  await first.page.keyboard.press("Enter");
  await expect(first.visitor.alert).toHaveText("Be nice.");
  await expect(mine("textbox", "textEdit4")).toHaveValue("textEdit4");

  await expect(theirs("textbox", "htmlEdit10").locator("b")).toHaveText("loud");
  await expect(theirs("textbox", "memoEdit9")).toHaveValue("one\ntwo");
  await expect(theirs("combobox", "combobox5")).toHaveValue("1");
  await expect(theirs("checkbox", "checkbox1")).toBeChecked();
  await expect(second.page.getByRole("radio", { checked: true })).toHaveAccessibleName("radioButton3");
  await expect(second.page.locator("[data-kind=label]")).toHaveText("<b>plain</b>");
  expect((await new AxeBuilder({ page: first.page }).analyze()).violations).toEqual([]);
});

test("HTML runs no script, even where the page's policy would let it", async ({ server, visit }) => {
  const first = await Wanderer.join(await visit(await server.match("fair"), { bypassCSP: true }), "p1");
  const shown = () => expect.poll(() => first.page.locator("[data-kind=htmlLabel] .rich").innerHTML());
  await shown().toBe('<b style="color:red">bold</b>');
  for (const direction of ["right", "right", "right", "down", "down", "down"]) await first.step(direction);
  const run = "window.ran=1";
  const html = `<i onclick="${run}">i</i><img src=x onerror="${run}"><script>${run}</script><svg onload="${run}"/><a href="javascript:${run}">a</a>`;
  await first.page.getByRole("textbox", { name: "memoEdit9" }).fill(html);
  await first.page.keyboard.press("Escape");
  await shown().toBe("<i>i</i><a>a</a>");
  expect(await first.page.evaluate("window.ran")).toBeUndefined();
});

test("a grid of a million cells scrolls, centres, zooms and shows its art", async ({ server, visit }) => {
  const first = await Wanderer.join(await visit(await server.match("plain-of-a-million")), "p1");
  const { keyboard, mouse } = first.page;
  const start = await camera(first);
  await first.step("right");
  expect(await camera(first)).toEqual(start);
  await keyboard.down("ArrowRight");
  await expect(first.visitor.status).toContainText("at 529,500, facing disc");
  await keyboard.up("ArrowRight");

  const { x, y, height } = await first.page.getByRole("application").boundingBox();
  await mouse.click(x + (await camera(first)).left + 529.5 * 48, y + height / 2);
  await expect.poll(async () => (await camera(first)).left).toBe(start.left - 29 * 48);
  const colors = await first.page.locator(".scenery canvas").evaluate((canvas) =>
    [0, 48].map((down) =>
      canvas
        .getContext("2d")
        .getImageData(canvas.width / 2 + 48, canvas.height / 2 + down, 1, 1)
        .data.join(),
    ),
  );
  expect(colors).toEqual(["255,0,0,255", "0,0,255,255"]);

  for (const [key, scale] of [
    ["PageUp", 0.6],
    ["-", 0.3],
    ["PageDown", 0.6],
    ["Home", 0.014],
    ["End", 1.2],
  ]) {
    await keyboard.press(key);
    await expect.poll(async () => (await camera(first)).scale).toBeCloseTo(scale, 2);
  }
});
