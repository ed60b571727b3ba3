// What the inspector is about, and how a property of that is changed.

import { both } from "../../../world/geometry";
import { makeRoom, setCounts, setSizes, sizesOf } from "../model/containers";
import { type Area, madeCell, spotsIn } from "../model/ground";
import type { Fields, Rec } from "../model/records";
import { AXES, cellOf, isGrid, Survey, trackOf } from "../model/survey";
import { edit } from "../state";
import { view } from "../view";

export interface Subject {
  table: string;
  /** The one whose values show. A grid's plain cell has none. */
  first?: Rec;
  set(change: Fields): void;
}

export const surveyNow = () => view.peek()?.survey ?? new Survey();

/** Some sizes follow from others, and are changed with them. */
function assign(rec: Rec, change: Fields): void {
  const [survey, { table, parent }] = [surveyNow(), rec];
  const wanted = (field: string) => Number(change[field] ?? rec.number(field));
  if (table === "Tables" && AXES.some(({ count }) => count in change)) {
    const now = sizesOf(survey, rec);
    setCounts(
      survey,
      rec,
      both((axis) => wanted(AXES[axis].count) || now[axis].length),
    );
  } else if (table === "Cells" && parent?.table === "Tables" && AXES.some(({ size }) => size in change)) {
    const sizes = sizesOf(survey, parent);
    for (const axis of [0, 1] as const) {
      const [track, { size }] = [trackOf(rec)[axis], AXES[axis]];
      if (size in change)
        sizes[axis][track] = (sizes[axis][track] ?? 0) + wanted(size) - survey.rectOf(rec).size[axis];
    }
    if (!isGrid(parent)) setSizes(parent, sizes);
  } else {
    rec.set(change);
    if (AXES.some(({ position, size }) => position in change || size in change)) makeRoom(survey, rec);
  }
}

export const subjectOf = (...recs: Rec[]): Subject => ({
  table: recs[0]?.table ?? "",
  first: recs[0],
  set: (change) =>
    edit(() => {
      for (const rec of recs) assign(rec, change);
    }),
});

export const cellsIn = (area: Area): Subject => ({
  table: "Cells",
  first: cellOf({ table: area.table, at: area.from }),
  set: (change) =>
    edit(() => {
      for (const spot of spotsIn(area)) assign(madeCell(spot), change);
    }),
});
