// Follows a mouse, pen or finger that drags a piece, on one board or from one to another.

import type { Hand } from "./hand";

/** CSS pixels that a pointer may wander and still be clicking. */
const SLACK = 6;

export const tileOf = (target: EventTarget | null) =>
  target instanceof Element ? target.closest<HTMLElement>("[data-tile]")?.dataset.tile : undefined;

/** The click that follows a drag's release would otherwise press a tile. */
function swallowClick(): void {
  const swallow = (event: Event) => event.stopPropagation();
  addEventListener("click", swallow, true);
  setTimeout(() => removeEventListener("click", swallow, true));
}

export function watchForDrag(hand: Hand, down: PointerEvent, size: number): void {
  const tile = tileOf(down.target);
  if (!down.isPrimary || down.button !== 0 || tile === undefined || !hand.choices.value.moves.has(tile))
    return;
  const over = new AbortController();
  let dragging = false;
  const on = (type: "pointermove" | "pointerup" | "pointercancel", handle: (event: PointerEvent) => void) =>
    addEventListener(type, (event) => event.pointerId === down.pointerId && handle(event), {
      signal: over.signal,
    });
  const under = ({ clientX, clientY }: PointerEvent) => tileOf(document.elementFromPoint(clientX, clientY));
  const wasSelected = hand.selected.value;

  on("pointermove", ({ clientX: x, clientY: y }) => {
    if (!dragging && Math.hypot(x - down.clientX, y - down.clientY) < SLACK) return;
    // Escape, or the end of the turn, took the piece out of the hand.
    if (dragging && !hand.drag.value) return;
    if (!dragging) hand.lift(tile);
    dragging = true;
    hand.drag.value = { x, y, size };
  });
  on("pointerup", (up) => {
    over.abort();
    if (!dragging) return;
    swallowClick();
    if (!hand.drag.value) return;
    const target = under(up);
    // A shaky tap on a target that could itself move is still the second of two taps.
    if (target === tile && wasSelected !== null && hand.choices.value.moves.get(wasSelected)?.has(tile)) {
      hand.lift(wasSelected);
    }
    hand.dropOn(target);
  });
  on("pointercancel", () => {
    over.abort();
    hand.release();
  });
}
