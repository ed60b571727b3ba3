// Tells a screen reader what changed on the board, which a sighted player sees slide.

import { useEffect, useState } from "preact/hooks";
import type { View } from "../protocol/generated";
import type { Match } from "./match";
import { changeWords } from "./words";

/** A bot may answer before the last move has been read out, so a few stay to be queued. */
const KEPT = 3;

export function Announcer({ match }: { match: Match }) {
  const [said, setSaid] = useState<{ count: number; words: string }[]>([]);
  const seat = match.seat.value;
  useEffect(() => {
    let [before, count]: [View | null, number] = [null, 0];
    setSaid([]);
    return match.shown.subscribe((after) => {
      // The difference between two seats' views is their secrets.
      const mine = match.seat.peek() === seat && !match.hotseat.covered.peek();
      const words = mine && before && after && changeWords(before, after);
      if (words) setSaid((earlier) => [...earlier, { count: count++, words }].slice(-KEPT));
      before = after;
    });
  }, [match, seat]);

  return (
    <div class="spoken" aria-live="polite">
      {said.map(({ count, words }) => (
        <p key={count}>{words}.</p>
      ))}
    </div>
  );
}
