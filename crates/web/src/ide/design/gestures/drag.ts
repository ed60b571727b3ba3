// What a tool is given when the pointer goes down, and what it gives back for the rest of the drag.

import { signal } from "@preact/signals";
import type { Rect } from "../../../protocol/generated";
import { both, type Point } from "../../../world/geometry";
import type { Site } from "../stock";

export interface Press extends Site {
  /** The world's pixels within which the pointer counts as on something. */
  slack: number;
  shift: boolean;
}

/** What it changes becomes one step of the history when it ends. */
export interface Drag {
  move?(point: Point): void;
  end?(point: Point): void;
}

/** What a drag will cover once it ends. */
export const sketch = signal<Rect | null>(null);

export const between = (a: Point, b: Point): Rect => ({
  at: both((axis) => Math.min(a[axis], b[axis])),
  size: both((axis) => Math.abs(a[axis] - b[axis])),
});

export const snapped = (point: Point, step: number) => both((axis) => step * Math.round(point[axis] / step));
