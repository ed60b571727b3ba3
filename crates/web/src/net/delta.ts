// Applies the server's deltas to a view. What did not change keeps its identity, and so is not drawn again.

import type {
  BoardView,
  CellView,
  Scene,
  SceneDelta,
  TileView,
  View,
  ViewDelta,
} from "../protocol/generated";
import { moved } from "./moved";

const isPlain = (tile: TileView) => Object.keys(tile).length === 2;

export function withTiles(board: BoardView, changed: TileView[]): BoardView {
  const tiles = new Map([...board.tiles, ...changed].map((tile) => [tile.y * board.width + tile.x, tile]));
  const kept = [...tiles.values()].filter((tile) => !isPlain(tile));
  return { ...board, tiles: kept.sort((a, b) => a.y - b.y || a.x - b.x) };
}

/** In the order of their keys, each of which is a few numbers. */
function amended<Item>(
  items: Item[],
  keyOf: (item: Item) => number[],
  changed: Item[] = [],
  gone: number[][] = [],
): Item[] {
  if (changed.length + gone.length === 0) return items;
  const byKey = new Map(
    [...items, ...changed].map((item) => [keyOf(item).join(), { item, key: keyOf(item) }]),
  );
  for (const key of gone) byKey.delete(key.join());
  const order = (a: number[], b: number[]) => a.reduce((sign, own, at) => sign || own - (b[at] ?? 0), 0);
  return [...byKey.values()].sort((a, b) => order(a.key, b.key)).map(({ item }) => item);
}

function shifted(before: Scene, delta: SceneDelta): Scene {
  const { steps, flights, tick, sounds, cells, cellsGone, things, thingsGone, ...replaced } = delta;
  const scene = steps || flights ? moved(before, steps ?? [], flights ?? []) : before;
  const keyOf = ({ pane, y, x, part = 0 }: CellView) => [pane, y, x, part];
  return {
    ...scene,
    ...replaced,
    cells: amended(scene.cells, keyOf, cells, cellsGone),
    things: amended(
      scene.things,
      ({ id }) => [id],
      things,
      thingsGone?.map((id) => [id]),
    ),
  };
}

export function updated(view: View, delta: ViewDelta): View {
  const { changes, lines, forget, shift, ...replaced } = delta;
  const next = { ...view, ask: null, ...replaced };
  if (lines || forget) next.log = [...next.log.slice(forget ?? 0), ...(lines ?? [])];
  if (shift && next.scene) next.scene = shifted(next.scene, shift);
  if (changes) {
    next.boards = next.boards.map((board, index) => {
      const change = changes.find((change) => change.board === index);
      return change ? withTiles(board, change.tiles) : board;
    });
  }
  return next;
}
