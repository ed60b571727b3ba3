// Painting a bitmap. Whatever a thing looked like becomes pixels at the first stroke.

import { CLEAR, Raster } from "../../../draw/raster";
import { both, type Point } from "../../../world/geometry";
import { colorOf, paintRec } from "../looks";
import { sizeOf } from "../model/survey";
import { pictures } from "../view";
import type { Work } from "./work";

/** The longest side that a look is turned into. */
const LARGEST = 256;

const packed = (color: number) => btoa(String.fromCharCode(color >> 16, (color >> 8) & 255, color & 255));

export const numberOf = (color?: string) => (color ? Number.parseInt(colorOf(color).slice(1), 16) : CLEAR);

export class Sheet {
  readonly size: Point;
  readonly raster: Raster;

  constructor(private readonly work: Work) {
    const { art, rec } = work;
    const bitmap = art.ref("PolyGrpIdx") ? undefined : art.ref("BitmapIdx");
    const shrink = Math.min(1, LARGEST / Math.max(...work.size));
    this.size = bitmap ? sizeOf(bitmap) : both((axis) => Math.max(1, Math.round(work.size[axis] * shrink)));
    this.raster = Raster.of(
      this.size,
      (pen) => hasLook(work) && paintRec(pen, rec, { at: [0, 0], size: this.size }, pictures(), art),
    );
  }

  /** The pixel at a point of the art. */
  at = (point: Point) => both((axis) => Math.floor((point[axis] * this.size[axis]) / this.work.size[axis]));

  /** Its transparent colour is one that it does not use. */
  store(): void {
    const [used, [Width, Height], art] = [new Set(this.raster.pixels), this.size, this.work.made()];
    let clear = 0xff00ff;
    while (used.has(clear)) clear--;
    const digits = [clear, ...this.raster.pixels]
      .map((color) => packed(color === CLEAR ? clear : color))
      .join("");
    const bitmap = (!art.ref("PolyGrpIdx") && art.ref("BitmapIdx")) || art.doc.add("Bitmaps");
    bitmap.set({ Width, Height, PixelList: digits.match(/.{1,60}/g) });
    art.set({
      BitmapIdx: bitmap,
      PolyGrpIdx: undefined,
      MatIdx: undefined,
      ImageFile: undefined,
      Look: undefined,
    });
  }
}

export const hasLook = ({ art, body }: Work) =>
  [art, body].some((own) => ["PolyGrpIdx", "BitmapIdx", "ImageFile", "Look"].some((field) => own.has(field)));
