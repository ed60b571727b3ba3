// Which of the seats that one device holds is on its screen, and whether the screen must be covered first.

import { batch, signal } from "@preact/signals";
import type { View } from "../protocol/generated";

export interface Held {
  seat: string;
  view: View;
  /** A person may answer this view now: it has an ask, is up to date, and no bot plays the seat. */
  asked: boolean;
  behind: boolean;
}

/** How long a player may look at what their move did, before the board is covered for the next. */
const LINGER = 1400;

const secretsOf = ({ boards, seats, log, dice, scene }: View) =>
  JSON.stringify([boards, seats, dice, scene?.things, log.map((line) => line.text)]);

/** Only a board or a table is ever covered. */
const hasCover = ({ scene }: View) => !scene || (Boolean(scene.sight.table) && !scene.sight.buttons);

export const differ = (a: View, b: View) => hasCover(a) && secretsOf(a) !== secretsOf(b);

/** Each seat's delta comes in a message of its own, so for a moment one view may be an input ahead. */
const inStep = (a: View, b: View) => a.turn === b.turn && a.waiting.join() === b.waiting.join();

export class Hotseat {
  /** Null for a spectator. */
  readonly seat = signal<string | null>(null);
  /** The seat's view must not show until its player says that they hold the device. */
  readonly covered = signal(false);
  private timer?: ReturnType<typeof setTimeout>;

  follow(held: Held[]): void {
    clearTimeout(this.timer);
    const current = held.find(({ seat }) => seat === this.seat.peek());
    const next = held.find(({ asked }) => asked);
    if (!current) {
      const first = next ?? held[0];
      const secret = held.some(({ view }) => first && !view.result && differ(view, first.view));
      this.show(first?.seat ?? null, secret);
    } else if (current.view.result) {
      this.covered.value = false;
    } else if (next && !current.asked && !current.behind && inStep(current.view, next.view)) {
      if (differ(current.view, next.view)) this.timer = setTimeout(() => this.show(next.seat, true), LINGER);
      else this.show(next.seat, this.covered.peek());
    }
  }

  /** Where nobody has a turn, the players say who is next. */
  choose(seat: string): void {
    this.show(seat, false);
  }

  private show(seat: string | null, covered: boolean): void {
    batch(() => {
      this.seat.value = seat;
      this.covered.value = covered;
    });
  }
}
