// A small picture that is painted pixel by pixel.

import { both, type Point } from "../world/geometry";

export const CLEAR = -1;

export class Raster {
  constructor(
    readonly size: Point,
    /** As 0xrrggbb, or `CLEAR`. */
    readonly pixels = new Int32Array(size[0] * size[1]).fill(CLEAR),
  ) {}

  /** What `draw` paints on a canvas of this size. What is less than half there is clear. */
  static of(size: Point, draw: (pen: CanvasRenderingContext2D) => void): Raster {
    const [width, height] = size;
    const pen = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
    if (pen) draw(pen);
    const bytes = new DataView(
      (pen?.getImageData(0, 0, width, height) ?? new ImageData(width, height)).data.buffer,
    );
    const pixelAt = (index: number) =>
      bytes.getUint8(4 * index + 3) < 128 ? CLEAR : bytes.getUint32(4 * index) >>> 8;
    return new Raster(
      size,
      Int32Array.from({ length: width * height }, (_, index) => pixelAt(index)),
    );
  }

  indexOf = ([x, y]: Point) =>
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
      const [x, y] = waiting.pop() ?? start;
      if (this.pixels[this.indexOf([x, y])] !== old) continue;
      this.pixels[this.indexOf([x, y])] = color;
      waiting.push([x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]);
    }
  }

  image(): ImageData {
    const image = new ImageData(...this.size);
    const bytes = new DataView(image.data.buffer);
    for (const [index, color] of this.pixels.entries())
      if (color !== CLEAR) bytes.setUint32(4 * index, color * 256 + 255);
    return image;
  }
}
