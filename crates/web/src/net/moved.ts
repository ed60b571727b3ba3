// The short notes of a scene's delta: things that have stepped to another cell, and missiles that have flown.

import type { Rect, Scene, ThingView } from "../protocol/generated";

const FACINGS = ["up", "down", "left", "right", "inward"];
/** Parts of a pixel, in a flight. */
const FINE = 4;

const shift = ({ at, size }: Rect, x: number, y: number): Rect => ({ at: [at[0] + x, at[1] + y], size });

/** By their first number, which is an id. */
function notes(numbers: number[], length: number): Map<number | undefined, number[]> {
  const starts = Array.from({ length: numbers.length / length }, (_, index) => index * length);
  return new Map(starts.map((start) => [numbers[start], numbers.slice(start + 1, start + length)]));
}

export function moved(scene: Scene, steps: number[], flights: number[]): Scene {
  const [stepped, flown] = [notes(steps, 2), notes(flights, 5)];
  let { sight } = scene;
  const step = (thing: ThingView, [code = 0]: number[]): ThingView => {
    const pane = scene.panes.find(({ id }) => id === thing.pane);
    const unit = pane?.grid ? pane.rect.size[0] / pane.grid.columns : 0;
    const [dx, dy] = [(code % 5) - 2, (Math.floor(code / 5) % 5) - 2];
    const [x = 0, y = 0] = thing.tile?.split(",").map((part) => Number.parseInt(part, 10)) ?? [];
    if (thing.id === scene.you?.id) sight = { ...sight, window: shift(sight.window, dx * unit, dy * unit) };
    const facing = thing.facing && FACINGS[Math.floor(code / 25)];
    return { ...thing, tile: `${x + dx},${y + dy}`, facing, rect: shift(thing.rect, dx * unit, dy * unit) };
  };
  const fly = (thing: ThingView, [x = 0, y = 0, angle, faded]: number[]): ThingView => ({
    ...thing,
    rect: { at: [x / FINE, y / FINE], size: thing.rect.size },
    missile: { ...thing.missile, angle, faded },
  });
  const things = scene.things.map((thing) => {
    const [code, flight] = [stepped.get(thing.id), flown.get(thing.id)];
    return code ? step(thing, code) : flight ? fly(thing, flight) : thing;
  });
  return { ...scene, sight, things };
}
