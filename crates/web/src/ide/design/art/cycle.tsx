// A missile's cycle elements, and the cycle running.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { IconButton } from "../../../ui/icon";
import type { Rec } from "../model/records";
import { docNow } from "../state";
import { Swatch } from "../swatch";
import { addFrame } from "./commands";
import { frame, type Work } from "./work";

/** The shortest that a frame shows, in seconds. */
const TICK = 1 / 60;

function Running({ rec, frames }: { rec: Rec; frames: Rec[] }) {
  const count = useSignal(0);
  const now = frames[count.value % frames.length];
  useEffect(() => {
    const timer =
      frames.length > 1
        ? setTimeout(() => count.value++, 1000 * Math.max(TICK, now?.number("Period") ?? 0))
        : undefined;
    return () => clearTimeout(timer);
  }, [count.value, frames.length]);
  return (
    <figure aria-label="Running preview" data-frame={now && frames.indexOf(now) + 1}>
      <Swatch of={rec} art={now} size={48} />
    </figure>
  );
}

export function Cycle({ work }: { work: Work }) {
  docNow();
  const frames = work.body.children("CycleElements");
  return (
    <section class="cycle" aria-label="Cycle">
      <Running rec={work.rec} frames={frames} />
      {frames.map((own, index) => (
        <button
          key={own.id}
          type="button"
          aria-label={`Frame ${index + 1}`}
          aria-pressed={own === work.art}
          onClick={() => {
            frame.value = own;
          }}
        >
          <Swatch of={work.rec} art={own} size={40} />
          <small>{own.number("Period")} s</small>
        </button>
      ))}
      <IconButton icon="plus" label="Add a frame" onClick={() => addFrame(work)} />
    </section>
  );
}
