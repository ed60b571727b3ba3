// Draws a whole board, layer on layer, with the accents that show what was and may be played.

import { isVisible, spotOf } from "./camera";
import { brightness, ink } from "./color";
import { drawScenery, drawTiles, outlineTile } from "./ground";
import type { Pen, Spot } from "./look";
import type { Motion } from "./motion";
import { drawPieces } from "./pieces";
import { type Accent, groundColor, type Scene } from "./scene";
import { tileAt } from "./tiles";

const GOLD = "#ffc933";
/** Where more tiles than this can be picked, their dots are quieter, or they would drown the pieces. */
const CROWD = 32;
/** More hints than this on the screen are each too small to see. */
const MOST_HINTS = 4096;

function drawWash(pen: Pen, scene: Scene, { kind, ...point }: Accent): void {
  const spot = spotOf(scene.camera, point);
  const light = brightness(groundColor(scene, point, tileAt(scene.board, point))) > 0.5;
  outlineTile(pen, scene, spot);
  if (kind === "selected") pen.fillStyle = light ? "#16967080" : "#5fe0b466";
  // Gold over a dark colour turns to mud, so there it is only an edge.
  else pen.fillStyle = light ? `${GOLD}70` : "#ffffff24";
  pen.fill();
  if (kind === "mark" && !light) {
    pen.lineWidth = Math.max(1, Math.round(spot.size * 0.035));
    outlineTile(pen, scene, spot, pen.lineWidth / 2);
    pen.strokeStyle = `${GOLD}d0`;
    pen.stroke();
  }
}

function traceCorners(pen: Pen, { x, y, size }: Spot, arm: number): void {
  const reach = size * 0.43;
  for (const across of [-1, 1]) {
    for (const down of [-1, 1]) {
      pen.moveTo(x + across * (reach - arm * size), y + down * reach);
      pen.lineTo(x + across * reach, y + down * reach);
      pen.lineTo(x + across * reach, y + down * (reach - arm * size));
    }
  }
}

/** A dot on an open tile, and corners round one whose middle is taken. */
function drawHint(pen: Pen, scene: Scene, { kind, ...point }: Accent): void {
  const spot = spotOf(scene.camera, point);
  const tile = tileAt(scene.board, point);
  const color = brightness(groundColor(scene, point, tile)) > 0.5 ? "#0b6b50" : "#b6ffe2";
  pen.beginPath();
  if (kind === "pick" && !tile?.pieces?.length && !tile?.text && !tile?.look?.text) {
    const many = scene.accents.length > CROWD;
    const radius = many ? spot.size * 0.06 : spot.size * 0.06 + Math.sqrt(spot.size * scene.ratio) * 0.45;
    pen.arc(spot.x, spot.y, Math.max(1, radius), 0, 2 * Math.PI);
    pen.fillStyle = color + (tile?.look ? "" : many ? "70" : "90");
    if (tile?.look) {
      // Scenery may be of any colour, so the dot brings its own contrast.
      pen.strokeStyle = `${ink(color)}b0`;
      pen.lineWidth = radius * 0.6;
      pen.stroke();
    }
    pen.fill();
    return;
  }
  traceCorners(pen, spot, kind === "pick" ? 0.18 : 0.09);
  pen.lineWidth = Math.max(1, spot.size * (kind === "pick" ? 0.065 : 0.035));
  pen.strokeStyle = kind === "pick" ? color : `${color}a0`;
  pen.stroke();
}

const isWash = ({ kind }: Accent) => kind === "mark" || kind === "selected";

const visibleAccents = ({ accents, camera }: Scene) => accents.filter((accent) => isVisible(camera, accent));

/** Draws what lies under the pieces, which stays the same while they move. */
export function drawBelow(pen: Pen, scene: Scene): void {
  pen.lineCap = pen.lineJoin = "round";
  drawTiles(pen, scene);
  for (const accent of visibleAccents(scene)) if (isWash(accent)) drawWash(pen, scene, accent);
  drawScenery(pen, scene);
}

/** Draws the rest. `time` runs from 0 to 1 through the motions that led to this scene. */
export function drawAbove(pen: Pen, scene: Scene, motions: Motion[], time: number): void {
  pen.lineCap = pen.lineJoin = "round";
  drawPieces(pen, scene, time < 1 ? motions : [], time);
  const hints = visibleAccents(scene).filter((accent) => !isWash(accent));
  if (hints.length <= MOST_HINTS) for (const hint of hints) drawHint(pen, scene, hint);
}
