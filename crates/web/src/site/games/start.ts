// Makes a match and goes to it.

import { call, pagePath } from "../net/http";
import { seatBot, takeSeat } from "../net/seats";
import type { CreatedMatch, NewMatch, Strength } from "../protocol/generated";

export interface Choice {
  players?: number;
  /** Bots of this strength take every seat but the first. */
  bots?: Strength;
  turnSeconds?: number;
  options?: Record<string, string>;
}

export async function startMatch(
  game: string,
  { players, bots, turnSeconds, options }: Choice,
): Promise<void> {
  const body: NewMatch = { game, players, options, clock: turnSeconds ? { turnSeconds } : undefined };
  const { id, seats } = await call<CreatedMatch>("POST", "/api/matches", { body });
  const [first, ...others] = seats;
  // With no other person to come, there is no seat to choose.
  if (first && (bots || others.length === 0)) await takeSeat(id, first.name);
  if (bots) await Promise.all(others.map(({ name }) => seatBot(id, name, bots)));
  location.assign(pagePath(id));
}
