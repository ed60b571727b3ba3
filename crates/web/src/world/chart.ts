// What the page knows of a level: the scene that the server sends, and the ground that was seen before it.

import type { CellView, Pane, Rect, Scene, ThingView } from "../protocol/generated";
import {
  both,
  cellRect,
  covers,
  distance,
  end,
  grown,
  holds,
  isTable,
  meets,
  middle,
  type Point,
  type Table,
  trackAt,
} from "./geometry";

/** The colour of ground that has none. */
export const PAPER = "#fbf7ee";
const MOST_WINDOWS = 4000;
/** How far from a door's line a click still counts. */
const SLACK = 6;

/** Each level keeps its own, since those of a stack lie in the same place. */
interface Memory {
  windows: Rect[];
  panes: Map<number, Pane>;
  fixtures: Map<number, ThingView>;
}

const isFixture = ({ border, kind }: ThingView) => border !== undefined || kind === "scenery";

/** Missiles over borders over characters over all else. */
const height = ({ kind, border, layer = 0 }: ThingView) =>
  layer + 1000 * (kind === "missile" ? 4 : border ? 3 : kind === "player" ? 2 : kind === "npc" ? 1 : 0);

export class Chart {
  scene: Scene;
  /** From the back, with those that are only remembered. */
  panes: Pane[] = [];
  things: ThingView[] = [];
  /** All that has been in sight on this level. */
  windows: Rect[] = [];
  private readonly levels = new Map<number, Memory>();
  /** By pane, and then by row. */
  private readonly rows = new Map<number, Map<number, CellView[]>>();

  constructor(scene: Scene) {
    this.scene = scene;
    this.learn(scene);
  }

  learn(scene: Scene): void {
    const { level, window } = scene.sight;
    const memory: Memory = this.levels.get(level) ?? { windows: [], panes: new Map(), fixtures: new Map() };
    this.levels.set(level, memory);
    const isSame =
      this.panes.length > 0 && scene.cells === this.scene.cells && scene.sight === this.scene.sight;
    if (!isSame) this.learnCells(scene);
    if (!memory.windows.some((seen) => covers(seen, window))) {
      memory.windows = [...memory.windows.slice(1 - MOST_WINDOWS), window];
    }
    for (const [id, { rect }] of memory.panes) if (meets(rect, window)) memory.panes.delete(id);
    for (const [id, { rect }] of memory.fixtures)
      if (meets(grown(rect, 1), grown(window, -2))) memory.fixtures.delete(id);
    for (const { id } of scene.panes) memory.panes.delete(id);
    for (const { id } of scene.things) memory.fixtures.delete(id);
    this.panes = [...scene.panes, ...memory.panes.values()];
    this.things = [...scene.things, ...memory.fixtures.values()].sort((a, b) => height(a) - height(b));
    for (const pane of scene.panes) memory.panes.set(pane.id, pane);
    for (const thing of scene.things.filter(isFixture)) memory.fixtures.set(thing.id, thing);
    this.windows = memory.windows;
    this.scene = scene;
  }

  private learnCells({ panes, cells, sight: { window } }: Scene): void {
    for (const table of panes.filter(isTable)) {
      const rows = this.rows.get(table.id) ?? new Map<number, CellView[]>();
      this.rows.set(table.id, rows);
      for (const y of this.rowsIn(table, window)) {
        rows.set(y, rows.get(y)?.filter((cell) => !meets(cellRect(table, cell), window)) ?? []);
      }
    }
    this.put(cells);
  }

  /** Each takes the place of what was known there. */
  put(cells: CellView[]): void {
    const changed = new Map<string, [CellView, Map<string, CellView>]>();
    const keyOf = ({ x, part }: CellView) => `${x} ${part}`;
    for (const cell of cells) {
      const key = `${cell.pane} ${cell.y}`;
      const row =
        changed.get(key)?.[1] ??
        new Map(
          this.rows
            .get(cell.pane)
            ?.get(cell.y)
            ?.map((own) => [keyOf(own), own]),
        );
      row.delete(keyOf(cell));
      changed.set(key, [cell, row.set(keyOf(cell), cell)]);
    }
    for (const [{ pane, y }, row] of changed.values()) this.rows.get(pane)?.set(y, [...row.values()]);
  }

  /** In a table, a merged cell may reach down from any row above. */
  private rowsIn(table: Table, area: Rect): number[] {
    const first = table.grid.ends ? 0 : trackAt(table, 1, area.at[1]);
    return Array.from({ length: trackAt(table, 1, end(area)[1]) - first + 1 }, (_, more) => first + more);
  }

  cellsIn(table: Table, area: Rect): CellView[] {
    const rows = this.rows.get(table.id);
    const cells = this.rowsIn(table, area).flatMap((y) => rows?.get(y) ?? []);
    return cells.filter((cell) => meets(cellRect(table, cell), area));
  }

  get level(): Pane | undefined {
    return this.scene.panes.find(({ id }) => id === this.scene.sight.level);
  }

  /** Round all the levels that show together. */
  get bounds(): Rect {
    const rects = this.panes.map(({ clip }) => clip);
    if (rects.length === 0) return this.scene.sight.window;
    const at = both((axis) => Math.min(...rects.map((rect) => rect.at[axis])));
    return { at, size: both((axis) => Math.max(...rects.map((rect) => end(rect)[axis])) - at[axis]) };
  }

  private panesAt = (point: Point) =>
    this.panes.filter(({ rect, clip }) => holds(rect, point) && holds(clip, point));

  /** The colour that shows under whatever is at a point. */
  groundAt(point: Point): string {
    const panes = this.panesAt(point);
    const table = panes.findLast(isTable);
    const cell =
      table && this.cellsIn(table, grown({ at: point, size: [0, 0] }, 0.01)).findLast(({ color }) => color);
    return cell?.color ?? panes.findLast(({ color }) => color)?.color ?? PAPER;
  }

  /** As a move names it. */
  tileAt(point: Point): string | undefined {
    const table = this.panesAt(point).findLast(isTable);
    if (!table) return undefined;
    const part = this.cellsIn(table, grown({ at: point, size: [0, 0] }, 0.01)).findLast(({ tile }) => tile);
    return `@${table.id}:${part?.tile ?? both((axis) => trackAt(table, axis, point[axis])).join()}`;
  }

  /** The topmost that is in sight. */
  thingAt(point: Point, but?: number): ThingView | undefined {
    const isHit = ({ id, kind, rect, round, border, clip, card }: ThingView) => {
      if (
        id === but ||
        card?.stack ||
        kind === "scenery" ||
        kind === "opening" ||
        (clip && !holds(clip, point))
      )
        return false;
      if (round) return distance(middle(rect), point) <= Math.min(...rect.size) / 2;
      return holds(border ? grown(rect, SLACK) : rect, point);
    };
    return holds(this.scene.sight.window, point) ? this.things.findLast(isHit) : undefined;
  }
}
