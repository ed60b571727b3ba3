// Where predicted missiles are drawn: between their last two ticks, and on their way back from a wrong guess.

import type { Scene, ThingView } from "../protocol/generated";
import { between, missilesOf } from "./flights";
import { both, distance, type Point } from "./geometry";

/** The milliseconds in which nearly two thirds of an error goes. */
const FADING = 80;
/** An error of more pixels than this is put right at once. */
const FURTHEST = 200;

const moved = (thing: ThingView, by: Point): ThingView => ({
  ...thing,
  rect: { size: thing.rect.size, at: both((axis) => thing.rect.at[axis] + by[axis]) },
});

export class Drifts {
  /** By id, the pixels by which corrections have moved each missile since the last frame. */
  errors = new Map<number, number>();
  private fresh = new Map<number, number>();
  private earlier = new Map<number, ThingView>();
  private latest = new Map<number, ThingView>();
  private readonly drifts = new Map<number, Point>();

  /** For a later tick. */
  advance(scene: Scene): void {
    [this.earlier, this.latest] = [this.latest, missilesOf(scene)];
  }

  /** For a better guess at the same tick. Nothing is drawn elsewhere at first. */
  correct(scene: Scene): void {
    const [wrong, right] = [this.latest, missilesOf(scene)];
    this.latest = right;
    for (const [id, missile] of right) {
      const [guess, from, drift = [0, 0]] = [wrong.get(id), this.earlier.get(id), this.drifts.get(id)];
      const error = guess ? distance(guess.rect.at, missile.rect.at) : 0;
      if (!guess || error === 0) continue;
      if (error > FURTHEST || guess.missile?.warps !== missile.missile?.warps) {
        this.earlier.delete(id);
        this.drifts.delete(id);
        continue;
      }
      const by = both((axis) => missile.rect.at[axis] - guess.rect.at[axis]);
      this.fresh.set(id, error);
      this.drifts.set(
        id,
        both((axis) => drift[axis] - by[axis]),
      );
      if (from) this.earlier.set(id, moved(from, by));
    }
  }

  get isMoving(): boolean {
    return this.drifts.size > 0;
  }

  /** `share` of the way to the latest tick, and `millis` after the last frame. */
  draw(share: number, millis: number): ThingView[] {
    [this.errors, this.fresh] = [this.fresh, new Map()];
    const left = Math.exp(-millis / FADING);
    for (const [id, drift] of this.drifts) {
      const hasJumped = this.earlier.get(id)?.missile?.warps !== this.latest.get(id)?.missile?.warps;
      if (hasJumped || Math.hypot(...drift) < 0.1) this.drifts.delete(id);
      else
        this.drifts.set(
          id,
          both((axis) => drift[axis] * left),
        );
    }
    return Array.from(this.latest, ([id, missile]) => {
      const [from, drift] = [this.earlier.get(id), this.drifts.get(id)];
      const isOnItsWay = from && from.missile?.warps === missile.missile?.warps;
      const drawn = isOnItsWay ? between(missile, from, 1 - share) : missile;
      return drift ? moved(drawn, drift) : drawn;
    });
  }
}
