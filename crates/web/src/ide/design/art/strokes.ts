// What each of the object editor's tools does with a press that is on no handle.

import { both, distance, meets, type Point } from "../../../world/geometry";
import { between, type Drag, sketch, snapped } from "../gestures/drag";
import type { Rec } from "../model/records";
import { minus } from "../model/survey";
import { afresh, local, transform } from "./handles";
import { numberOf, Sheet } from "./pixels";
import {
  boxOf,
  groupOf,
  outlineOf,
  polygonsOf,
  setMatrix,
  through,
  type Vertex,
  vertexFields,
  verticesOf,
} from "./shapes";
import { artTool, growing, paints, shapes, vertex, type Work } from "./work";

export interface Stroke {
  work: Work;
  point: Point;
  /** The art's pixels within which the pointer counts as on something. */
  slack: number;
  shift: boolean;
}

const probe = document.createElement("canvas").getContext("2d");

function shapeAt({ work, point, slack }: Stroke): Rec | undefined {
  const at = through(work.matrix.inverse(), point);
  return polygonsOf(work.art).findLast((shape) => {
    const path = new Path2D(outlineOf(shape).d);
    if (probe) probe.lineWidth = shape.number("LineWidth") + slack;
    return (
      probe?.isPointInStroke(path, ...at) ||
      (shape.number("IsClosed") && shape.has("Color") && probe?.isPointInPath(path, ...at))
    );
  });
}

function choose(stroke: Stroke): Drag {
  const [{ work, point, shift }, shape] = [stroke, shapeAt(stroke)];
  const kept = shift || (shape && work.chosen.includes(shape)) ? work.chosen : [];
  shapes.value = [...new Set([...kept, ...(shape ? groupOf(shape) : [])])];
  if (shape)
    return afresh(work, (last) =>
      transform(work.chosen, new DOMMatrix().translate(...minus(local(work, last), local(work, point)))),
    );
  const reach = (own: Rec) => boxOf(outlineOf(own).points.map((at) => through(work.matrix, at)));
  return {
    move(last) {
      sketch.value = between(point, last);
      shapes.value = [
        ...new Set([
          ...kept,
          ...polygonsOf(work.art)
            .filter((own) => meets(reach(own), between(point, last)))
            .flatMap(groupOf),
        ]),
      ];
    },
  };
}

const plain = (...points: Point[]): Vertex[] => points.map((at) => ({ pen: "A", at }));
const arc = (start: Point, centre: Point, last: Point): Vertex[] => [
  { pen: "C", at: start },
  ...plain(centre, last),
];

/** A shape that is dragged out from one point to another. */
const dragged =
  (verticesFor: (from: Point, to: Point) => Vertex[], isOpen = false) =>
  ({ work, point }: Stroke): Drag =>
    afresh(work, (last) => {
      const [from, to] = [local(work, point), local(work, last)];
      const open = { IsClosed: 0, Color: undefined, PenColor: paints.value.PenColor ?? paints.value.Color };
      if (distance(from, to) > 0)
        work.addShape({ ...vertexFields(verticesFor(from, to)), ...(isOpen && open) });
    });

/** Each click adds a vertex, with Shift one that is moved to. A click on the first or the last ends it. */
function grow({ work, point, slack, shift }: Stroke): Drag {
  const shape = growing.value?.state && growing.value;
  const old = shape ? verticesOf(shape) : [];
  if ([old[0], old.at(-1)].some((own) => own && distance(through(work.matrix, own.at), point) <= slack)) {
    growing.value = null;
    return {};
  }
  const put = (last: Point) => {
    const fields = vertexFields([...old, { pen: shift && shape ? "B" : "A", at: local(work, last) }]);
    if (shape) shape.set(fields);
    else growing.value = work.addShape(fields);
  };
  put(point);
  return afresh(work, put);
}

const painting =
  (color: () => number, isFlood = false) =>
  ({ work, point }: Stroke): Drag => {
    const sheet = new Sheet(work);
    let last = sheet.at(point);
    const move = (next: Point) => {
      if (isFlood) sheet.raster.flood(last, color());
      else sheet.raster.line(last, sheet.at(next), color());
      last = sheet.at(next);
      sheet.store();
    };
    move(point);
    return isFlood ? {} : { move };
  };

const ink = () => numberOf(String(paints.value.Color ?? paints.value.PenColor ?? "#000000"));

const STROKES: Record<typeof artTool.value, (stroke: Stroke) => Drag> = {
  Select: choose,
  Vertices(stroke) {
    [shapes.value, vertex.value] = [[shapeAt(stroke) ?? []].flat(), null];
    return {};
  },
  Polygon: grow,
  Line: dragged(plain, true),
  Rectangle: dragged((from, to) => plain(from, [to[0], from[1]], to, [from[0], to[1]])),
  Circle: dragged((centre, rim) => arc(rim, centre, rim)),
  Arc: dragged(
    (from, to) =>
      arc(
        from,
        both((axis) => (from[axis] + to[axis]) / 2),
        to,
      ),
    true,
  ),
  Matrix({ work, point }) {
    const { matrix } = work;
    if (!work.art.ref("PolyGrpIdx")) throw new Error("A matrix works on polygons. Draw some first.");
    return afresh(work, (last) =>
      setMatrix(
        work.made(),
        work.body,
        new DOMMatrix().translate(...snapped(minus(last, point), 1)).multiply(matrix),
      ),
    );
  },
  Bounds: () => ({}),
  Pencil: painting(ink),
  Fill: painting(ink, true),
  Eraser: painting(numberOf),
};

export const begin = (stroke: Stroke) => STROKES[artTool.value](stroke);
