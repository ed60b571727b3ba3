// What the renderer takes to have moved between two views.

import { expect, test } from "vitest";
import { motionsBetween } from "../src/draw/motion";
import { offsetIn } from "../src/draw/pieces";
import { board, piece } from "./views";

function motions(before: string, after: string) {
  return motionsBetween(board(before), board(after))
    .map((motion) => {
      const ends = [motion.from, motion.to].filter(Boolean).map(({ x, y }) => `${x},${y}`);
      return `${motion.kind} ${ends.join(">")}`;
    })
    .sort();
}

test.each([
  ["nothing", "P.p", "P.p", []],
  ["a move", "P..", "..P", ["slide 0,0>2,0"]],
  ["a capture", "P.p", "..P", ["slide 0,0>2,0", "vanish 2,0"]],
  ["castling", "K..R", ".RK.", ["slide 0,0>2,0", "slide 3,0>1,0"]],
  ["two alike, each to the nearer tile", "P....P", ".P..P.", ["slide 0,0>1,0", "slide 5,0>4,0"]],
  ["a disc that turns others", "Dd.", "DDD", ["appear 2,0", "flip 1,0>1,0"]],
  ["a jump that crowns", "Mm.", "..K", ["slide 0,0>2,0", "vanish 1,0"]],
  ["a promotion", "P", "Q", ["flip 0,0>0,0"]],
  ["fog that hides one piece and shows another", "a.?", "?.b", ["appear 2,0", "vanish 0,0"]],
  ["a board of another size", "P.", "..P", []],
])("%s", (_, before, after, expected) => {
  expect(motions(before, after)).toEqual(expected);
});

test("a piece whose label changes stays where it is", () => {
  const wounded = board("P");
  wounded.tiles[0].pieces[0].look.label = "2";
  expect(motionsBetween(board("P"), wounded)).toEqual([]);
});

test("one piece leaves a stack of its like", () => {
  const stacked = board("P.");
  stacked.tiles[0].pieces.push(piece("P"));
  expect(motionsBetween(stacked, board("PP"))).toMatchObject([{ kind: "slide", to: { x: 1 } }]);
});

test("a whole large board that changes is not paired piece by piece", () => {
  const rows = (row: string) => Array(256).fill(row.repeat(128)).join(" ");
  const kinds = new Set(motionsBetween(board(rows("P.")), board(rows(".P"))).map(({ kind }) => kind));
  expect(kinds).toEqual(new Set(["vanish", "appear"]));
});

test("tokens that share a tile stand apart, and a hit lies on its ship", () => {
  const tokens = [piece("T"), piece("t")];
  expect(offsetIn(tokens, tokens[0]).x).toBeLessThan(offsetIn(tokens, tokens[1]).x);
  const wreck = ["sea/ship", "sea/hit"].map((sprite) => ({
    name: sprite,
    look: { color: "#000000", sprite },
  }));
  expect(offsetIn(wreck, wreck[1])).toMatchObject({ x: 0, y: 0 });
});
