// Turns the mouse, a pen and fingers on the level into the tools' drags, and into panning and zooming.

import { signal } from "@preact/signals";
import { both, distance, type Point } from "../../world/geometry";
import { complain } from "../client";
import { cameraOf, pan, zoom } from "./easel";
import { type Drag, type Press, sketch } from "./gestures/drag";
import { brush, erase, fill, pick, rectangle } from "./gestures/painting";
import { choose, join } from "./gestures/selecting";
import { minus } from "./model/survey";
import { session } from "./session";
import { pointer, tool } from "./state";
import { type View, viewNow } from "./view";

const GESTURES = {
  Select: choose,
  Brush: brush,
  Rectangle: rectangle,
  Fill: fill,
  Eraser: erase,
  Link: join,
  Pan: undefined,
};
/** CSS pixels within which the pointer is on a line or a handle. */
const SLACK = { mouse: 7, touch: 14 };

export const isSpaceDown = signal(false);

export function pressAt(view: View, point: Point, isTouch = false, shift = false): Press {
  const unit = view.survey.spotAt(view.level, point)?.table.number("CellSize") || Number.POSITIVE_INFINITY;
  return {
    ...view,
    point,
    shift,
    slack: Math.min(unit / 4, SLACK[isTouch ? "touch" : "mouse"] / cameraOf(view).scale),
  };
}

export class Hands {
  /** Where each pointer that is down is, on the canvas. */
  private readonly down = new Map<number, Point>();
  private drag?: Drag;
  /** Whether the pointer that is down began no tool's drag. */
  private isPanning = true;

  constructor(private readonly element: HTMLElement) {}

  private onCanvas({ clientX, clientY }: MouseEvent): Point {
    const { x, y } = this.element.getBoundingClientRect();
    return [clientX - x, clientY - y];
  }

  /** A step of a drag that fails takes the whole drag back. */
  private attempt(step: () => void): void {
    try {
      step();
      session.peek()?.doc.touch();
    } catch (error) {
      this.cancel();
      complain(error);
    }
  }

  cancel = (): void => {
    [this.drag, sketch.value] = [undefined, null];
    session.peek()?.doc.rewind();
    session.peek()?.doc.touch();
  };

  private onDown = (event: PointerEvent): void => {
    const [view, at] = [viewNow(), this.onCanvas(event)];
    if (!view) return;
    this.element.setPointerCapture(event.pointerId);
    this.down.set(event.pointerId, at);
    if (this.down.size > 1) this.cancel();
    const gesture = event.button === 2 ? erase : event.altKey ? pick : GESTURES[tool.value];
    if (!gesture || this.down.size > 1 || event.button === 1 || isSpaceDown.value) return;
    const press = pressAt(view, cameraOf(view).toWorld(at), event.pointerType === "touch", event.shiftKey);
    this.attempt(() => {
      this.drag = gesture(press);
    });
    this.isPanning = false;
  };

  private onMove = (event: PointerEvent): void => {
    const [view, at, last] = [viewNow(), this.onCanvas(event), this.down.get(event.pointerId)];
    if (!view) return;
    const [camera, other] = [cameraOf(view), [...this.down].find(([id]) => id !== event.pointerId)?.[1]];
    if (last) this.down.set(event.pointerId, at);
    if (last && other) {
      pan(
        camera,
        both((axis) => (at[axis] - last[axis]) / 2),
      );
      zoom(
        camera,
        distance(at, other) / Math.max(1, distance(last, other)),
        both((axis) => (at[axis] + other[axis]) / 2),
      );
    } else if (last && this.isPanning) pan(camera, minus(at, last));
    pointer.value = camera.toWorld(at);
    if (this.drag) this.attempt(() => this.drag?.move?.(camera.toWorld(at)));
  };

  private onUp = (event: PointerEvent): void => {
    const [view, { drag }] = [viewNow(), this];
    this.down.delete(event.pointerId);
    if (drag && view) this.attempt(() => drag.end?.(cameraOf(view).toWorld(this.onCanvas(event))));
    [this.drag, sketch.value, this.isPanning] = [undefined, null, true];
    if (drag) session.peek()?.doc.commit();
  };

  /** A wheel and a pinch zoom. A touchpad's two fingers pan. */
  private onWheel = (event: WheelEvent): void => {
    const view = viewNow();
    event.preventDefault();
    if (!view) return;
    const isWheel = event.deltaX === 0 && (event.deltaMode > 0 || Math.abs(event.deltaY) >= 50);
    if (!event.ctrlKey && !isWheel) pan(cameraOf(view), [-event.deltaX, -event.deltaY]);
    else
      zoom(
        cameraOf(view),
        isWheel ? 1.25 ** -Math.sign(event.deltaY) : 1.01 ** -event.deltaY,
        this.onCanvas(event),
      );
  };

  /** Gives the way to stop. */
  listen(): () => void {
    const [{ element }, stop] = [this, new AbortController()];
    const options = { signal: stop.signal };
    const onCancel = (event: PointerEvent) => {
      this.cancel();
      this.onUp(event);
    };
    const onLeave = () => {
      pointer.value = null;
    };
    element.addEventListener("pointerdown", this.onDown, options);
    element.addEventListener("pointermove", this.onMove, options);
    element.addEventListener("pointerup", this.onUp, options);
    element.addEventListener("pointercancel", onCancel, options);
    element.addEventListener("pointerleave", onLeave, options);
    element.addEventListener("wheel", this.onWheel, { ...options, passive: false });
    element.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    addEventListener("keydown", ({ key }) => key === "Escape" && this.drag && this.cancel(), options);
    return () => stop.abort();
  }
}
