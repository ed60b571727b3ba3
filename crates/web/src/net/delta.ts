// Applies the server's deltas to a view. What did not change keeps its identity, and so is not drawn again.

import type { BoardView, TileView, View, ViewDelta } from "../protocol/generated";

const isPlain = (tile: TileView) => Object.keys(tile).length === 2;

export function withTiles(board: BoardView, changed: TileView[]): BoardView {
  const tiles = new Map([...board.tiles, ...changed].map((tile) => [tile.y * board.width + tile.x, tile]));
  const kept = [...tiles.values()].filter((tile) => !isPlain(tile));
  return { ...board, tiles: kept.sort((a, b) => a.y - b.y || a.x - b.x) };
}

export function updated(view: View, delta: ViewDelta): View {
  const { changes, lines, forget, ...replaced } = delta;
  const next = { ...view, ask: null, ...replaced };
  if (lines || forget) next.log = [...next.log.slice(forget ?? 0), ...(lines ?? [])];
  if (changes) {
    next.boards = next.boards.map((board, index) => {
      const change = changes.find((change) => change.board === index);
      return change ? withTiles(board, change.tiles) : board;
    });
  }
  return next;
}
