// Rectangles, and where the cells of a grid or a table lie. All is in the world's pixels.

import type { CellView, GridView, Pane, Rect } from "../protocol/generated";

export type Point = [number, number];
export type Axis = 0 | 1;
export type Table = Pane & { grid: GridView };

export const both = (make: (axis: Axis) => number): Point => [make(0), make(1)];
export const middle = ({ at, size }: Rect) => both((axis) => at[axis] + size[axis] / 2);
export const end = ({ at, size }: Rect) => both((axis) => at[axis] + size[axis]);
export const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const clamp = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value));

export const grown = ({ at, size }: Rect, by: number): Rect => ({
  at: both((axis) => at[axis] - by),
  size: both((axis) => size[axis] + 2 * by),
});

const AXES: Axis[] = [0, 1];
/** An overlap that is no more than rounding. */
const HAIR = 0.001;

export const meets = (a: Rect, b: Rect) =>
  AXES.every(
    (axis) => a.at[axis] + HAIR < b.at[axis] + b.size[axis] && b.at[axis] + HAIR < a.at[axis] + a.size[axis],
  );

export const holds = ({ at, size }: Rect, point: Point) =>
  AXES.every((axis) => at[axis] - HAIR <= point[axis] && point[axis] <= at[axis] + size[axis] + HAIR);

export const covers = (outer: Rect, inner: Rect) => holds(outer, inner.at) && holds(outer, end(inner));

export const isTable = (pane: Pane): pane is Table => pane.grid !== undefined;

const count = ({ grid }: Table, axis: Axis) => (axis ? grid.rows : grid.columns);

/** Where a column or a row begins. */
export function edge(table: Table, axis: Axis, track: number): number {
  const { at, size } = table.rect;
  const ends = table.grid.ends?.[axis];
  return at[axis] + (ends ? (ends[track - 1] ?? 0) : (size[axis] * track) / count(table, axis));
}

/** The column or the row that is nearest to a place. */
export function trackAt(table: Table, axis: Axis, place: number): number {
  const within = place - table.rect.at[axis];
  const ends = table.grid.ends?.[axis];
  const track = ends
    ? ends.findLastIndex((own) => own <= within) + 1
    : (within / table.rect.size[axis]) * count(table, axis);
  return clamp(Math.floor(track), 0, count(table, axis) - 1);
}

export function cellRect(table: Table, { x, y, rect }: Pick<CellView, "x" | "y" | "rect">): Rect {
  if (rect) return rect;
  const at: Point = [edge(table, 0, x), edge(table, 1, y)];
  return { at, size: [edge(table, 0, x + 1) - at[0], edge(table, 1, y + 1) - at[1]] };
}
