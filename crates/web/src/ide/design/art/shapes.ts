// The polygons and the matrix of a drawing, read from their records and written to them.

import type { Drawing, Rect } from "../../../protocol/generated";
import { both, distance, type Point } from "../../../world/geometry";
import type { Fields, Rec } from "../model/records";
import { infoOf } from "../model/schema";
import { minus, plus, positionOf, sizeOf } from "../model/survey";

export const PENS = { A: "Plain", B: "Move to", C: "Arc" } as const;

export interface Vertex {
  pen: keyof typeof PENS;
  at: Point;
}

/** Of a polygon that has no colours at all. */
const INK = "#1c1f26";
const TURN = 2 * Math.PI;

export function verticesOf(polygon: Rec): Vertex[] {
  return polygon.list<string>("VertexList").map((text) => {
    const floats = new DataView(Uint8Array.from(atob(text.slice(1)), (byte) => byte.charCodeAt(0)).buffer);
    const pen = "B1".includes(text.charAt(0)) ? "B" : "C2".includes(text.charAt(0)) ? "C" : "A";
    return {
      pen,
      at: plus(
        positionOf(polygon),
        both((axis) => floats.getFloat32(4 * axis)),
      ),
    };
  });
}

/** An arc needs two vertices after it. */
export function vertexFields(vertices: Vertex[]): Fields {
  const VertexList = vertices.map(({ pen, at }, index) => {
    const floats = new DataView(new ArrayBuffer(8));
    for (const axis of [0, 1] as const) floats.setFloat32(4 * axis, Math.round(100 * at[axis]) / 100);
    const own = pen === "C" && index + 2 >= vertices.length ? "A" : pen;
    return own + btoa(String.fromCharCode(...new Uint8Array(floats.buffer))).replace("=", "");
  });
  return { VertexList, PosX: undefined, PosY: undefined, Width: undefined, Height: undefined };
}

/** Points along an arc, without its start. It is a circle if it ends where it begins. */
function arcPoints(start: Point, centre: Point, last: Point, count: number): Point[] {
  const angle = (point: Point) => Math.atan2(point[1] - centre[1], point[0] - centre[0]);
  const sweep = (angle(last) - angle(start) + TURN) % TURN;
  return Array.from({ length: count }, (_, step) => {
    const own = angle(start) + ((sweep > 1e-6 ? sweep : TURN) * (step + 1)) / count;
    return plus(centre, [distance(start, centre) * Math.cos(own), distance(start, centre) * Math.sin(own)]);
  });
}

/** As SVG has a path, and points that show how far it reaches. */
export function outline(vertices: Vertex[], isClosed: boolean): { d: string; points: Point[] } {
  const [points, end]: [Point[], string] = [[], isClosed ? "Z" : ""];
  let [d, skipped] = ["", -1];
  for (const [index, { pen, at }] of vertices.entries()) {
    if (index === skipped) continue;
    d += `${index === 0 ? "M" : pen === "B" ? `${end}M` : "L"}${at}`;
    points.push(at);
    const [centre, last] = [vertices[index + 1]?.at, vertices[index + 2]?.at];
    if (pen !== "C" || !centre || !last) continue;
    const radius = distance(at, centre);
    for (const half of arcPoints(at, centre, last, 2)) d += `A${radius} ${radius} 0 0 1 ${half}`;
    points.push(...arcPoints(at, centre, last, 16));
    skipped = index + 1;
  }
  return { d: d && d + end, points };
}

export const outlineOf = (polygon: Rec) => outline(verticesOf(polygon), polygon.number("IsClosed") !== 0);
export const polygonsOf = (art: Rec) => art.ref("PolyGrpIdx")?.children("Polygons") ?? [];
export const originOf = (body: Rec): Point => [body.number("OrigX"), body.number("OrigY")];

export function boxOf(points: Point[]): Rect {
  const at = both((axis) => Math.min(...points.map((point) => point[axis])));
  return { at, size: both((axis) => Math.max(...points.map((point) => point[axis])) - at[axis]) };
}

export function through(matrix: DOMMatrix, [x, y]: Point): Point {
  const point = matrix.transformPoint({ x, y });
  return [point.x, point.y];
}

/** The same change, about a point. */
export const about = (point: Point, matrix: DOMMatrix) =>
  new DOMMatrix()
    .translate(...point)
    .multiply(matrix)
    .translate(...minus([0, 0], point));

/** With its origin worked in. */
export function matrixOf(art: Rec, body: Rec): DOMMatrix {
  const [a = 1, c = 0, e = 0, b = 0, d = 1, f = 0] = art.ref("MatIdx")?.list<number>("TransMat") ?? [];
  return about(originOf(body), new DOMMatrix([a, b, c, d, e, f]));
}

/** It gets a record of its own, so that things which share a drawing can each be turned their own way. */
export function setMatrix(art: Rec, body: Rec, matrix: DOMMatrix): void {
  const { a, b, c, d, e, f } = about(minus([0, 0], originOf(body)), matrix);
  const TransMat = [a, c, e, b, d, f, 0, 0, 1].map((entry) => Math.round(1e4 * entry) / 1e4 + 0);
  art.set({
    MatIdx: TransMat.join() === "1,0,0,0,1,0,0,0,1" ? undefined : art.doc.add("Matrices", { TransMat }),
  });
}

export function drawingOf(art: Rec, body: Rec): Drawing | undefined {
  const [bitmap, matrix] = [art.ref("PolyGrpIdx") ? undefined : art.ref("BitmapIdx"), matrixOf(art, body)];
  if (!bitmap && !art.ref("PolyGrpIdx")) return undefined;
  const outlines = polygonsOf(art).map((polygon) => ({ polygon, ...outlineOf(polygon) }));
  const reached = outlines.flatMap(({ points }) => points.map((point) => through(matrix, point)));
  const [width, height] = sizeOf(bitmap);
  return {
    size: both(
      (axis) =>
        sizeOf(body)[axis] || sizeOf(bitmap)[axis] || Math.max(1, ...reached.map((point) => point[axis])),
    ),
    matrix: [matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f],
    polygons: outlines.map(({ polygon, d }) => {
      const fill = (polygon.number("IsClosed") && polygon.text("Color")) || null;
      return {
        d,
        fill,
        stroke: polygon.text("PenColor") || (fill ? null : INK),
        width: polygon.number("LineWidth"),
      };
    }),
    bitmap: bitmap ? { width, height, digits: bitmap.list<string>("PixelList").join("") } : null,
  };
}

/** The polygons that are grouped with one, and itself. */
export const groupOf = (polygon: Rec) =>
  polygon.number("GroupId")
    ? (polygon.parent?.children().filter((own) => own.number("GroupId") === polygon.number("GroupId")) ?? [])
    : [polygon];

export const canHaveArt = ({ table }: Rec) =>
  ["NPCs", "Players", "Missiles"].includes(table) || infoOf(table, "PolyGrpIdx") !== undefined;
