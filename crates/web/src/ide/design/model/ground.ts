// Edits to the cells of grids and tables: their ground, their walls and their doors.

import { both, middle, type Point } from "../../../world/geometry";
import type { Fields, Rec } from "./records";
import { OBJECTS } from "./schema";
import { AXES, cellOf, isGrid, plus, type Spot, STEPS, type Survey, sideOf } from "./survey";

/** A block of cells, between two corners that are both in it. */
export interface Area {
  table: Rec;
  from: Point;
  to: Point;
}

export const BARE: Fields = { Color: undefined, Look: undefined, IsSolid: undefined };

export const areaBetween = ({ table, at }: Spot, other: Point): Area => ({
  table,
  from: both((axis) => Math.min(at[axis], other[axis])),
  to: both((axis) => Math.max(at[axis], other[axis])),
});

export function* spotsIn({ table, from, to }: Area): Generator<Spot> {
  for (let y = from[1]; y <= to[1]; y++) for (let x = from[0]; x <= to[0]; x++) yield { table, at: [x, y] };
}

/** With no gaps, and without the first. */
export function* spotsAlong({ table, at }: Spot, to: Point): Generator<Spot> {
  const steps = Math.max(...both((axis) => Math.abs(to[axis] - at[axis])));
  for (let step = 1; step <= steps; step++)
    yield { table, at: both((axis) => Math.round(at[axis] + ((to[axis] - at[axis]) * step) / steps)) };
}

export const isInside = ({ table, at }: Spot) =>
  AXES.every(({ count }, axis) => {
    const [place = 0, most] = [at[axis], table.number(count)];
    return place >= 0 && (place < most || (most === 0 && !isGrid(table)));
  });

export const madeCell = (spot: Spot): Rec =>
  cellOf(spot) ?? spot.table.add("Cells", { Row: spot.at[1], Col: spot.at[0] });

/** In a grid that is drawn in lines of text. */
export const symbolAt = ({ table, at }: Spot): string | undefined =>
  [...(table.list<string>("LineList")[at[1]] ?? "")][at[0]];

export function setSymbol({ table, at: [x, y] }: Spot, symbol: string): void {
  const lines = table.list<string>("LineList");
  const line = [...(lines[y] ?? "")];
  if (line[x] !== undefined && line[x] !== symbol)
    table.set({ LineList: lines.with(y, line.with(x, symbol).join("")) });
}

/** The cells that look the same and can be reached without crossing a wall. */
export function flood(start: Spot): Spot[] {
  const { table } = start;
  const lines = table.list<string>("LineList").map((line) => [...line]);
  const groundOf = (spot: Spot) => {
    const { Color = "", Look = "", IsSolid = 0 } = cellOf(spot)?.fields ?? {};
    return `${Color} ${Look} ${Number(IsSolid)} ${lines[spot.at[1]]?.[spot.at[0]]}`;
  };
  const [ground, found] = [groundOf(start), new Map([[String(start.at), start]])];
  for (const spot of found.values()) {
    STEPS.forEach((step, side) => {
      const next = { table, at: plus(spot.at, step) };
      const isOpen = !found.has(String(next.at)) && isInside(next) && !hasBorder(spot, side);
      if (isOpen && (isGrid(table) || cellOf(next)) && groundOf(next) === ground)
        found.set(String(next.at), next);
    });
  }
  return [...found.values()];
}

/** A border may belong to either of the cells that it parts. */
function faces(spot: Spot, side: number): [Rec | undefined, number][] {
  const beyond = { table: spot.table, at: plus(spot.at, STEPS[side] ?? [0, 0]) };
  return [
    [cellOf(spot), side],
    [isInside(beyond) ? cellOf(beyond) : undefined, side ^ 1],
  ];
}

const bordersOf = (cell: Rec | undefined, side: number) =>
  cell?.held.size ? cell.children("CellBorders").filter((border) => border.number("Side") === side) : [];

export const hasBorder = (spot: Spot, side: number) =>
  faces(spot, side).some(
    ([cell, own]) => (cell?.number("WallMask") ?? 0) & (1 << own) || bordersOf(cell, own).length > 0,
  );

export function clearBorder(spot: Spot, side: number): void {
  for (const [cell, own] of faces(spot, side)) {
    cell?.set({ WallMask: cell.number("WallMask") & ~(1 << own) || undefined });
    for (const border of bordersOf(cell, own)) border.remove();
  }
}

export function addWall(spot: Spot, side: number): void {
  if (hasBorder(spot, side)) return;
  const cell = madeCell(spot);
  cell.set({ WallMask: cell.number("WallMask") | (1 << side) });
}

/** Where another grid begins beyond it, that gets one too, and two doors lead to each other. */
export function addBorder(survey: Survey, spot: Spot, side: number, fields: Fields): Rec {
  const add = (own: Spot, Side: number) => {
    clearBorder(own, Side);
    return madeCell(own).add("CellBorders", { ...fields, Side });
  };
  const [border, line, step] = [add(spot, side), sideOf(survey.spotRect(spot), side), STEPS[side]];
  const level = spot.table.parent;
  const beyond = level && survey.spotAt(level, plus(middle(line), step ?? [0, 0]));
  if (beyond && beyond.table !== spot.table) {
    const other = add(beyond, side ^ 1);
    if (fields.IsDoor) joinDoors(border, other);
  }
  return border;
}

export function joinDoors(door: Rec, other: Rec): void {
  for (const own of [door, other]) {
    const old = own.ref("DestIdx");
    if (old?.ref("DestIdx") === own) old.set({ DestIdx: undefined, PolyLine: undefined });
  }
  door.set({ DestIdx: other, DestName: undefined, PolyLine: undefined });
  other.set({ DestIdx: door, DestName: undefined, PolyLine: undefined });
}

export const thingsIn = (cell?: Rec) => (cell?.held.size ? cell.children(...OBJECTS) : []);

/** A table's cell keeps its size. */
export function clearCell(spot: Spot): void {
  const cell = cellOf(spot);
  setSymbol(spot, ".");
  if (isGrid(spot.table)) cell?.remove();
  else {
    cell?.set({ ...BARE, WallMask: undefined });
    for (const inner of cell?.children() ?? []) inner.remove();
  }
}
