// Guessing steps, keeping ahead of the server, and smoothing corrections.

import { expect, test } from "vitest";
import { Drifts } from "../src/world/drifts";
import { Lead } from "../src/world/lead";
import { Steps, stepped } from "../src/world/steps";

const at = (x: number, y: number, rest = {}) => ({
  id: 1,
  pane: 9,
  tile: `${x},${y}`,
  rect: { at: [10 * x, 10 * y], size: [10, 10] },
  ...rest,
});
const sceneOf = (things, cells = []) => ({
  sight: {},
  panes: [{ id: 9, rect: { at: [0, 0], size: [30, 30] }, grid: { columns: 3, rows: 3 } }],
  you: { id: 1 },
  cells,
  things,
});

test("a step is guessed only where the way is plainly open", () => {
  const door = (border) => at(2, 1, { id: 2, kind: "door", border: { side: "left", ...border } });
  const right = (things, cells = [], from = at(1, 1)) => stepped(sceneOf(things, cells), from, "right").tile;
  const cell = (x: number, rest) => [{ pane: 9, x, y: 1, ...rest }];
  expect([
    right([]),
    right([door({ open: true })], cell(1, { walls: 8 })),
    right([], cell(2, { walls: 8 })),
  ]).toEqual(Array(3).fill("2,1"));
  expect([
    right([], cell(2, { solid: true })),
    right([], cell(1, { walls: 8 })),
    right([], cell(2, { walls: 4 })),
    right([door({})]),
    right([door({ open: true, line: "far" })]),
    right([at(2, 1, { id: 2, solid: true })]),
  ]).toEqual(Array(6).fill("1,1"));
  expect(right([], [], at(2, 1))).toBe("2,1");
});

test("a step counts once, and a refused one is taken back", async () => {
  let known = sceneOf([at(0, 0)]);
  const [steps, answers] = [new Steps(() => known), []];
  const sent = ["right", "down"].map((side) => steps.expect(side, new Promise((done) => answers.push(done))));
  known = sceneOf([at(1, 0)]);
  expect(steps.scene.things[0].tile).toBe("1,1");
  for (const [place, tile] of ["1,1", "1,0"].entries()) {
    answers[place]();
    await sent[place];
    expect(steps.scene.things[0].tile).toBe(tile);
  }
});

test("the guess is a round trip ahead, and one slow trip does not move it", () => {
  const lead = new Lead();
  for (const millis of [150, 900, 150]) lead.noteTrip(millis);
  lead.noteTick(600, 1000);
  lead.noteTick(602, 1100);
  expect(lead.tickAt(1100)).toBeCloseTo(600 + 6 + 9 + 1);
});

test("a correction moves nothing at once, and is gone in half a second, but a jump is not smoothed", () => {
  const drifts = new Drifts();
  const missile = (x: number, warps = 0) => sceneOf([at(x, 0, { missile: { warps } })]);
  const drawn = (millis: number) => drifts.draw(0.5, millis)[0].rect.at[0];
  drifts.advance(missile(0));
  drifts.advance(missile(1));
  drifts.correct(missile(4));
  expect(drawn(0)).toBe(5);
  expect(drawn(16)).toBeCloseTo(10.4, 1);
  expect(drawn(500)).toBeCloseTo(35, 0);
  drifts.correct(missile(9, 1));
  expect(drawn(0)).toBe(90);
});
