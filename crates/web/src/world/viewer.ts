// Keeps the chart, the camera and the glides in step with the scene, and asks for frames while anything moves.

import { effect, signal, untracked } from "@preact/signals";
import { recall, remember } from "../net/memory";
import type { Scene } from "../protocol/generated";
import { prefersStill } from "../ui/screen";
import { Camera } from "./camera";
import { fourColours } from "./cards/suits";
import { Chart } from "./chart";
import { middle, type Point } from "./geometry";
import { Glides } from "./glides";
import type { Pilot } from "./pilot";

export class Viewer {
  readonly camera = new Camera();
  readonly glides = new Glides();
  readonly chart: Chart;
  /** The camera keeps the player in the middle. */
  readonly centred;
  /** Set by whatever shows the frames. */
  draw = (): void => {};
  /** The element that the camera's screen is. */
  element: HTMLElement | null = null;
  private request = 0;
  private drawnAt = 0;
  private followed = { level: 0, at: "" };

  constructor(
    private readonly pilot: Pilot,
    first: Scene,
  ) {
    this.chart = new Chart(first);
    if (first.sight.table) this.camera.fitTable();
    this.centred = signal(!first.sight.table && (recall<boolean>("centred") ?? first.sight.centred ?? false));
  }

  /** Gives the way to stop. */
  start(): () => void {
    const { match } = this.pilot;
    match.onPoint = (seat, stack, at) => {
      this.glides.point(seat, stack, at);
      this.wake();
    };
    return effect(() => {
      const [scene] = [this.pilot.scene.value, fourColours.value];
      if (scene) untracked(() => this.show(scene));
    });
  }

  /** What the camera follows. */
  private get focus(): Point {
    const { pushed, handle } = this.pilot;
    return middle((pushed.value ?? handle.value)?.rect ?? this.chart.scene.sight.window);
  }

  private show(scene: Scene): void {
    this.chart.learn(scene);
    this.glides.follow(scene, prefersStill.value || document.hidden);
    this.camera.bounds = this.chart.bounds;
    const [before, now] = [this.followed, { level: scene.panes[0]?.id ?? 0, at: this.focus.join() }];
    this.followed = now;
    if (before.level !== now.level) this.camera.arrive(this.focus, scene.sight.unit);
    if (this.centred.value) this.aim();
    else if (before.at !== now.at) this.camera.follow(this.focus);
    this.wake();
  }

  private aim(): void {
    if (this.centred.value && this.camera.zoom !== "whole") this.camera.centreOn(this.focus);
    else this.camera.frame(this.focus);
    this.wake();
  }

  resize(screen: Point): void {
    this.camera.screen = screen;
    this.aim();
    this.camera.step(Number.POSITIVE_INFINITY);
  }

  centre(): void {
    this.camera.centreOn(this.focus);
    this.wake();
  }

  toggleCentred = (): void => {
    this.centred.value = !this.centred.value;
    remember("centred", this.centred.value);
    this.aim();
  };

  zoom(to: "in" | "out" | "whole" | "normal"): void {
    if (to === "in" || to === "out") this.camera.zoomBy(to === "in" ? 1 : -1);
    else this.camera.zoom = to === "whole" ? to : 0;
    this.aim();
  }

  pan(by: Point): void {
    this.camera.pan(by);
    this.wake();
  }

  /** The point of the world at a point of the page. */
  under([x, y]: Point): Point {
    const { left = 0, top = 0 } = this.element?.getBoundingClientRect() ?? {};
    return this.camera.toWorld([x - left, y - top]);
  }

  wake(): void {
    this.request ||= requestAnimationFrame(() => {
      const now = performance.now();
      // After a rest, the first frame has no time to make up.
      const millis = now - this.drawnAt > 200 ? 16 : now - this.drawnAt;
      [this.request, this.drawnAt, this.glides.now] = [0, now, now];
      const isGliding = this.camera.step(prefersStill.peek() ? Number.POSITIVE_INFINITY : millis);
      this.draw();
      if (isGliding || this.glides.isMoving) this.wake();
    });
  }
}
