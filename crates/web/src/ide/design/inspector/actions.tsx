// What can be done with the selection, besides setting its properties.

import { pane } from "../../panes";
import { canHaveArt } from "../art/shapes";
import { copy, duplicate, paste, remove } from "../commands";
import { addLevel, join, makeUneven, merge, split, unmerge } from "../model/containers";
import { copyInto } from "../model/copies";
import { type Area, madeCell } from "../model/ground";
import type { Rec } from "../model/records";
import { cellOf, isGrid, spanOf } from "../model/survey";
import { draw, edit, select, showLevel } from "../state";
import { surveyNow } from "./subject";

export type Action = [label: string, act: () => void];

export const editing = (label: string, change: () => unknown): Action => [label, () => void edit(change)];

const splits = (cell: () => Rec): Action[] => [
  editing("Split across", () => split(cell(), true)),
  editing("Split down", () => split(cell(), false)),
];

export function areaActions(area: Area): Action[] {
  const spot = { table: area.table, at: area.from };
  const [cell, isOne] = [cellOf(spot), area.from.join() === area.to.join()];
  const mergeAll = () => {
    merge(surveyNow(), area);
    select({ recs: [], area: { ...area, to: area.from } });
  };
  return [
    ...(isOne ? splits(() => madeCell(spot)) : [editing("Merge", mergeAll)]),
    ...(cell && Math.max(...spanOf(cell)) > 1 ? [editing("Unmerge", () => unmerge(surveyNow(), cell))] : []),
    ...(cell?.children("Cells").length ? [editing("Join its parts", () => join(cell))] : []),
    ["Copy", copy],
    ["Paste", paste],
    ["Clear", remove],
  ];
}

/** Changes places with a sibling. */
export function shift(rec: Rec, by: number): void {
  const siblings = rec.parent?.children(...(rec.parent.table === "Cells" ? [] : [rec.table])) ?? [];
  const [other, own] = [siblings[siblings.indexOf(rec) + by], rec.state?.order];
  rec.moveTo(rec.parent, other?.state?.order ?? own);
  other?.moveTo(other.parent, own);
}

function particular(rec: Rec): Action[] {
  const { table, parent, doc } = rec;
  if (table === "MultiLevels") return [editing("Add a level", () => showLevel(addLevel(doc, rec)))];
  if (table === "Tables" && isGrid(rec))
    return [editing("Make it a table", () => makeUneven(surveyNow(), rec))];
  if (table === "Cells" && parent)
    return [
      ...splits(() => rec),
      editing("Join its parts", () => join(parent.table === "Cells" ? parent : rec)),
    ];
  if (table === "CardStacks") return [editing("Add a card", () => select(rec.add("Cards", { Rank: 1 })))];
  if (table === "Cards" && parent) return [editing("Another like it", () => select(copyInto(parent, rec)))];
  return [];
}

export function actionsOf(recs: Rec[]): Action[] {
  const [rec] = recs;
  if (!rec) return [];
  const isMovable = rec.parent && !["Cells", "Classes", "Cards"].includes(rec.table);
  const open = () => {
    draw(rec);
    pane.value = "Edit";
  };
  const isOrdered =
    recs.length === 1 && (rec.parent?.held.size ?? 0) > 1 && !["Cells", "CellBorders"].includes(rec.table);
  const [earlier, later] = ["Levels", "Classes"].includes(rec.table)
    ? ["Move up", "Move down"]
    : ["Send back", "Bring forward"];
  return [
    ...(recs.length === 1 && canHaveArt(rec) ? [["Draw it", open] as Action] : []),
    ...(recs.length === 1 ? particular(rec) : []),
    ...(isOrdered ? [editing(earlier, () => shift(rec, -1)), editing(later, () => shift(rec, 1))] : []),
    ...(isMovable ? [["Copy", copy] as Action, ["Duplicate", duplicate] as Action] : []),
    ["Delete", () => void edit(() => recs.map((own) => own.remove()))],
  ];
}

export const Actions = ({ actions }: { actions: Action[] }) => (
  <div class="actions">
    {actions.map(([label, act]) => (
      <button key={label} type="button" class="button" onClick={act}>
        {label}
      </button>
    ))}
  </div>
);
