// Draws things on a canvas: objects, handles and borders. Rectangles here are in the canvas's pixels.

import { picture } from "../draw/art";
import { ink } from "../draw/color";
import { drawHandle } from "../draw/handle";
import { drawBadge, drawLook, type Pen, type Setting } from "../draw/look";
import type { BorderView, Look, Rect, ThingView } from "../protocol/generated";
import { drawDrawing } from "./drawings";
import { end, grown, middle, type Point } from "./geometry";

export interface Easel extends Setting {
  pen: Pen;
  /** The canvas's pixels to one of the world's, and to one of CSS. */
  scale: number;
  ratio: number;
}

export const STEPS: Record<string, Point> = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

function squareIn(rect: Rect) {
  const [x, y] = middle(rect);
  return { x, y, size: Math.min(...rect.size) };
}

/** A drawing fills the rectangle. All else keeps its shape, unless it is a picture and `stretched`. */
export function fillWith(easel: Easel, look: Look, rect: Rect, stretched = false): void {
  const { pen, pictures } = easel;
  if (look.drawing) drawDrawing(pen, pictures + look.drawing, rect.at, rect.size);
  const image = stretched && look.image && picture(pictures, look.image);
  if (image) pen.drawImage(image, ...rect.at, ...rect.size);
  if (look.drawing || image) {
    if (look.label) drawBadge(pen, look.label, squareIn(rect), 1);
  } else drawLook(pen, look, squareIn(rect), easel);
}

function drawPlayer(easel: Easel, { look, round, facing }: ThingView, rect: Rect): void {
  const { pen, ratio } = easel;
  const { x, y, size } = squareIn(rect);
  const half = drawHandle(pen, { look, isRound: Boolean(round), ratio }, { x, y, size }, easel, (inside) =>
    fillWith({ ...easel, ground: look.color }, inside, grown(rect, -size / 8)),
  );
  if (look.label) drawBadge(pen, look.label, { x, y, size }, 1);

  // A notch at the rim shows the way that it faces, and four that point in show it facing itself.
  const step = STEPS[facing ?? ""];
  pen.beginPath();
  for (const [dx, dy] of step ? [step] : facing ? Object.values(STEPS) : []) {
    const [tip, base, wide] = step
      ? [half + size * 0.06, half - size * 0.13, size * 0.14]
      : [half * 0.68, half, size * 0.09];
    pen.moveTo(x + dx * tip, y + dy * tip);
    pen.lineTo(x + dx * base - dy * wide, y + dy * base - dx * wide);
    pen.lineTo(x + dx * base + dy * wide, y + dy * base + dx * wide);
    pen.closePath();
  }
  pen.fillStyle = "#fff";
  pen.strokeStyle = "#1c1f26";
  pen.fill();
  pen.stroke();
}

/** A wall is solid, and a door is dotted: thickly while it is shut, and with a keyhole while it is locked. */
function drawBorder(
  { pen, scale, ground }: Easel,
  { kind, look }: ThingView,
  border: BorderView,
  rect: Rect,
): void {
  const width = Math.max(1, border.width * scale * (border.open ? 0.4 : 1));
  pen.save();
  pen.beginPath();
  pen.moveTo(...rect.at);
  pen.lineTo(...end(rect));
  pen.strokeStyle = pen.fillStyle = look.color || ink(ground);
  pen.lineWidth = width;
  pen.lineCap = kind === "door" ? "butt" : "square";
  const dot = Math.max(...rect.size) / 9;
  if (kind === "door") pen.setLineDash(border.open ? [dot / 2, dot * 1.625] : [dot * 1.4, dot / 2]);
  pen.stroke();
  if (border.locked) {
    const [[x, y], size] = [middle(rect), Math.max(8 * scale, width)];
    const keyhole = new Path2D("M-.18 0a.32 .32 0 1 1 .36 0l.14 .6h-.64Z");
    pen.setTransform(size, 0, 0, size, x, y);
    pen.fill(new Path2D("M-1 0a1 1 0 1 0 2 0a1 1 0 1 0 -2 0"));
    pen.fillStyle = ink(look.color || ink(ground));
    pen.fill(keyhole);
  }
  pen.restore();
}

function drawGlow({ pen }: Easel, rect: Rect): void {
  const { x, y, size } = squareIn(rect);
  const glow = pen.createRadialGradient(x, y, size / 5, x, y, size * 0.75);
  glow.addColorStop(0, "#ffd75ea0");
  glow.addColorStop(1, "#ffd75e00");
  pen.fillStyle = glow;
  pen.fillRect(x - size, y - size, 2 * size, 2 * size);
}

export function drawThing(easel: Easel, thing: ThingView, rect: Rect): void {
  if (thing.kind === "opening" || thing.widget) return;
  if (thing.on) drawGlow(easel, rect);
  if (thing.border) drawBorder(easel, thing, thing.border, rect);
  else if (thing.kind === "player") drawPlayer(easel, thing, rect);
  else fillWith(easel, thing.look, rect, thing.stretched);
}
