// What a screen reader is told.

import { expect, test } from "vitest";
import { changeWords, clockWords, tileWords } from "../src/play/words";
import { board, piece, view } from "./views";

test("a tile says where it is and what is on it", () => {
  const small = board("P? ..");
  expect(tileWords(small, { x: 0, y: 0 })).toBe("a2, white p");
  expect(tileWords(small, { x: 1, y: 0 })).toBe("b2, fog");
  expect(tileWords(small, { x: 1, y: 1 })).toBe("b1, empty");
  expect(tileWords(board(".".repeat(27)), { x: 26, y: 0 })).toBe("26,0, empty");
});

test("stacks, details, text and tracks are all read", () => {
  const rich = board(".. ..");
  const pieces = [
    { ...piece("k"), name: "black", faceDown: true },
    { ...piece("A"), detail: "hp 3" },
  ];
  rich.tiles = [
    { x: 0, y: 1, pieces, text: "7", look: { color: "#000000", sprite: "track/ladder", to: [1, -1] } },
  ];
  expect(tileWords(rich, { x: 0, y: 1 })).toBe("a1, white a (hp 3) on black, face down, 7, ladder to b2");
});

test("a change is told as its roll, its moves and its new lines", () => {
  const old = { number: 0, text: "Begin" };
  const after = view("..P", {
    dice: { rolled: 1, by: "white", faces: [{ sides: 6, value: 2 }] },
    log: [old, { number: 1, text: "Taken" }],
  });
  expect(changeWords(view("P.p", { log: [old] }), after)).toBe(
    "white rolled 2. white p a1 to c1, black p gone from c1. Taken",
  );
});

test("a long change is cut short, and starts with the piece that was placed", () => {
  expect(changeWords(view("Ddddddddd."), view("DDDDDDDDDD"))).toMatch(/^white d on j1, .*, and 3 more$/);
});

test.each([
  [-5, "0:00"],
  [41_200, "0:42"],
  [300_000, "5:00"],
  [3_900_000, "1h 05m"],
  [93_600_000, "1d 2h"],
])("%i ms on a clock is %s", (millis, words) => {
  expect(clockWords(millis)).toBe(words);
});
