// What the object editor has open, and what is chosen in it.

import { signal } from "@preact/signals";
import { both, type Point } from "../../../world/geometry";
import { artOf, bodyOf, madeBody } from "../looks";
import type { Fields, Rec } from "../model/records";
import { CELL, sizeOf } from "../model/survey";
import { view } from "../view";
import { drawingOf, matrixOf, polygonsOf } from "./shapes";

export const ART_TOOLS = [
  ["Select", "pointer", "v"],
  ["Vertices", "points", "a"],
  ["Polygon", "polygon", "p"],
  ["Line", "line", "l"],
  ["Rectangle", "rectangle", "r"],
  ["Circle", "circle", "c"],
  ["Arc", "arc", "u"],
  ["Matrix", "shear", "m"],
  ["Bounds", "fit", "o"],
  ["Pencil", "pencil", "b"],
  ["Fill", "bucket", "g"],
  ["Eraser", "eraser", "e"],
] as const;

export const artTool = signal<(typeof ART_TOOLS)[number][0]>("Polygon");
/** What new shapes get. The fill is also the pencil's colour. */
export const paints = signal<Fields>({ Color: "#e8872b", PenColor: "#1c1f26" });
export const shapes = signal<Rec[]>([]);
/** Of the first of the shapes. */
export const vertex = signal<number | null>(null);
/** The polygon that clicks add vertices to. */
export const growing = signal<Rec | null>(null);
export const frame = signal<Rec | null>(null);

/** One thing's art. Its records are made by the first stroke, so that looking changes nothing. */
export class Work {
  constructor(readonly rec: Rec) {}

  /** What has the size and the origin. */
  get body(): Rec {
    return bodyOf(this.rec) ?? this.rec;
  }

  /** What names the polygons, the matrix and the bitmap. */
  get art(): Rec {
    return frame.value?.parent === this.body ? frame.value : artOf(this.body);
  }

  get size(): Point {
    const { body, rec } = this;
    const usual =
      drawingOf(this.art, body)?.size ??
      view.peek()?.survey.rectOf(rec.table === "Cards" ? (rec.parent ?? rec) : rec).size;
    return both((axis) => sizeOf(body)[axis] || Math.round(usual?.[axis] ?? 0) || CELL);
  }

  get matrix(): DOMMatrix {
    return matrixOf(this.art, this.body);
  }

  get chosen(): Rec[] {
    return shapes.value.filter((shape) => polygonsOf(this.art).includes(shape));
  }

  /** Gives `art`, ready to be changed. */
  made(): Rec {
    const [{ rec }, [Width, Height]] = [this, this.size];
    madeBody(rec).set({ Width, Height });
    return rec.table === "Missiles" && this.art === rec
      ? rec.add("CycleElements", { Period: 0.2 })
      : this.art;
  }

  addShape(fields: Fields): Rec {
    const art = this.made();
    const group = art.ref("PolyGrpIdx") ?? art.doc.add("PolyGroups");
    art.set({ PolyGrpIdx: group, BitmapIdx: undefined, ImageFile: undefined, Look: undefined });
    const shape = group.add("Polygons", { ...paints.value, ...fields });
    shapes.value = [shape];
    return shape;
  }
}
