// What can be put in a level. Each piece of stock knows where it goes, and makes its records.

import { signal } from "@preact/signals";
import type { Look, Rect } from "../../protocol/generated";
import type { Name } from "../../ui/icon";
import { both, type Point } from "../../world/geometry";
import { GROUND, lookNamed } from "./looks";
import { setPosition } from "./model/clipboard";
import { GRID, setSizes } from "./model/containers";
import { classNamed, Snapshot } from "./model/copies";
import { addBorder, addWall, BARE, clearBorder, madeCell, setSymbol, thingsIn } from "./model/ground";
import { nameOf, spelled } from "./model/names";
import type { Fields, Rec } from "./model/records";
import { infoOf } from "./model/schema";
import { CELL, minus, type Spot, type Survey } from "./model/survey";

export interface Site {
  survey: Survey;
  level: Rec;
  point: Point;
}

export type Stock = { name: string; look?: Look | Rec; ground?: string; icon?: Name; isDrawn?: boolean } & (
  | { takes: "ground"; put(spot: Spot): void }
  | { takes: "cell"; put(cell: Rec): Rec | undefined; bringsTable?: Point }
  | { takes: "edge"; put(survey: Survey, spot: Spot, side: number): Rec | undefined }
  | { takes: "point"; put(site: Site): Rec | undefined }
  | { takes: "area"; usual: Point; put(site: Site, rect: Rect): Rec }
);

export const HINTS: Record<Stock["takes"], string> = {
  ground: "Drag over cells to paint them.",
  cell: "Click a cell to put one there.",
  edge: "Click a cell's side, or drag along a line.",
  point: "Click where it goes.",
  area: "Drag out its size.",
};

export const ground = (name: string, fields: Fields): Stock => ({
  name,
  takes: "ground",
  ground: String(fields.Color ?? (fields.IsSolid && !fields.Look ? "#57535b" : GRID.Color)),
  look: fields.Look ? lookNamed(String(fields.Look), GROUND) : undefined,
  put(spot) {
    setSymbol(spot, ".");
    madeCell(spot).set({ ...BARE, ...fields });
  },
});

/** A character of a grid's lines, which the script's legend explains. */
export const symbol = (text: string): Stock => ({
  name: `Legend ${text}`,
  takes: "ground",
  look: { color: GROUND, text },
  put: (spot) => setSymbol(spot, text),
});

/** A cell gets no second one of the same name. */
const once = (name: string, make: (cell: Rec) => Rec | undefined) => (cell: Rec) =>
  thingsIn(cell).some((own) => nameOf(own) === name) ? undefined : make(cell);

export function thing(name: string, Look: string, Color: string, fields: Fields = {}): Stock {
  const Name = name.toLowerCase();
  const make = (cell: Rec) =>
    cell.add("SimpleObjects", { Name, ClassIdx: classNamed(cell.doc, name), Look, Color, ...fields });
  return { name, takes: "cell", look: lookNamed(Look, Color), put: once(Name, make) };
}

export const DRAWN: Stock = {
  name: "Drawn object",
  takes: "cell",
  icon: "pencil",
  isDrawn: true,
  put: (cell) => cell.add("SimpleObjects", { Name: "drawing" }),
};

export const START: Stock = {
  name: "Start",
  takes: "cell",
  icon: "flag",
  put: once("Start", (cell) => cell.add("Players")),
};

export const BEHAVIOURS: Record<string, Fields> = {
  "Stands still": { Pace: 0 },
  Patrols: {},
  Wanders: { Threshold: 0.02 },
  Explores: { IsExploring: 1 },
  "Chases players": { AttractList: ["Player"], Threshold: 0.02 },
  "Flees from players": { AvoidList: ["Player"], Threshold: 0.02 },
};

export function character(name: string, Look: string, Color: string, behaviour: string): Stock {
  const Name = name.toLowerCase();
  const make = (cell: Rec) => {
    const ObjList = [cell.doc.add("SimpleObjects", { Look, Color })];
    return cell.add("NPCs", {
      Name,
      ClassIdx: classNamed(cell.doc, name),
      ObjList,
      ...BEHAVIOURS[behaviour],
    });
  };
  return { name, takes: "cell", look: lookNamed(Look, Color), put: once(Name, make) };
}

export const WALL: Stock = {
  name: "Wall",
  takes: "edge",
  icon: "line",
  put(_, spot, side) {
    clearBorder(spot, side);
    addWall(spot, side);
    return undefined;
  },
};

export const border = (name: string, icon: Name, fields: Fields): Stock => ({
  name,
  takes: "edge",
  icon,
  put: (survey, spot, side) => addBorder(survey, spot, side, fields),
});

/** With its middle at the point. */
function centred({ survey, point }: Site, rec: Rec): Rec {
  const corner = both((axis) => point[axis] - survey.rectOf(rec).size[axis] / 2);
  setPosition(survey, rec, minus(corner, survey.rectOf(rec.parent ?? rec).at));
  return rec;
}

/** A missile belongs to a grid, though it goes anywhere in its level. */
function gridAt({ survey, level, point }: Site): Rec {
  const table = survey.spotAt(level, point)?.table ?? level.children("Tables")[0];
  if (!table) throw new Error("A missile needs a grid to start from. Add one first.");
  return table;
}

export const missile = (name: string, fields: Fields, isDrawn = false): Stock => ({
  name,
  takes: "point",
  isDrawn,
  ...(isDrawn
    ? { icon: "pencil" }
    : { look: lookNamed(fields.IsRect ? "square" : "circle", String(fields.Color)) }),
  put(site) {
    const own = { Name: name.toLowerCase(), ClassIdx: classNamed(site.level.doc, name), ...fields };
    return centred(site, gridAt(site).add("Missiles", own));
  },
});

/** Something that lies in the level itself. `fill` adds what it holds. */
export const loose = (
  name: string,
  icon: Name,
  table: string,
  fields: Fields,
  fill?: (rec: Rec) => void,
): Stock => ({
  name,
  takes: "point",
  icon,
  put(site) {
    const rec = site.level.add(table, fields);
    fill?.(rec);
    return centred(site, rec);
  },
});

export function widget(WidgetTyp: number): Stock {
  const name = spelled(infoOf("Widgets", "WidgetTyp")?.choices[WidgetTyp] ?? "");
  const isGroup = (rec: Rec) => rec.table === "Widgets" && rec.number("WidgetTyp") >= 10;
  const fields = {
    WidgetTyp,
    Name: name.toLowerCase(),
    ...(WidgetTyp === 8 ? { StrList: ["One", "Two"] } : {}),
  };
  const Text = WidgetTyp < 5 || WidgetTyp === 10 ? name : undefined;
  return {
    name,
    takes: "cell",
    icon: "options",
    bringsTable: WidgetTyp >= 10 ? [160, 160] : WidgetTyp === 6 || WidgetTyp === 7 ? [160, 80] : [120, 36],
    put: once(fields.Name, (cell) => {
      const group = thingsIn(cell).find(isGroup);
      const place = group && { PosX: 8, PosY: 24 + 32 * group.held.size, Width: 120, Height: 28 };
      return (group ?? cell).add("Widgets", { ...fields, Text, ...place });
    }),
  };
}

export function addTable({ survey, level }: Site, { at, size }: Rect, fields: Fields, counts?: Point): Rec {
  const [ColCount, RowCount] = counts ?? both((axis) => Math.max(1, Math.round(size[axis] / CELL)));
  const table = level.add("Tables", { ...fields, ColCount, RowCount });
  if (!fields.CellSize)
    setSizes(table, [Array(ColCount).fill(size[0] / ColCount), Array(RowCount).fill(size[1] / RowCount)]);
  setPosition(survey, table, minus(at, survey.rectOf(level).at));
  return table;
}

export const place = (name: string, icon: Name, usual: Point, fields: Fields, counts?: Point): Stock => ({
  name,
  takes: "area",
  icon,
  usual,
  put: (site, rect) => addTable(site, rect, fields, counts),
});

/** Copies of a record: one in the palette, or one that was picked up. */
export function copies(rec: Rec): Stock {
  const [name, snapshot] = [nameOf(rec), new Snapshot([rec])];
  const into = (parent: Rec) => snapshot.paste(parent.doc, () => parent).get(rec);
  if (rec.table === "CellBorders")
    return border(name, "line", { ...rec.fields, DestIdx: undefined, PolyLine: undefined, Name: undefined });
  if (rec.parent?.table === "Cells")
    return {
      name,
      takes: "cell",
      put: once(name, into),
      ...(rec.table === "Widgets" ? { icon: "options" } : { look: rec }),
    };
  const put = (site: Site) => {
    const copy = into(rec.table === "Missiles" ? gridAt(site) : site.level);
    return copy && centred(site, copy);
  };
  return { name, takes: "point", put, ...(rec.table === "Missiles" ? { look: rec } : { icon: "copy" }) };
}

/** What the brush, the rectangle and the fill put down. */
export const stock = signal<Stock>(WALL);
