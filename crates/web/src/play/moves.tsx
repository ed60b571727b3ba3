// The move list, which steps through the match. The server words each move as this viewer saw it.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { LookCanvas } from "../draw/canvas";
import { call, matchPath } from "../net/http";
import type { Step, View } from "../protocol/generated";
import { IconButton } from "../ui/icon";
import { Scroll } from "./log";
import type { Match } from "./match";

/** The server replays the match for each list, so it is asked no more often than this. */
const REST = 700;

function useSteps(match: Match, turn: number): Step[] | null {
  const [steps, setSteps] = useState<Step[] | null>(null);
  const asked = useRef(0);
  const [token, welcomes] = [match.token.value, match.welcomes.value];
  useEffect(() => {
    const timer = setTimeout(
      async () => {
        const mine = Date.now();
        asked.current = mine;
        // If this fails, the next turn or welcome asks again.
        const steps = await call<Step[]>("GET", matchPath(match.id, "history"), { token }).catch(() => null);
        if (steps && asked.current === mine) setSteps(steps);
      },
      Math.max(0, asked.current + REST - Date.now()),
    );
    return () => clearTimeout(timer);
  }, [match, token, welcomes, turn]);
  // The server may be ahead of a pause that is still being watched.
  return steps?.slice(0, turn) ?? null;
}

export function Moves({ match, view }: { match: Match; view: View }) {
  const steps = useSteps(match, view.turn);
  const list = useRef<HTMLOListElement>(null);
  /** The turn last asked for, from which a quick second step goes on. */
  const wanted = useRef<number>(null);
  const at = match.past.value?.turn ?? view.turn;

  const show = (to: number) =>
    match.attempt(async () => {
      const [turn, seat] = [Math.max(0, to), match.seat.value];
      wanted.current = turn;
      try {
        const path = matchPath(match.id, "turns", turn);
        const past =
          turn < view.turn
            ? { turn, view: await call<View>("GET", path, { token: match.token.value }) }
            : null;
        if (wanted.current === turn && seat === match.seat.value) match.past.value = past;
      } finally {
        if (wanted.current === turn) wanted.current = null;
      }
    });
  const step = (by: number) => show((wanted.current ?? at) + by);
  const onKeyDown = (event: KeyboardEvent) => {
    const by = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
    if (!by) return;
    event.preventDefault();
    void step(by);
  };

  // Only the list scrolls: on a phone, scrolling the page would take the board out of sight.
  useLayoutEffect(() => {
    const [item, box] = [list.current?.children[Math.max(0, at - 1)], list.current?.parentElement];
    if (item instanceof HTMLElement && box) box.scrollTo(0, item.offsetTop - box.clientHeight / 2);
  }, [at]);

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the arrow keys are a shortcut for the buttons inside.
    <div class="moves" onKeyDown={onKeyDown}>
      <div class="stepper">
        <IconButton icon="first" label="Opening position" idle={at === 0} onClick={() => show(0)} />
        <IconButton icon="back" label="Previous move" idle={at === 0} onClick={() => step(-1)} />
        <IconButton icon="forward" label="Next move" idle={at === view.turn} onClick={() => step(1)} />
        <IconButton
          icon="last"
          label="Latest position"
          idle={at === view.turn}
          onClick={() => show(view.turn)}
        />
      </div>
      <Scroll label="Move list">
        {view.turn === 0 && <p class="muted">No moves yet.</p>}
        <ol ref={list}>
          {steps?.map(({ seat, text }, index) => {
            const look = view.seats.find(({ name }) => name === seat)?.look;
            return (
              <li key={index}>
                <button
                  type="button"
                  tabIndex={-1}
                  aria-current={index + 1 === at}
                  onClick={() => show(index + 1)}
                >
                  <span class="muted">{index + 1}</span>
                  {look && <LookCanvas look={look} size={16} pictures={match.table.value?.pictures ?? ""} />}
                  <span>{text}</span>
                </button>
              </li>
            );
          })}
        </ol>
      </Scroll>
    </div>
  );
}
