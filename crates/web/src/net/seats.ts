// Taking seats and giving them to bots, which both the front page and a match's page do.

import { signal } from "@preact/signals";
import type { SeatToken, Shape, Strength } from "../protocol/generated";
import { call, matchPath } from "./http";
import { keepTokens, recall } from "./memory";

export const STRENGTHS: Strength[] = ["easy", "medium", "hard"];

/** What the visitor chose to be called, or nothing. */
export const displayName = signal(recall<string>("name") ?? "");

export async function takeSeat(id: string, seat: string, name = displayName.value): Promise<void> {
  const body = { name: name || undefined, shape: recall<Shape>("shape") };
  const { token } = await call<SeatToken>("POST", matchPath(id, "seats", seat), { body });
  keepTokens(id, [token]);
}

export const seatBot = (id: string, seat: string, strength: Strength, token?: string) =>
  call("PUT", matchPath(id, "seats", seat, "bot"), { body: { strength }, token });
