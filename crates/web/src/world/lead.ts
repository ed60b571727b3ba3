// The tick that the server will have come to when a message that is sent now arrives there.

import { TICKS_A_MILLI } from "./flights";
import { clamp } from "./geometry";

/** Milliseconds for which a sighting of the server's tick is remembered, and how many round trips are. */
const [MEMORY, TRIPS] = [2000, 8];
/** The ticks by which a message is meant to be early, and the most that a round trip counts for. */
const [MARGIN, LONGEST_TRIP] = [1, 28];
/** How much faster or slower than the world it may run, unless it is so many ticks out that it jumps. */
const [SLEW, JUMP] = [0.06, 12];

export class Lead {
  /** The server's tick less this page's, as each message had it. */
  private offsets: { at: number; offset: number }[] = [];
  private trips: number[] = [];
  private lead?: number;
  private askedAt = 0;

  noteTick(tick: number, now: number): void {
    const recent = this.offsets.filter(({ at }) => now - at < MEMORY);
    this.offsets = [...recent, { at: now, offset: tick - now * TICKS_A_MILLI }];
  }

  noteTrip(millis: number): void {
    this.trips = [...this.trips.slice(1 - TRIPS), millis];
  }

  /** With a fraction. */
  tickAt(now: number): number {
    // The quickest way here, and the slowest round trip but one.
    const offset = Math.max(...this.offsets.map(({ offset }) => offset));
    const [slowest = 0, trip = slowest] = this.trips.toSorted((a, b) => b - a);
    const wanted = offset + Math.min(LONGEST_TRIP, trip * TICKS_A_MILLI) + MARGIN;
    const [error, most] = [
      wanted - (this.lead ?? wanted),
      Math.max(0, now - this.askedAt) * TICKS_A_MILLI * SLEW,
    ];
    this.lead =
      this.lead === undefined || Math.abs(error) > JUMP ? wanted : this.lead + clamp(error, -most, most);
    this.askedAt = now;
    return now * TICKS_A_MILLI + this.lead;
  }
}
