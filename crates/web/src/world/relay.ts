// Tells a game of the pointer and of keys going down and up, if it has asked to hear.

import { isTyping, nameOf } from "./keyboard";
import type { Pilot } from "./pilot";
import type { Viewer } from "./viewer";

/** Milliseconds between two `mouse-move`. */
const PAUSE = 67;

/** Gives the way to stop. */
export function relay(pilot: Pilot, viewer: Viewer): () => void {
  const stop = new AbortController();
  const tell = (event: string, what: string) => {
    if (pilot.you.value?.hears?.includes(event)) void pilot.match.sendQuietly(`${event} ${what}`);
  };
  const point = (name: string, { target, clientX, clientY }: PointerEvent) => {
    if (target instanceof Node && viewer.element?.contains(target))
      tell(name, viewer.under([clientX, clientY]).map(Math.round).join());
  };
  let latest: PointerEvent | undefined;
  const onMove = (event: PointerEvent) => {
    if (!latest) {
      setTimeout(() => {
        if (latest) point("mouse-move", latest);
        latest = undefined;
      }, PAUSE);
    }
    latest = event;
  };
  addEventListener("pointerdown", (event) => point("mouse-down", event), stop);
  addEventListener("pointerup", (event) => point("mouse-up", event), stop);
  addEventListener("pointermove", onMove, stop);

  /** By where each is, since Shift may change its character before it comes up. */
  const held = new Map<string, string>();
  const release = (code: string) => {
    const name = held.get(code);
    if (name && held.delete(code)) tell("key-up", name);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const name = nameOf(event);
    if (!name || isTyping(event) || held.has(event.code)) return;
    held.set(event.code, name);
    tell("key-down", name);
  };
  addEventListener("keydown", onKeyDown, stop);
  addEventListener("keyup", ({ code }) => release(code), stop);
  addEventListener("blur", () => [...held.keys()].forEach(release), stop);
  return () => stop.abort();
}
