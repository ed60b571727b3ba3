// Shows the player's steps before the server has answered them, from what is in sight alone.

import { signal } from "@preact/signals";
import type { Scene, ThingView } from "../protocol/generated";
import { both, type Point } from "./geometry";

/** Each with its bit among walls. */
const SIDES: Record<string, { by: Point; bit: number; opposite: string }> = {
  up: { by: [0, -1], bit: 1, opposite: "down" },
  down: { by: [0, 1], bit: 2, opposite: "up" },
  left: { by: [-1, 0], bit: 4, opposite: "right" },
  right: { by: [1, 0], bit: 8, opposite: "left" },
};

/** The handle after a step, which is only a turn unless the way is plainly open. Where a door leads is not guessed. */
export function stepped({ panes, cells, things }: Scene, handle: ThingView, facing: string): ThingView {
  const [side, pane, turned] = [
    SIDES[facing],
    panes.find(({ id }) => id === handle.pane),
    { ...handle, facing },
  ];
  const [x = Number.NaN, y = Number.NaN] = handle.tile?.split(",").map(Number) ?? [];
  if (!side || !pane?.grid || pane.grid.ends) return turned;
  const [toX, toY, unit] = [x + side.by[0], y + side.by[1], pane.rect.size[0] / pane.grid.columns];
  if (!(toX >= 0 && toY >= 0 && toX < pane.grid.columns && toY < pane.grid.rows)) return turned;
  const tile = `${toX},${toY}`;
  const edges: Record<string, string | undefined> = { [`${x},${y}`]: facing, [tile]: side.opposite };
  const near = things.filter(
    (thing) => thing.pane === pane.id && thing.id !== handle.id && edges[thing.tile ?? ""],
  );
  const borders = near.filter((thing) => thing.border?.side === edges[thing.tile ?? ""]);
  const hasGap = borders.some(({ kind }) => kind !== "wall");
  const isBlocked =
    borders.some(
      ({ kind, border }) =>
        (kind === "door" && (!border?.open || border.line)) || (kind === "wall" && !hasGap),
    ) ||
    near.some((thing) => thing.tile === tile && thing.solid && !thing.border && thing.kind !== "player") ||
    cells.some(({ walls = 0, part, solid, ...cell }) => {
      const edge = cell.pane === pane.id && SIDES[edges[`${cell.x},${cell.y}`] ?? ""];
      return edge && (part || (solid && edge !== side) || (walls & edge.bit && !hasGap));
    });
  const at = both((axis) => handle.rect.at[axis] + side.by[axis] * unit);
  return isBlocked ? turned : { ...turned, tile, rect: { ...handle.rect, at } };
}

export class Steps {
  /** The handle as it was at the last answer, and the steps that have been sent since. */
  private readonly walk = signal<{ from?: ThingView; sides: string[] }>({ sides: [] });

  constructor(private readonly known: () => Scene | undefined) {}

  private get handle(): ThingView | undefined {
    const scene = this.known();
    return scene?.sight.table
      ? undefined
      : scene?.things.find(({ id, missile }) => id === scene.you?.id && !missile);
  }

  /** A step's change comes before its answer, so until then the guess starts from the earlier place. */
  async expect(move: string, answer: Promise<unknown>): Promise<void> {
    if (!Object.hasOwn(SIDES, move)) return;
    const { from, sides } = this.walk.value;
    this.walk.value = { from: sides.length > 0 ? from : this.handle, sides: [...sides, move] };
    await answer;
    this.walk.value = { from: this.handle, sides: this.walk.value.sides.slice(1) };
  }

  get scene(): Scene | undefined {
    const [scene, { from, sides }] = [this.known(), this.walk.value];
    const handle = sides.length > 0 && this.handle;
    if (!scene || !handle || from?.pane !== handle.pane) return scene;
    const start: ThingView = { ...handle, tile: from.tile, rect: from.rect };
    const end = sides.reduce((own, side) => stepped(scene, own, side), start);
    return { ...scene, things: scene.things.map((thing) => (thing === handle ? end : thing)) };
  }
}
