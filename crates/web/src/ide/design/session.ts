// A world's three files as one document, kept in step with their buffers.

import { batch, effect, signal } from "@preact/signals";
import { reasonOf } from "../../net/http";
import { type Buffer, beforeSaving, bufferOf, draftTexts, isBehind } from "../buffers";
import { ask } from "../client";
import type { Schema, Sheet, Structure } from "../generated";
import { readDoc } from "./model/reading";
import type { Doc, Step } from "./model/records";
import { learnSchema, tableNames } from "./model/schema";
import { writeDoc } from "./model/writing";

export const NAMES = ["world.json", "vertex.json", "bitmap.json"];
/** A document of more records than this takes a while to write, so that waits for a pause. */
const LARGE = 3000;
const PAUSE = 2000;

export class Session {
  /** What the files are at the points of the history where they were read or saved. */
  private readonly kept = new Map<Step | undefined, string[]>();
  /** What the buffers were last given, and at which point. */
  private given: { head?: Step; texts: string[] };
  /** Whether the texts that were read were unsaved, so that their art is yet to be compiled. */
  private isDraft: boolean;
  private timer?: number;
  readonly close: () => void;

  constructor(
    readonly folder: string,
    readonly doc: Doc,
    readonly buffers: Buffer[],
    texts: string[],
  ) {
    this.given = { texts };
    this.kept.set(undefined, texts);
    this.isDraft = buffers.some(({ isDirty }) => isDirty.peek());
    const stop = doc.version.subscribe(() => {
      clearTimeout(this.timer);
      isBehind.value = this.isLarge && doc.head !== this.given.head;
      if (this.isLarge) this.timer = window.setTimeout(this.flush, PAUSE);
      else this.flush();
    });
    beforeSaving.add(this.finish);
    addEventListener("pagehide", this.flush);
    this.close = () => {
      stop();
      beforeSaving.delete(this.finish);
      removeEventListener("pagehide", this.flush);
      clearTimeout(this.timer);
    };
  }

  get isLarge(): boolean {
    return this.doc.size > LARGE;
  }

  /** Whether something else has changed a buffer: the code editor, the disk or a recovered draft. */
  get isOutdated(): boolean {
    return this.buffers.map(({ text }) => text.value).some((text, file) => text !== this.given.texts[file]);
  }

  /** A file that is there cannot be empty. */
  private filled = (texts: string[]) =>
    texts.map((text, file) => text || (this.buffers[file]?.stored.peek().hash ? "{}\n" : ""));

  private give(texts: string[]): void {
    this.given = { head: this.doc.head, texts };
    batch(() => {
      for (const [file, buffer] of this.buffers.entries()) buffer.replace(texts[file] ?? "");
    });
  }

  flush = (): void => {
    const { doc } = this;
    if (!doc.isEditing && doc.head !== this.given.head && !this.isOutdated)
      this.give(this.filled(this.kept.get(doc.head) ?? writeDoc(doc).texts));
    isBehind.value = false;
  };

  /** For the engine, with the game's other unsaved texts. */
  sheet(texts: string[]): Sheet {
    const own = texts.map((text, file) => [this.folder + NAMES[file], text || "{}"]);
    return { folder: this.folder, drafts: { ...draftTexts.peek(), ...Object.fromEntries(own) } };
  }

  private finish = async () => {
    this.flush();
    const [{ head }, [world = "", vertices = "", painted = ""]] = [this.doc, this.given.texts];
    if ((this.kept.has(head) && (head || !this.isDraft)) || this.isOutdated) return;
    const compiled = await ask<string | null>({ type: "bitmaps", sheet: this.sheet(this.given.texts) });
    this.isDraft &&= head !== undefined;
    this.kept.set(head, [world, vertices, compiled ?? painted]);
    if (head === this.doc.head) this.give([world, vertices, compiled ?? painted]);
  };
}

export const session = signal<Session | null>(null);
/** Empty for the game's own files, and otherwise `levels/NAME/`. */
export const folder = signal("");
/** Why the files cannot be opened. */
export const failure = signal<string | null>(null);

async function open(own: string): Promise<Session> {
  if (tableNames().length === 0) learnSchema(await ask<Schema>({ type: "schema" }));
  const buffers = await Promise.all(NAMES.map((name) => bufferOf(own + name)));
  const texts = buffers.map(({ text }) => text.peek());
  const drafts = {
    ...draftTexts.peek(),
    ...Object.fromEntries(buffers.map(({ path }, file) => [path, texts[file] || "{}"])),
  };
  const structure = await ask<Structure>({ type: "structure", sheet: { folder: own, drafts } });
  return new Session(own, readDoc(texts, structure), buffers, texts);
}

let opening = Promise.resolve();

/** Reads the files, unless that has been done. */
export function reopen(): Promise<void> {
  opening = opening.then(async () => {
    const old = session.peek();
    if (old?.folder === folder.peek() && !old.isOutdated) return;
    old?.flush();
    old?.close();
    try {
      [session.value, failure.value] = [await open(folder.peek()), null];
    } catch (error) {
      [session.value, failure.value] = [null, reasonOf(error)];
    }
  });
  return opening;
}

/** Gives the way to stop. */
export const keepOpen = () =>
  effect(() => {
    const now = session.value;
    if (now?.folder !== folder.value || now.isOutdated) {
      draftTexts.value;
      void reopen();
    }
  });
