// The preview's past: going back to any move or tick, stepping through one, and saving it all as a test.

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { IconButton } from "../ui/icon";
import { inquire } from "./asking";
import { buffers, show } from "./buffers";
import { ask, complain, order, tell } from "./client";
import type { Timeline } from "./generated";

const POLL = 400;

export const timeline = signal<Timeline | null>(null);
/** Where the slider has been put, until the match is there. */
const goal = signal<number | null>(null);

async function refresh(): Promise<void> {
  const found = await ask<Timeline>({ type: "timeline" }).catch(() => null);
  if (JSON.stringify(found) !== JSON.stringify(timeline.value)) timeline.value = found;
}

/** One journey at a time, and then one more to wherever the slider has got to. */
async function travel(to: number): Promise<void> {
  const isUnderWay = goal.value !== null;
  goal.value = to;
  for (let reached: number | undefined; !isUnderWay && goal.value !== null; ) {
    reached = goal.value;
    await order({ type: "travel", to: reached });
    await refresh();
    if (goal.value === reached) goal.value = null;
  }
}

async function saveTest(): Promise<void> {
  const note = "Its moves so far go in the game's tests, with checks of how it now stands.";
  const name = await inquire({
    title: "What does this match show?",
    note,
    value: "",
    action: "Save as a test",
  });
  if (!name) return;
  const path = await ask<string>({ type: "saveTest", name });
  await buffers.value.get(path)?.refresh();
  await show(path);
  tell(`Saved in ${path}. A check that fails is marked there, and by \`clix test\`.`);
}

export function TimelineBar({ hasTime }: { hasTime: boolean }) {
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | null = setTimeout(async function poll() {
      if (!document.hidden) await refresh();
      timer &&= setTimeout(poll, POLL);
    });
    return () => {
      clearTimeout(timer ?? undefined);
      timer = null;
    };
  }, []);
  if (!timeline.value) return null;
  const { first, last, tick, moves, isFrozen, loss } = timeline.value;
  const now = goal.value ?? timeline.value.now;
  const latest = moves.findLast(([moment]) => moment <= now)?.[0] ?? first;
  return (
    <section class="timeline" aria-label="Timeline">
      {loss && <p class="complaint">{loss}</p>}
      <div class="tools">
        <IconButton
          icon={isFrozen ? "play" : "pause"}
          label={isFrozen ? "Play on from here" : "Pause time and bots"}
          onClick={() => order({ type: "freeze", isFrozen: !isFrozen }).then(refresh)}
        />
        <IconButton icon="back" label="Go back" idle={now <= first} onClick={() => travel(now - 1)} />
        <input
          type="range"
          aria-label="Moment"
          min={first}
          max={last}
          value={now}
          onInput={({ currentTarget }) => travel(currentTarget.valueAsNumber)}
        />
        <IconButton icon="forward" label="Go forward" idle={now >= last} onClick={() => travel(now + 1)} />
        {hasTime && <span class="muted tick">tick {tick}</span>}
      </div>
      <div class="tools">
        <select
          aria-label="Move"
          value={latest}
          onChange={({ currentTarget }) => travel(Number(currentTarget.value))}
        >
          <option value={first}>The start</option>
          {moves.map(([moment, text]) => (
            <option key={moment} value={moment}>
              {text}
            </option>
          ))}
        </select>
        <button
          type="button"
          class="tool"
          title="Runs the code of this move or tick again, in the debugger"
          disabled={now <= first}
          onClick={() => order({ type: "retrace", to: isFrozen || latest === first ? now : latest })}
        >
          Step through it
        </button>
        <button type="button" class="tool" onClick={() => saveTest().catch(complain)}>
          Save as a test
        </button>
      </div>
    </section>
  );
}
