// The level as the engine lays it out. Painted ground shows at once, ahead of the engine's answer.

import { effect, signal } from "@preact/signals";
import { arrivals, source } from "../../draw/art";
import { reasonOf } from "../../net/http";
import type { CellView, Rect } from "../../protocol/generated";
import { Chart } from "../../world/chart";
import { supply } from "../../world/drawings";
import { both, cellRect, distance, end, isTable } from "../../world/geometry";
import { addressOf, isPicture } from "../asset";
import { ask, complain, status } from "../client";
import { filesKey } from "../code/assist";
import type { Layout, Place } from "../generated";
import { colorOf, GROUND, lookNamed } from "./looks";
import { isExtra } from "./model/containers";
import type { Rec, State } from "./model/records";
import { OBJECTS } from "./model/schema";
import { cellOf, isGrid, type Spot, Survey } from "./model/survey";
import { writeDoc } from "./model/writing";
import { type Session, session } from "./session";
import { level, version } from "./state";

export interface View {
  level: Rec;
  chart: Chart;
  survey: Survey;
  /** What the addresses of its drawings and pictures begin with. */
  pictures: string;
}

export const view = signal<View | null>(null);
/** Why the level cannot be shown as it is now, or why it is shown without its script. */
export const trouble = signal<{ text: string; isFatal: boolean } | null>(null);
/** Told what must be painted again, when that is less than everything. */
export const damage = new Set<(part: Rect) => void>();

/** Milliseconds after an edit before a large document is sent. */
const PAUSE = 400;
/** The fields of a cell that the page can show by itself. */
const PLAIN = ["Row", "Col", "Color", "Look", "IsSolid", "WallMask"];

/** The cells that have changed, and that the chart has not been given. */
let changed = new Map<string, Spot>();
/** Whether the engine must lay the level out again. In a large document, ground alone is no reason. */
let isStale = true;
/** The things that the scene does not have yet, or not in their place. */
export const unseen = new Set<Rec>();

source.lend = (path, image) => {
  addressOf(path).then((src) => Object.assign(image, { src }), complain);
};

/** Rises when a picture is replaced, so that it is loaded again. */
const edition = { number: 0, hashes: new Map<string, string>() };
export const pictures = () => `${edition.number}/`;

status.subscribe((now) => {
  const all = now?.files.filter(({ path }) => isPicture(path)) ?? [];
  if (all.some(({ path, hash }) => (edition.hashes.get(path) ?? hash) !== hash)) edition.number++;
  edition.hashes = new Map(all.map(({ path, hash }) => [path, hash]));
});

function note(rec: Rec, before: State | undefined): void {
  if (OBJECTS.includes(rec.table)) unseen.add(rec);
  for (const state of [before, rec.state].filter((own) => own !== undefined)) {
    const { parent: table, fields } = state;
    const at = both((axis) => Number(fields[axis ? "Row" : "Col"] ?? 0));
    const isGround = rec.table === "Cells" && table?.table === "Tables" && isGrid(table);
    if (isGround) changed.set(`${table.id} ${at}`, { table, at });
    isStale ||=
      !isGround || table.has("LineList") || Object.keys(fields).some((name) => !PLAIN.includes(name));
  }
}

/** Puts changed ground in the chart. Gives the rectangle round it. */
function anticipate({ chart, survey, level }: View, spots: Iterable<Spot>): Rect | undefined {
  const panes = new Map(
    level.children("Tables").map((table) => {
      const { at } = survey.rectOf(table);
      return [table, chart.panes.filter(isTable).findLast(({ rect }) => distance(rect.at, at) < 0.5)];
    }),
  );
  const [cells, least, most]: [CellView[], number[], number[]] = [[], [], []];
  for (const spot of spots) {
    const [pane, cell, [x, y]] = [panes.get(spot.table), cellOf(spot), spot.at];
    if (!pane || cell?.children("Cells").length) continue;
    const [color, look] = [cell?.has("Color") ? colorOf(cell.text("Color")) : undefined, cell?.text("Look")];
    const [walls, solid] = [cell?.number("WallMask"), Boolean(cell?.number("IsSolid"))];
    cells.push({
      pane: pane.id,
      x,
      y,
      color,
      walls,
      solid,
      look: look ? lookNamed(look, GROUND) : undefined,
    });
    const rect = cellRect(pane, { x, y });
    for (const axis of [0, 1] as const) {
      least[axis] = Math.min(least[axis] ?? rect.at[axis], rect.at[axis]);
      most[axis] = Math.max(most[axis] ?? 0, end(rect)[axis]);
    }
  }
  chart.put(cells);
  const at = both((axis) => least[axis] ?? 0);
  return cells.length > 0 ? { at, size: both((axis) => (most[axis] ?? 0) - at[axis]) } : undefined;
}

/** The cells that have changed since the files were last sent. */
let fresh = new Map<string, Spot>();

async function fetchView(own: Session, shown: Rec): Promise<void> {
  const { texts, tables } = writeDoc(own.doc);
  const sent = [...unseen].map((rec) => [rec, rec.state] as const);
  [fresh, isStale] = [new Map(), false];
  // The engine builds no palette, so that is sent as a part of the game.
  if (isExtra(shown)) texts[0] = texts[0]?.replace(/"ExtraMultiIdx":\d+/, '"ExtraMultiIdx":-1') ?? "";
  const number = tables.get("Levels")?.indexOf(shown) ?? 0;
  const layout = await ask<Layout>({ type: "layout", sheet: own.sheet(texts), level: number });
  const places = layout.places.flatMap((place): [Rec, Place][] => {
    const rec = tables.get(place.table)?.[place.index];
    return rec ? [[rec, place]] : [];
  });
  for (const [path, drawing] of Object.entries(layout.drawings))
    if (drawing) supply(pictures() + path, drawing);
  for (const [rec, state] of sent) if (rec.state === state) unseen.delete(rec);
  const next = {
    level: shown,
    chart: new Chart(layout.scene),
    survey: new Survey(new Map(places)),
    pictures: pictures(),
  };
  anticipate(next, fresh.values());
  [view.value, trouble.value] = [next, layout.trouble ? { text: layout.trouble, isFatal: false } : null];
}

let [isBusy, isBehind] = [false, false];
let timer: number | undefined;
/** Whether the engine has yet to lay out the level as it is now. */
export const isWaiting = signal(true);

/** One request at a time, and then another if anything has changed meanwhile. */
async function refresh(): Promise<void> {
  [isBehind, timer] = [true, undefined];
  if (isBusy) return;
  for (isBusy = true; isBehind; ) {
    isBehind = false;
    const [own, shown] = [session.peek(), level.peek()];
    if (!own || !shown || (own.isLarge && own.doc.isEditing)) break;
    await fetchView(own, shown).catch((error) => {
      trouble.value = { text: reasonOf(error), isFatal: true };
    });
  }
  isBusy = false;
  isWaiting.value = timer !== undefined;
}

/** Gives the way to stop. */
export function keepViewing(): () => void {
  let last: unknown[] = [];
  return effect(() => {
    const [own, shown, now] = [session.value, level.value, view.peek(), version.value];
    const setting = [shown, filesKey.value];
    if (!own || !shown) return;
    own.doc.onChange = note;
    const part = now?.level === shown ? anticipate(now, changed.values()) : undefined;
    for (const [key, spot] of changed) fresh.set(key, spot);
    if (part) for (const repaint of damage) repaint(part);
    isStale ||=
      !own.isLarge || trouble.peek()?.isFatal || setting.some((item, index) => item !== last[index]);
    [changed, last] = [new Map(), setting];
    if (!isStale) return;
    isWaiting.value = true;
    clearTimeout(timer);
    timer = window.setTimeout(refresh, own.isLarge && now?.level === shown ? PAUSE : 0);
  });
}

/** The view, once it is of the level that is wanted. Reading it follows late pictures too. */
export function viewNow(): View | undefined {
  arrivals.value;
  return view.value && view.value.level === level.value ? view.value : undefined;
}
