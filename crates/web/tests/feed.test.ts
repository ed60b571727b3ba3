// Deltas, and the pace at which they are shown.

import { beforeEach, expect, test, vi } from "vitest";
import { updated } from "../src/net/delta";
import { Feed, TUMBLE_SECONDS } from "../src/play/feed";
import { board, piece, view } from "./views";

beforeEach(() => {
  vi.useFakeTimers();
});

test("a delta replaces tiles, drops plain ones and keeps them row by row", () => {
  const tiles = [
    { x: 1, y: 1 },
    { x: 0, y: 0, pieces: [piece("P")] },
  ];
  expect(updated(view(".k .P"), { changes: [{ board: 0, tiles }] }).boards).toEqual([board("Pk ..")]);
});

test("a delta without an ask ends the ask, and leaves the rest", () => {
  const before = view("P", { turn: 4, ask: { prompt: "Go", legal: [] } });
  expect(updated(before, {})).toEqual({ ...before, ask: null });
});

test("the log forgets old lines and gains new ones", () => {
  const [a, b, c] = ["a", "b", "c"].map((text, number) => ({ number, text }));
  expect(updated(view(".", { log: [a, b] }), { forget: 1, lines: [c] }).log).toEqual([b, c]);
});

test("a pause holds its view before the next is shown", () => {
  const feed = new Feed(view("."));
  feed.push({ turn: 1 }, 2, true);
  feed.push({ turn: 2 }, 0, true);
  vi.advanceTimersByTime(1999);
  expect([feed.view.value.turn, feed.behind.value]).toEqual([1, true]);
  vi.advanceTimersByTime(1);
  expect([feed.view.value.turn, feed.behind.value]).toEqual([2, false]);
});

test("dice land before the pieces move", () => {
  const feed = new Feed(view("."));
  feed.push({ turn: 1, dice: { rolled: 1, by: "a", faces: [] } }, 0, true);
  expect(feed.view.value).toMatchObject({ turn: 0, dice: { rolled: 1 } });
  vi.advanceTimersByTime(TUMBLE_SECONDS * 1000);
  expect(feed.view.value.turn).toBe(1);
});

test("a tab that returns skips the pauses", () => {
  const feed = new Feed(view("."));
  for (const turn of [1, 2, 3]) feed.push({ turn }, 30, true);
  feed.catchUp();
  expect([feed.view.value.turn, feed.behind.value]).toEqual([3, false]);
});

test("a long queue of pauses is hurried", () => {
  const feed = new Feed(view("."));
  for (let turn = 1; turn <= 500; turn++) feed.push({ turn }, 1, true);
  vi.advanceTimersByTime(20_000);
  expect(feed.view.value.turn).toBe(500);
});
