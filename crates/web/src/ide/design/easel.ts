// Keeps the level's canvas painted, with the renderer of play, and moves its camera.

import { signal } from "@preact/signals";
import type { Rect } from "../../protocol/generated";
import { Camera } from "../../world/camera";
import { both, clamp, grown, middle, type Point } from "../../world/geometry";
import { Painter } from "../../world/painter";
import type { Rec } from "./model/records";
import { minus } from "./model/survey";
import type { View } from "./view";

const [FURTHEST, CLOSEST] = [0.002, 16];
/** CSS pixels left round a level that is fitted. */
const MARGIN = 28;
/** A picture that took more milliseconds than this is slid and stretched while the camera moves, and painted after. */
const SLOW = 20;
const REST = 150;

const cameras = new WeakMap<Rec, Camera>();
/** Counts the camera's moves. */
export const moves = signal(0);

export function fit(camera: Camera, { at, size }: Rect): void {
  const scales = both((axis) => (camera.screen[axis] - 2 * MARGIN) / Math.max(1, size[axis]));
  [camera.centre, camera.scale] = [middle({ at, size }), clamp(Math.min(...scales), FURTHEST, 1.5)];
}

/** Each level keeps its own. */
export function cameraOf({ level, survey }: View, screen?: Point): Camera {
  const camera = cameras.get(level) ?? new Camera();
  if (screen) camera.screen = screen;
  if (screen && !cameras.has(level)) {
    fit(camera, survey.rectOf(level));
    cameras.set(level, camera);
  }
  return camera;
}

/** By CSS pixels. */
export function pan(camera: Camera, by: Point): void {
  camera.centre = both((axis) => camera.centre[axis] - by[axis] / camera.scale);
  moves.value++;
}

/** What is at a point of the screen stays there. */
export function zoom(camera: Camera, factor: number, at = both((axis) => camera.screen[axis] / 2)): void {
  const held = camera.toWorld(at);
  camera.scale = clamp(camera.scale * factor, FURTHEST, CLOSEST);
  pan(camera, minus(at, camera.toScreen(held)));
}

export class Easel {
  /** Of the last whole picture. */
  private painted?: { area: Rect; scale: number; millis: number };
  private timer?: number;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly view: View,
    private readonly camera: Camera,
    private readonly ratio: number,
  ) {}

  paint = (part?: Rect): void => {
    const { canvas, camera, ratio, view } = this;
    const start = performance.now();
    const pen = canvas.getContext("2d");
    if (!pen || (part && canvas.style.transform)) return;
    // A wall reaches into the next cell.
    new Painter(pen, { ...view, camera, ratio, part: part && grown(part, 4) }).paint();
    if (part) return;
    canvas.style.transform = "";
    this.painted = { area: camera.area, scale: camera.scale, millis: performance.now() - start };
  };

  /** After the camera has moved. */
  follow(): void {
    const { painted, camera, canvas } = this;
    this.stop();
    if (!painted || painted.millis < SLOW) {
      this.paint();
      return;
    }
    const [x, y] = camera.toScreen(painted.area.at);
    canvas.style.transform = `translate(${x}px, ${y}px) scale(${camera.scale / painted.scale})`;
    this.timer = window.setTimeout(() => this.paint(), REST);
  }

  stop(): void {
    clearTimeout(this.timer);
  }
}
