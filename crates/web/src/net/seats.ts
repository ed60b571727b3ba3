// Taking seats and giving them to bots, which both the front page and a match's page do.

import { signal } from "@preact/signals";
import type { SeatToken, Shape, Strength } from "../protocol/generated";
import { call, matchPath, pagePath } from "./http";
import { keepTokens, recall, visitTo } from "./memory";
import { isEmbedded } from "./place";

export const STRENGTHS: Strength[] = ["easy", "medium", "hard"];

/** What the visitor chose to be called, or nothing. */
export const displayName = signal(recall<string>("name") ?? "");

export async function takeSeat(id: string, seat: string, name = displayName.value): Promise<void> {
  const body = { name: name || undefined, shape: recall<Shape>("shape") };
  const { token } = await call<SeatToken>("POST", matchPath(id, "seats", seat), { body });
  keepTokens(id, [token]);
}

/** Gets this browser a token for the account's seat, unless it has one. True if it has gained one. */
export async function resumeSeat(id: string): Promise<boolean> {
  const seat = await call<SeatToken | null>("POST", matchPath(id, "resume"), {
    body: { tokens: visitTo(id).tokens },
  });
  if (seat) keepTokens(id, [seat.token]);
  return seat !== null;
}

export const seatBot = (id: string, seat: string, strength: Strength, token?: string) =>
  call("PUT", matchPath(id, "seats", seat, "bot"), { body: { strength }, token });

/** A frame in another site's page may have no storage, so there the tokens go in its address, which nobody sees. */
export function goToMatch(id: string): void {
  location.assign(pagePath(id) + (isEmbedded ? `#${visitTo(id).tokens.join(",")}` : ""));
}

export function takeHandedTokens(id: string): void {
  if (isEmbedded && location.hash) keepTokens(id, location.hash.slice(1).split(","));
}
