// Draws a board's pieces: at rest, in stacks, and on their way somewhere.

import type { PieceView } from "../protocol/generated";
import { type Point, spotOf, visibleTiles } from "./camera";
import { drawBadge, drawLook, type Pen, type Spot } from "./look";
import { isSamePiece, type Motion, type Placed } from "./motion";
import { facing, groundColor, type Scene } from "./scene";
import { tileAt } from "./tiles";

/** How many of a stack are drawn. A badge counts a taller one. */
const SHOWN = 4;

const isPile = (stack: PieceView[]) => stack.every((piece) => stack[0] && isSamePiece(piece, stack[0]));

/** Pieces of one shape would hide each other, as would plain shapes. A hit on a ship would not. */
const hideEachOther = (stack: PieceView[]) =>
  stack.every(({ look }) => look.sprite === stack[0]?.look.sprite) ||
  stack.every(({ look }) => !look.sprite?.includes("/"));

/** Where a piece of a stack lies, in tiles from its tile's centre. */
export function offsetIn(stack: PieceView[], piece: PieceView): Spot {
  const shown = stack.slice(-SHOWN);
  const at = Math.max(0, shown.indexOf(piece));
  if (shown.length === 1) return { x: 0, y: 0, size: 1 };
  if (isPile(shown)) return { x: 0, y: 0.07 * ((shown.length - 1) / 2 - at), size: 0.86 };
  if (!hideEachOther(shown)) return { x: 0, y: 0, size: 1 - 0.14 * at };
  if (shown.length === 2) return { x: at ? 0.18 : -0.18, y: at ? 0.12 : -0.08, size: 0.74 };
  return { x: at % 2 ? 0.22 : -0.22, y: at < 2 ? -0.2 : 0.2, size: 0.6 };
}

type Standing = Point & Pick<Placed, "piece" | "stack">;

function restingSpot(scene: Scene, placed: Standing): Spot {
  const { x, y, size } = spotOf(scene.camera, placed);
  const offset = offsetIn(placed.stack, placed.piece);
  return { x: x + offset.x * size, y: y + offset.y * size, size: size * offset.size };
}

/** Draws a piece where it rests, unless `change` moves, squeezes or fades it. */
function drawPiece(
  pen: Pen,
  scene: Scene,
  placed: Standing,
  change?: { at?: Point; wide?: number; tall?: number; alpha?: number },
): void {
  const spot = restingSpot(scene, placed);
  const setting = {
    pictures: scene.pictures,
    ground: groundColor(scene, placed, tileAt(scene.board, placed)),
  };
  const look = facing(scene, placed.piece.look);
  if (!change) {
    drawLook(pen, look, spot, setting);
    return;
  }
  const { at = spot, wide = 1, tall = wide, alpha = 1 } = change;
  pen.save();
  pen.globalAlpha = alpha;
  pen.translate(at.x, at.y);
  pen.scale(wide, tall);
  drawLook(pen, look, { x: 0, y: 0, size: spot.size }, setting);
  pen.restore();
}

function drawMotion(pen: Pen, scene: Scene, motion: Motion, time: number): void {
  const eased = time * time * (3 - 2 * time);
  switch (motion.kind) {
    case "vanish":
      drawPiece(pen, scene, motion.from, { alpha: 1 - eased, wide: 1 - 0.25 * eased });
      break;
    case "appear": {
      const overshoot = 1 + 2.7 * (time - 1) ** 3 + 1.7 * (time - 1) ** 2;
      drawPiece(pen, scene, motion.to, { alpha: Math.min(1, time * 3), wide: 0.4 + 0.6 * overshoot });
      break;
    }
    case "flip": {
      const face = eased < 0.5 ? motion.from : motion.to;
      drawPiece(pen, scene, face, { wide: Math.abs(Math.cos(eased * Math.PI)), tall: 1 });
      break;
    }
    case "slide": {
      const [from, to] = [restingSpot(scene, motion.from), restingSpot(scene, motion.to)];
      const at = { x: from.x + (to.x - from.x) * eased, y: from.y + (to.y - from.y) * eased };
      drawPiece(pen, scene, motion.to, { at, wide: 1 + 0.1 * Math.sin(time * Math.PI) });
      break;
    }
  }
}

/** `time` runs from 0 to 1 through the motions. */
export function drawPieces(pen: Pen, scene: Scene, motions: Motion[], time: number): void {
  const moving = new Set(motions.flatMap((motion) => (motion.kind === "vanish" ? [] : motion.to.piece)));
  for (const motion of motions) if (motion.kind === "vanish") drawMotion(pen, scene, motion, time);
  for (const point of visibleTiles(scene.camera)) {
    const stack = tileAt(scene.board, point)?.pieces;
    if (!stack) continue;
    const lifted = scene.lifted?.x === point.x && scene.lifted.y === point.y ? stack.at(-1) : undefined;
    for (const piece of stack.slice(-SHOWN)) {
      if (moving.has(piece)) continue;
      drawPiece(pen, scene, { ...point, piece, stack }, piece === lifted ? { alpha: 0.3 } : undefined);
    }
    if (stack.length > SHOWN || (stack.length > 1 && isPile(stack))) {
      drawBadge(pen, `${stack.length}`, spotOf(scene.camera, point), -1);
    }
  }
  for (const motion of motions) if (motion.kind !== "vanish") drawMotion(pen, scene, motion, time);
}
