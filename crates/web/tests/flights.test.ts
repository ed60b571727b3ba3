// Missiles are drawn evenly, however unevenly their updates come.

import { expect, test } from "vitest";
import { Flights } from "../src/world/flights";

const FRAME = 1000 / 60;

const scene = (x: number, warps = 0) => ({
  things: [{ id: 1, rect: { at: [x, 0], size: [8, 8] }, missile: { warps } }],
});

/** Where a missile is drawn in each frame of ten seconds. It goes a pixel a tick, and is sent every second tick. */
function watch(delayOf: (update: number) => number, sceneAt = (tick: number) => scene(tick)) {
  const flights = new Flights();
  const drawn: number[] = [];
  let [update, last] = [0, 0];
  const arrivals = Array.from({ length: 300 }, (_, index) => {
    last = Math.max(last, 2 * index * FRAME + delayOf(index));
    return last;
  });
  for (let now = 0; now < 10_000; now += FRAME) {
    for (; arrivals[update] <= now; update++)
      flights.follow(sceneAt(2 * update), 2 * update, arrivals[update]);
    flights.step(now);
    drawn.push(flights.missiles[0]?.rect.at[0] ?? 0);
  }
  return drawn;
}

const strides = (drawn: number[]) => drawn.slice(1).map((x, index) => x - drawn[index]);

test("with 100 ms of latency and 80 of jitter, no frame stands still or jumps", () => {
  const drawn = watch((update) => 100 + ((update * 7919) % 81)).slice(120);
  for (const stride of strides(drawn)) expect(Math.abs(stride - 1)).toBeLessThan(0.1);
});

test("on a steady network, the picture is only an update behind", () => {
  const drawn = watch(() => 0);
  expect(drawn.length - 1 - drawn.at(-1)).toBeLessThan(3);
});

test("after a stall it catches up, and is soon as near as before", () => {
  const drawn = watch((update) => (update === 60 ? 1000 : 0));
  expect(Math.min(...strides(drawn.slice(10)))).toBeGreaterThanOrEqual(0);
  expect(200 - drawn[200]).toBeLessThan(22);
  expect(drawn.length - 1 - drawn.at(-1)).toBeLessThan(3);
});

test("a missile that has jumped is not drawn on its way", () => {
  const drawn = watch(
    () => 0,
    (tick) => (tick < 100 ? scene(0) : scene(500, 1)),
  );
  expect(new Set(drawn)).toEqual(new Set([0, 500]));
});
