// Draws missiles, turned, tinted and faded, and the line that aims one. Places here are in the canvas's pixels.

import { arrivals } from "../draw/art";
import type { Look, MissileView, Rect, ThingView } from "../protocol/generated";
import { middle, type Point } from "./geometry";
import { type Easel, fillWith } from "./things";

const MOST_STAMPS = 200;
/** The side of the largest. */
const LARGEST = 2048;
const stamps = new Map<string, HTMLCanvasElement>();

function lookAt({ cycle }: MissileView, seconds: number): Look | undefined {
  let left = seconds % (cycle?.reduce((sum, element) => sum + element.seconds, 0) ?? 1);
  return cycle?.find((element) => {
    left -= element.seconds;
    return left < 0;
  })?.look;
}

/** A missile as pixels, kept because it is drawn in every frame. */
function stamp(
  easel: Easel,
  { round, stretched, missile }: ThingView,
  look: Look,
  size: Point,
): HTMLCanvasElement {
  const key = JSON.stringify([look, size, round, stretched, missile?.tint, arrivals.peek()]);
  const known = stamps.get(key);
  if (known) return known;
  if (stamps.size >= MOST_STAMPS) stamps.clear();
  const [width, height] = size;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d");
  if (!pen) return canvas;
  const paint = () => {
    if (!(look.sprite ?? look.image ?? look.drawing ?? look.text)) {
      pen.fillStyle = look.color;
      pen.roundRect(0, 0, width, height, round ? width / 2 : 0);
      pen.fill();
    }
    fillWith({ ...easel, pen }, look, { at: [0, 0], size }, stretched);
  };
  paint();
  if (missile?.tint) {
    const outline = Object.assign(document.createElement("canvas"), { width, height });
    outline.getContext("2d")?.drawImage(canvas, 0, 0);
    pen.globalCompositeOperation = "multiply";
    pen.fillStyle = missile.tint;
    pen.fillRect(0, 0, width, height);
    pen.globalCompositeOperation = "destination-in";
    pen.drawImage(outline, 0, 0);
  }
  stamps.set(key, canvas);
  return canvas;
}

export function drawMissile(easel: Easel, thing: ThingView, rect: Rect, seconds: number): void {
  const [{ pen }, { missile = {} }, [width, height]] = [easel, thing, rect.size];
  const fit = Math.min(1, LARGEST / Math.max(width, height));
  const look = lookAt(missile, seconds) ?? thing.look;
  const pixels = stamp(easel, thing, look, [Math.ceil(width * fit), Math.ceil(height * fit)]);
  pen.save();
  pen.translate(...middle(rect));
  pen.rotate(((missile.angle ?? 0) * Math.PI) / 180);
  pen.globalAlpha = 1 - (missile.faded ?? 0) / 100;
  pen.drawImage(pixels, -width / 2, -height / 2, width, height);
  pen.restore();
}

/** A line of a fixed length, with a cross at its end. */
export function drawAim({ pen, ratio }: Easel, from: Point, degrees: number, length: number): void {
  const arm = 7 * ratio;
  const path = new Path2D(`M0 0H${length + arm}M${length} ${-arm}V${arm}`);
  pen.save();
  pen.translate(...from);
  pen.rotate((degrees * Math.PI) / 180);
  pen.lineCap = "round";
  for (const [color, width] of [
    ["#1c1f26", 5],
    ["#f9c440", 2.5],
  ] as const) {
    pen.strokeStyle = color;
    pen.lineWidth = width * ratio;
    pen.stroke(path);
  }
  pen.restore();
}
