// What the object editor's buttons and keys do.

import type { Point } from "../../../world/geometry";
import { copyInto } from "../model/copies";
import type { Rec } from "../model/records";
import { STEPS } from "../model/survey";
import { draw, edit } from "../state";
import { transform } from "./handles";
import { polygonsOf, vertexFields, verticesOf } from "./shapes";
import { ART_TOOLS, artTool, frame, growing, shapes, vertex, type Work } from "./work";

/** Gives a record its own copy of the art that it shares with others. */
export function unshare(art: Rec): void {
  for (const field of ["PolyGrpIdx", "BitmapIdx"]) {
    const shared = art.ref(field);
    const own = shared && art.doc.add(shared.table, shared.fields);
    for (const polygon of shared?.children() ?? []) own?.add("Polygons", polygon.fields);
    art.set({ [field]: own });
  }
}

/** A copy of the present one, after the others. */
export function addFrame(work: Work): void {
  edit(() => {
    const last = work.made();
    const next = work.body.add("CycleElements", last.fields);
    unshare(next);
    frame.value = next;
  });
}

export function group({ chosen, art }: Work, isJoined: boolean): void {
  const GroupId = isJoined
    ? 1 + Math.max(...polygonsOf(art).map((shape) => shape.number("GroupId")))
    : undefined;
  edit(() => chosen.map((shape) => shape.set({ GroupId })));
}

export function duplicate({ chosen, art }: Work): void {
  const spare = Math.max(0, ...polygonsOf(art).map((shape) => shape.number("GroupId")));
  edit(() => {
    shapes.value = chosen.flatMap((shape) => (shape.parent && copyInto(shape.parent, shape)) || []);
    for (const shape of shapes.value)
      shape.set({ GroupId: shape.number("GroupId") ? spare + shape.number("GroupId") : undefined });
    transform(shapes.value, new DOMMatrix().translate(2, 2));
  });
}

/** The vertex that is chosen, or else the shapes. */
export function remove({ chosen }: Work): void {
  const [[first], index] = [chosen, artTool.value === "Vertices" ? vertex.value : null];
  const rest = first && index !== null ? verticesOf(first).toSpliced(index, 1) : [];
  edit(() => (rest.length > 1 ? first?.set(vertexFields(rest)) : chosen.map((shape) => shape.remove())));
  vertex.value = null;
}

const nudge = (work: Work, step: Point) => () =>
  edit(() => transform(work.chosen, new DOMMatrix().translate(...step)));

export const keysFor = (work: Work): Record<string, () => void> => ({
  ...Object.fromEntries(
    ART_TOOLS.map(([name, , key]) => [
      key,
      () => {
        artTool.value = name;
      },
    ]),
  ),
  ...Object.fromEntries(
    ["up", "down", "left", "right"].map((way, side) => [`arrow${way}`, nudge(work, STEPS[side] ?? [0, 0])]),
  ),
  delete: () => remove(work),
  backspace: () => remove(work),
  "Ctrl+d": () => duplicate(work),
  "Ctrl+g": () => group(work, true),
  "Ctrl+Shift+g": () => group(work, false),
  "Ctrl+a"() {
    [artTool.value, shapes.value] = ["Select", polygonsOf(work.art)];
  },
  escape() {
    if (!growing.value && work.chosen.length === 0) draw(null);
    [growing.value, shapes.value] = [null, []];
  },
});
