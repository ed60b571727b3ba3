// How boards are fitted to the room, and which way round they lie.

import { expect, test } from "vitest";
import { FRAME, layOut, ZOOMED } from "../src/play/board/layout";
import { startsAtTop } from "../src/play/board/sides";
import { view } from "./views";

const plan = (width: number, height: number, wanted = false) => ({ width, height, named: false, wanted });
const PHONE = { width: 344, height: 440 };

test.each([
  [1, 1],
  [3, 3],
  [20, 1],
  [1, 20],
  [19, 19],
  [256, 256],
])("a board of %i by %i fits a phone, in whole pixels", (width, height) => {
  for (const ratio of [1, 2, 2.625]) {
    const layout = layOut([plan(width, height)], PHONE, ratio, false);
    const [fit] = layout.fits;
    expect(fit.width + 2 * FRAME).toBeLessThanOrEqual(PHONE.width);
    expect(layout.height).toBeLessThanOrEqual(PHONE.height);
    expect(fit.size * ratio).toBeCloseTo(Math.round(fit.size * ratio));
    expect(fit.size).toBeGreaterThanOrEqual(Math.min(180, 332 / width, 428 / height) - 1);
  }
});

test("two boards stand side by side on a desk, and one above the other on a phone", () => {
  const seas = [plan(10, 10), plan(10, 10)];
  expect(layOut(seas, { width: 800, height: 660 }, 1, false).columns).toBe(2);
  expect(layOut(seas, PHONE, 1, false).columns).toBe(1);
});

test("where room is short, the board that is picked on gets more of it", () => {
  const seas = [plan(10, 10), plan(10, 10, true)];
  const sizes = (room) => layOut(seas, room, 1, false).fits.map(({ size }) => size);
  expect(sizes(PHONE)).toEqual([13, 26]);
  expect(sizes({ width: 800, height: 660 })).toEqual([38, 38]);
});

test("a zoomed board has large tiles and stays in its room", () => {
  expect(layOut([plan(256, 256)], PHONE, 1, true).fits).toEqual([{ size: ZOOMED, width: 332, height: 428 }]);
  expect(layOut([plan(20, 1)], PHONE, 1, true).fits).toEqual([{ size: ZOOMED, width: 332, height: ZOOMED }]);
});

test.each([
  ["ppp ... ... PPP", "black", true],
  ["ppp ... ... PPP", "white", false],
  ["p.P p.P p.P p.P", "black", false],
  ["p.. ... ... ..P", "black", false],
  ["... ... ... ...", "black", false],
])("in %s, %s starts at the top: %s", (picture, seat, top) => {
  expect(startsAtTop(view(picture), seat)).toBe(top);
});
