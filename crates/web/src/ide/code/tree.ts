// Code Tree Mode: the arrows select branches, and holes are filled from menus.

import { type Extension, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { signal } from "@preact/signals";
import type { Buffer } from "../buffers";
import { tell } from "../client";
import type { Edit, Extent, Menu, Way } from "../generated";
import { changeOf, extentOf, query, rangeOf } from "./places";

interface Range {
  from: number;
  to: number;
}

export const isTreeMode = signal(false);
/** It gives the chosen text, or null. */
export const openMenu = signal<{ menu: Menu; at: number; close(text: string | null): void } | null>(null);

/** Keys may come faster than the answers that they wait for. */
let queue = Promise.resolve();

function inTurn(work: () => Promise<unknown>): true {
  queue = queue.then(work).then(() => {}, reportError);
  return true;
}

function holeIn(text: string, { from, to }: Range): Range | undefined {
  const found = /‹[^‹›\n]*›/.exec(text.slice(from, to));
  return found ? { from: from + found.index, to: from + found.index + found[0].length } : undefined;
}

export class Tree {
  constructor(private readonly buffer: Buffer) {}

  private get selected(): Extent {
    const { doc, selection } = this.buffer.state;
    return extentOf(doc, selection.main);
  }

  private select({ from, to }: Range): void {
    this.buffer.dispatch({ selection: { anchor: to, head: from }, scrollIntoView: true });
  }

  private async go(way: Way): Promise<void> {
    const found = await query<Extent>(this.buffer, { type: "walk", from: this.selected, way });
    if (found) this.select(rangeOf(this.buffer.state.doc, found));
    if (found === null)
      tell("The brackets do not match, so there is no tree to walk. Mend them first.", true);
  }

  walk = (way: Way) => inTurn(() => this.go(way));

  /** Opens a menu for what is selected, and then for each hole that the choice has. False if nothing was chosen. */
  private async fill(): Promise<boolean> {
    const { buffer } = this;
    let made: Range | undefined;
    for (;;) {
      const menu = await query<Menu>(buffer, { type: "menu", of: this.selected });
      if (!menu?.items.length) {
        if (menu !== undefined) tell("Nothing else can go here.");
        return Boolean(made);
      }
      const range = rangeOf(buffer.state.doc, menu.range);
      const text = await new Promise<string | null>((close) => {
        openMenu.value = { menu, at: range.from, close };
      });
      openMenu.value = null;
      buffer.view?.focus();
      if (text === null) return Boolean(made);
      const insert = text.replaceAll("\n", `\n${/^\s*/.exec(buffer.state.doc.lineAt(range.from).text)?.[0]}`);
      buffer.dispatch({ changes: { ...range, insert }, userEvent: "input.tree" });
      made = { from: (made ?? range).from, to: (made ?? range).to + insert.length - (range.to - range.from) };
      const next = holeIn(buffer.text.value, { from: range.from, to: made.to });
      this.select(next ?? made);
      if (!next) return true;
    }
  }

  choose = () => inTurn(() => this.fill());

  insert = (isBefore = false) =>
    inTurn(async () => {
      const { buffer } = this;
      const [before, selection] = [buffer.text.value, buffer.state.selection.main];
      const edit = await query<Edit>(buffer, { type: "insert", beside: this.selected, isBefore });
      if (!edit) return tell("Nothing can be added here.");
      const changes = changeOf(buffer.state.doc, edit);
      buffer.dispatch({ changes, userEvent: "input.tree" });
      const withHole = buffer.text.value;
      this.select(holeIn(withHole, { from: changes.from, to: changes.from + edit.text.length }) ?? changes);
      if ((await this.fill()) || buffer.text.value !== withHole) return;
      buffer.replace(before);
      this.select(selection);
    });

  remove = () =>
    inTurn(async () => {
      const edit = await query<Edit>(this.buffer, { type: "remove", of: this.selected });
      if (!edit) return;
      const changes = changeOf(this.buffer.state.doc, edit);
      this.buffer.dispatch({ changes, selection: { anchor: changes.from }, userEvent: "delete.tree" });
      await this.go("here");
    });

  toggle = (): true => {
    isTreeMode.value = !isTreeMode.value;
    this.buffer.view?.focus();
    if (isTreeMode.value) return this.walk("here");
    this.buffer.dispatch({ selection: { anchor: this.buffer.state.selection.main.to } });
    return true;
  };

  private nextHole = (): boolean => {
    const [text, { to }] = [this.buffer.text.value, this.buffer.state.selection.main];
    const hole = holeIn(text, { from: to, to: text.length }) ?? holeIn(text, { from: 0, to });
    if (hole) this.select(hole);
    return Boolean(hole);
  };

  get extension(): Extension {
    const keys: Record<string, () => boolean> = {
      ArrowUp: () => this.walk("back"),
      ArrowDown: () => this.walk("on"),
      ArrowLeft: () => this.walk("out"),
      ArrowRight: () => this.walk("in"),
      Insert: () => this.insert(),
      "Shift-Insert": () => this.insert(true),
      Space: () => this.insert(),
      "Shift-Space": () => this.insert(true),
      Enter: this.choose,
      Delete: this.remove,
      Backspace: this.remove,
      Escape: this.toggle,
    };
    const inMode = Object.entries(keys).map(([key, run]) => ({ key, run: () => isTreeMode.value && run() }));
    return [
      Prec.highest(keymap.of([...inMode, { key: "Mod-e", run: this.toggle }])),
      keymap.of([{ key: "Tab", run: this.nextHole }]),
      EditorView.domEventHandlers({ click: () => void (isTreeMode.value && this.walk("here")) }),
      // To type is to leave the mode, so that the arrows and Space do what a typist expects.
      EditorView.inputHandler.of(() => {
        isTreeMode.value = false;
        return false;
      }),
    ];
  }
}
