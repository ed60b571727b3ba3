// A stick and buttons on the glass, for one seat.

import { both, type Point } from "../geometry";
import { idle, type Sticks } from "./sticks";

/** The share of the base's radius at which the stick is fully over. */
const THROW = 0.6;

type Touch = PointerEvent & { currentTarget: HTMLElement };

export function Thumbs({ sticks, place }: { sticks: Sticks; place: number }) {
  const now = () => sticks.thumbs.value[place] ?? idle();
  const { stick, buttons } = now();
  const push = ({ currentTarget: base, pointerId, clientX, clientY }: Touch) => {
    if (!base.hasPointerCapture(pointerId)) return;
    const { left, top, width } = base.getBoundingClientRect();
    const offset: Point = [clientX - left - width / 2, clientY - top - width / 2];
    const full = Math.max((THROW * width) / 2, Math.hypot(...offset));
    sticks.touch(place, { stick: both((axis) => offset[axis] / full) });
  };
  const hold = (index: number, isDown: boolean) =>
    sticks.touch(place, {
      buttons: sticks.buttons.map((_, own) => (own === index ? isDown : Boolean(now().buttons[own]))),
    });
  const grab = (event: Touch) => event.currentTarget.setPointerCapture(event.pointerId);
  return (
    <fieldset
      class="thumbs"
      aria-label={`Controls of ${sticks.seats.value[place]}`}
      onContextMenu={(event) => event.preventDefault()}
    >
      <div
        class="stick"
        onPointerDown={(event) => {
          grab(event);
          push(event);
        }}
        onPointerMove={push}
        onPointerUp={() => sticks.touch(place, { stick: [0, 0] })}
        onPointerCancel={() => sticks.touch(place, { stick: [0, 0] })}
      >
        <span style={{ translate: `${stick[0] * 60}% ${stick[1] * 60}%` }} />
      </div>
      <div class="triggers">
        {sticks.buttons.map((name, index) => (
          <button
            key={name}
            type="button"
            aria-pressed={buttons[index] ?? false}
            onPointerDown={(event) => {
              grab(event);
              hold(index, true);
            }}
            onPointerUp={() => hold(index, false)}
            onPointerCancel={() => hold(index, false)}
          >
            {name}
          </button>
        ))}
      </div>
    </fieldset>
  );
}
