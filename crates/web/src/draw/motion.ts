// Works out what moved between two views of a board. Pieces have no ids, so it goes by look and nearness.

import type { BoardView, PieceView, TileView } from "../protocol/generated";
import type { Point } from "./camera";
import { tileAt } from "./tiles";

/** A piece in its stack. */
export interface Placed extends Point {
  piece: PieceView;
  stack: PieceView[];
  /** Fog came or went here, so the piece may have been here all along. */
  misted: boolean;
}

export type Motion =
  | { kind: "slide" | "flip"; from: Placed; to: Placed }
  | { kind: "appear"; to: Placed }
  | { kind: "vanish"; from: Placed };

/** Pairing takes time in proportion to this. More change than that is a new position, not a move. */
const MOST_PAIRS = 40_000;

/** A piece keeps its identity when only its label or its details change. */
export const isSamePiece = (a: PieceView, b: PieceView) =>
  a.name === b.name &&
  a.look.color === b.look.color &&
  a.look.sprite === b.look.sprite &&
  a.look.image === b.look.image &&
  a.look.text === b.look.text;

/** The pieces of `board` that `other` does not have on the same tile. */
function missingFrom(other: BoardView, board: BoardView): Placed[] {
  return board.tiles.flatMap((tile: TileView) => {
    const stack = tile.pieces;
    const twin = stack && tileAt(other, tile);
    if (!stack || twin === tile) return [];
    const spare = [...(twin?.pieces ?? [])];
    const missing = stack.filter((piece) => {
      const at = spare.findIndex((kept) => isSamePiece(piece, kept));
      if (at >= 0) spare.splice(at, 1);
      return at < 0;
    });
    return missing.map((piece) => ({ x: tile.x, y: tile.y, piece, stack, misted: twin?.fog === true }));
  });
}

export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

/** Reasons to think that what vanished is what appeared, the best first. */
const KINSHIPS: ((from: Placed, to: Placed) => boolean)[] = [
  (from, to) => isSamePiece(from.piece, to.piece),
  // Crowned on arrival, or turned face up.
  (from, to) => from.piece.look.color === to.piece.look.color && !from.misted && !to.misted,
  // Turned over, to another's colour.
  (from, to) => distance(from, to) === 0,
];

export function motionsBetween(before: BoardView, after: BoardView): Motion[] {
  if (before.width !== after.width || before.height !== after.height) return [];
  const gone = new Set(missingFrom(after, before));
  const come = new Set(missingFrom(before, after));
  const motions: Motion[] = [];
  for (const akin of gone.size * come.size <= MOST_PAIRS ? KINSHIPS : []) {
    const pairs = [...gone].flatMap((from) =>
      [...come].filter((to) => akin(from, to)).map((to) => ({ from, to })),
    );
    for (const { from, to } of pairs.sort((a, b) => distance(a.from, a.to) - distance(b.from, b.to))) {
      if (!gone.has(from) || !come.has(to)) continue;
      gone.delete(from);
      come.delete(to);
      motions.push({ kind: distance(from, to) > 0 ? "slide" : "flip", from, to });
    }
  }
  for (const from of gone) motions.push({ kind: "vanish", from });
  for (const to of come) motions.push({ kind: "appear", to });
  return motions;
}

/** How long these take, in milliseconds: a long slide needs longer for the eye to follow. */
export function durationOf(motions: Motion[]): number {
  const far = (motion: Motion) => (motion.kind === "slide" ? distance(motion.from, motion.to) : 3);
  return Math.min(480, 170 + 40 * motions.reduce((most, motion) => Math.max(most, far(motion)), 0));
}
