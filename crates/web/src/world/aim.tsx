// While a throw or a shot is aimed, the line follows the pointer, and letting go sends it.

import type { Parts } from "./parts";

export function Aim({ pilot, viewer }: Parts) {
  if (!pilot.aim.value) return null;
  const point = ({ clientX, clientY }: PointerEvent) => {
    const [[x, y], from] = [viewer.under([clientX, clientY]), viewer.self];
    if (from) pilot.turnAim((Math.atan2(y - from[1], x - from[0]) * 180) / Math.PI);
  };
  const release = (event: PointerEvent) => {
    point(event);
    if (event.button === 0) pilot.shoot();
  };
  return <div class="aim" onPointerDown={point} onPointerMove={point} onPointerUp={release} />;
}
