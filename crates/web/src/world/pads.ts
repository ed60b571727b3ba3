// Gamepads, which may be plugged in at any time, and which a page must ask how they stand.

import type { Point } from "./geometry";

export interface Pad {
  stick: Point;
  /** The four under the right thumb, from the lowest. */
  buttons: boolean[];
}

const POLL = 25;
/** A stick at rest is seldom quite in the middle. */
const SLACK = 0.2;
/** Of the standard layout's cross. */
const [UP, DOWN, LEFT, RIGHT] = [12, 13, 14, 15];

function read({ axes: [x = 0, y = 0], buttons }: Gamepad): Pad {
  const down = (index: number) => Number(buttons[index]?.pressed ?? false);
  return {
    stick: Math.hypot(x, y) > SLACK ? [x, y] : [down(RIGHT) - down(LEFT), down(DOWN) - down(UP)],
    buttons: buttons.slice(0, 4).map(({ pressed }) => pressed),
  };
}

/** Tells how they all stand, often, while there are any. Without the focus, nothing is held. */
export function watchPads({ signal }: AbortController, tell: (pads: Pad[]) => void): void {
  let timer: ReturnType<typeof setTimeout>;
  const poll = () => {
    clearTimeout(timer);
    // Some browsers keep gamepads from pages served over plain HTTP.
    const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
    if (signal.aborted) return;
    tell(pads.map((pad) => (document.hasFocus() ? read(pad) : { stick: [0, 0], buttons: [] })));
    if (pads.length > 0) timer = setTimeout(poll, POLL);
  };
  addEventListener("gamepadconnected", poll, { signal });
  poll();
}
