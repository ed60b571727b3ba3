// One viewer's view, shown at the pace that the game asks for: pauses are waited out, and dice land first.

import { signal } from "@preact/signals";
import { updated } from "../net/delta";
import type { View, ViewDelta } from "../protocol/generated";

export const TUMBLE_SECONDS = 0.55;

/** With more frames waiting than this, as when only bots play, pauses shrink until the page has caught up. */
const BACKLOG = 8;

export class Feed {
  readonly view;
  /** The view is not the latest, or is being held. */
  readonly behind = signal(false);
  private latest: View;
  private frames: { view: View; seconds: number }[] = [];
  private timer?: ReturnType<typeof setTimeout>;

  constructor(view: View) {
    this.view = signal(view);
    this.latest = view;
  }

  push(delta: ViewDelta, seconds: number, tumble: boolean): void {
    const before = this.latest;
    this.latest = updated(before, delta);
    const { dice } = this.latest;
    if (tumble && dice.rolled > before.dice.rolled) {
      this.frames.push({ view: { ...before, dice, ask: null }, seconds: TUMBLE_SECONDS });
    }
    this.frames.push({ view: this.latest, seconds });
    if (!this.behind.peek()) this.advance();
  }

  /** Skips to the latest view. */
  catchUp(): void {
    clearTimeout(this.timer);
    this.frames = [];
    this.view.value = this.latest;
    this.behind.value = false;
  }

  private advance(): void {
    const held = this.frames.findIndex((frame) => frame.seconds > 0);
    const frame = this.frames[held];
    if (!frame) {
      this.catchUp();
      return;
    }
    this.frames.splice(0, held + 1);
    this.behind.value = true;
    this.view.value = frame.view;
    const pace = Math.min(1, BACKLOG / this.frames.length) ** 2;
    this.timer = setTimeout(() => this.advance(), frame.seconds * 1000 * pace);
  }
}
