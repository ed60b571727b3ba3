// Where each record lies in the world, and what is at a point. The engine has measured all but the grids.

import type { Rect } from "../../../protocol/generated";
import {
  type Axis,
  both,
  cellRect,
  grown,
  holds,
  type Point,
  type Table,
  trackAt,
} from "../../../world/geometry";
import type { Place } from "../../generated";
import type { Rec } from "./records";
import { OBJECTS } from "./schema";

/** The fields that speak of across, and of down. */
export const AXES = [
  { position: "PosX", size: "Width", track: "Col", count: "ColCount" },
  { position: "PosY", size: "Height", track: "Row", count: "RowCount" },
] as const;
export const CARDS = ["CardStacks", "RowGrids", "BoardGrids"];
export const CELL = 40;
const CARD: Point = [70, 98];

export const positionOf = (rec: Rec) => both((axis) => rec.number(AXES[axis].position));
export const sizeOf = (rec?: Rec) => both((axis) => rec?.number(AXES[axis].size) ?? 0);
export const trackOf = (cell: Rec) => both((axis) => cell.number(AXES[axis].track));
export const spanOf = (cell: Rec) => both((axis) => Math.max(1, cell.number(AXES[axis].count)));
export const isGrid = (table: Rec) => table.number("CellSize") > 0;
export const plus = (a: Point, b: Point) => both((axis) => a[axis] + b[axis]);
export const minus = (a: Point, b: Point) => both((axis) => a[axis] - b[axis]);

/** The top, the bottom, the left and the right. */
export const STEPS: Point[] = [
  [0, -1],
  [0, 1],
  [-1, 0],
  [1, 0],
];

/** A column and a row of a grid or a table. */
export interface Spot {
  table: Rec;
  at: Point;
}

export function sideOf({ at, size }: Rect, side: number): Rect {
  const axis = side < 2 ? 1 : 0;
  return {
    at: both((own) => at[own] + (own === axis && side % 2 ? size[own] : 0)),
    size: both((own) => (own === axis ? 0 : size[own])),
  };
}

/** The cell that covers a spot, which in a table may be a merged one. */
export function cellOf({ table, at }: Spot): Rec | undefined {
  const covers = (cell: Rec) => holds({ at: trackOf(cell), size: minus(spanOf(cell), [1, 1]) }, at);
  return table.cellAt(at) ?? (isGrid(table) ? undefined : table.children("Cells").find(covers));
}

export function spotOf(rec: Rec): Spot | undefined {
  const cell = rec.lineage().find(({ table, parent }) => table === "Cells" && parent?.table === "Tables");
  return cell?.parent && { table: cell.parent, at: trackOf(cell) };
}

function cardsSize(rec: Rec): Point {
  const usual = both((axis) => sizeOf(rec.ref("DefStack"))[axis] || CARD[axis]);
  if (rec.table === "CardStacks") return usual;
  const count = Math.max(1, rec.number("Count"), rec.held.size);
  if (rec.table === "RowGrids") {
    const along = rec.number("Horizontal") ? 0 : 1;
    return both((axis) => (axis === along ? count * (rec.number("Offset") || usual[axis]) : usual[axis]));
  }
  const height = rec.number("Offset") || sizeOf(rec)[1] / count || usual[1];
  return [(sizeOf(rec.ref("DefStack"))[0] || height) * Math.max(1, rec.number("ColCount")), height * count];
}

export class Survey {
  constructor(private readonly places = new Map<Rec, Place>()) {}

  /** As the renderer's geometry takes it. */
  tableOf(table: Rec): Table {
    const ends = isGrid(table) ? undefined : (this.places.get(table)?.ends ?? undefined);
    const [columns, rows] = both((axis) => ends?.[axis].length ?? table.number(AXES[axis].count));
    const rect = this.rectOf(table);
    return { id: table.id, rect, clip: rect, grid: { columns, rows, ends, wallWidth: 0 } };
  }

  spotRect(spot: Spot): Rect {
    const cell = isGrid(spot.table) ? undefined : cellOf(spot);
    return cell && this.places.has(cell)
      ? this.rectOf(cell)
      : cellRect(this.tableOf(spot.table), { x: spot.at[0], y: spot.at[1] });
  }

  rectOf(rec: Rec): Rect {
    const [{ table, parent }, place] = [rec, this.places.get(rec)?.rect];
    const outer: Rect = parent
      ? this.rectOf(table === "Cells" ? (rec.above("Tables") ?? parent) : parent)
      : { at: [0, 0], size: [0, 0] };
    const at = plus(outer.at, positionOf(rec));
    const sized = (usual: Point): Rect => ({ at, size: both((axis) => sizeOf(rec)[axis] || usual[axis]) });
    const round = 2 * rec.number("Radius");
    if (table === "Tables" && isGrid(rec))
      return { at, size: both((axis) => rec.number(AXES[axis].count) * rec.number("CellSize")) };
    if (table === "Cells" && parent?.table === "Tables" && (isGrid(parent) || !place))
      return this.spotRect({ table: parent, at: trackOf(rec) });
    if (table === "Cells")
      return place ? { ...place, at: plus(outer.at, place.at) } : this.rectOf(parent ?? rec);
    if (table === "Levels")
      return { ...sized(place?.size ?? [0, 0]), at: place ? plus(outer.at, place.at) : at };
    if (place) return { at, size: place.size };
    if (table === "CellBorders") return sideOf(outer, rec.number("Side"));
    if (table === "Missiles") return sized([round || CELL, round || CELL]);
    if (CARDS.includes(table)) return sized(cardsSize(rec));
    const room = grown(outer, -(parent?.number("Padding") ?? 0));
    const [along, offset] = [parent?.number("IsHorizontal") ? 0 : 1, parent?.number("Offset") ?? 0];
    const layer = offset && (parent?.children(...OBJECTS).indexOf(rec) ?? 0);
    return {
      ...sized(round ? [round, round] : minus(room.size, positionOf(rec))),
      at: both((axis) => room.at[axis] + positionOf(rec)[axis] + (axis === along ? layer * offset : 0)),
    };
  }

  /** The nearest, even if the point is outside. */
  spotIn(table: Rec, point: Point): Spot {
    const geometry = this.tableOf(table);
    return { table, at: both((axis: Axis) => trackAt(geometry, axis, point[axis])) };
  }

  spotAt(level: Rec, point: Point): Spot | undefined {
    const table = level.children("Tables").findLast((own) => holds(this.rectOf(own), point));
    return table && this.spotIn(table, point);
  }

  /** The innermost part of a cell. */
  leafAt(cell: Rec, point: Point): Rec {
    const parts = cell.children("Cells");
    const part = parts.find((own) => holds(this.rectOf(own), point)) ?? parts[0];
    return part ? this.leafAt(part, point) : cell;
  }

  /** The nearest side of a spot, and how far off it is. */
  sideAt(spot: Spot, point: Point): [side: number, distance: number] {
    const { at, size } = this.spotRect(spot);
    const [x, y] = minus(point, at);
    const distances = [y, size[1] - y, x, size[0] - x].map(Math.abs);
    return [distances.indexOf(Math.min(...distances)), Math.min(...distances)];
  }

  /** The topmost that is no container. A border is hit from `slack` away. */
  thingAt(level: Rec, point: Point, slack: number): Rec | undefined {
    const isHit = (rec: Rec) =>
      holds(grown(this.rectOf(rec), rec.table === "CellBorders" ? slack : 0), point);
    const inner = (rec: Rec): Rec[] => [
      ...(rec.table === "Cells" ? [] : [rec]),
      ...rec.children("Cells", "CellBorders", ...OBJECTS).flatMap(inner),
    ];
    const tables = level.children("Tables");
    const near = tables.flatMap((table) => {
      const { at } = this.spotIn(table, point);
      return [...STEPS, [0, 0] as Point]
        .flatMap((step) => cellOf({ table, at: plus(at, step) }) ?? [])
        .flatMap(inner);
    });
    const missiles = tables.flatMap((table) =>
      table.held.size > (table.places?.size ?? 0) ? table.children("Missiles") : [],
    );
    const isBorder = ({ table }: Rec) => table === "CellBorders";
    return [
      ...level.children(...CARDS),
      ...near.filter((rec) => !isBorder(rec)),
      ...near.filter(isBorder),
      ...missiles,
    ].findLast(isHit);
  }
}
