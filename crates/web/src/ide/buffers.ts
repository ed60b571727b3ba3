// The texts that are open, each with what the disk has, so that neither is ever lost to the other.

import { isolateHistory } from "@codemirror/commands";
import { EditorState, type Extension, type TransactionSpec } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { computed, type Signal, signal } from "@preact/signals";
import { RequestError } from "../net/http";
import { complain, readFile, status, tell, writeFile } from "./client";
import { room } from "./panes";

/** With no hash, there is no such file. */
export interface Stored {
  text: string;
  hash?: string;
  /** Its byte-order mark and its line ending, which a save keeps. */
  mark: string;
  ending: string;
}

const MISSING: Stored = { text: "", mark: "", ending: "\n" };

export const isText = (path: string) => /\.(tile|clix|toml|json|test|md|txt)$/i.test(path);

async function load(path: string): Promise<Stored> {
  try {
    const { bytes, hash } = await readFile(path);
    const whole = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    const mark = whole.startsWith("\ufeff") ? "\ufeff" : "";
    return {
      text: whole.slice(mark.length).replace(/\r\n?/g, "\n"),
      hash,
      mark,
      ending: /\r\n/.test(whole) ? "\r\n" : "\n",
    };
  } catch (error) {
    if (error instanceof RequestError && error.status === 404) return MISSING;
    throw error instanceof TypeError
      ? new Error(`${path} is not UTF-8 text. Save it again as UTF-8.`)
      : error;
  }
}

/** The one change that leaves alone what two texts begin and end with. */
function difference(old: string, next: string) {
  const most = Math.min(old.length, next.length);
  let [from, tail] = [0, 0];
  while (from < most && old[from] === next[from]) from++;
  while (from + tail < most && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: next.slice(from, next.length - tail) };
}

export class Buffer {
  state: EditorState;
  /** While it is on the screen. */
  view?: EditorView;
  readonly text: Signal<string>;
  readonly stored: Signal<Stored>;
  /** What the disk has come to have, while there are unsaved changes. */
  readonly conflict = signal<Stored | null>(null);
  readonly isDirty = computed(() => this.text.value !== this.stored.value.text);
  /** Its reads and writes, one at a time. */
  private work = Promise.resolve();

  constructor(
    readonly path: string,
    stored: Stored,
    extensionsOf: (buffer: Buffer) => Extension,
  ) {
    [this.text, this.stored] = [signal(stored.text), signal(stored)];
    this.state = EditorState.create({ doc: stored.text, extensions: extensionsOf(this) });
  }

  dispatch(change: TransactionSpec): void {
    if (this.view) this.view.dispatch(change);
    else this.follow(this.state.update(change).state);
  }

  follow(state: EditorState): void {
    const hasChanged = state.doc !== this.state.doc;
    this.state = state;
    if (hasChanged) this.text.value = state.doc.toString();
  }

  /** As one step that can be undone. */
  replace(text: string): void {
    if (text !== this.text.value)
      this.dispatch({ changes: difference(this.text.value, text), annotations: isolateHistory.of("full") });
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    this.work = this.work.then(work).catch(complain);
    return this.work;
  }

  private async compare(): Promise<void> {
    const found = await load(this.path);
    if (found.hash === this.stored.value.hash) this.conflict.value = null;
    else if (found.text !== this.text.value && (this.isDirty.value || !found.hash))
      this.conflict.value = found;
    else {
      if (found.text !== this.text.value) tell(`${this.path} changed on the disk, and has been read again.`);
      this.settle(found, true);
    }
  }

  refresh = () => this.inTurn(() => this.compare());

  /** Ends a conflict, with the disk's text or with this one. */
  settle(found: Stored, takesIt: boolean): void {
    if (takesIt) this.replace(found.text);
    [this.stored.value, this.conflict.value] = [found, null];
  }

  save = () =>
    this.inTurn(async () => {
      const [text, stored] = [this.text.value, this.stored.value];
      if (!this.isDirty.value) return;
      try {
        const hash = await writeFile(
          this.path,
          new Blob([stored.mark, text.replaceAll("\n", stored.ending)]),
          stored.hash,
        );
        this.settle({ ...stored, text, hash }, false);
      } catch (error) {
        if (!(error instanceof RequestError && error.status === 412)) throw error;
        await this.compare();
        shown.value = this.path;
        throw new Error(`${this.path} was not saved, since it has changed on the disk.`);
      }
    });
}

export const buffers = signal<ReadonlyMap<string, Buffer>>(new Map());
/** The file that is on the screen. */
export const shown = signal<string | null>(null);
export const current = computed(() => buffers.value.get(shown.value ?? ""));
export const unsaved = computed(() => [...buffers.value.values()].filter(({ isDirty }) => isDirty.value));
export const draftTexts = computed(() =>
  Object.fromEntries(unsaved.value.map(({ path, text }) => [path, text.value])),
);

/** Set once by the editor, whose extensions need buffers in their turn. */
export const setup: { extensionsOf(buffer: Buffer): Extension } = { extensionsOf: () => [] };

export async function bufferOf(path: string): Promise<Buffer> {
  const stored = buffers.value.has(path) ? MISSING : await load(path);
  const buffer = buffers.value.get(path) ?? new Buffer(path, stored, setup.extensionsOf);
  if (!buffers.value.has(path)) buffers.value = new Map([...buffers.value, [path, buffer]]);
  return buffer;
}

/** Unless `isFront`, it waits behind the level editor or the rule wizard. */
export async function show(path: string, isFront = true): Promise<void> {
  try {
    if (isText(path)) await bufferOf(path);
    shown.value = path;
    if (isFront) room.value = "Code";
  } catch (error) {
    complain(error);
  }
}

export function close(path: string): void {
  buffers.value = new Map([...buffers.value].filter(([own]) => own !== path));
}

/** Whether the level editor has edits that it has yet to write. */
export const isBehind = signal(false);
/** The level editor's, which has files to finish first. */
export const beforeSaving = new Set<() => Promise<void>>();

export async function saveAll(): Promise<void> {
  for (const finish of beforeSaving) await finish().catch(complain);
  await Promise.all(unsaved.value.map((buffer) => buffer.save()));
}

status.subscribe((now) => {
  for (const buffer of now ? buffers.peek().values() : []) {
    const known = buffer.conflict.peek() ?? buffer.stored.peek();
    if (now?.files.find(({ path }) => path === buffer.path)?.hash !== known.hash) void buffer.refresh();
  }
});
