// The delay from a key to the picture, and the size of corrections, through 150 ms of latency.

import { response, watchPicture } from "../../crates/web/tests/browser/picture";
import { delaying } from "../../crates/web/tests/browser/proxy";
import { test } from "../../crates/web/tests/browser/visitor";

const [LATENCY, JITTER, PRESSES, SECONDS] = [140, 20, 20, 40];
const KEYS = ["KeyW", "KeyA", "KeyS", "KeyD"];
const ROBOTS = ["robot 1", "robot 2"];

const share = (numbers: number[], part: number): string =>
  (numbers.toSorted((a, b) => a - b)[Math.floor(part * (numbers.length - 1))] ?? 0).toFixed(1);

for (const predicts of [true, false]) {
  const label = predicts ? "with" : "without";
  for (const [game, keys, name] of [
    ["squareball", ["KeyS", "KeyW"], "robot 1"],
    ["dungeon", ["ArrowDown", "ArrowUp"], undefined],
  ] as const) {
    test(`${game}, ${label} prediction`, async ({ own, visit }) => {
      test.setTimeout(0);
      await own.serve();
      const url = await own.match(game, name ? { options: { variation: 1 } } : {});
      const proxy = await delaying(url, LATENCY, JITTER);
      const player = await visit(proxy.url, { viewport: { width: 800, height: 600 } });
      const { page } = player;
      await page.evaluate((predicts) => localStorage.setItem("clix:predicts", String(predicts)), predicts);
      await page.reload();
      await watchPicture(page);
      await player
        .button(name ? "Play" : "Play as p1")
        .first()
        .click();
      const match = url.replace("/m/", "/api/matches/");
      const { token } = await (await fetch(`${match}/seats/p2`, { method: "POST" })).json();
      // The other player changes direction at random, three times a second, on a socket with no delay.
      const other = (await visit(`${own.url}/sprites.json`)).page;
      await other.evaluate(
        ([address, token]) => {
          const socket = new WebSocket(address);
          socket.onopen = () => socket.send(JSON.stringify({ type: "hello", version: 1, tokens: [token] }));
          setInterval(() => socket.send('{"type":"ping"}'), 5000);
          const pick = () => Math.floor(3 * Math.random()) - 1;
          const steer = () =>
            socket.send(JSON.stringify({ type: "controls", seat: "p2", stick: [pick(), pick()] }));
          Object.assign(window, { wander: () => setInterval(steer, 333) });
        },
        [`${match.replace("http", "ws")}/socket`, token],
      );
      await page.waitForTimeout(6000);
      await page.getByRole("application").focus();
      const delays = [];
      for (let press = 0; press < PRESSES; press++) delays.push(await response(page, keys[press % 2], name));
      const [millis, frames] = [delays.map((own) => own.millis), delays.map((own) => own.frames)];
      console.log(
        `${game}, ${label}: ${share(millis, 0.5)} ms at the median, ${share(millis, 1)} at most, in ${share(frames, 0.5)} frames`,
      );
      if (!name) return proxy.close();

      await other.evaluate("wander()");
      await page.evaluate(`window.frames_ = [];
        addEventListener("drawn", ({ detail: { missiles, pilot } }) => frames_.push(${JSON.stringify(ROBOTS)}.map((name) => {
          const own = missiles.find((own) => own.name === name);
          return own && { at: own.rect.at, warps: own.missile.warps, error: pilot.foresight.drifts.errors.get(own.id) ?? 0 };
        })))`);
      for (let count = 0; count < 3 * SECONDS; count++) {
        const key = KEYS[Math.floor(4 * Math.random())];
        await page.keyboard.press(key, { delay: 333 });
      }
      const all: ({ at: number[]; warps?: number; error: number } | undefined)[][] =
        await page.evaluate("frames_");
      console.log(`  ${(all.length / SECONDS).toFixed(0)} frames a second`);
      ROBOTS.forEach((thing, place) => {
        const track = all.map((frame) => frame[place]);
        const errors = track.map((own) => own?.error ?? 0).filter((error) => error > 0);
        // By how much a frame's movement differs from that of the frame before.
        const jerks = track.slice(2).flatMap((now, index) => {
          const [first, second] = [track[index], track[index + 1]];
          if (!now || !first || !second || now.warps !== first.warps) return [];
          return Math.hypot(...[0, 1].map((axis) => now.at[axis] - 2 * second.at[axis] + first.at[axis]));
        });
        const corrections = `${(errors.length / SECONDS).toFixed(1)} corrections a second, of ${share(errors, 0.5)} px at the median and ${share(errors, 0.95)} at 95%`;
        console.log(`  ${thing}: ${corrections}; the picture jerks by ${share(jerks, 0.99)} px at 99%`);
      });
      proxy.close();
    });
  }
}
