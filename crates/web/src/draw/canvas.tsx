// The canvases that pages use: a board, which animates from view to view, a single look, and a handle.

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { BoardView, Face, Look } from "../protocol/generated";
import { pixelRatio, prefersDark, prefersStill, type Size } from "../ui/screen";
import { arrivals } from "./art";
import { drawAbove, drawBelow } from "./board";
import { magnified } from "./camera";
import { drawHandle, PAINTED } from "./handle";
import { drawLook, type Pen, type Spot } from "./look";
import { durationOf, type Motion, motionsBetween } from "./motion";
import type { Scene } from "./scene";

/** A cleared canvas of this many pixels, each of which is one of the screen's. */
function prepare(canvas: HTMLCanvasElement | null, { width, height }: Size): Pen | null {
  if (!canvas) return null;
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
  const pen = canvas.getContext("2d");
  pen?.clearRect(0, 0, width, height);
  return pen;
}

interface BoardProps extends Omit<Scene, "dark" | "ratio"> {
  /** Shows this board at once, as after a drag, when the piece has already travelled. */
  instant?: boolean;
}

/** Its camera is in CSS pixels. */
export function BoardCanvas({ instant, ...props }: BoardProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const ground = useMemo(() => document.createElement("canvas"), []);
  const change = useRef<{ board: BoardView; motions: Motion[]; start: number }>(null);
  const ratio = pixelRatio.value;
  const scene = { ...props, dark: prefersDark.value, ratio, camera: magnified(props.camera, ratio) };
  arrivals.value;

  useLayoutEffect(() => {
    const last = change.current;
    if (last?.board !== scene.board) {
      const still = instant || prefersStill.peek() || document.hidden;
      const motions = last && !still ? motionsBetween(last.board, scene.board) : [];
      change.current = { board: scene.board, motions, start: performance.now() };
    }
    const { motions = [], start = 0 } = change.current ?? {};
    const duration = durationOf(motions);
    // Painted once, since scenery can cost more than a frame allows.
    const below = prepare(ground, scene.camera.window);
    if (!below || ground.width * ground.height === 0) return;
    drawBelow(below, scene);
    let request = 0;
    const draw = () => {
      const time = motions.length ? Math.min(1, (performance.now() - start) / duration) : 1;
      const pen = prepare(canvas.current, scene.camera.window);
      pen?.drawImage(ground, 0, 0);
      if (pen) drawAbove(pen, scene, motions, time);
      if (time < 1) request = requestAnimationFrame(draw);
    };
    draw();
    return () => cancelAnimationFrame(request);
  });

  const { width, height } = props.camera.window;
  return <canvas ref={canvas} style={{ width: `${width}px`, height: `${height}px` }} />;
}

function SmallCanvas({ size, draw }: { size: number; draw(pen: Pen, spot: Spot, ground: string): void }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const side = Math.round(size * pixelRatio.value);
  const ground = prefersDark.value ? "#222630" : "#fffdf8";
  arrivals.value;

  useLayoutEffect(() => {
    const pen = prepare(canvas.current, { width: side, height: side });
    if (pen) draw(pen, { x: side / 2, y: side / 2, size: side }, ground);
  });

  return <canvas ref={canvas} class="look" style={{ width: `${size}px`, height: `${size}px` }} />;
}

export function LookCanvas({ look, size, pictures }: { look: Look; size: number; pictures: string }) {
  return (
    <SmallCanvas size={size} draw={(pen, spot, ground) => drawLook(pen, look, spot, { pictures, ground })} />
  );
}

export const PAINTINGS = "/api/paintings/";

export function HandleCanvas({ face: { look, color, isSquare }, size }: { face: Face; size: number }) {
  const handle = {
    look: { color, [look.startsWith(PAINTED) ? "image" : "sprite"]: look },
    isRound: !isSquare,
    ratio: pixelRatio.value,
  };
  const draw = (pen: Pen, spot: Spot, ground: string) =>
    drawHandle(pen, handle, spot, { pictures: PAINTINGS, ground }, (inside) =>
      drawLook(pen, inside, { ...spot, size: spot.size * 0.75 }, { pictures: "", ground: color }),
    );
  return <SmallCanvas size={size} draw={draw} />;
}
