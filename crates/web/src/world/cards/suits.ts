// Playing cards in words, and in four colours for those who like them so.

import { signal } from "@preact/signals";
import { recall, remember } from "../../net/memory";
import type { Look, ThingView } from "../../protocol/generated";

const SUITS: Record<string, string> = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
const RANKS: Record<string, string> = { A: "ace", J: "jack", Q: "queen", K: "king" };
const COLOURS: Record<string, string> = { D: "#dd4f9a", C: "#6d7480" };

export const fourColours = signal(recall<boolean>("four colours") ?? false);

export function toggleColours(): void {
  fourColours.value = !fourColours.value;
  remember("four colours", fourColours.value);
}

const partsOf = ({ sprite }: Look) => /^cards\/(\w+)([SHDC])$/.exec(sprite ?? "")?.slice(1) ?? [];

export function suited(look: Look): Look {
  const color = fourColours.peek() && COLOURS[partsOf(look)[1] ?? ""];
  return color ? { ...look, color } : look;
}

/** "queen of hearts" */
export function cardWords({ look, name, card }: ThingView): string {
  const [rank, suit] = partsOf(look);
  if (card?.down) return "face-down card";
  return rank && suit
    ? `${RANKS[rank] ?? rank} of ${SUITS[suit]}`
    : (card?.value ?? 0) < 0
      ? `opponent's ${name}`
      : name;
}
