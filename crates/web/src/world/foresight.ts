// Runs an open game in the page, ahead of the server, so that the player's own controls show at once.

import { computed, effect, signal, untracked } from "@preact/signals";
import { loadEngine } from "../engine/load";
import type { Mirror } from "../engine/types";
import { updated } from "../net/delta";
import { reasonOf } from "../net/http";
import { recall } from "../net/memory";
import { isExported } from "../net/place";
import type { Match } from "../play/match";
import type { Scene, ServerMessage, Sound, ThingView, View, ViewDelta } from "../protocol/generated";
import { Drifts } from "./drifts";
import { clamp, type Point } from "./geometry";
import { Lead } from "./lead";

/** The visitor's choice, for every game. */
export const predicts = signal(recall<boolean>("predicts") ?? true);

/** Milliseconds between measurements of the round trip. */
const PINGS = 500;
/** How long a guessed sound waits for the server's, and within which the same guess again is a correction's echo. */
const [UNHEARD, ECHO] = [800, 100];
/** A device whose frames take more milliseconds than this to guess, on average, does better without. */
const SLOWEST = 25;

export class Foresight {
  /** Why an open game is not being run here. */
  readonly absence = signal<string | null>(null);
  private readonly view = signal<View | null>(null);
  /** The guess, while there is one. The log and the result are always the server's. */
  readonly scene = computed(() => (this.match.view.value?.result ? undefined : this.view.value?.scene));
  missiles: ThingView[] = [];
  drifts = new Drifts();
  onSounds = (_sounds: Sound[]): void => {};
  /** Asks for a frame. */
  wake = (): void => {};
  private mirror?: Mirror;
  /** The inputs that have come while the engine loads. */
  private backlog?: string[];
  private lead = new Lead();
  private isStale = false;
  /** The two ticks that are drawn between. */
  private ticks: Point = [0, 0];
  private guessed: { path: string; at: number }[] = [];
  private pingedAt?: number;
  private steppedAt = 0;
  private cost = 0;

  constructor(private readonly match: Match) {}

  /** Gives the way to stop. */
  start(): () => void {
    const { match } = this;
    const isWanted = computed(
      () => Boolean(match.view.value?.scene?.sight.open) && predicts.value && !isExported,
    );
    match.onMirror = (message) => isWanted.peek() && this.guarded(() => this.hear(message));
    const stops = [
      effect(() => {
        match.welcomes.value;
        if (!isWanted.value) return;
        this.lead = new Lead();
        this.pingedAt = undefined;
        const ping = () => {
          if (this.pingedAt === undefined) match.connection.send({ type: "ping" });
          this.pingedAt ??= performance.now();
        };
        const timer = setInterval(() => (this.mirror || this.backlog) && ping(), PINGS);
        ping();
        void match.connection.request({ type: "mirror" }).then((refusal) => refusal && this.stop(refusal));
        return () => {
          clearInterval(timer);
          this.stop(null);
        };
      }),
      effect(() => {
        match.seat.value;
        untracked(() => this.watch());
      }),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }

  private stop(reason: string | null): void {
    const { mirror } = this;
    this.mirror = this.backlog = undefined;
    this.view.value = null;
    this.absence.value = reason;
    this.guarded(() => mirror?.free());
  }

  /** Whatever goes wrong here, the server's own view is still there to be shown. */
  private guarded<Answer>(work: () => Answer): Answer | undefined {
    try {
      return work();
    } catch (error) {
      this.stop(reasonOf(error));
    }
  }

  private hear(message: ServerMessage): void {
    const now = performance.now();
    if (message.type === "pong" && this.pingedAt !== undefined) {
      this.lead.noteTrip(now - this.pingedAt);
      this.pingedAt = undefined;
    }
    if (message.type === "unmirrored") this.stop(message.reason);
    if (message.type === "mirror") void this.begin(message).catch((error) => this.stop(reasonOf(error)));
    if (message.type !== "inputs") return;
    this.lead.noteTick(message.tick, now);
    this.backlog?.push(message.inputs);
    this.mirror?.confirm(message.inputs);
    this.doubt();
  }

  private async begin({ engine, replay }: { engine: string; replay: string }): Promise<void> {
    this.stop(null);
    const [backlog, came]: [string[], number] = [[], performance.now()];
    this.backlog = backlog;
    const { Mirror } = await loadEngine(new URL(engine, location.href).href);
    if (this.backlog !== backlog) return;
    [this.mirror, this.backlog, this.cost] = [new Mirror(replay), undefined, 0];
    if (backlog.length === 0) this.lead.noteTick(this.mirror.tick(), came);
    for (const inputs of backlog) this.mirror.confirm(inputs);
    this.mirror.correct();
    this.watch();
  }

  private watch(): void {
    if (!this.mirror) return;
    const view: View = JSON.parse(this.mirror.watch(this.match.seat.value));
    this.drifts = new Drifts();
    if (view.scene) this.drifts.advance(view.scene);
    this.missiles = this.drifts.draw(1, 0);
    this.view.value = view;
  }

  private doubt(): void {
    this.isStale = true;
    if (this.mirror) this.wake();
  }

  /** Gives the tick that the controls are guessed to follow. */
  control(seat: string, stick: Point, held: string[]): number | undefined {
    const controls = { seat, stick: stick.map((part) => Math.round(100 * part)), held };
    return this.expect(JSON.stringify({ controls })) ? this.mirror?.tick() : undefined;
  }

  async move(move: string, isDone: Promise<boolean>): Promise<void> {
    const [{ mirror }, input] = [this, JSON.stringify({ move: { seat: this.match.seat.peek(), move } })];
    if (!this.expect(input) || (await isDone) || mirror !== this.mirror) return;
    mirror?.withdraw(input);
    this.doubt();
  }

  private expect(input: string): boolean | undefined {
    // A world at rest has had no frames.
    if (performance.now() - this.steppedAt > 50) untracked(() => this.step(performance.now()));
    this.wake();
    return this.guarded(() => this.mirror?.expect(input));
  }

  /** Those of the server's sounds that were not guessed. */
  unheard(sounds: Sound[]): Sound[] {
    return sounds.filter(({ path }) => {
      const place = this.guessed.findIndex(
        (own) => own.path === path && performance.now() - own.at < UNHEARD,
      );
      return place < 0 || !this.guessed.splice(place, 1);
    });
  }

  /** Brings the guess up to a frame, and gives whether there is more to show. */
  step(now: number): boolean {
    const [{ mirror }, began] = [this, performance.now()];
    const view = this.view.peek();
    const isBusy = mirror && view && this.guarded(() => this.guess(mirror, view, now));
    this.cost += (Math.min(4 * SLOWEST, performance.now() - began) - this.cost) / 100;
    if (mirror && this.cost > SLOWEST) this.stop("This device is too slow for it.");
    this.steppedAt = now;
    return Boolean(isBusy);
  }

  private guess(mirror: Mirror, last: View, now: number): boolean {
    let view = last;
    const take = (json: string): Scene | undefined => {
      const delta: ViewDelta | null = JSON.parse(json);
      if (delta) view = updated(view, delta);
      if (delta?.shift?.sounds) this.sound(delta.shift.sounds, now);
      return view.scene;
    };
    const corrected = this.isStale && take(mirror.correct());
    if (corrected) this.drifts.correct(corrected);
    this.isStale = false;
    const [tick, before] = [this.lead.tickAt(now), mirror.tick()];
    const scene = take(mirror.advance(Math.ceil(tick)));
    if (scene && mirror.tick() > before) {
      this.drifts.advance(scene);
      this.ticks = [before, mirror.tick()];
    } else if (scene && view !== last) this.drifts.correct(scene);
    const [from, to] = this.ticks;
    this.missiles = this.drifts.draw(
      clamp((tick - from) / (to - from || 1), 0, 1),
      Math.max(0, now - this.steppedAt),
    );
    this.view.value = view;
    return (
      mirror.isBusy() ||
      this.drifts.isMoving ||
      tick < to ||
      this.missiles.some(({ missile }) => missile?.cycle)
    );
  }

  private sound(sounds: Sound[], at: number): void {
    this.guessed = this.guessed.filter((own) => at - own.at < UNHEARD);
    const fresh = sounds.filter(
      ({ path }) => !this.guessed.some((own) => own.path === path && at - own.at < ECHO),
    );
    this.guessed.push(...fresh.map(({ path }) => ({ path, at })));
    this.onSounds(fresh);
  }
}
