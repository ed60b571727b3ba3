// A world's time, which passes with the page's frames, and so stands still while the page is hidden.

import { TICKS_A_MILLI } from "../world/flights";

/** The most ticks of one frame, and of one input. */
const [LATE, AT_ONCE] = [10, 200_000];

export class Time {
  /** Ticks that have passed, and that the world has yet to have. */
  private owed = 0;
  private due?: number;
  private last = 0;
  private request = 0;

  constructor(private readonly tick: (count: number) => void) {}

  /** Says after how many ticks something will happen, if anything will. */
  expect(due: number | undefined): void {
    this.due = due;
    if (due === undefined || this.request) return;
    this.last = performance.now();
    this.request = requestAnimationFrame(this.frame);
  }

  catchUp(): void {
    // A world at rest has no frames, and its time passes all the same.
    if (!this.request && this.last) this.owed += (performance.now() - this.last) * TICKS_A_MILLI;
    if (!this.request && this.last) this.last = performance.now();
    const count = Math.floor(this.owed);
    this.owed -= count;
    if (count > 0) this.tick(Math.min(count, AT_ONCE));
  }

  /** For a world whose time begins now. */
  restart(): void {
    [this.owed, this.last] = [0, performance.now()];
  }

  private frame = (now: number): void => {
    this.owed += Math.min(LATE, Math.max(0, now - this.last) * TICKS_A_MILLI);
    this.last = now;
    if (this.owed >= (this.due ?? Number.POSITIVE_INFINITY)) this.catchUp();
    this.request = this.due === undefined ? 0 : requestAnimationFrame(this.frame);
  };
}
