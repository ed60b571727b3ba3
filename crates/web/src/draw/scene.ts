// All that one drawing of a board is made from.

import type { BoardView, Look, TileView } from "../protocol/generated";
import type { Camera, Point } from "./camera";

/** Why a tile stands out: changed by the last move, pickable, a move's start, or the start now chosen. */
export type Accent = Point & { kind: "mark" | "pick" | "source" | "selected" };

export interface Scene {
  board: BoardView;
  /** In the canvas's pixels. */
  camera: Camera;
  /** The canvas's pixels to a CSS pixel, for what must stay legible. */
  ratio: number;
  /** The address of the game's pictures, up to their paths. */
  pictures: string;
  dark: boolean;
  accents: Accent[];
  coordinates: boolean;
  /** The tile whose top piece is in the player's hand. */
  lifted?: Point;
}

const LIGHT = { tile: "#f6eedc", gap: "#2b3140", seam: "#d6c9ac", fog: "#8d94a3" };
const DARK = { tile: "#3c4557", gap: "#0e1015", seam: "#272d3a", fog: "#1d212b" };

export const themeOf = (scene: Scene) => (scene.dark ? DARK : LIGHT);

/** The board's own colour at a point, before the tile's. */
export function boardColor(scene: Scene, { x, y }: Point): string {
  const { colors } = scene.board;
  return colors[(x + y) % colors.length] ?? themeOf(scene).tile;
}

/** The colour that whatever stands on a tile is seen against. */
export function groundColor(scene: Scene, point: Point, tile: TileView | undefined): string {
  if (tile?.fog) return themeOf(scene).fog;
  const solid = tile?.color && (tile.color.length === 7 || tile.color.slice(7) >= "80");
  return (solid && tile.color) || boardColor(scene, point);
}

const OPPOSITE = new Map([
  ["arrow/up", "arrow/down"],
  ["arrow/down", "arrow/up"],
  ["arrow/left", "arrow/right"],
  ["arrow/right", "arrow/left"],
]);

/** Things stay upright on a board that is turned round, but an arrow must still point at the same tile. */
export function facing(scene: Scene, look: Look): Look {
  const sprite = scene.camera.flipped && OPPOSITE.get(look.sprite ?? "");
  return sprite ? { ...look, sprite } : look;
}
