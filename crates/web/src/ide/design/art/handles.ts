// The handles that the object editor shows for each tool, and what dragging each does.

import type { Rect } from "../../../protocol/generated";
import { type Axis, both, distance, end, middle, type Point } from "../../../world/geometry";
import { type Drag, snapped } from "../gestures/drag";
import type { Rec } from "../model/records";
import { infoOf } from "../model/schema";
import { minus, plus } from "../model/survey";
import {
  about,
  boxOf,
  originOf,
  outlineOf,
  setMatrix,
  through,
  type Vertex,
  vertexFields,
  verticesOf,
} from "./shapes";
import { artTool, vertex, type Work } from "./work";

export interface Handle {
  label: string;
  /** In the art's pixels. */
  at: Point;
  kind: "square" | "round" | "diamond" | "faint";
  isChosen?: boolean;
  grab(start: Point): Drag;
}

/** Degrees to which a turn is rounded. */
const NOTCH = 5;
const THINNEST = 0.05;

/** Each move makes the change afresh. */
export const afresh = (work: Work, change: (point: Point) => void): Drag => ({
  move(point) {
    work.rec.doc.rewind();
    change(point);
  },
});

/** In the polygons' own pixels, before the matrix. */
export const local = (work: Work, point: Point) => snapped(through(work.matrix.inverse(), point), 1);

/** Scale at the corners, shear at the sides, and turn above. `apply` is given the matrix that takes the old one's place. */
function frameHandles(work: Work, box: Rect, reach: number, apply: (next: DOMMatrix) => void): Handle[] {
  const [{ matrix }, centre] = [work, middle(box)];
  const spot = (x: number, y: number) => plus(box.at, [x * box.size[0], y * box.size[1]]);
  const inBox = (
    label: string,
    kind: Handle["kind"],
    [x, y]: Point,
    change: (now: Point, own: Point) => DOMMatrix,
  ): Handle => {
    const [own, anchor] = [spot(x, y), spot(1 - x, 1 - y)];
    const next = (point: Point) =>
      about(
        anchor,
        change(minus(snapped(through(matrix.inverse(), point), 0.5), anchor), minus(own, anchor)),
      );
    return {
      label,
      kind,
      at: through(matrix, own),
      grab: () => afresh(work, (point) => apply(matrix.multiply(next(point)))),
    };
  };
  const scale = (now: Point, own: Point) =>
    new DOMMatrix().scale(...both((axis) => (own[axis] ? Math.max(THINNEST, now[axis] / own[axis]) : 1)));
  const shear = (axis: Axis) => (now: Point, own: Point) => {
    const slope = now[axis] / (own[axis ? 0 : 1] || Number.POSITIVE_INFINITY);
    return new DOMMatrix([1, axis ? slope : 0, axis ? 0 : slope, 1, 0, 0]);
  };
  const [pivot, top] = [through(matrix, centre), through(matrix, spot(0.5, 0))];
  const bearing = (point: Point) => (Math.atan2(point[1] - pivot[1], point[0] - pivot[0]) * 180) / Math.PI;
  const turn = (start: Point) =>
    afresh(work, (point) =>
      apply(
        about(
          pivot,
          new DOMMatrix().rotate(NOTCH * Math.round((bearing(point) - bearing(start)) / NOTCH)),
        ).multiply(matrix),
      ),
    );
  const out = distance(top, pivot)
    ? both((axis) => ((top[axis] - pivot[axis]) * reach) / distance(top, pivot))
    : both((axis) => -axis * reach);
  const corners: [string, Point][] = [
    ["top left", [0, 0]],
    ["top right", [1, 0]],
    ["bottom left", [0, 1]],
    ["bottom right", [1, 1]],
  ];
  return [
    inBox("Shear the top", "diamond", [0.5, 0], shear(0)),
    inBox("Shear the bottom", "diamond", [0.5, 1], shear(0)),
    inBox("Shear the left", "diamond", [0, 0.5], shear(1)),
    inBox("Shear the right", "diamond", [1, 0.5], shear(1)),
    ...corners.map(([name, corner]) => inBox(`Scale from the ${name}`, "square", corner, scale)),
    { label: "Rotate", kind: "round", at: plus(top, out), grab: turn },
  ];
}

export function transform(polygons: Rec[], matrix: DOMMatrix): void {
  for (const polygon of polygons)
    polygon.set(vertexFields(verticesOf(polygon).map(({ pen, at }) => ({ pen, at: through(matrix, at) }))));
}

/** The rectangle that the handles lie round, before the matrix. */
export function framed(work: Work): Rect | undefined {
  if (artTool.value === "Matrix") return work.art.ref("PolyGrpIdx") && { at: [0, 0], size: work.size };
  const points = artTool.value === "Select" ? work.chosen.flatMap((shape) => outlineOf(shape).points) : [];
  return points.length > 0 ? boxOf(points) : undefined;
}

function vertexHandles(work: Work, shape: Rec): Handle[] {
  const vertices = verticesOf(shape);
  const dragging = (all: Vertex[], index: number) => () => {
    const put = (at: Point) =>
      shape.set(vertexFields(all.map((own, other) => (other === index ? { ...own, at } : own))));
    vertex.value = index;
    if (all !== vertices) shape.set(vertexFields(all));
    return afresh(work, (point) => put(local(work, point)));
  };
  const halves = vertices.flatMap(({ pen, at }, index): Handle[] => {
    const next = vertices[index + 1] ?? (shape.number("IsClosed") ? vertices[0] : undefined);
    if (
      !next ||
      next.pen === "B" ||
      pen === "C" ||
      vertices[index - 1]?.pen === "C" ||
      distance(at, next.at) === 0
    )
      return [];
    const half = both((axis) => (at[axis] + next.at[axis]) / 2);
    const grab = dragging(vertices.toSpliced(index + 1, 0, { pen: "A", at: half }), index + 1);
    return [
      { label: `Add a vertex after ${index + 1}`, kind: "faint", at: through(work.matrix, half), grab },
    ];
  });
  const KINDS = { A: "square", B: "diamond", C: "round" } as const;
  return [
    ...halves,
    ...vertices.map(({ pen, at }, index) => ({
      label: `Vertex ${index + 1}`,
      kind: KINDS[pen],
      at: through(work.matrix, at),
      isChosen: index === vertex.value,
      grab: dragging(vertices, index),
    })),
  ];
}

export const radiusOf = ({ body, size }: Work) =>
  body.table === "Missiles"
    ? body.number("IsRect")
      ? 0
      : body.number("Radius") || Math.max(...size) / 2
    : body.number("Radius");

function boundsHandles(work: Work): Handle[] {
  const [whole, radius]: [Rect, number] = [{ at: [0, 0], size: work.size }, radiusOf(work)];
  const setting = (
    label: string,
    kind: Handle["kind"],
    at: Point,
    fields: (point: Point) => Record<string, number>,
  ): Handle => ({
    label,
    kind,
    at,
    grab: () =>
      afresh(work, (point) => {
        work.made();
        work.body.set(fields(snapped(point, 1)));
      }),
  });
  return [
    setting("Size", "square", end(whole), ([x, y]) => ({ Width: Math.max(1, x), Height: Math.max(1, y) })),
    ...(radius
      ? [
          setting("Radius", "round", plus(middle(whole), [radius, 0]), (point) => ({
            Radius: Math.max(1, Math.round(distance(point, middle(whole)))),
          })),
        ]
      : []),
    ...(infoOf(work.body.table, "OrigX")
      ? [setting("Origin", "diamond", originOf(work.body), ([OrigX, OrigY]) => ({ OrigX, OrigY }))]
      : []),
  ];
}

/** `reach` is how far off a frame its turning handle is. */
export function handlesOf(work: Work, reach: number): Handle[] {
  const [box, { chosen, matrix }] = [framed(work), work];
  if (artTool.value === "Bounds") return boundsHandles(work);
  if (artTool.value === "Vertices") return chosen[0] ? vertexHandles(work, chosen[0]) : [];
  const whole = (next: DOMMatrix) => setMatrix(work.made(), work.body, next);
  return box
    ? frameHandles(
        work,
        box,
        reach,
        artTool.value === "Matrix" ? whole : (next) => transform(chosen, matrix.inverse().multiply(next)),
      )
    : [];
}
