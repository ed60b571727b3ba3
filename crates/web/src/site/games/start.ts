// Makes a match and goes to it.

import { call } from "../../net/http";
import { keepTokens, recall, visits } from "../../net/memory";
import { displayName, goToMatch, seatBot, takeSeat } from "../../net/seats";
import { paying } from "../../net/tolls";
import type { Choice } from "../../play/options";
import type { CreatedMatch, NewMatch, Shape } from "../../protocol/generated";
import type { QuickMatch, Seated } from "../generated";

export async function startMatch(
  game: string,
  { players, bots, turnSeconds, options, isPublic }: Choice,
): Promise<void> {
  const body: NewMatch = {
    game,
    players,
    options,
    public: isPublic,
    clock: turnSeconds ? { turnSeconds } : undefined,
  };
  const { id, seats } = await call<CreatedMatch>("POST", "/api/matches", { body });
  const [first, ...others] = seats;
  // With no other person to come, there is no seat to choose, and the lobby lists only a match that has a player.
  if (first && (bots || isPublic || others.length === 0)) await paying(game, () => takeSeat(id, first.name));
  if (bots) await Promise.all(others.map(({ name }) => seatBot(id, name, bots)));
  goToMatch(id);
}

/** Of the matches that this browser has a seat in, those that a quick match is told of. */
const LATELY = 20;

export async function quickMatch(game: string): Promise<void> {
  const held = visits()
    .slice(0, LATELY)
    .map(({ id }) => id);
  const body: QuickMatch = {
    game,
    held,
    name: displayName.value || undefined,
    shape: recall<Shape>("shape"),
  };
  const { id, token } = await paying(game, () => call<Seated>("POST", "/api/lobby/seats", { body }));
  if (token) keepTokens(id, [token]);
  goToMatch(id);
}
