// What can be selected, and moving, copying, pasting and removing it.

import { both, type Point } from "../../../world/geometry";
import { makeRoom } from "./containers";
import { Snapshot } from "./copies";
import { type Area, clearCell, isInside, madeCell, setSymbol, spotsIn, symbolAt } from "./ground";
import type { Fields, Rec } from "./records";
import {
  AXES,
  cellOf,
  isGrid,
  minus,
  plus,
  positionOf,
  type Spot,
  type Survey,
  spotOf,
  trackOf,
} from "./survey";

/** Either records, or a block of cells. */
export interface Selection {
  recs: Rec[];
  area?: Area;
}

export const NOTHING: Selection = { recs: [] };

export const cellsOf = (area: Area) => [...new Set([...spotsIn(area)].flatMap((spot) => cellOf(spot) ?? []))];

export function removeAll({ recs, area }: Selection): void {
  for (const spot of area ? spotsIn(area) : []) clearCell(spot);
  for (const rec of recs) rec.remove();
}

/** Whether it goes from cell to cell, and not by pixels. */
export const isCellBound = ({ parent }: Rec) => parent?.table === "Cells";

export function setPosition(survey: Survey, rec: Rec, at: Point): void {
  const [PosX, PosY] = both((axis) => Math.max(0, Math.round(at[axis])));
  rec.set({ PosX: PosX || undefined, PosY: PosY || undefined });
  makeRoom(survey, rec);
}

/** The cell that a thing at a point would be put in. */
export function landing(survey: Survey, level: Rec, point: Point): Rec | undefined {
  const spot = survey.spotAt(level, point);
  return spot && survey.leafAt(madeCell(spot), point);
}

/** A point that is surely within the cell of a thing. */
const anchorOf = (survey: Survey, rec: Rec): Point => {
  const { at, size } = survey.rectOf(isCellBound(rec) ? (rec.parent ?? rec) : rec);
  return both((axis) => at[axis] + size[axis] / 2);
};

/** By pixels. `snap` rounds the position of what is not in a cell. */
export function moveAll(
  survey: Survey,
  level: Rec,
  recs: Rec[],
  by: Point,
  snap: (rec: Rec, at: Point) => Point,
): void {
  for (const rec of recs.filter(
    (own) =>
      !own
        .lineage()
        .slice(1)
        .some((outer) => recs.includes(outer)),
  )) {
    if (rec.table === "Cells" || rec.table === "Levels" || !rec.parent) continue;
    const cell = isCellBound(rec) && landing(survey, level, plus(anchorOf(survey, rec), by));
    if (cell && cell !== rec.parent) rec.moveTo(cell);
    else if (!isCellBound(rec)) setPosition(survey, rec, snap(rec, plus(positionOf(rec), by)));
  }
}

/** What a cell has from its place in a table. */
const placement = ({ Row, Col, RowCount, ColCount, Width, Height }: Fields): Fields => ({
  Row,
  Col,
  RowCount,
  ColCount,
  Width,
  Height,
});

/** Puts a cell in place of the one at a spot. */
function replaceCell(spot: Spot, cell: Rec): void {
  const old = madeCell(spot);
  const fields = placement(old.fields);
  old.remove();
  cell.set(fields);
  cell.moveTo(spot.table);
}

const shifted = ({ table, from, to }: Area, by: Point): Area => ({
  table,
  from: plus(from, by),
  to: plus(to, by),
});

/** The cells themselves go, so that doors and keys stay linked. It stops at the grid's edges. */
export function moveArea(area: Area, wanted: Point): Area {
  const { table, from, to } = area;
  const by = both((axis) =>
    Math.max(-from[axis], Math.min(table.number(AXES[axis].count) - 1 - to[axis], wanted[axis])),
  );
  if (!isGrid(table) || by.every((step) => step === 0)) return area;
  const [cells, symbols, goal] = [cellsOf(area), [...spotsIn(area)].map(symbolAt), shifted(area, by)];
  for (const cell of cells) cell.moveTo(undefined);
  for (const spot of [...spotsIn(area), ...spotsIn(goal)]) clearCell(spot);
  for (const cell of cells) replaceCell({ table, at: plus(trackOf(cell), by) }, cell);
  for (const [index, spot] of [...spotsIn(goal)].entries()) setSymbol(spot, symbols[index] ?? ".");
  return goal;
}

export class Clip {
  private readonly snapshot: Snapshot;
  private readonly area?: Area;
  private readonly symbols: (string | undefined)[];
  /** Of each record, from the first. */
  private readonly offsets: Map<Rec, Point>;
  private readonly sizes: Map<Rec, Point>;
  private readonly bound: Set<Rec>;

  constructor(survey: Survey, { recs, area }: Selection) {
    const things = recs.filter(
      ({ table, parent }) => parent && !["Cells", "Classes", "Cards"].includes(table),
    );
    const first = things[0] && anchorOf(survey, things[0]);
    this.snapshot = new Snapshot(area ? cellsOf(area) : things);
    [this.area, this.symbols] = [area, area ? [...spotsIn(area)].map(symbolAt) : []];
    this.offsets = new Map(things.map((rec) => [rec, minus(anchorOf(survey, rec), first ?? [0, 0])]));
    this.sizes = new Map(things.map((rec) => [rec, survey.rectOf(rec).size]));
    this.bound = new Set(things.filter((rec) => spotOf(rec)));
  }

  /** Gives what it made. */
  paste(survey: Survey, level: Rec, point: Point): Selection {
    if (this.area) return this.pasteArea(this.area, survey.spotAt(level, point));
    const pointOf = (rec: Rec) => plus(point, this.offsets.get(rec) ?? [0, 0]);
    const copies = this.snapshot.paste(level.doc, (rec) => {
      if (rec.table === "Levels") return level.parent;
      if (rec.table === "Missiles") return level.children("Tables")[0];
      return this.bound.has(rec) ? landing(survey, level, pointOf(rec)) : level;
    });
    for (const [rec, copy] of copies) {
      if (rec.table === "Levels")
        copy.set({
          Row: undefined,
          Col: undefined,
          Folder: undefined,
          Name: `${copy.text("Name") || "Level"} copy`,
        });
      else if (!this.bound.has(rec) && copy.parent) {
        const corner = both((axis) => pointOf(rec)[axis] - (this.sizes.get(rec)?.[axis] ?? 0) / 2);
        setPosition(survey, copy, minus(corner, survey.rectOf(copy.parent).at));
      }
    }
    if (copies.size === 0) throw new Error("That cannot go here. Point at a cell, and paste again.");
    return { recs: [...copies.values()] };
  }

  private pasteArea(area: Area, corner?: Spot): Selection {
    if (!corner) throw new Error("Point at a cell, and paste again.");
    const [{ table }, by] = [corner, minus(corner.at, area.from)];
    const goal = { ...shifted(area, by), table };
    const spotFor = (cell: Rec): Spot => {
      const { Col = 0, Row = 0 } = this.snapshot.fieldsOf(cell);
      return { table, at: plus([Number(Col), Number(Row)], by) };
    };
    for (const [index, spot] of [...spotsIn(goal)].entries()) {
      if (isInside(spot)) clearCell(spot);
      setSymbol(spot, this.symbols[index] ?? ".");
    }
    // The level holds each copy until it has its place.
    const copies = this.snapshot.paste(table.doc, (cell) =>
      isInside(spotFor(cell)) ? table.parent : undefined,
    );
    for (const [cell, copy] of copies) replaceCell(spotFor(cell), copy);
    const to = both((axis) =>
      Math.min(goal.to[axis], Math.max(corner.at[axis], table.number(AXES[axis].count) - 1)),
    );
    return { recs: [], area: { ...goal, to } };
  }
}
