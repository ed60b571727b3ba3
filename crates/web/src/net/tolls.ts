// A game's demand for its fees, which the site's own dialog answers.

import { signal } from "@preact/signals";
import { RequestError } from "./http";

export interface Demand {
  game: string;
  /** The server's sentence. */
  reason: string;
  settle(isAgreed: boolean): void;
}

export const demand = signal<Demand | null>(null);

export const isForPayment = (error: unknown): error is RequestError =>
  error instanceof RequestError && error.status === 402;

/** True once the visitor has agreed, and paid what is due. */
export function askForFees(game: string, reason: string): Promise<boolean> {
  demand.peek()?.settle(false);
  return new Promise((resolve) => {
    const settle = (isAgreed: boolean) => {
      demand.value = null;
      resolve(isAgreed);
    };
    demand.value = { game, reason, settle };
  });
}

/** Joins a game, and tries again if that needed the visitor's agreement. */
export function paying<Answer>(game: string, join: () => Promise<Answer>): Promise<Answer> {
  return join().catch(async (error) => {
    if (isForPayment(error) && (await askForFees(game, error.message))) return paying(game, join);
    throw error;
  });
}
