// Hides the boards while a device passes between players who keep secrets from each other.

import { useLayoutEffect, useRef } from "preact/hooks";
import { LookCanvas } from "../draw/canvas";
import type { View } from "../protocol/generated";
import type { Match } from "./match";

export function Cover({ match, view }: { match: Match; view: View }) {
  const button = useRef<HTMLButtonElement>(null);
  const seat = view.seats.find(({ name }) => name === match.seat.value);
  const line = view.log.findLast((line) => !line.private);
  useLayoutEffect(() => {
    if (document.activeElement === document.body) button.current?.focus({ preventScroll: true });
  }, []);
  const uncover = () => {
    match.hotseat.covered.value = false;
  };
  return (
    <div class="cover">
      {seat && <LookCanvas look={seat.look} size={72} pictures={match.table.value?.pictures ?? ""} />}
      <h2>For {seat?.name}’s eyes only</h2>
      {line && <p>{line.text}</p>}
      <button ref={button} type="button" class="button primary" onClick={uncover}>
        I am {seat?.name}: show the board
      </button>
    </div>
  );
}
