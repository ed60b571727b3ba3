// Edits to containers: adding levels, and resizing, merging and splitting the cells of grids and tables.

import { type Axis, both, edge, end, type Point } from "../../../world/geometry";
import { type Area, madeCell, spotsIn } from "./ground";
import { isStack } from "./reading";
import type { Doc, Fields, Rec } from "./records";
import { OBJECTS } from "./schema";
import { AXES, CARDS, CELL, cellOf, isGrid, minus, type Survey, sizeOf, spanOf, trackOf } from "./survey";

export const GRID: Fields = { CellSize: CELL, Color: "#f3ecda", PenColor: "#00000014" };
/** The most columns or rows, as the engine has it. */
const TRACKS = 10_000;
/** The most cells of a table, each of which has a record. */
const TABLE_CELLS = 2500;
const SLIMMEST = 8;

export const paletteOf = (doc: Doc) => doc.all("Game")[0]?.ref("ExtraMultiIdx");
export const isExtra = (rec: Rec) => rec.lineage().at(-1) === paletteOf(rec.doc);

/** The outermost multilevels and levels, with the game's root first. */
export function rootsOf(doc: Doc): Rec[] {
  const all = [
    ...doc.all("Game").flatMap((game) => game.refs("RootMultiIdx")),
    ...doc.all("MultiLevels"),
    ...doc.all("Levels"),
  ];
  return [...new Set(all)].filter((rec) => !rec.parent && !isExtra(rec));
}

export const firstLevel = (rec?: Rec) => (rec?.table === "MultiLevels" ? rec.children("Levels")[0] : rec);

/** With one grid. Without a multilevel, it goes after the game's other levels. */
export function addLevel(doc: Doc, into?: Rec): Rec {
  const [root] = rootsOf(doc);
  const multilevel = into ?? (root?.table === "MultiLevels" ? root : doc.add("MultiLevels"));
  if (!into && root?.table === "Levels") root.moveTo(multilevel);
  const names = doc.all("Levels").map((level) => level.text("Name"));
  let number = multilevel.held.size + 1;
  while (names.includes(`Level ${number}`)) number++;
  const [columns, rows] = both((axis) => multilevel.number(AXES[axis].count));
  if (!isStack(multilevel) && rows > 0 && columns * rows <= multilevel.held.size && columns > 0)
    multilevel.set({ RowCount: rows + 1 });
  const level = multilevel.add("Levels", { Name: `Level ${number}` });
  level.add("Tables", { ...GRID, ColCount: 12, RowCount: 9 });
  return level;
}

export function addPalette(doc: Doc): Rec {
  const multilevel = paletteOf(doc) ?? doc.add("MultiLevels");
  (doc.all("Game")[0] ?? doc.add("Game", { Format: 1 })).set({ ExtraMultiIdx: multilevel });
  const level = addLevel(doc, multilevel);
  level.set({ Name: "Palette" });
  return level;
}

/** Makes a level large enough for something that it holds. A level with no size follows its tables by itself. */
export function makeRoom(survey: Survey, rec: Rec): void {
  const level = rec.parent;
  if (level?.table !== "Levels") return;
  const outer = survey.rectOf(level);
  const far = minus(end(survey.rectOf(rec)), outer.at);
  for (const axis of [0, 1] as const) {
    if (far[axis] > outer.size[axis] && (sizeOf(level)[axis] > 0 || CARDS.includes(rec.table)))
      level.set({ [AXES[axis].size]: Math.ceil(far[axis]) });
  }
}

export const sizesOf = (survey: Survey, table: Rec): [number[], number[]] => {
  const geometry = survey.tableOf(table);
  const sizes = (axis: Axis, length: number) =>
    Array.from({ length }, (_, track) => edge(geometry, axis, track + 1) - edge(geometry, axis, track));
  return [sizes(0, geometry.grid.columns), sizes(1, geometry.grid.rows)];
};

function crop(table: Rec, counts: Point): void {
  table.set({ ColCount: counts[0], RowCount: counts[1] });
  for (const cell of table.children("Cells")) {
    const room = minus(counts, trackOf(cell));
    if (Math.min(...room) <= 0) cell.remove();
    else if (!isGrid(table))
      setSpan(
        cell,
        both((axis) => Math.min(room[axis], spanOf(cell)[axis])),
      );
  }
}

function setSpan(cell: Rec, [columns, rows]: Point): void {
  cell.set({ ColCount: columns > 1 ? columns : undefined, RowCount: rows > 1 ? rows : undefined });
}

/** Gives a table these columns and rows. Its cells carry their sizes. */
export function setSizes(table: Rec, sizes: [number[], number[]]): void {
  const counts = both((axis) => sizes[axis].length);
  if (counts[0] * counts[1] > TABLE_CELLS)
    throw new Error(`A table has at most ${TABLE_CELLS} cells here. Use a grid.`);
  crop(table, counts);
  table.set({ Width: undefined, Height: undefined });
  for (const spot of spotsIn({ table, from: [0, 0], to: minus(counts, [1, 1]) })) {
    const cell = madeCell(spot);
    const [Width, Height] = both((axis) =>
      sizes[axis]
        .slice(trackOf(cell)[axis], trackOf(cell)[axis] + spanOf(cell)[axis])
        .reduce((sum, size) => sum + Math.max(SLIMMEST, Math.round(size)), 0),
    );
    if (Width !== sizeOf(cell)[0] || Height !== sizeOf(cell)[1]) shareEvenly(cell);
    cell.set({ Width, Height });
  }
}

function shareEvenly(cell: Rec): void {
  for (const part of cell.children("Cells")) {
    part.set({ Width: undefined, Height: undefined });
    shareEvenly(part);
  }
}

/** What lies beyond the new edges is removed. */
export function setCounts(survey: Survey, table: Rec, wanted: Point): void {
  if (Math.max(...wanted) > TRACKS) throw new Error(`A grid has at most ${TRACKS} columns and rows.`);
  const counts = both((axis) => Math.max(1, Math.round(wanted[axis])));
  if (isGrid(table)) {
    const lines = table.list<string>("LineList");
    const fitted = (_: unknown, row: number) =>
      [...(lines[row] ?? ""), ...".".repeat(counts[0])].slice(0, counts[0]).join("");
    if (lines.length > 0) table.set({ LineList: Array.from({ length: counts[1] }, fitted) });
    crop(table, counts);
  } else {
    const old = sizesOf(survey, table);
    const sizes = (axis: Axis) =>
      Array.from({ length: counts[axis] }, (_, track) => old[axis][track] ?? old[axis].at(-1) ?? CELL);
    setSizes(table, [sizes(0), sizes(1)]);
  }
  makeRoom(survey, table);
}

export function resizeTable(survey: Survey, table: Rec, size: Point, old = sizesOf(survey, table)): void {
  const scaled = (axis: Axis) => {
    const whole = old[axis].reduce((sum, own) => sum + own, 0);
    return old[axis].map((own) => (own * size[axis]) / whole);
  };
  if (isGrid(table))
    setCounts(
      survey,
      table,
      both((axis) => size[axis] / table.number("CellSize")),
    );
  else setSizes(table, [scaled(0), scaled(1)]);
}

/** Only a table has uneven rows and merged cells. */
export function makeUneven(survey: Survey, grid: Rec): void {
  const sizes = sizesOf(survey, grid);
  grid.set({ CellSize: undefined });
  setSizes(grid, sizes);
}

const leaves = (cell: Rec): Rec[] => {
  const parts = cell.children("Cells");
  return parts.length > 0 ? parts.flatMap(leaves) : [cell];
};

/** Makes one cell of its parts, with all that they held. */
export function join(cell: Rec, others = [cell]): void {
  for (const thing of others.flatMap(leaves).flatMap((leaf) => leaf.children(...OBJECTS))) thing.moveTo(cell);
  for (const part of [...cell.children("Cells"), ...others]) if (part !== cell) part.remove();
}

export function merge(survey: Survey, area: Area): void {
  const { table, from, to } = area;
  const sizes = sizesOf(survey, table);
  if (isGrid(table)) makeUneven(survey, table);
  for (const spot of spotsIn(area)) setSpan(madeCell(spot), [1, 1]);
  const cell = madeCell({ table, at: from });
  join(
    cell,
    [...spotsIn(area)].flatMap((spot) => cellOf(spot) ?? []),
  );
  setSpan(cell, minus(to, minus(from, [1, 1])));
  setSizes(table, sizes);
}

export function unmerge(survey: Survey, cell: Rec): void {
  const sizes = cell.parent && sizesOf(survey, cell.parent);
  setSpan(cell, [1, 1]);
  if (cell.parent && sizes) setSizes(cell.parent, sizes);
}

/** Adds a part. The first takes what the cell held. */
export function split(cell: Rec, isAcross: boolean): void {
  const things = cell.children(...OBJECTS);
  cell.set({ IsHorizontal: isAcross ? 1 : undefined });
  const first = cell.children("Cells")[0] ?? cell.add("Cells");
  for (const thing of things) thing.moveTo(first);
  cell.add("Cells");
  shareEvenly(cell);
}
