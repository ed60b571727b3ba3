// Where things are drawn: on their way from their last cell, and side by side where players share one.

import type { Rect, Scene, ThingView } from "../protocol/generated";
import { both, distance } from "./geometry";

/** The milliseconds of a step. */
export const STRIDE = 130;
/** Whatever goes further than this many cells has jumped. */
const LONGEST = 2.5;
/** The key of the window among the things' ids. */
const WINDOW = 0;

interface Glide {
  from: Rect;
  to: Rect;
  start: number;
}

function placesOf({ things, sight }: Scene): Map<number, Rect> {
  const places = new Map([[WINDOW, sight.window], ...things.map(({ id, rect }) => [id, rect] as const)]);
  const crowds = new Map<string, ThingView[]>();
  for (const player of things.filter(({ kind }) => kind === "player")) {
    const key = player.rect.at.join();
    crowds.set(key, [...(crowds.get(key) ?? []), player]);
  }
  for (const crowd of [...crowds.values()].filter(({ length }) => length > 1)) {
    crowd.forEach(({ id, rect: { at, size } }, index) => {
      const angle = Math.PI * (1.25 + (2 * index) / crowd.length);
      const shift = [Math.cos(angle), Math.sin(angle)];
      places.set(id, {
        at: both((axis) => at[axis] + size[axis] * (0.14 + 0.24 * (shift[axis] ?? 0))),
        size: both((axis) => size[axis] * 0.72),
      });
    });
  }
  return places;
}

export class Glides {
  /** The time of the frame that is being drawn. */
  now = 0;
  private glides = new Map<number, Glide>();
  private level?: number;

  follow(scene: Scene, isInstant: boolean): void {
    this.now = performance.now();
    const isStill = isInstant || this.level !== scene.sight.level;
    const glide = (id: number, to: Rect): Glide => {
      const [old, from] = [this.glides.get(id), this.at(id)];
      if (old && distance(old.to.at, to.at) + distance(old.to.size, to.size) === 0) return old;
      const isNear = from && !isStill && distance(from.at, to.at) <= LONGEST * scene.sight.unit;
      return isNear ? { from, to, start: this.now } : { from: to, to, start: -STRIDE };
    };
    this.glides = new Map([...placesOf(scene)].map(([id, to]) => [id, glide(id, to)]));
    this.level = scene.sight.level;
  }

  private at(id: number): Rect | undefined {
    const glide = this.glides.get(id);
    if (!glide || this.now >= glide.start + STRIDE) return glide?.to;
    const { from, to, start } = glide;
    const between = (part: keyof Rect) =>
      both((axis) => from[part][axis] + ((to[part][axis] - from[part][axis]) * (this.now - start)) / STRIDE);
    return { at: between("at"), size: between("size") };
  }

  rectOf = ({ id, rect }: ThingView) => this.at(id) ?? rect;

  get window(): Rect | undefined {
    return this.at(WINDOW);
  }

  get isMoving(): boolean {
    return [...this.glides.values()].some(({ start }) => this.now < start + STRIDE);
  }
}
