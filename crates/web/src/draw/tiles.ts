// Finding and naming the tiles of a board's view.

import type { BoardView, TileView } from "../protocol/generated";
import type { Point } from "./camera";

export interface Place extends Point {
  board: string;
}

/** The tile at a point, unless it is plain and empty. */
export function tileAt({ tiles }: BoardView, { x, y }: Point): TileView | undefined {
  let [low, high] = [0, tiles.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const tile = tiles[middle];
    const order = tile ? tile.y - y || tile.x - x : 0;
    if (order === 0) return tile;
    if (order < 0) low = middle + 1;
    else high = middle;
  }
  return undefined;
}

/** A tile's move string. */
export const keyOf = (board: string, { x, y }: Point) => (board ? `${board}:${x},${y}` : `${x},${y}`);

export function placeOf(key: string): Place {
  const colon = key.lastIndexOf(":");
  const [x = 0, y = 0] = key
    .slice(colon + 1)
    .split(",")
    .map(Number);
  return { board: key.slice(0, Math.max(0, colon)), x, y };
}

const isLettered = (board: BoardView) => board.width <= 26;

export const columnName = (board: BoardView, x: number) =>
  isLettered(board) ? String.fromCharCode(97 + x) : `${x}`;

export const rowName = (board: BoardView, y: number) => `${isLettered(board) ? board.height - y : y}`;

/** A tile as people, and the move list, name it: `e2`. */
export const tileName = (board: BoardView, { x, y }: Point) =>
  `${columnName(board, x)}${isLettered(board) ? "" : ","}${rowName(board, y)}`;
