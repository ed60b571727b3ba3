// What the compiler offers while one types: errors with their fixes, completion, help, definitions and formatting.

import { autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { Extension } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { computed, effect, signal } from "@preact/signals";
import { type Buffer, bufferOf, buffers, current, draftTexts } from "../buffers";
import { status, tell } from "../client";
import type { Edit, Extent, Mark, Meaning, Sort } from "../generated";
import { changeOf, goTo, offsetOf, positionOf, query, rangeOf } from "./places";

/** Milliseconds after a key before the text is checked. */
const PAUSE = 120;
const ICONS: Record<Sort, string> = {
  variable: "variable",
  field: "property",
  constant: "constant",
  function: "function",
  class: "class",
  keyword: "keyword",
  builtin: "function",
  event: "enum",
};

/** Of the whole game, with the open texts that they were found in, by path. */
export const checked = signal({ marks: [] as Mark[], texts: new Map<string, string>() });

export async function applyFix({ place, fix }: Mark): Promise<void> {
  const buffer = await bufferOf(place.file);
  if (!fix || buffer.text.value !== (checked.value.texts.get(place.file) ?? buffer.stored.value.text)) return;
  buffer.dispatch({ changes: changeOf(buffer.state.doc, fix), userEvent: "input.fix" });
  await goTo({ file: place.file, range: fix.range });
}

function diagnosticOf(buffer: Buffer, mark: Mark): Diagnostic {
  const { severity, message, hint, place, fix } = mark;
  const actions = fix ? [{ name: "Fix it", apply: () => void applyFix(mark) }] : [];
  return {
    ...rangeOf(buffer.state.doc, place.range),
    severity,
    message: hint ? `${message}\n${hint}` : message,
    actions,
  };
}

export const filesKey = computed(() => status.value?.files.map(({ hash }) => hash).join());

/** Gives the way to stop. */
export const keepChecking = () =>
  effect(() => {
    const [all] = [[...buffers.value.values()], draftTexts.value, filesKey.value];
    const texts = new Map(all.map(({ path, text }) => [path, text.value]));
    const buffer = current.value ?? all[0];
    let isWanted = true;
    const timer = setTimeout(async () => {
      const marks = buffer && (await query<Mark[]>(buffer, { type: "check" }));
      if (!marks || !isWanted) return;
      checked.value = { marks, texts };
      for (const own of all) {
        const found = marks
          .filter(({ place }) => place.file === own.path)
          .map((mark) => diagnosticOf(own, mark));
        own.dispatch(setDiagnostics(own.state, found));
      }
    }, PAUSE);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  });

function card({ signature, help, definition }: Meaning): HTMLElement {
  const part = (tag: string, textContent: string) =>
    Object.assign(document.createElement(tag), { textContent });
  const whole = Object.assign(part("div", ""), { className: "meaning" });
  const sentence = part("p", "");
  sentence.append(...help.split("`").map((piece, index) => (index % 2 ? part("code", piece) : piece)));
  whole.append(
    part("pre", signature),
    sentence,
    definition ? part("small", "F12 or Ctrl+click goes to it") : "",
  );
  return whole;
}

const explain = (buffer: Buffer, offset: number) =>
  query<[Extent, Meaning]>(buffer, { type: "explain", at: positionOf(buffer.state.doc, offset) });

function follow(buffer: Buffer, offset: number): true {
  void explain(buffer, offset).then((found) => found?.[1].definition && goTo(found[1].definition));
  return true;
}

export async function format(buffer: Buffer): Promise<void> {
  const edit = await query<Edit>(buffer, { type: "format" });
  if (edit === null) tell("Mend the errors first: they leave the shape of the code in doubt.", true);
  if (!edit) return;
  const { line } = positionOf(buffer.state.doc, buffer.state.selection.main.head);
  buffer.replace(edit.text);
  buffer.dispatch({ selection: { anchor: offsetOf(buffer.state.doc, { line, character: 1e6 }) } });
}

export function assistance(buffer: Buffer): Extension {
  const complete = async (context: CompletionContext) => {
    const { state, pos, explicit } = context;
    const isInText = context.tokenBefore(["comment", "string"])?.type.name;
    const isClass =
      isInText === "string" && buffer.path.endsWith(".clix") && context.matchBefore(/(\(|" )"\p{Lu}[\w-]*/u);
    if (
      !explicit &&
      ((isInText && !isClass) || !context.matchBefore(/(&|[\p{L}_][\p{L}\p{N}_-]*\.?|[)\]]\.)/u))
    )
      return null;
    const found = await query<[Extent, Meaning[]]>(buffer, {
      type: "complete",
      at: positionOf(state.doc, pos),
    });
    if (!found) return null;
    const options = found[1].map((meaning) => ({
      label: meaning.name,
      type: ICONS[meaning.sort],
      boost: meaning.definition ? 1 : 0,
      info: () => card({ ...meaning, definition: null }),
    }));
    return { from: offsetOf(state.doc, found[0].start), options, validFor: /^[\p{L}\p{N}_&]*$/u };
  };
  return [
    autocompletion({ override: [complete] }),
    hoverTooltip(async (view, offset) => {
      const found = await explain(buffer, offset);
      if (!found) return null;
      const { from, to } = rangeOf(view.state.doc, found[0]);
      return { pos: from, end: to, above: true, create: () => ({ dom: card(found[1]) }) };
    }),
    keymap.of([
      { key: "F12", run: (view) => follow(buffer, view.state.selection.main.head) },
      { key: "Shift-Alt-f", run: () => Boolean(format(buffer)) },
    ]),
    EditorView.domEventHandlers({
      mousedown: (event, view) =>
        (event.ctrlKey || event.metaKey) && follow(buffer, view.posAtCoords(event, false)),
    }),
  ];
}
