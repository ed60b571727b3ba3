// Scenery that runs from one tile to another: snakes, ladders and arrows.

import type { Look } from "../protocol/generated";
import { shade, tint } from "./color";
import type { Pen, Spot } from "./look";

/** Draws from 0,0 along the x axis, where a tile's side is 1. `variety` tells one track from the next. */
type Track = (pen: Pen, length: number, color: string, variety: number) => void;

const SKINS = ["#4fa85b", "#d9634a", "#8a6ad1", "#2f9db0"];
const OUTLINE = "#1c1f26";

function stroke(pen: Pen, path: Path2D, color: string, width: number): void {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.stroke(path);
}

function blob(pen: Pen, x: number, y: number, long: number, wide: number, color: string): void {
  pen.beginPath();
  pen.ellipse(x, y, long, wide, 0, 0, 2 * Math.PI);
  pen.fillStyle = color;
  pen.fill();
}

const ladder: Track = (pen, length) => {
  const count = Math.max(2, Math.round(length / 0.3));
  const rungs = Array.from({ length: count }, (_, rung) => `M${((rung + 0.5) * length) / count} -.15v.3`);
  for (const [d, width] of [
    [rungs.join(""), 0.045],
    [`M0 -.15H${length}M0 .15H${length}`, 0.06],
  ] as const) {
    stroke(pen, new Path2D(d), "#5d3b1a", width + 0.045);
    stroke(pen, new Path2D(d), "#dfb070", width);
  }
};

const snake: Track = (pen, length, _color, variety) => {
  const skin = SKINS[variety % SKINS.length] ?? OUTLINE;
  const bends = Math.max(2, Math.round(length / 0.95));
  const steps = Math.ceil(length * 24);
  const spine = Array.from({ length: steps + 1 }, (_, step) => {
    const along = step / steps;
    const sway = 0.22 * Math.min(1, (along * length) / 0.7) * (variety % 2 ? 1 : -1);
    const girth = 0.03 + 0.18 * Math.min(1, (1 - along) * 2.2);
    return { x: along * length, y: sway * Math.sin(along * bends * Math.PI), girth };
  });
  for (const [color, edge] of [
    [shade(shade(skin)), 0.05],
    [skin, 0],
  ] as const) {
    spine.forEach(({ x, y, girth }, step) => {
      const next = spine[step + 1];
      if (next) stroke(pen, new Path2D(`M${x} ${y}L${next.x} ${next.y}`), color, girth + edge);
    });
    if (edge) stroke(pen, new Path2D("M0 0H-.3l-.07 -.05M-.3 0l-.07 .05"), "#d12f35", 0.03);
    blob(pen, 0, 0, 0.21 + edge / 2, 0.16 + edge / 2, color);
  }
  spine.forEach(({ x, y, girth }, step) => {
    if (step > 6 && step % 5 === 0) blob(pen, x, y, girth / 4, girth / 4, tint(tint(skin)));
  });
  for (const side of [-0.08, 0.08]) {
    blob(pen, -0.03, side, 0.06, 0.055, "#ffffff");
    blob(pen, -0.045, side, 0.03, 0.03, OUTLINE);
  }
};

const arrow: Track = (pen, length, color) => {
  const path = new Path2D(`M0 0H${length}m-.24 -.2l.24 .2l-.24 .2`);
  stroke(pen, path, shade(color), 0.16);
  stroke(pen, path, color, 0.11);
};

const TRACKS = new Map([
  ["track/ladder", ladder],
  ["track/snake", snake],
  ["track/arrow", arrow],
]);

/** How far a look reaches from its tile, if it is a track that leads somewhere. */
export function reachOf(look: Look): [number, number] | undefined {
  return look.to?.some((step) => step !== 0) && TRACKS.has(look.sprite ?? "") ? look.to : undefined;
}

/** No board is this many tiles across, so a longer track is cut short rather than drawn for ever. */
const LONGEST = 400;

export function drawTrack(pen: Pen, look: Look, from: Spot, to: Spot, variety: number): void {
  pen.save();
  pen.translate(from.x, from.y);
  pen.rotate(Math.atan2(to.y - from.y, to.x - from.x));
  pen.scale(from.size, from.size);
  pen.lineCap = pen.lineJoin = "round";
  const length = Math.min(LONGEST, Math.hypot(to.x - from.x, to.y - from.y) / from.size);
  TRACKS.get(look.sprite ?? "")?.(pen, length, look.color, variety);
  pen.restore();
}
