// A world's polygons and bitmaps, fetched when they are first seen.

import { arrivals } from "../draw/art";
import type { Pen } from "../draw/look";
import type { Drawing, Pixels, Rect } from "../protocol/generated";

export interface Ready {
  drawing: Drawing;
  paths: Path2D[];
  bitmap?: HTMLCanvasElement;
}

const RETRY = 2000;
const known = new Map<string, Ready | undefined>();

export function unpack({ width, height, digits }: Pixels): HTMLCanvasElement {
  const bytes = atob(digits);
  const image = new ImageData(width, height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const rgb = bytes.slice(3 * pixel + 3, 3 * pixel + 6);
    if (!bytes.startsWith(rgb))
      image.data.set([rgb.charCodeAt(0), rgb.charCodeAt(1), rgb.charCodeAt(2), 255], 4 * pixel);
  }
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

export const prepare = (drawing: Drawing): Ready => ({
  drawing,
  paths: drawing.polygons.map(({ d }) => new Path2D(d)),
  bitmap: drawing.bitmap ? unpack(drawing.bitmap) : undefined,
});

/** For one that is at hand, and need not be fetched. */
export function supply(url: string, drawing: Drawing): void {
  if (!known.get(url)) known.set(url, prepare(drawing));
}

async function load(url: string): Promise<void> {
  known.set(url, undefined);
  try {
    supply(url, await (await fetch(url)).json());
    arrivals.value++;
  } catch {
    // The server may be restarting.
    setTimeout(() => known.delete(url), RETRY);
  }
}

/** Fills the rectangle. With a number for its size, it is that many times its own. */
export function drawDrawing(pen: Pen, url: string, at: Rect["at"], size: Rect["size"] | number): void {
  if (!known.has(url)) void load(url);
  const ready = known.get(url);
  if (ready) drawReady(pen, ready, at, size);
}

export function drawReady(pen: Pen, ready: Ready, at: Rect["at"], size: Rect["size"] | number): void {
  const { drawing, paths, bitmap } = ready;
  pen.save();
  pen.translate(...at);
  if (typeof size === "number") pen.scale(size, size);
  else pen.scale(size[0] / drawing.size[0], size[1] / drawing.size[1]);
  pen.imageSmoothingEnabled = pen.getTransform().a < 1;
  if (bitmap) pen.drawImage(bitmap, 0, 0, ...drawing.size);
  pen.transform(...drawing.matrix);
  pen.lineCap = pen.lineJoin = "round";
  drawing.polygons.forEach(({ fill, stroke, width }, index) => {
    const path = paths[index] ?? new Path2D();
    pen.fillStyle = fill ?? "transparent";
    pen.fill(path);
    pen.strokeStyle = stroke && width > 0 ? stroke : "transparent";
    pen.lineWidth = width;
    pen.stroke(path);
  });
  pen.restore();
}
