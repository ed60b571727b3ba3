// Sticks, sound and tabs in an action game. The game writes out the controls that the server has.

import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { PHONE, test, type Visitor } from "./visitor";

const shows = ({ page }: Visitor, text: string) =>
  expect(page.locator(".overlays").getByText(text, { exact: true })).toBeVisible();

async function sit(visitor: Visitor, both = false) {
  await visitor.button("Play").first().click();
  await visitor.button(both ? "Same screen" : "Close").click();
  await shows(visitor, both ? "p2 0,0" : "p1 0,0");
  return visitor;
}

test("two share a keyboard, and losing the focus lets go of everything", async ({ server, visit }) => {
  const visitor = await sit(await visit(await server.match("pads")), true);
  const { page } = visitor;
  for (const key of ["KeyD", "KeyW", "Space", "ArrowLeft", "ShiftRight"]) await page.keyboard.down(key);
  await shows(visitor, "p1 1,-1 jump");
  await shows(visitor, "p2 -1,0 duck");
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await shows(visitor, "p1 0,0");
  await shows(visitor, "p2 0,0");
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
});

test("on AZERTY, steering goes by a key's place and a shortcut by its character", async ({
  server,
  visit,
}) => {
  const visitor = await sit(await visit(await server.match("pads")));
  const press = (key: string, code: string) =>
    visitor.page.getByRole("application").dispatchEvent("keydown", { key, code });
  await press("q", "KeyA");
  await shows(visitor, "p1 -1,0");
  await press("w", "KeyZ");
  await press("x", "KeyX");
  await press("z", "KeyY");
  await visitor.button("Messages").click();
  await expect(visitor.page.getByRole("log").getByText("Hush.")).toHaveCount(1);
  await visitor.page.getByRole("textbox").pressSequentially("wsd z");
  await expect(visitor.page.getByRole("textbox")).toHaveValue("wsd z");
  await shows(visitor, "p1 -1,0");
});

test("a gamepad is plugged in during a match, and pulled out", async ({ server, visit }) => {
  const visitor = await sit(await visit(await server.match("pads")), true);
  const plug = (pads: object[]) =>
    visitor.page.evaluate((pads) => {
      navigator.getGamepads = () => [null, ...pads];
      dispatchEvent(new Event(pads.length > 0 ? "gamepadconnected" : "gamepaddisconnected"));
    }, pads);
  await plug([{ axes: [0.1, 0.9], buttons: [{ pressed: true }] }]);
  await shows(visitor, "p2 0,1 jump");
  await shows(visitor, "p1 0,0");
  await plug([]);
  await shows(visitor, "p2 0,0");
});

test("two thumbs steer and press at once, and the page does not scroll or zoom", async ({
  server,
  visit,
}) => {
  const visitor = await sit(await visit(await server.match("pads"), PHONE));
  const { page } = visitor;
  const [stick, jump] = [
    await page.locator(".stick").boundingBox(),
    await visitor.button("jump").boundingBox(),
  ];
  const session = await page.context().newCDPSession(page);
  const touch = (type: string, ...points: number[][]) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
  const [x, y, button] = [stick.x + stick.width / 2, stick.y + stick.height / 2, [jump.x + 30, jump.y + 30]];
  await touch("touchStart", [x, y], button);
  for (const up of [20, 100, 300]) await touch("touchMove", [x, y - up], button);
  await shows(visitor, "p1 0,-1 jump");
  await touch("touchEnd");
  await shows(visitor, "p1 0,0");
  await session.send("Input.synthesizePinchGesture", { x: 180, y: 200, scaleFactor: 2 });
  expect(await page.evaluate(() => [scrollY, visualViewport.scale])).toEqual([0, 1]);
});

test("sound waits for the first input, and can be muted", async ({ server, visit }) => {
  const url = await server.match("pads");
  const player = await sit(await visit(url));
  const listener = await visit(server.url);
  const { page } = listener;
  await page.addInitScript(() => {
    // The test's own calls would count as gestures.
    Object.defineProperty(navigator, "userActivation", { value: { hasBeenActive: false } });
    const { start } = AudioBufferSourceNode.prototype;
    const { connect } = GainNode.prototype;
    window.played = [];
    AudioBufferSourceNode.prototype.start = function (...all) {
      window.played.push(this.loop ? "music" : "sound");
      start.apply(this, all);
    };
    GainNode.prototype.connect = function (to) {
      if (to instanceof AudioDestinationNode) window.loudness = this.gain;
      return connect.call(this, to);
    };
  });
  await page.goto(url);
  await shows(listener, "p1 0,0");
  const played = () => expect.poll(() => page.evaluate(() => window.played));
  await played().toEqual([]);
  await page.keyboard.press("x");
  await played().toEqual(["music"]);
  await player.button(/^Quiet/).click();
  await played().toEqual(["music", "sound"]);
  await listener.button("Sound").click();
  await page.getByLabel("Mute").check();
  await expect.poll(() => page.evaluate(() => window.loudness.value)).toBe(0);
});

test("a tab that sleeps stalls nobody, and catches up when it wakes", async ({ server, visit }) => {
  const url = await server.match("pads");
  const [sleeper, other] = [await sit(await visit(url)), await visit(url)];
  const tickOf = async ({ page }: Visitor) => Number((await page.getByText(/^tick /).innerText()).slice(5));
  const session = await sleeper.page.context().newCDPSession(sleeper.page);
  const before = await tickOf(sleeper);
  await session.send("Debugger.enable");
  await session.send("Debugger.pause");
  await expect.poll(() => tickOf(other)).toBeGreaterThan(before + 180);
  await session.send("Debugger.resume");
  await expect.poll(async () => (await tickOf(other)) - (await tickOf(sleeper))).toBeLessThan(30);
});
