// Draws a `Look` anywhere on a canvas. It knows nothing of boards.

import type { Look } from "../protocol/generated";
import { FONT, type Layer, picture, sprite } from "./art";
import { brightness, ink, paint } from "./color";

export type Pen = CanvasRenderingContext2D;

/** Where a look goes, in the canvas's pixels: its centre, and the side of its square. */
export interface Spot {
  x: number;
  y: number;
  size: number;
}

export interface Setting {
  /** The address of the game's pictures, up to their paths. */
  pictures: string;
  /** The colour underneath. */
  ground: string;
}

/** Below this many pixels a sprite is a smudge, and a patch of its colour says more. */
const SMALLEST = 7;
const MOST_STAMPS = 300;
const stamps = new Map<string, HTMLCanvasElement>();

function blank(size: number): [HTMLCanvasElement, Pen | null] {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = size;
  return [canvas, canvas.getContext("2d")];
}

function trace(layers: Layer[], color: string, size: number): HTMLCanvasElement {
  const [canvas, pen] = blank(size);
  if (!pen) return canvas;
  pen.scale(size / 100, size / 100);
  pen.lineCap = pen.lineJoin = "round";
  for (const { d, fill, stroke, width } of layers) {
    const path = new Path2D(d);
    if (fill) {
      pen.fillStyle = paint(fill, color);
      pen.fill(path);
    }
    if (stroke) {
      pen.strokeStyle = paint(stroke, color);
      pen.lineWidth = width ?? 1;
      pen.stroke(path);
    }
  }
  return canvas;
}

function withHalo(drawing: HTMLCanvasElement): HTMLCanvasElement {
  const [canvas, pen] = blank(drawing.width);
  if (!pen) return drawing;
  pen.shadowColor = "#ffffffd0";
  pen.shadowBlur = Math.max(2, drawing.width / 24);
  pen.drawImage(drawing, 0, 0);
  return canvas;
}

/** A sprite as pixels, kept because a board draws the same few over and over. */
function stamp(name: string, color: string, size: number, halo: boolean): HTMLCanvasElement | undefined {
  const key = `${name} ${color} ${size} ${halo}`;
  const known = stamps.get(key);
  const layers = sprite(name);
  if (known || !layers) return known;
  if (stamps.size >= MOST_STAMPS) stamps.clear();
  const drawing = trace(layers, color, size);
  const made = halo ? withHalo(drawing) : drawing;
  stamps.set(key, made);
  return made;
}

/** Writes one line, centred on the spot, and smaller than its size if that is what fits the width. */
export function write(pen: Pen, text: string, spot: Spot, width: number, color: string, font = FONT): void {
  pen.font = `700 ${spot.size}px ${font}`;
  const size = spot.size * Math.max(0.4, Math.min(1, width / pen.measureText(text).width));
  pen.font = `700 ${size}px ${font}`;
  pen.textAlign = "center";
  pen.fillStyle = color;
  pen.fillText(text, spot.x, spot.y + size * 0.35, width);
}

/** A small label in the bottom (1) or top (-1) right corner of the spot. */
export function drawBadge(pen: Pen, text: string, spot: Spot, side: 1 | -1): void {
  const height = spot.size * 0.34;
  pen.font = `700 ${height * 0.8}px ${FONT}`;
  const width = Math.min(spot.size * 0.94, Math.max(height, pen.measureText(text).width + height * 0.4));
  const x = spot.x + spot.size * 0.48 - width / 2;
  const y = spot.y + side * (spot.size * 0.48 - height / 2);
  pen.beginPath();
  pen.roundRect(x - width / 2, y - height / 2, width, height, height / 2);
  pen.fillStyle = "#1c1f26";
  pen.fill();
  pen.strokeStyle = "#f8f5ec";
  pen.lineWidth = height / 14;
  pen.stroke();
  write(pen, text, { x, y, size: height * 0.8 }, width - height * 0.25, "#f8f5ec");
}

export function drawLook(pen: Pen, look: Look, spot: Spot, setting: Setting): void {
  const size = Math.max(1, Math.round(spot.size));
  const left = Math.round(spot.x - size / 2);
  const top = Math.round(spot.y - size / 2);
  if (size < SMALLEST && !look.image) {
    pen.fillStyle = look.color;
    pen.fillRect(left, top, size, size);
    return;
  }
  if (look.sprite) {
    const lost = brightness(look.color) < 0.28 && brightness(setting.ground) < 0.3;
    const drawing = stamp(look.sprite, look.color, size, lost);
    if (drawing) pen.drawImage(drawing, left, top);
  }
  const image = look.image && picture(setting.pictures, look.image);
  if (image) {
    const scale = size / Math.max(image.naturalWidth, image.naturalHeight);
    const [width, height] = [image.naturalWidth * scale, image.naturalHeight * scale];
    // Enlarged pixel art should keep its edges.
    pen.imageSmoothingEnabled = scale < 2 || /\.svg$/i.test(image.src);
    pen.drawImage(image, spot.x - width / 2, spot.y - height / 2, width, height);
    pen.imageSmoothingEnabled = true;
  }
  if (look.text) {
    const alone = !look.sprite && !look.image;
    const faint = Math.abs(brightness(look.color) - brightness(setting.ground)) < 0.2;
    // These two shapes have no middle to write on.
    const open = look.sprite === "ring" || look.sprite === "cross";
    if (alone ? faint : open || look.image) {
      pen.shadowColor = alone ? ink(setting.ground) : look.color;
      pen.shadowBlur = size / 16;
    }
    const color = alone ? look.color : ink(look.sprite === "ring" ? setting.ground : look.color);
    write(pen, look.text, { ...spot, size: size * (alone ? 0.68 : 0.4) }, size * (alone ? 0.9 : 0.56), color);
    pen.shadowColor = "transparent";
  }
  if (look.label) drawBadge(pen, look.label, spot, 1);
}
