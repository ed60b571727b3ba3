// Draws a player's handle: a circle or a square, with its inside and a border of one pixel.

import type { Look } from "../protocol/generated";
import { picture } from "./art";
import { brightness, ink, tint } from "./color";
import type { Pen, Setting, Spot } from "./look";

/** What the path of a painted handle begins with. */
export const PAINTED = "~handles/";
/** The side of a square that has the area of a circle of diameter 1. */
const SQUARED = Math.sqrt(Math.PI) / 2;
/** Ground with less brightness than this gets white borders on its handles. */
const VERY_DARK = 0.3;

interface Handle {
  look: Look;
  isRound: boolean;
  /** The canvas's pixels to one of CSS. */
  ratio: number;
}

/** `drawInside` is for all but a painting, which fills the shape. Gives half its width. */
export function drawHandle(
  pen: Pen,
  { look, isRound, ratio }: Handle,
  { x, y, size }: Spot,
  setting: Setting,
  drawInside: (look: Look) => void,
): number {
  const half = Math.max(1, (size * (isRound ? 1 : SQUARED) - ratio) / 2);
  const shape = new Path2D();
  if (isRound) shape.arc(x, y, half, 0, 2 * Math.PI);
  else shape.rect(x - half, y - half, 2 * half, 2 * half);
  const [hasArt, isPainted] = [look.sprite ?? look.image ?? look.drawing, look.image?.startsWith(PAINTED)];
  pen.fillStyle = hasArt && !isPainted ? tint(tint(look.color)) : look.color;
  pen.fill(shape);
  const painting = isPainted && picture(setting.pictures, look.image ?? "");
  if (painting) {
    pen.save();
    pen.clip(shape);
    pen.imageSmoothingEnabled = half < painting.width;
    pen.drawImage(painting, x - half, y - half, 2 * half, 2 * half);
    pen.restore();
  }
  if (!isPainted) drawInside({ ...look, label: undefined, color: hasArt ? look.color : ink(look.color) });
  pen.lineWidth = ratio;
  pen.strokeStyle = brightness(setting.ground) < VERY_DARK ? "#fff" : "#000";
  pen.stroke(shape);
  return half;
}
