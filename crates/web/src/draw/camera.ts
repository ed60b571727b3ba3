// Where a grid's tiles fall on a canvas.

import type { Spot } from "./look";

export interface Point {
  x: number;
  y: number;
}

/** Columns and rows as they lie on the screen, from the first to just past the last. */
export interface Span {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** All lengths are in one unit: the canvas's pixels for drawing, CSS pixels for pointing. */
export interface Camera {
  /** In tiles. */
  grid: { width: number; height: number };
  /** The side of a tile. */
  size: number;
  /** The part of the grid that shows. */
  window: Point & { width: number; height: number };
  /** Turned round, so that 0,0 is at the bottom right. */
  flipped: boolean;
}

/** A tile's column and row on the screen, and equally the tile at a column and row. */
export function turned({ grid, flipped }: Pick<Camera, "grid" | "flipped">, { x, y }: Point): Point {
  return flipped ? { x: grid.width - 1 - x, y: grid.height - 1 - y } : { x, y };
}

export function spotOf(camera: Camera, tile: Point): Spot {
  const { x, y } = turned(camera, tile);
  const { size, window } = camera;
  return { x: (x + 0.5) * size - window.x, y: (y + 0.5) * size - window.y, size };
}

export function isVisible(camera: Camera, tile: Point): boolean {
  const { x, y, size } = spotOf(camera, tile);
  const { width, height } = camera.window;
  return Math.abs(2 * x - width) < width + size && Math.abs(2 * y - height) < height + size;
}

export function visibleSpan({ grid, size, window }: Camera): Span {
  return {
    left: Math.max(0, Math.floor(window.x / size)),
    top: Math.max(0, Math.floor(window.y / size)),
    right: Math.min(grid.width, Math.ceil((window.x + window.width) / size)),
    bottom: Math.min(grid.height, Math.ceil((window.y + window.height) / size)),
  };
}

export function* visibleTiles(camera: Camera): Generator<Point> {
  const span = visibleSpan(camera);
  for (let y = span.top; y < span.bottom; y++) {
    for (let x = span.left; x < span.right; x++) yield turned(camera, { x, y });
  }
}

export function magnified(camera: Camera, ratio: number): Camera {
  const { x, y, width, height } = camera.window;
  const scale = (length: number) => Math.round(length * ratio);
  const window = { x: scale(x), y: scale(y), width: scale(width), height: scale(height) };
  return { ...camera, size: Math.max(1, scale(camera.size)), window };
}
