// What pressing tiles plays, given the legal moves.

import { expect, test } from "vitest";
import { keyOf, placeOf } from "../src/draw/tiles";
import { choicesOf, onlySource, press } from "../src/play/board/choices";

const choices = (legal: string[], rest = {}) => choicesOf({ prompt: "", legal, ...rest });
const plays = (...moves: string[]) => ({ kind: "play", options: moves.map((move) => ({ move })) });

test("one press plays a tile", () => {
  expect(press(choices(["1,2", "sea:10,3"]), null, "sea:10,3")).toMatchObject(plays("sea:10,3"));
  expect(press(choices(["1,2"]), null, "2,1")).toEqual({ kind: "refuse" });
});

test("a move takes its start and then its end", () => {
  const moves = choices(["0,0>0,1", "10,0>1,1", "hand:0,0>2,2"]);
  expect(press(moves, null, "0,1")).toEqual({ kind: "refuse" });
  expect(press(moves, null, "0,0")).toEqual({ kind: "select", tile: "0,0" });
  expect(press(moves, "0,0", "0,1")).toMatchObject(plays("0,0>0,1"));
  expect(press(moves, "0,0", "1,1")).toEqual({ kind: "refuse" });
  expect(press(moves, "0,0", "10,0")).toEqual({ kind: "select", tile: "10,0" });
  expect(press(moves, "0,0", "0,0")).toEqual({ kind: "select", tile: null });
  expect(press(moves, "hand:0,0", "2,2")).toMatchObject(plays("hand:0,0>2,2"));
});

test("a tile that is both a pick and a start is picked by a second press", () => {
  const both = choices(["0,0", "0,0>1,0"]);
  expect(press(both, null, "0,0").kind).toBe("select");
  expect(press(both, "0,0", "0,0")).toMatchObject(plays("0,0"));
});

test("alike options come together, with their words", () => {
  const alike = choices(["1,1", "1,1#2"], { alike: [{ move: "1,1", label: "key" }] });
  expect(press(alike, null, "1,1").options).toEqual([
    { move: "1,1", label: "key" },
    { move: "1,1#2", label: "Option 2" },
  ]);
});

test("a button is no tile, even if it reads like one", () => {
  expect(choices(["1,000"], { buttons: [{ move: "1,000", label: "1,000" }] }).tiles.size).toBe(0);
});

test("the only piece that can move is chosen already", () => {
  expect(onlySource(choices(["2,2>4,4", "2,2>0,4"]))).toBe("2,2");
  expect(onlySource(choices(["2,2>4,4", "3,3>0,4"]))).toBeNull();
});

test.each(["3,4", "my fleet:0,12", "a:b:1,2"])("%s names a place", (key) => {
  expect(keyOf(placeOf(key).board, placeOf(key))).toBe(key);
});
