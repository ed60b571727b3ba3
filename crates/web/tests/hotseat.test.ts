// Which seat a shared device shows.

import { beforeEach, expect, test, vi } from "vitest";
import { Hotseat } from "../src/play/hotseat";
import { view } from "./views";

const held = (seat: string, picture: string, waiting: string[]) => ({
  seat,
  view: view(picture, { waiting }),
  asked: waiting.includes(seat),
  behind: false,
});

let hotseat: Hotseat;
const shown = () => [hotseat.seat.value, hotseat.covered.value];

beforeEach(() => {
  vi.useFakeTimers();
  hotseat = new Hotseat();
  hotseat.follow([held("a", "..", ["a"]), held("b", "..", ["a"])]);
});

test("with no secrets, it follows the seat that is asked", () => {
  expect(shown()).toEqual(["a", false]);
  hotseat.follow([held("a", "P.", ["b"]), held("b", "P.", ["b"])]);
  expect(shown()).toEqual(["b", false]);
});

test("with secrets, the player sees their move and then the board is covered", () => {
  hotseat.follow([held("a", "P.", ["b"]), held("b", "..", ["b"])]);
  expect(shown()).toEqual(["a", false]);
  vi.runAllTimers();
  expect(shown()).toEqual(["b", true]);
});

test("a view whose delta has yet to come is not taken for a secret", () => {
  hotseat.follow([held("a", "P.", ["b"]), held("b", "..", ["a", "b"])]);
  vi.runAllTimers();
  expect(shown()).toEqual(["a", false]);
});

test("a page that opens on secrets starts covered", () => {
  hotseat = new Hotseat();
  hotseat.follow([held("a", "P.", ["b"]), held("b", ".p", ["b"])]);
  expect(shown()).toEqual(["b", true]);
});

test("with no seat left, it shows the spectator's view", () => {
  hotseat.follow([]);
  expect(shown()).toEqual([null, false]);
});
