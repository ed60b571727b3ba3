// Painting a bitmap. Whatever a thing looked like becomes pixels at the first stroke.

import { both, type Point } from "../../../world/geometry";
import { colorOf, paintRec } from "../looks";
import { plus, STEPS, sizeOf } from "../model/survey";
import { pictures } from "../view";
import type { Work } from "./work";

/** The longest side that a look is turned into. */
const LARGEST = 256;
const CLEAR = -1;

const packed = (color: number) => btoa(String.fromCharCode(color >> 16, (color >> 8) & 255, color & 255));

export const numberOf = (color?: string) => (color ? Number.parseInt(colorOf(color).slice(1), 16) : CLEAR);

export class Sheet {
  readonly size: Point;
  /** As 0xrrggbb, or `CLEAR`. */
  private readonly pixels: Int32Array;

  constructor(private readonly work: Work) {
    const { art, rec } = work;
    const bitmap = art.ref("PolyGrpIdx") ? undefined : art.ref("BitmapIdx");
    const shrink = Math.min(1, LARGEST / Math.max(...work.size));
    this.size = bitmap ? sizeOf(bitmap) : both((axis) => Math.max(1, Math.round(work.size[axis] * shrink)));
    const [width, height] = this.size;
    const pen = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
    if (pen && hasLook(work)) paintRec(pen, rec, { at: [0, 0], size: this.size }, pictures(), art);
    const bytes = new DataView(
      (pen?.getImageData(0, 0, width, height) ?? new ImageData(width, height)).data.buffer,
    );
    this.pixels = Int32Array.from({ length: width * height }, (_, index) =>
      bytes.getUint8(4 * index + 3) < 128 ? CLEAR : bytes.getUint32(4 * index) >>> 8,
    );
  }

  /** The pixel at a point of the art. */
  at = (point: Point) => both((axis) => Math.floor((point[axis] * this.size[axis]) / this.work.size[axis]));

  private indexOf = ([x, y]: Point) =>
    x >= 0 && x < this.size[0] && y >= 0 && y < this.size[1] ? y * this.size[0] + x : -1;

  line(from: Point, to: Point, color: number): void {
    const steps = Math.max(1, ...both((axis) => Math.abs(to[axis] - from[axis])));
    for (let step = 0; step <= steps; step++)
      this.pixels[
        this.indexOf(both((axis) => Math.round(from[axis] + ((to[axis] - from[axis]) * step) / steps)))
      ] = color;
  }

  flood(start: Point, color: number): void {
    const old = this.pixels[this.indexOf(start)];
    for (const waiting = [start]; old !== undefined && old !== color && waiting.length > 0; ) {
      const point = waiting.pop() ?? start;
      if (this.pixels[this.indexOf(point)] !== old) continue;
      this.pixels[this.indexOf(point)] = color;
      waiting.push(...STEPS.map((step) => plus(point, step)));
    }
  }

  /** Its transparent colour is one that it does not use. */
  store(): void {
    const [used, [Width, Height], art] = [new Set(this.pixels), this.size, this.work.made()];
    let clear = 0xff00ff;
    while (used.has(clear)) clear--;
    const digits = [clear, ...this.pixels].map((color) => packed(color === CLEAR ? clear : color)).join("");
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
