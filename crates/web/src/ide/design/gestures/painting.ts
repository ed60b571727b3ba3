// The brush, the rectangle, the fill and the eraser.

import { type Axis, both, distance, end, middle, type Point } from "../../../world/geometry";
import { landing } from "../model/clipboard";
import {
  type Area,
  areaBetween,
  BARE,
  clearBorder,
  flood,
  hasBorder,
  madeCell,
  setSymbol,
  spotsAlong,
  spotsIn,
  thingsIn,
} from "../model/ground";
import type { Rec } from "../model/records";
import { CELL, cellOf, minus, plus, type Spot, type Survey } from "../model/survey";
import { draw, select } from "../state";
import { addTable, copies, ground, type Stock, stock } from "../stock";
import { between, type Drag, type Press, sketch, snapped } from "./drag";

/** The most things that one rectangle or fill puts down. */
const MOST_THINGS = 10_000;

function spotOf({ survey, level, point }: Press): Spot {
  const spot = survey.spotAt(level, point);
  if (!spot) throw new Error("That goes on a grid. Add one from Places, or click inside one.");
  return spot;
}

export function areaRect(survey: Survey, { table, from, to }: Area) {
  return between(survey.spotRect({ table, at: from }).at, end(survey.spotRect({ table, at: to })));
}

/** Each cell that the pointer passes, once. */
function stroke(press: Press, visit: (spot: Spot) => void): Drag {
  let last = spotOf(press);
  visit(last);
  return {
    move(point) {
      const next = press.survey.spotIn(last.table, point);
      for (const spot of spotsAlong(last, next.at)) visit(spot);
      last = next;
    },
  };
}

/** The side that was pressed, or the sides along the straight line that is dragged from there. */
function alongLine(press: Press, visit: (spot: Spot, side: number) => void): Drag {
  const [{ survey, point: start, level }, first] = [press, spotOf(press)];
  const rect = survey.spotRect(first);
  visit(first, survey.sideAt(first, start)[0]);
  return {
    move(point) {
      const by = minus(point, start);
      if (distance(point, start) < Math.min(...rect.size) / 2) return;
      const along: Axis = Math.abs(by[0]) > Math.abs(by[1]) ? 0 : 1;
      const across = along ? 0 : 1;
      const side = 2 * along + (start[across] > middle(rect)[across] ? 1 : 0);
      // A cell counts once the line covers its middle.
      const [least, most] = [Math.min(start[along], point[along]), Math.max(start[along], point[along])];
      const far = survey.spotIn(
        first.table,
        both((axis) => (axis === along ? point : start)[axis]),
      );
      level.doc.rewind();
      for (const spot of spotsIn(areaBetween(first, far.at))) {
        const own = middle(survey.spotRect(spot))[along];
        if (least - 1 <= own && own <= most + 1) visit(spot, side);
      }
    },
  };
}

function finish(own: Stock, made?: Rec): void {
  if (made) select(made);
  if (made && own.isDrawn) draw(made);
}

function putIn(own: Stock, survey: Survey, spot: Spot, point?: Point): Rec | undefined {
  if (own.takes === "ground") own.put(spot);
  return own.takes === "cell"
    ? own.put(survey.leafAt(madeCell(spot), point ?? middle(survey.spotRect(spot))))
    : undefined;
}

function putInAll(own: Stock, survey: Survey, spots: Spot[]): void {
  if (own.takes === "cell" && spots.length > MOST_THINGS)
    throw new Error(`That would make more than ${MOST_THINGS} things.`);
  for (const spot of spots) putIn(own, survey, spot);
}

/** For stock that is not bound to cells, whatever the tool. */
function placing(press: Press, own: Stock): Drag | undefined {
  const { survey, level, point } = press;
  if (own.takes === "point")
    return { end: (last) => finish(own, own.put({ ...press, point: snapped(last, 5) })) };
  if (own.takes === "cell" && own.bringsTable && !survey.spotAt(level, point)) {
    const rect = {
      at: snapped(
        minus(
          point,
          both((axis) => (own.bringsTable?.[axis] ?? 0) / 2),
        ),
        5,
      ),
      size: own.bringsTable,
    };
    return {
      end: () => finish(own, own.put(madeCell({ table: addTable(press, rect, {}, [1, 1]), at: [0, 0] }))),
    };
  }
  if (own.takes !== "area") return undefined;
  const corner = survey.rectOf(level).at;
  const onGrid = (at: Point) =>
    plus(
      corner,
      snapped(
        both((axis) => Math.max(0, at[axis] - corner[axis])),
        CELL,
      ),
    );
  const rectTo = (last: Point) => {
    const { at, size } = between(onGrid(point), onGrid(last));
    return { at, size: Math.max(...size) > 0 ? both((axis) => size[axis] || CELL) : own.usual };
  };
  return {
    move: (last) => {
      sketch.value = rectTo(last);
    },
    end: (last) => finish(own, own.put(press, rectTo(last))),
  };
}

export function brush(press: Press): Drag {
  const own = stock.value;
  const placed = placing(press, own);
  if (placed) return placed;
  let made: Rec | undefined;
  const drag =
    own.takes === "edge"
      ? alongLine(press, (spot, side) => {
          made = own.put(press.survey, spot, side);
        })
      : stroke(press, (spot) => {
          if (!(made && own.isDrawn))
            made = putIn(own, press.survey, spot, made ? undefined : press.point) ?? made;
        });
  return { ...drag, end: () => finish(own, made) };
}

/** Walls go round it. */
export function rectangle(press: Press): Drag {
  const [own, { survey }] = [stock.value, press];
  const placed = placing(press, own);
  if (placed) return placed;
  const first = spotOf(press);
  const areaTo = (point: Point) => areaBetween(first, survey.spotIn(first.table, point).at);
  return {
    move: (point) => {
      sketch.value = areaRect(survey, areaTo(point));
    },
    end(point) {
      const area = areaTo(point);
      if (own.takes !== "edge") return putInAll(own, survey, [...spotsIn(area)]);
      for (const spot of spotsIn(area)) {
        const [x, y] = spot.at;
        for (const [side, isOuter] of [
          y === area.from[1],
          y === area.to[1],
          x === area.from[0],
          x === area.to[0],
        ].entries())
          if (isOuter) own.put(survey, spot, side);
      }
    },
  };
}

export function fill(press: Press): Drag {
  const own = stock.value;
  if (own.takes !== "ground" && own.takes !== "cell") return brush(press);
  return { end: () => putInAll(own, press.survey, flood(spotOf(press))) };
}

/** A drag takes away one kind of thing: walls, objects or ground, by what it begins on. */
export function erase(press: Press): Drag {
  const { survey, level, point, slack } = press;
  const [thing, spot] = [survey.thingAt(level, point, slack), survey.spotAt(level, point)];
  if (thing && thing.parent?.table !== "Cells") return { end: () => thing.remove() };
  if (!spot) return {};
  const [side, away] = survey.sideAt(spot, point);
  if (away <= slack && hasBorder(spot, side)) return alongLine(press, clearBorder);
  if (thing) {
    const drag = stroke(
      press,
      (own) => own.at.join() !== spot.at.join() && thingsIn(cellOf(own)).at(-1)?.remove(),
    );
    thing.remove();
    return drag;
  }
  return stroke(press, (own) => {
    setSymbol(own, ".");
    cellOf(own)?.set(BARE);
  });
}

/** Takes what is at the point as the stock. */
export function pick({ survey, level, point, slack }: Press): Drag {
  const thing = survey.thingAt(level, point, slack);
  const { Color, Look, IsSolid } = (thing ? undefined : landing(survey, level, point))?.fields ?? {};
  stock.value = thing ? copies(thing) : ground("Picked ground", { Color, Look, IsSolid });
  return {};
}
