// What records and their fields are called on the screen.

import { paletteOf } from "./containers";
import type { Rec } from "./records";
import { infoOf } from "./schema";

const KINDS: Record<string, string> = {
  MultiLevels: "Multilevel",
  NPCs: "Character",
  Players: "Start",
  SimpleObjects: "Object",
  CycleElements: "Frame",
  Polygons: "Shape",
  Classes: "Class",
  CardStacks: "Stack",
  RowGrids: "Row of stacks",
  BoardGrids: "Board",
};

const LABELS: Record<string, string> = {
  PosX: "X",
  PosY: "Y",
  OrigX: "Origin X",
  OrigY: "Origin Y",
  VelX: "Speed X",
  VelY: "Speed Y",
  AccelX: "Acceleration X",
  AccelY: "Acceleration Y",
  Col: "Column",
  ColCount: "Columns",
  RowCount: "Rows",
  ClassIdx: "Class",
  DestIdx: "Leads to",
  DestName: "Leads to the door named",
  DestList: "Cards go to",
  KeyList: "Keys",
  ObjList: "Carries",
  AttractList: "Goes after",
  AvoidList: "Keeps from",
  StrList: "Choices",
  SelectedIdx: "Chosen",
  VerbList: "Menu",
  WallMask: "Walls",
  LineList: "Lines",
  TableTyp: "Kind",
  WidgetTyp: "Kind",
  DefStack: "Each stack",
  Descr: "Description",
  PenColor: "Line colour",
  IsRect: "Rectangular",
  IsStack: "One level at a time",
  HasDeck: "Has a deck",
  CanPick: "Any card moves",
  ImageFile: "Picture",
  ZOrder: "Z-order",
  Pace: "Ticks to a step",
  Period: "Seconds",
  PolyLine: "Line",
  GroupId: "Group",
  ContainerId: "Number",
};

/** `BackgroundColor` is "Background colour". */
export function spelled(name: string): string {
  const words = name
    .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
    .toLowerCase()
    .replace("color", "colour")
    .replace("html", "HTML");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export const labelOf = (field: string) => LABELS[field] ?? spelled(field.replace(/^Is(?=[A-Z])/, ""));

export function kindOf(rec: Rec): string {
  if (rec === paletteOf(rec.doc)) return "Outside the game";
  const choice = (field: string) => spelled(infoOf(rec.table, field)?.choices[rec.number(field)] ?? "");
  if (rec.table === "Tables")
    return rec.number("TableTyp") ? choice("TableTyp") : rec.number("CellSize") ? "Grid" : "Table";
  if (rec.table === "CellBorders")
    return rec.number("IsDoor") ? "Door" : rec.number("IsOpening") ? "Opening" : "Wall";
  if (rec.table === "Widgets") return choice("WidgetTyp");
  if (rec.table === "SimpleObjects" && rec.parent?.table === "Levels") return "Background";
  return KINDS[rec.table] ?? rec.table.slice(0, -1);
}

export const nameOf = (rec: Rec) => rec.text("Name") || rec.text("Text") || rec.text("Folder") || kindOf(rec);

/** With where it is, to tell it from others of its name. */
export function addressOf(rec: Rec): string {
  const [level, cell] = [rec.parent?.above("Levels"), rec.parent?.above("Cells")];
  const place = [level && nameOf(level), cell && `${cell.number("Col")},${cell.number("Row")}`]
    .filter(Boolean)
    .join(" ");
  const seat = rec.number("Seat") ? ` of p${rec.number("Seat")}` : "";
  return `${nameOf(rec)}${seat}${place && ` (${place})`}`;
}
