// How the visitor looks at the boards: which way round, and how close.

import { computed, effect, signal } from "@preact/signals";
import { call, matchPath } from "../../net/http";
import type { View } from "../../protocol/generated";
import type { Match } from "../match";
import { startsAtTop } from "./sides";

export class Viewpoint {
  /** The visitor's choice. Null leaves it to the size of the tiles. */
  readonly zoom = signal<boolean | null>(null);
  /** Whether the boards are zoomed, or null if they are large enough without. */
  readonly zoomed = signal<boolean | null>(null);
  private readonly atTop = signal(new Map<string, boolean>());
  private readonly turnedByHand = signal(false);

  /** Players who share one screen share one way up, so it turns only if it suits them all. */
  readonly flipped = computed(() => {
    const held = [...this.match.held.value.keys()];
    const suitsAll = held.length > 0 && held.every((seat) => this.atTop.value.get(seat));
    return suitsAll !== this.turnedByHand.value;
  });

  constructor(private readonly match: Match) {
    effect(() => {
      for (const [seat, token] of match.held.value) {
        if (!this.atTop.peek().has(seat)) void this.findSide(seat, token);
      }
    });
  }

  flip = () => {
    this.turnedByHand.value = !this.turnedByHand.value;
  };

  private async findSide(seat: string, token: string): Promise<void> {
    const now = this.match.seat.peek() === seat ? this.match.view.peek() : null;
    const path = matchPath(this.match.id, "turns", 0);
    // If this fails, the next welcome asks again.
    const opening = now?.turn === 0 ? now : await call<View>("GET", path, { token }).catch(() => null);
    if (opening) this.atTop.value = new Map(this.atTop.peek()).set(seat, startsAtTop(opening, seat));
  }
}
