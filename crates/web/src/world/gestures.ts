// Mouse and fingers: clicks, double clicks, long presses, drags and pinches.

import type { ThingView } from "../protocol/generated";
import { both, distance, type Point } from "./geometry";
import type { Pilot } from "./pilot";
import type { Viewer } from "./viewer";

/** CSS pixels that a pointer may stray and still click. */
const SLOP = 8;
const LONG_PRESS = 450;
const DOUBLE_CLICK = 350;
/** How much a pinch must widen or narrow to double or halve the size. */
const PINCH = 1.5;

const pointOf = ({ clientX, clientY }: MouseEvent): Point => [clientX, clientY];

export class Gestures {
  private readonly fingers = new Map<number, Point>();
  /** The gesture of one pointer. Once it has strayed or been held, it is no click. */
  private press?: { from: Point; thing?: ThingView; isOnStage: boolean; isSpent: boolean };
  private timer?: ReturnType<typeof setTimeout>;
  private span = 0;
  private last = { id: 0, time: 0 };
  private wheeledAt = 0;

  constructor(
    private readonly pilot: Pilot,
    private readonly viewer: Viewer,
  ) {}

  /** For the stage, or for an element that stands for a thing. */
  handlers(thing?: ThingView) {
    return {
      onPointerDown: (event: PointerEvent) => this.down(event, thing),
      onPointerMove: (event: PointerEvent) => this.move(event),
      onPointerUp: (event: PointerEvent) => this.up(event),
      onPointerCancel: (event: PointerEvent) => this.finish(event),
      onContextMenu: (event: MouseEvent) => {
        event.preventDefault();
        this.openMenu(pointOf(event), thing ?? this.thingAt(pointOf(event)));
      },
    };
  }

  /** Whether a click on an element that stands for a thing is the second of two. Null if it ended a drag. */
  isSecondClick(thing: ThingView, isCounted = true): boolean | null {
    if (this.press?.isSpent) {
      this.press = undefined;
      return null;
    }
    const isSecond = this.last.id === thing.id && Date.now() - this.last.time < DOUBLE_CLICK;
    this.last = { id: isSecond || !isCounted ? 0 : thing.id, time: Date.now() };
    return isSecond;
  }

  wheel = (event: WheelEvent): void => {
    event.preventDefault();
    if (!event.ctrlKey) this.viewer.pan([event.deltaX, event.deltaY]);
    else if (Date.now() - this.wheeledAt > DOUBLE_CLICK) {
      this.wheeledAt = Date.now();
      this.viewer.zoom(event.deltaY < 0 ? "in" : "out");
    }
  };

  private thingAt = (at: Point, but?: number) => this.viewer.chart.thingAt(this.viewer.under(at), but);

  private get spread(): number {
    const [a, b] = this.fingers.values();
    return a && b ? distance(a, b) : 0;
  }

  private openMenu(at: Point, thing: ThingView | undefined): void {
    if (this.press) this.press.isSpent = true;
    if (this.pilot.you.value) this.pilot.menu.value = { at, id: thing?.id };
  }

  private down(event: PointerEvent, own: ThingView | undefined): void {
    if (event.button !== 0) return;
    if (event.currentTarget instanceof Element) event.currentTarget.setPointerCapture(event.pointerId);
    const from = pointOf(event);
    const thing = own ?? this.thingAt(from);
    this.fingers.set(event.pointerId, from);
    this.span = this.spread;
    this.press = { from, thing, isOnStage: !own, isSpent: this.fingers.size > 1 };
    clearTimeout(this.timer);
    // Not every browser on a phone turns a long press into a context menu.
    if (event.pointerType !== "mouse" && !this.press.isSpent)
      this.timer = setTimeout(() => this.openMenu(from, thing), LONG_PRESS);
  }

  private move(event: PointerEvent): void {
    const [before, at, press] = [this.fingers.get(event.pointerId), pointOf(event), this.press];
    if (!before || !press || (!press.isSpent && distance(press.from, at) < SLOP)) return;
    clearTimeout(this.timer);
    press.isSpent = true;
    this.fingers.set(event.pointerId, at);
    if (this.fingers.size > 1) {
      const change = this.spread / this.span;
      if (Math.max(change, 1 / change) < PINCH) return;
      this.viewer.zoom(change > 1 ? "in" : "out");
      this.span = this.spread;
    } else if (this.pilot.menu.value || this.span > 0) return;
    else if (press.thing?.loose && this.pilot.you.value)
      this.pilot.dragged.value = { thing: press.thing, at };
    else if (press.isOnStage) this.viewer.pan(both((axis) => before[axis] - at[axis]));
  }

  private up(event: PointerEvent): void {
    const [dragged, at] = [this.pilot.dragged.value, pointOf(event)];
    if (dragged) this.drop(dragged.thing, at);
    else if (this.fingers.has(event.pointerId) && this.press?.isOnStage && !this.press.isSpent)
      this.click(at, this.press.thing);
    this.finish(event);
  }

  private finish({ pointerId }: PointerEvent): void {
    clearTimeout(this.timer);
    this.fingers.delete(pointerId);
    this.pilot.dragged.value = null;
    // The click that follows a drag comes at once, if it comes at all.
    const ended = this.press;
    setTimeout(() => {
      if (this.press === ended && this.fingers.size === 0) this.press = undefined;
    });
  }

  private click(at: Point, thing: ThingView | undefined): void {
    const { pilot, viewer } = this;
    const isSecond = thing && this.isSecondClick(thing);
    if (isSecond && pilot.you.value?.hears?.includes("double-click"))
      void pilot.match.sendQuietly(`double-click @${thing.id}`);
    if (isSecond && pilot.actionsOf(thing.id).length > 0) {
      pilot.doDefault(thing);
      return;
    }
    pilot.chosenId.value = thing && !thing.widget && !thing.missile ? thing.id : null;
    if (thing && thing === pilot.handle.value) viewer.centre();
    const target = thing ? `@${thing.id}` : viewer.chart.tileAt(viewer.under(at));
    if (target && pilot.you.value?.clicks && (thing || !viewer.chart.scene.sight.table))
      void pilot.send(`click ${target}`);
  }

  private drop({ id, pane }: ThingView, at: Point): void {
    const element = document.elementFromPoint(...at);
    const over = this.thingAt(at, id);
    const isCarried = pane === 0;
    let target: string | undefined;
    if (element?.closest("[data-backpack]")) target = isCarried ? undefined : "backpack";
    else if (!element?.closest(".scenery")) return;
    else if (over && over === this.pilot.handle.value && !isCarried) target = "backpack";
    else if (
      isCarried &&
      over !== this.pilot.handle.value &&
      (over?.kind === "player" || over?.kind === "npc")
    )
      target = `@${over.id}`;
    else target = this.viewer.chart.tileAt(this.viewer.under(at));
    if (target) this.pilot.act(`drag @${id} to ${target}`);
  }
}
