// Selecting, moving and resizing, and linking one thing to another.

import type { Rect } from "../../../protocol/generated";
import {
  type Axis,
  both,
  distance,
  edge,
  end,
  grown,
  holds,
  meets,
  type Point,
} from "../../../world/geometry";
import { tell } from "../../client";
import { isCellBound, moveAll, moveArea, NOTHING } from "../model/clipboard";
import { makeRoom, resizeTable, setSizes, sizesOf } from "../model/containers";
import { areaBetween } from "../model/ground";
import { link } from "../model/links";
import type { Rec } from "../model/records";
import { infoOf } from "../model/schema";
import { CARDS, cellOf, isGrid, minus, type Survey } from "../model/survey";
import { linking, select, selection } from "../state";
import { viewNow } from "../view";
import { between, type Drag, type Press, sketch, snapped } from "./drag";
import { areaRect } from "./painting";

/** The world's pixels to which what is not in a cell is moved. */
const STEP = 5;
const SMALLEST = 8;

/** The record whose corner can be dragged, and its rectangle. */
export function resizable(survey: Survey): [Rec, Rect] | undefined {
  const { recs, area } = selection.value;
  const rec = area?.table ?? (recs.length === 1 ? recs[0] : undefined);
  const isSized =
    rec?.parent && infoOf(rec.table, "Width") && !["Cells", "Cards", "CycleElements"].includes(rec.table);
  return rec && isSized ? [rec, survey.rectOf(rec)] : undefined;
}

function resize({ survey, level }: Press, rec: Rec, { at }: Rect): Drag {
  const sizes = rec.table === "Tables" ? sizesOf(survey, rec) : undefined;
  return {
    move(point) {
      const size = both((axis) => Math.max(SMALLEST, snapped(minus(point, at), STEP)[axis]));
      level.doc.rewind();
      if (sizes) resizeTable(survey, rec, size, sizes);
      else if (rec.number("Radius") > 0 && !rec.number("IsRect"))
        rec.set({
          Radius: Math.max(...size) / 2,
          ...(rec.has("Width") && { Width: Math.max(...size), Height: Math.max(...size) }),
        });
      else rec.set({ Width: size[0], Height: size[1] });
      makeRoom(survey, rec);
    },
  };
}

/** The column or the row of a table whose far edge is at the point. */
export function trackAtEdge({ survey, level, point, slack }: Press): [Rec, Axis, number] | undefined {
  const table = survey.spotAt(level, point)?.table;
  if (!table || isGrid(table)) return undefined;
  for (const axis of [0, 1] as const) {
    const track = sizesOf(survey, table)[axis].findIndex(
      (_, own) => Math.abs(edge(survey.tableOf(table), axis, own + 1) - point[axis]) < slack / 2,
    );
    if (track >= 0) return [table, axis, track];
  }
  return undefined;
}

function resizeTrack(
  { survey, level, point: start }: Press,
  [table, axis, track]: [Rec, Axis, number],
): Drag {
  const old = sizesOf(survey, table);
  return {
    move(point) {
      const sizes = old[axis].with(track, (old[axis][track] ?? 0) + point[axis] - start[axis]);
      level.doc.rewind();
      setSizes(table, axis ? [old[0], sizes] : [sizes, old[1]]);
    },
  };
}

function carry({ survey, level, point: start, slack }: Press, recs: Rec[], onClick?: () => void): Drag {
  const snap = (rec: Rec, at: Point) => snapped(at, rec.number("CellSize") || STEP);
  let hasMoved = false;
  return {
    move(point) {
      hasMoved ||= distance(point, start) > slack;
      level.doc.rewind();
      if (hasMoved) moveAll(survey, level, recs, minus(point, start), snap);
    },
    end: () => hasMoved || onClick?.(),
  };
}

/** Selects what is not in a cell, or the level itself. */
function lasso({ survey, level, point: start, slack }: Press): Drag {
  return {
    move: (point) => {
      sketch.value = between(start, point);
    },
    end(point) {
      const isIn = (rec: Rec) => meets(survey.rectOf(rec), grown(between(start, point), 0.1));
      const all = level.children("SimpleObjects", "MultiLevels", "Tables", ...CARDS).filter(isIn);
      select({ recs: distance(start, point) > slack ? all : all.slice(-1) });
    },
  };
}

export function choose(press: Press): Drag {
  const [{ survey, level, point, slack, shift }, { recs, area }] = [press, selection.value];
  const [sized, track, spot] = [resizable(survey), trackAtEdge(press), survey.spotAt(level, point)];
  if (sized && distance(end(sized[1]), point) <= slack) return resize(press, ...sized);
  if (track) return resizeTrack(press, track);
  if (
    area &&
    spot &&
    area.from.join() !== area.to.join() &&
    isGrid(area.table) &&
    holds(areaRect(survey, area), point)
  ) {
    const by = (last: Point) =>
      minus(survey.spotIn(area.table, last).at, survey.spotIn(area.table, point).at);
    return {
      move(last) {
        const rect = areaRect(survey, area);
        sketch.value = {
          ...rect,
          at: both((axis) => rect.at[axis] + by(last)[axis] * area.table.number("CellSize")),
        };
      },
      end: (last) =>
        select({
          recs: [],
          area: by(last).some(Boolean) ? moveArea(area, by(last)) : areaBetween(spot, spot.at),
        }),
    };
  }
  const thing = survey.thingAt(level, point, slack);
  if (thing && shift)
    select({ recs: recs.includes(thing) ? recs.filter((own) => own !== thing) : [...recs, thing] });
  else if (thing && !recs.includes(thing)) select(thing);
  if (thing) return carry(press, selection.value.recs);
  const cell = spot && cellOf(spot);
  const leaf = cell && survey.leafAt(cell, point);
  const selectCell = () =>
    select(leaf && leaf !== cell ? leaf : spot ? { recs: [], area: areaBetween(spot, spot.at) } : NOTHING);
  const isHeld = (rec: Rec) => rec.parent === level && !isCellBound(rec) && holds(survey.rectOf(rec), point);
  if (recs.some(isHeld)) return carry(press, recs, spot && selectCell);
  if (!spot) return lasso(press);
  selectCell();
  return {
    move(last) {
      const { at } = survey.spotIn(spot.table, last);
      if (at.join() !== spot.at.join() || selection.value.area)
        select({ recs: [], area: areaBetween(spot, at) });
    },
  };
}

/** By a drag, or by a click on each, and the level may be changed on the way. */
export function join({ survey, level, point, slack }: Press): Drag {
  const first = survey.thingAt(level, point, 2 * slack);
  if (!first) linking.value = null;
  linking.value ??= first ?? null;
  return {
    end(last) {
      const now = viewNow();
      const [from, to] = [linking.value, now?.survey.thingAt(now.level, last, 2 * slack)];
      if (!from?.state || !to || to === from) return;
      linking.value = null;
      tell(link(from, to));
      select(to);
    },
  };
}
