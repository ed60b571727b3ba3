// The dice that were rolled last. A new roll tumbles before it shows its numbers.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Dice, Die } from "../protocol/generated";
import { prefersStill } from "../ui/screen";
import { TUMBLE_SECONDS } from "./feed";
import { listed } from "./words";

/** The places of each face's pips, on a grid of nine numbered row by row. */
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];
const BOUNCES = 6;
const MOST_SHOWN = 8;

function Face({ sides, value }: Die) {
  const pips = sides === 6 ? PIPS[value - 1] : undefined;
  const dot = (place: number) => `M${7 + (place % 3) * 5} ${7 + Math.floor(place / 3) * 5}h0`;
  return (
    <span class="die">
      {pips ? (
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d={[...pips].map(Number).map(dot).join("")} />
        </svg>
      ) : (
        value
      )}
    </span>
  );
}

export function DiceTray({ dice }: { dice: Dice }) {
  const seen = useRef(dice.rolled);
  const [bounces, setBounces] = useState(0);
  useLayoutEffect(() => {
    if (dice.rolled > seen.current && !prefersStill.peek()) setBounces(BOUNCES);
    seen.current = dice.rolled;
  }, [dice.rolled]);
  useLayoutEffect(() => {
    const timer = bounces
      ? setTimeout(() => setBounces(bounces - 1), (TUMBLE_SECONDS * 800) / BOUNCES)
      : undefined;
    return () => clearTimeout(timer);
  }, [bounces]);

  if (dice.faces.length === 0) return null;
  const label = `${dice.by} rolled ${listed(dice.faces.map(({ value }) => `${value}`))}`;
  return (
    <div class={`dice ${bounces ? "tumbling" : ""}`} role="img" aria-label={label} title={label}>
      {dice.faces.slice(-MOST_SHOWN).map(({ sides, value }, at) => (
        <Face key={at} sides={sides} value={((value - 1 + bounces * 5) % sides) + 1} />
      ))}
    </div>
  );
}
