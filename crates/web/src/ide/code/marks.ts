// What is marked on a script's lines: breakpoints, where the debugger is, and what a playtest never ran.

import { type EditorState, type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  GutterMarker,
  gutter,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { computed, effect, signal } from "@preact/signals";
import { buffers } from "../buffers";
import { ask, status } from "../client";
import { goTo, rangeOf } from "./places";

export const stopsAtFaults = signal(true);
/** The call whose place and variables are shown, from the innermost. */
export const chosenCall = signal(0);
const toggles = signal(0);

const toggled = StateEffect.define<number>();
const dot = new (class extends GutterMarker {
  override elementClass = "breakpoint";
})();

function linesOf(state: EditorState): number[] {
  const lines = new Set<number>();
  state
    .field(breakpoints, false)
    ?.between(0, state.doc.length, (from) => void lines.add(state.doc.lineAt(from).number));
  return [...lines];
}

const breakpoints: StateField<RangeSet<GutterMarker>> = StateField.define({
  create: () => RangeSet.empty,
  update(set, change) {
    let mapped = set.map(change.changes);
    for (const { value } of change.effects.filter((own) => own.is(toggled))) {
      const { from, to } = change.state.doc.lineAt(value);
      const others = mapped.update({ filter: (at) => at < from || at > to });
      mapped = others.size < mapped.size ? others : mapped.update({ add: [dot.range(from)] });
    }
    return mapped;
  },
});

function toggle(view: EditorView, { from }: { from: number }): true {
  view.dispatch({ effects: toggled.of(from) });
  toggles.value++;
  return true;
}

/** Decorations that follow the text as it is edited, until they are replaced. */
function layer() {
  const set = StateEffect.define<DecorationSet>();
  const field = StateField.define({
    create: () => Decoration.none,
    update: (old, change) => change.effects.find((own) => own.is(set))?.value ?? old.map(change.changes),
    provide: (own) => EditorView.decorations.from(own),
  });
  return { set, field };
}

const [halted, unrun] = [layer(), layer()];

export const lineMarks: Extension = [
  breakpoints,
  gutter({
    class: "breakpoints",
    markers: (view) => view.state.field(breakpoints),
    renderEmptyElements: true,
    domEventHandlers: { mousedown: toggle },
  }),
  lineNumbers({ domEventHandlers: { mousedown: toggle } }),
  keymap.of([{ key: "F9", run: (view) => toggle(view, view.state.selection.main) }]),
  halted.field,
  unrun.field,
];

/** A status is new with every change of any part of it. */
const part = <Value>(pick: () => Value) => {
  const text = computed(() => JSON.stringify(pick() ?? null));
  return computed<Value | null>(() => JSON.parse(text.value));
};
export const halt = part(() => status.value?.halt);
const neverRan = part(() => status.value?.playtest?.neverRan);
const saved = part(() => [...buffers.value.values()].map(({ stored }) => stored.value.hash));

/** Gives the way to stop. */
export function keepMarking(): () => void {
  const stops = [
    effect(() => {
      const lines = Object.fromEntries(
        [...buffers.peek().values()].map(({ path, state }) => [path, linesOf(state)]),
      );
      [toggles.value, saved.value];
      ask({ type: "breakpoints", lines, atFaults: stopsAtFaults.value }).catch(() => {});
    }),
    halt.subscribe(() => {
      chosenCall.value = 0;
    }),
    effect(() => {
      const place = halt.value?.calls[chosenCall.value]?.place;
      if (place) setTimeout(() => goTo(place, false));
    }),
    effect(() => {
      const place = halt.value?.calls[chosenCall.value]?.place;
      for (const buffer of buffers.value.values()) {
        const { doc } = buffer.state;
        const here = place?.file === buffer.path ? [rangeOf(doc, place.range)] : [];
        const marks = here.flatMap(({ from, to }) => {
          const line = doc.lineAt(from);
          const part =
            from < Math.min(to, line.to)
              ? [Decoration.mark({ class: "halted-part" }).range(from, Math.min(to, line.to))]
              : [];
          return [
            Decoration.line({ class: halt.value?.fault ? "halted faulted" : "halted" }).range(line.from),
            ...part,
          ];
        });
        buffer.dispatch({ effects: halted.set.of(Decoration.set(marks, true)) });
      }
    }),
    effect(() => {
      const mark = Decoration.line({
        class: "never-ran",
        attributes: { title: "This line never ran in the playtest." },
      });
      for (const buffer of buffers.value.values()) {
        const { doc } = buffer.state;
        const lines = neverRan.value?.[buffer.path]?.filter((line) => line <= doc.lines) ?? [];
        buffer.dispatch({
          effects: unrun.set.of(
            Decoration.set(
              lines.map((line) => mark.range(doc.line(line).from)),
              true,
            ),
          ),
        });
      }
    }),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}
