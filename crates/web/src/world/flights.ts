// Where missiles are drawn: between two updates, and just so far behind the server that the later one has come.

import type { Scene, ThingView } from "../protocol/generated";
import { both, clamp } from "./geometry";

export const TICKS_A_MILLI = 0.06;
/** Ticks between updates while anything flies. A longer gap was a rest. */
const [USUAL_GAP, LONGEST_GAP] = [3, 6];
/** Milliseconds for which an update that came late is remembered. */
const MEMORY = 3000;
/** The most ticks by which jitter may hold the picture back. Further from where it should be, it jumps. */
const MOST_DELAY = 18;
/** How much faster or slower than the world it may run, to get there. */
const SLEW = 0.08;

interface Frame {
  tick: number;
  missiles: Map<number, ThingView>;
}

/** By id, from the back. */
export function missilesOf({ things }: Scene): Map<number, ThingView> {
  const sorted = things.filter(({ missile }) => missile).sort((a, b) => (a.layer ?? 0) - (b.layer ?? 0));
  return new Map(sorted.map((thing) => [thing.id, thing]));
}

export function between(from: ThingView, to: ThingView | undefined, share: number): ThingView {
  if (!to || to === from || to.missile?.warps !== from.missile?.warps) return from;
  const [{ angle = 0, faded = 0 } = {}, next] = [from.missile, to.missile];
  const turn = (((next?.angle ?? 0) - angle + 540) % 360) - 180;
  const at = both((axis) => from.rect.at[axis] + (to.rect.at[axis] - from.rect.at[axis]) * share);
  return {
    ...from,
    rect: { at, size: from.rect.size },
    missile: {
      ...from.missile,
      angle: angle + turn * share,
      faded: faded + ((next?.faded ?? 0) - faded) * share,
    },
  };
}

export class Flights {
  /** As they are in the frame that is being drawn, from the back. */
  missiles: ThingView[] = [];
  private frames: Frame[] = [];
  /** For each recent update: the world's tick less this page's, at the moment when it began to be needed. */
  private leads: { at: number; lead: number }[] = [];
  /** The tick that is drawn, less this page's. */
  private lead = 0;
  private drawnAt = 0;

  /** With no `tick`, no missile has moved. */
  follow(scene: Scene, tick: number | undefined, now: number): void {
    const [missiles, last] = [missilesOf(scene), this.frames.at(-1)];
    if (!last || tick === undefined || tick === last.tick) {
      this.frames.splice(-1, 1, { tick: last?.tick ?? Number.NEGATIVE_INFINITY, missiles });
      return;
    }
    const hasRested = tick < last.tick || tick - last.tick > LONGEST_GAP;
    const start = hasRested ? tick - USUAL_GAP : last.tick;
    this.frames = [
      ...this.frames.filter((frame) => frame.tick < start),
      { ...last, tick: start },
      { tick, missiles },
    ];
    this.leads = [
      ...this.leads.filter(({ at }) => now - at < MEMORY),
      { at: now, lead: start - now * TICKS_A_MILLI },
    ];
    if (this.leads.length === 1) this.lead = this.wanted;
  }

  /** For a scene that does not follow from the last. */
  forget(): void {
    [this.frames, this.leads] = [[], []];
  }

  private get wanted(): number {
    const leads = this.leads.map(({ lead }) => lead);
    return leads.length === 0
      ? this.lead
      : Math.max(Math.min(...leads), Math.max(...leads) - MOST_DELAY) - 0.5;
  }

  /** Gives whether there is more to show. */
  step(now: number): boolean {
    const [error, most] = [this.wanted - this.lead, (now - this.drawnAt) * TICKS_A_MILLI * SLEW];
    this.lead += Math.abs(error) > MOST_DELAY ? error : clamp(error, -most, most);
    this.drawnAt = now;
    const tick = now * TICKS_A_MILLI + this.lead;
    const passed = this.frames.findLastIndex((frame) => frame.tick <= tick);
    this.frames.splice(0, passed);
    const [from, to] = this.frames;
    const share = from && to ? clamp((tick - from.tick) / (to.tick - from.tick), 0, 1) : 0;
    this.missiles = Array.from(from?.missiles.values() ?? [], (own) =>
      between(own, to?.missiles.get(own.id), share),
    );
    return to !== undefined || this.missiles.some(({ missile }) => missile?.cycle);
  }

  /** The seconds until a tick is drawn. */
  until = (tick: number, now: number) => clamp(tick - now * TICKS_A_MILLI - this.lead, 0, MOST_DELAY) / 60;
}
