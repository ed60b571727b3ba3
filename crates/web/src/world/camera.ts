// Which part of a level is on the screen, and how large. It glides to wherever it is sent.

import type { Rect, Sight } from "../protocol/generated";
import { type Axis, both, clamp, distance, end, middle, type Point } from "./geometry";

/** Milliseconds in which a glide covers about two thirds of its way. */
const GLIDE = 70;
/** The share of the screen, at each edge, that the player does not walk into without its scrolling. */
const MARGIN = 0.3;
/** CSS pixels by which it may look past each edge of a level, so that figures and buttons hide none of it for good. */
const OVERSHOOT: Point = [48, 70];
/** Doublings beyond the normal size. */
const CLOSEST = 1;

/** Whether a level is fitted to the screen, and not followed through. */
export const isSeenWhole = ({ table, whole, buttons }: Sight) => Boolean(buttons ? whole : table);

export class Camera {
  /** The point of the world that is in the middle, and the CSS pixels to one of the world's. */
  centre: Point = [0, 0];
  scale = 1;
  /** In CSS pixels. */
  screen: Point = [1, 1];
  bounds: Rect = { at: [0, 0], size: [1, 1] };
  /** Doublings from the normal size, or all of the level. */
  zoom: number | "whole" = 0;
  isCovered = true;
  private goal: Point = [0, 0];
  /** The world's pixels in a cell. */
  private unit = 40;

  private isTable = false;

  /** For a level that is meant to be seen whole, and that nothing lies over. */
  fitTable(): void {
    [this.isTable, this.isCovered] = [true, false];
  }

  private get normal(): number {
    if (this.isTable) return this.fitting;
    return clamp((Math.min(...this.screen) < 480 ? 36 : 48) / this.unit, 0.5, 2.5);
  }

  private get fitting(): number {
    return (
      (this.isTable ? 1 : 0.96) *
      Math.min(...both((axis) => this.screen[axis] / Math.max(1, this.bounds.size[axis])))
    );
  }

  private get wanted(): number {
    return this.zoom === "whole" ? this.fitting : this.normal * 2 ** this.zoom;
  }

  /** What is on the screen. */
  get area(): Rect {
    return { at: this.toWorld([0, 0]), size: both((axis) => this.screen[axis] / this.scale) };
  }

  toWorld = (point: Point) =>
    both((axis) => this.centre[axis] + (point[axis] - this.screen[axis] / 2) / this.scale);

  toScreen = (point: Point) =>
    both((axis) => this.screen[axis] / 2 + (point[axis] - this.centre[axis]) * this.scale);

  /** The nearest middle that shows as little as may be beyond the level. */
  private within(axis: Axis, place: number): number {
    const half = (this.screen[axis] / 2 - (this.isCovered ? OVERSHOOT[axis] : 0)) / this.wanted;
    const [least, most] = [this.bounds.at[axis] + half, end(this.bounds)[axis] - half];
    return least > most || this.zoom === "whole" ? middle(this.bounds)[axis] : clamp(place, least, most);
  }

  /** Shows a point of a new level at once. */
  arrive(point: Point, unit: number): void {
    this.unit = unit;
    this.frame(point);
    this.step(Number.POSITIVE_INFINITY);
  }

  frame(point: Point): void {
    this.goal = both((axis) => this.within(axis, point[axis]));
  }

  centreOn(point: Point): void {
    this.goal = point;
  }

  /** Scrolls no further than it must. */
  follow(point: Point): void {
    this.goal = both((axis) => {
      const room = (this.screen[axis] * (0.5 - MARGIN)) / this.wanted;
      const [now, needed] = [this.goal[axis], clamp(this.goal[axis], point[axis] - room, point[axis] + room)];
      return clamp(this.within(axis, needed), Math.min(now, needed), Math.max(now, needed));
    });
  }

  /** By CSS pixels, at once. */
  pan(by: Point): void {
    const { at } = this.bounds;
    if (this.isTable) {
      this.frame(both((axis) => this.centre[axis] + by[axis] / this.scale));
      this.centre = this.goal;
      return;
    }
    this.goal = both((axis) =>
      clamp(this.centre[axis] + by[axis] / this.scale, at[axis], end(this.bounds)[axis]),
    );
    this.centre = this.goal;
  }

  /** In or out by a factor of two. The furthest out shows the whole level. */
  zoomBy(doublings: 1 | -1): void {
    const furthest = Math.min(this.isTable ? 0 : -1, Math.floor(Math.log2(this.fitting / this.normal)));
    const now = Math.log2(this.wanted / this.normal);
    this.zoom = clamp(
      (doublings > 0 ? Math.floor(now + 0.01) : Math.ceil(now - 0.01)) + doublings,
      furthest,
      CLOSEST,
    );
  }

  /** Lets time pass. Gives whether it is still on its way. */
  step(millis: number): boolean {
    const isThere =
      distance(this.centre, this.goal) * this.scale < 0.5 && Math.abs(this.scale / this.wanted - 1) < 0.004;
    const left = isThere ? 0 : Math.exp(-millis / GLIDE);
    this.centre = both((axis) => this.goal[axis] + (this.centre[axis] - this.goal[axis]) * left);
    this.scale = this.wanted * (this.scale / this.wanted) ** left;
    return left > 0;
  }
}
