// What the level editor's buttons and keys do.

import { both, middle, type Point } from "../../world/geometry";
import { ask, complain, tell } from "../client";
import { showBeside } from "../panes";
import { cameraOf, fit, moves, zoom } from "./easel";
import { areaRect } from "./gestures/painting";
import { isSpaceDown } from "./hands";
import { Clip, isCellBound, landing, moveAll, moveArea, NOTHING, removeAll } from "./model/clipboard";
import { addPalette, firstLevel, isExtra, paletteOf, rootsOf } from "./model/containers";
import { CELL, isGrid, plus, STEPS, spotOf } from "./model/survey";
import { writeDoc } from "./model/writing";
import { session } from "./session";
import { edit, lastLevel, level, linking, pointer, select, selection, showLevel, TOOLS, tool } from "./state";
import { type View, viewNow } from "./view";

let clip: Clip | undefined;

export const undo = () => session.value?.doc.undo();
export const redo = () => session.value?.doc.redo();

const withView = (act: (view: View) => void) => () => {
  const view = viewNow();
  if (view) act(view);
};

export const zoomIn = withView((view) => zoom(cameraOf(view), 1.5));
export const zoomOut = withView((view) => zoom(cameraOf(view), 1 / 1.5));
export const showAll = withView((view) => {
  fit(cameraOf(view), view.survey.rectOf(view.level));
  moves.value++;
});

/** Under the pointer, or else at what is selected, or else in the middle. */
function here(view: View): Point {
  const {
    recs: [rec],
    area,
  } = selection.value;
  const rect = area ? areaRect(view.survey, { ...area, to: area.from }) : rec && view.survey.rectOf(rec);
  return pointer.value ?? (rect ? middle(rect) : cameraOf(view).centre);
}

export const copy = withView(({ survey }) => {
  if (selection.value.area || selection.value.recs.length > 0) clip = new Clip(survey, selection.value);
});

export function remove(): void {
  edit(() => removeAll(selection.value));
}

export const paste = withView((view) => {
  if (clip) edit(() => select(clip?.paste(view.survey, view.level, here(view))));
  else tell("Select something and copy it first.");
});

/** Beside the original. */
export const duplicate = withView(({ survey, level }) => {
  const {
    recs: [rec],
    area,
  } = selection.value;
  const whole = area
    ? areaRect(survey, area)
    : rec && survey.rectOf(isCellBound(rec) ? (rec.parent ?? rec) : rec);
  const first = area ? areaRect(survey, { ...area, to: area.from }) : whole;
  if (whole && first)
    edit(() =>
      select(new Clip(survey, selection.value).paste(survey, level, plus(middle(first), [whole.size[0], 0]))),
    );
});

const selectAll = withView(({ survey, level }) => {
  const table = selection.value.area?.table ?? level.children("Tables")[0];
  const { columns = 0, rows = 0 } = table ? survey.tableOf(table).grid : {};
  select(
    table
      ? { recs: [], area: { table, from: [0, 0], to: [columns - 1, rows - 1] } }
      : { recs: level.children() },
  );
});

const nudge = (step: Point) =>
  withView(({ survey, level }) => {
    const { recs, area } = selection.value;
    const [first] = recs;
    const stride =
      (first && (spotOf(first)?.table ?? first).number("CellSize")) ||
      (first && isCellBound(first) ? CELL : 1);
    edit(() => {
      if (area) select({ recs: [], area: moveArea(area, step) });
      moveAll(
        survey,
        level,
        recs,
        both((axis) => stride * step[axis]),
        (_, at) => at,
      );
    });
  });

/** Between the game's level and the palette's. */
export function togglePalette(): void {
  const [doc, now] = [session.value?.doc, level.value];
  if (!doc) return;
  const next =
    now && isExtra(now)
      ? (lastLevel(false) ?? firstLevel(rootsOf(doc)[0]))
      : (lastLevel(true) ?? firstLevel(paletteOf(doc)) ?? edit(addPalette));
  if (next) showLevel(next);
}

/** The preview plays the game as it is now, with every start moved to one cell. */
export const playHere = withView((view) => {
  const [own, { survey, level }] = [session.value, view];
  if (!own) return;
  if (isExtra(level)) return tell("The palette is no part of the game. Go to one of its levels first.", true);
  const { doc } = own;
  const starts = doc.all("Players").filter((start) => !isExtra(start));
  // A card table has nowhere to stand, even if it has a table of widgets.
  const cell =
    (starts.length > 0 || level.children("Tables").some(isGrid)) && landing(survey, level, here(view));
  if (cell) {
    for (const grid of doc.all("Tables").filter((table) => table.has("LineList")))
      grid.set({ LineList: grid.list<string>("LineList").map((line) => line.replaceAll("@", ".")) });
    for (const start of starts.length > 0 ? starts : [cell.add("Players")]) start.moveTo(cell);
  }
  const { texts } = writeDoc(doc);
  doc.rewind();
  ask({ type: "tryOut", sheet: own.sheet(texts) }).then(() => showBeside("Preview"), complain);
});

const KEYS: Record<string, () => void> = {
  "Ctrl+c": copy,
  "Ctrl+x": () => [copy(), remove()],
  "Ctrl+v": paste,
  "Ctrl+d": duplicate,
  "Ctrl+a": selectAll,
  delete: remove,
  backspace: remove,
  f2: togglePalette,
  p: playHere,
  "+": zoomIn,
  "=": zoomIn,
  "-": zoomOut,
  "0": showAll,
  escape() {
    linking.value = null;
    select(NOTHING);
  },
  ...Object.fromEntries(
    ["up", "down", "left", "right"].map((way, side) => [`arrow${way}`, nudge(STEPS[side] ?? [0, 0])]),
  ),
  ...Object.fromEntries(
    TOOLS.map(([name, , key]) => [
      key,
      () => {
        tool.value = name;
      },
    ]),
  ),
};

/** Undo and redo come with any keys. None of them works while something is being typed. Gives the way to stop. */
export function listenFor(keys: Record<string, () => void> = KEYS): () => void {
  const stop = new AbortController();
  const all: typeof keys = { "Ctrl+z": undo, "Ctrl+Shift+z": redo, "Ctrl+y": redo, ...keys };
  const onKey = (event: KeyboardEvent) => {
    const { key, ctrlKey, metaKey, shiftKey, target, type } = event;
    const element = target instanceof Element ? target : undefined;
    if (element?.closest("input:not([type=checkbox], [type=color]), textarea, select, dialog")) return;
    if (key === "c" && String(getSelection())) return;
    if (key === " ") isSpaceDown.value = type === "keydown" && !element?.closest("button");
    const act = all[`${ctrlKey || metaKey ? (shiftKey ? "Ctrl+Shift+" : "Ctrl+") : ""}${key.toLowerCase()}`];
    if (type !== "keydown" || !act || session.value?.doc.isEditing) return;
    event.preventDefault();
    act();
  };
  for (const type of ["keydown", "keyup"] as const) addEventListener(type, onKey, stop);
  return () => stop.abort();
}
