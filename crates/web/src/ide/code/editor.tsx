// The text editor, with its tools.

import "./code.css";
import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, redo, undo } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { drawSelection, EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { IconButton } from "../../ui/icon";
import { type Buffer, setup } from "../buffers";
import { assistance, format } from "./assist";
import { isScript, languageOf } from "./languages";
import { lineMarks } from "./marks";
import { TreeMenu } from "./menu";
import { isTreeMode, openMenu, Tree } from "./tree";

setup.extensionsOf = (buffer) => [
  languageOf(buffer.path),
  keymap.of([{ key: "Tab", run: acceptCompletion }]),
  isScript(buffer.path) ? [lineMarks, assistance(buffer), new Tree(buffer).extension] : lineNumbers(),
  history({ minDepth: Number.MAX_SAFE_INTEGER }),
  drawSelection(),
  highlightSpecialChars(),
  highlightSelectionMatches({ minSelectionLength: 3 }),
  bracketMatching(),
  closeBrackets(),
  indentOnInput(),
  EditorView.lineWrapping,
  keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
  EditorView.contentAttributes.of({ "aria-label": buffer.path, tabindex: "0" }),
];

function TreeTools({ tree }: { tree: Tree }) {
  const tool = (label: string, key: string, run: () => void) => (
    <button type="button" class="tool" onMouseDown={(event) => event.preventDefault()} onClick={run}>
      {label} <kbd>{key}</kbd>
    </button>
  );
  return (
    <div class="tools tree-tools" role="toolbar" aria-label="Code Tree Mode">
      {tool("Add", "Insert", () => tree.insert())}
      {tool("Change", "Enter", tree.choose)}
      {tool("Remove", "Del", tree.remove)}
      {tool("Out", "←", () => tree.walk("out"))}
      {tool("In", "→", () => tree.walk("in"))}
      {tool("Back", "↑", () => tree.walk("back"))}
      {tool("On", "↓", () => tree.walk("on"))}
    </div>
  );
}

export function CodeEditor({ buffer }: { buffer: Buffer }) {
  const element = useRef<HTMLDivElement>(null);
  const tree = useMemo(() => new Tree(buffer), [buffer]);
  useLayoutEffect(() => {
    const view = new EditorView({
      state: buffer.state,
      parent: element.current ?? undefined,
      scrollTo: EditorView.scrollIntoView(buffer.state.selection.main.head, { y: "center" }),
      dispatchTransactions(changes) {
        buffer.follow(changes.at(-1)?.state ?? view.state);
        view.update(changes);
      },
    });
    buffer.view = view;
    return () => {
      buffer.view = undefined;
      view.destroy();
    };
  }, [buffer]);

  const [hasTree, open] = [isScript(buffer.path), openMenu.value];
  const corner = open && buffer.view?.coordsAtPos(open.at);
  return (
    <>
      <div class="tools">
        <b class="clipped">{buffer.path}</b>
        <IconButton icon="undo" label="Undo" onClick={() => buffer.view && undo(buffer.view)} />
        <IconButton icon="redo" label="Redo" onClick={() => buffer.view && redo(buffer.view)} />
        {hasTree && (
          <>
            <button type="button" class="tool" title="Shift+Alt+F" onClick={() => format(buffer)}>
              Format
            </button>
            <button
              type="button"
              class="tool"
              title="Write by menus (Ctrl+E)"
              aria-pressed={isTreeMode.value}
              onClick={tree.toggle}
            >
              Code tree
            </button>
          </>
        )}
      </div>
      {hasTree && isTreeMode.value && <TreeTools tree={tree} />}
      <div ref={element} class={`code ${hasTree && isTreeMode.value ? "by-tree" : ""}`} />
      {open && (
        <TreeMenu
          key={open}
          menu={open.menu}
          corner={corner ?? { left: 100, top: 100, bottom: 100 }}
          isTiler={/\.tile$/i.test(buffer.path)}
          close={open.close}
        />
      )}
    </>
  );
}
