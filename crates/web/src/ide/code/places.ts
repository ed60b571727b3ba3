// Between the compiler's lines and characters and the editor's offsets, and questions about a place.

import type { SelectionRange, Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { type Buffer, buffers, draftTexts, show } from "../buffers";
import { ask } from "../client";
import type { Edit, Extent, Location, Position, Query } from "../generated";

export function offsetOf(doc: Text, { line, character }: Position): number {
  const { from, to } = doc.line(Math.min(line + 1, doc.lines));
  return Math.min(from + character, to);
}

export function positionOf(doc: Text, offset: number): Position {
  const { number, from } = doc.lineAt(offset);
  return { line: number - 1, character: offset - from };
}

export const rangeOf = (doc: Text, { start, end }: Extent) => ({
  from: offsetOf(doc, start),
  to: offsetOf(doc, end),
});

export const extentOf = (doc: Text, { from, to }: Pick<SelectionRange, "from" | "to">): Extent => ({
  start: positionOf(doc, from),
  end: positionOf(doc, to),
});

export const changeOf = (doc: Text, { range, text }: Edit) => ({ ...rangeOf(doc, range), insert: text });

/** Undefined if the text has changed meanwhile, or the server cannot say. */
export async function query<Answer>(buffer: Buffer, query: Query): Promise<Answer | null | undefined> {
  const { doc } = buffer.state;
  const drafts = { ...draftTexts.value, [buffer.path]: buffer.text.value };
  const answer = await ask<Answer | null>({ type: "ask", file: buffer.path, drafts, query }).catch(
    () => undefined,
  );
  return buffer.state.doc === doc ? answer : undefined;
}

export async function goTo({ file, range }: Location, takesFocus = true): Promise<void> {
  await show(file);
  // The editor shows a file with the next frame.
  await new Promise(requestAnimationFrame);
  const buffer = buffers.value.get(file);
  if (!buffer) return;
  const anchor = offsetOf(buffer.state.doc, range.start);
  buffer.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  if (takesFocus) buffer.view?.focus();
}
