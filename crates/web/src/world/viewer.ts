// Keeps the chart, the camera and the glides in step with the scene, and asks for frames while anything moves.

import { effect, signal, untracked } from "@preact/signals";
import { recall, remember } from "../net/memory";
import type { Scene, ThingView } from "../protocol/generated";
import { prefersStill } from "../ui/screen";
import { Camera, isSeenWhole } from "./camera";
import { fourColours } from "./cards/suits";
import { Chart } from "./chart";
import { Flights } from "./flights";
import { middle, type Point } from "./geometry";
import { Glides } from "./glides";
import type { Pilot } from "./pilot";
import { Speaker } from "./speaker";

export class Viewer {
  readonly camera = new Camera();
  readonly glides = new Glides();
  readonly flights = new Flights();
  readonly speaker: Speaker;
  readonly chart: Chart;
  /** The camera keeps the player in the middle. */
  readonly centred;
  /** Set by whatever shows the frames. */
  draw = (): void => {};
  /** The element that the camera's screen is. */
  element: HTMLElement | null = null;
  private request = 0;
  private drawnAt = 0;
  /** Of the update that is being taken in. */
  private tick?: number;
  private source = "";
  private followed = { level: 0, at: "" };

  constructor(
    private readonly pilot: Pilot,
    first: Scene,
    pictures: string,
  ) {
    this.speaker = new Speaker(pictures);
    this.chart = new Chart(first);
    if (isSeenWhole(first.sight)) this.camera.fitTable();
    this.centred = signal(
      !isSeenWhole(first.sight) && (recall<boolean>("centred") ?? first.sight.centred ?? false),
    );
  }

  /** Gives the way to stop. */
  start(): () => void {
    const { match, foresight } = this.pilot;
    foresight.wake = () => this.wake();
    foresight.onSounds = (sounds) => this.speaker.play(sounds, 0);
    match.onPoint = (seat, stack, at) => {
      this.glides.point(seat, stack, at);
      this.wake();
    };
    match.onShift = ({ tick, sounds }) => {
      this.tick = this.isAhead ? undefined : tick;
      const delay = this.tick ? this.flights.until(this.tick, performance.now()) : 0;
      if (sounds) this.speaker.play(foresight.unheard(sounds), delay);
    };
    const stops = [
      this.speaker.start(),
      foresight.start(),
      effect(() => {
        const [scene, source] = [
          this.pilot.scene.value,
          `${match.welcomes.value} ${match.seat.value} ${this.isAhead}`,
          fourColours.value,
        ];
        if (source !== this.source || document.hidden) this.flights.forget();
        this.source = source;
        if (scene) untracked(() => this.show(scene));
      }),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }

  private get isAhead(): boolean {
    return this.pilot.foresight.scene.peek() !== undefined;
  }

  /** As they are in the frame that is being drawn, from the back. */
  get missiles(): ThingView[] {
    return (this.isAhead ? this.pilot.foresight : this.flights).missiles;
  }

  /** The missile that the player sees from, where it is drawn. */
  private get body(): ThingView | undefined {
    return this.missiles.find(({ id }) => id === this.chart.scene.you?.body);
  }

  /** Where the player is drawn. */
  get self(): Point | undefined {
    const own = this.body ?? this.pilot.handle.peek();
    return own && middle(this.glides.rectOf(own));
  }

  /** What the camera follows. */
  private get focus(): Point {
    const { pushed, handle } = this.pilot;
    return middle((this.body ?? pushed.value ?? handle.value)?.rect ?? this.chart.scene.sight.window);
  }

  private show(scene: Scene): void {
    this.chart.learn(scene);
    this.glides.follow(scene, prefersStill.value || document.hidden);
    if (!this.isAhead) this.flights.follow(scene, this.tick, performance.now());
    this.tick = undefined;
    this.speaker.follow(scene.show?.tracks ?? []);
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
    this.request ||= requestAnimationFrame((now) => {
      // After a rest, the first frame has no time to make up.
      const millis = now - this.drawnAt > 200 ? 16 : now - this.drawnAt;
      const isFlying = (this.isAhead ? this.pilot.foresight : this.flights).step(now);
      [this.request, this.drawnAt, this.glides.now] = [0, now, now];
      if (isFlying && this.body) this.camera.frame(this.focus);
      const isGliding = this.camera.step(prefersStill.peek() ? Number.POSITIVE_INFINITY : millis);
      this.draw();
      // For whatever measures the picture.
      this.element?.dispatchEvent(new CustomEvent("drawn", { bubbles: true, detail: this }));
      if (isGliding || isFlying || this.glides.isMoving) this.wake();
    });
  }
}
