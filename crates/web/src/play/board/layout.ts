// Fits a match's boards into the room that the page has for them.

import type { Size } from "../../ui/screen";

export interface Plan extends Size {
  /** Has a caption above it. */
  named: boolean;
  /** The player picks on it, so it gets the room when there is too little for all. */
  wanted: boolean;
}

/** In CSS pixels. A board whose tiles need more than the width and height scrolls. */
export interface Fit extends Size {
  size: number;
}

export interface Layout {
  columns: number;
  fits: Fit[];
  height: number;
  /** The side of a tile on the largest board, when nothing is zoomed. */
  whole: number;
}

/** These three are also the stylesheet's, through custom properties. */
export const FRAME = 6;
export const GAP = 12;
export const CAPTION = 22;

const LARGEST = 180;
const COMFORTABLE = 30;
export const ZOOMED = 44;

const sum = (lengths: number[]) => lengths.reduce((total, length) => total + length, 0);

function rowsOf<Item>(items: Item[], columns: number): Item[][] {
  const count = Math.ceil(items.length / columns);
  return Array.from({ length: count }, (_, row) => items.slice(row * columns, (row + 1) * columns));
}

/** The room that is left for tiles, after frames, gaps and captions. */
const across = (room: Size, boards: number) => room.width - boards * 2 * FRAME - (boards - 1) * GAP;
const trim = (rows: Plan[][]) =>
  sum(rows.map((row) => 2 * FRAME + GAP + (row.some(({ named }) => named) ? CAPTION : 0))) - GAP;

function best(plans: Plan[], room: Size, scale: (plan: Plan) => number) {
  const tries = plans.map((_, index) => {
    const rows = rowsOf(plans, index + 1);
    const widths = rows.map(
      (row) => across(room, row.length) / sum(row.map((plan) => plan.width * scale(plan))),
    );
    const tall = sum(rows.map((row) => Math.max(...row.map((plan) => plan.height * scale(plan)))));
    return {
      columns: index + 1,
      scale,
      size: Math.min(LARGEST, ...widths, (room.height - trim(rows)) / tall),
    };
  });
  return tries.reduce((most, next) => (next.size >= most.size ? next : most));
}

/** `ratio` is the screen's pixels to a CSS pixel: a tile is a whole number of them, so its edges are sharp. */
export function layOut(plans: Plan[], room: Size, ratio: number, zoomed: boolean): Layout {
  if (plans.length === 0) return { columns: 1, fits: [], height: 0, whole: LARGEST };
  const even = best(plans, room, () => 1);
  const crowded = even.size < COMFORTABLE && plans.some(({ wanted }) => wanted);
  const {
    columns,
    scale,
    size: whole,
  } = crowded ? best(plans, room, (plan) => (plan.wanted ? 1 : 0.5)) : even;
  const rows = rowsOf(plans, columns);
  const sharp = (size: number) => Math.max(1, Math.floor(size * ratio)) / ratio;
  const fits = plans.map((plan) => {
    const size = sharp(zoomed ? ZOOMED : whole * scale(plan));
    const [width, height] = [plan.width * size, plan.height * size];
    if (!zoomed) return { size, width, height };
    return {
      size,
      width: Math.min(width, Math.floor(across(room, columns) / columns)),
      height: Math.min(height, Math.floor((room.height - trim(rows)) / rows.length)),
    };
  });
  const height =
    trim(rows) + sum(rowsOf(fits, columns).map((row) => Math.max(...row.map((fit) => fit.height))));
  return { columns, fits, height, whole };
}
