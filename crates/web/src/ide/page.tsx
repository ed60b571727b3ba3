// The IDE: how its parts are put together.

import "./page.css";
import "./panels.css";
import { signal, useSignalEffect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { STUDIO } from "../net/place";
import { Brand } from "../ui/brand";
import { Icon } from "../ui/icon";
import { Asking } from "./asking";
import { Asset } from "./asset";
import { current, isBehind, saveAll, show, shown, unsaved } from "./buffers";
import { followStatus, notice, outage, status } from "./client";
import { checked, keepChecking } from "./code/assist";
import { CodeEditor } from "./code/editor";
import { halt, keepMarking } from "./code/marks";
import { Conflict } from "./conflict";
import { Debugger, STRIDES, step } from "./debugger";
import { LevelEditor } from "./design/bench";
import { Inspector } from "./design/inspector/inspector";
import { keepDrafts } from "./drafts";
import { addFiles, Files } from "./files";
import { Manual } from "./manual";
import { BELOW, BESIDE, below, beside, PANES, pane, room } from "./panes";
import { Playtest } from "./playtest";
import { Preview } from "./preview";
import { Problems } from "./problems";
import { Prose } from "./prose";
import { Publish } from "./publish";
import { Rules } from "./rules";
import { Start } from "./start";
import { Tabs } from "./tabs";

/** Of the window's width, what the preview has, and what the inspector has. */
const shares = { preview: signal(0.4), inspector: signal(0.245) };
const share = () => shares[beside.value === "Inspector" ? "inspector" : "preview"];

function listen(): () => void {
  const stop = new AbortController();
  const onKeyDown = (event: KeyboardEvent) => {
    const stride =
      halt.value &&
      STRIDES.find(([, , , key]) => key === `${event.shiftKey ? "Shift+" : ""}${event.key}`)?.[0];
    if (stride) void step(stride);
    else if ((event.ctrlKey || event.metaKey) && event.key === "s") void saveAll();
    else return;
    event.preventDefault();
  };
  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") void addFiles(event.dataTransfer.files);
  };
  addEventListener("keydown", onKeyDown, stop);
  for (const type of ["dragover", "drop"] as const)
    addEventListener(type, onDrag, { signal: stop.signal, capture: true });
  return () => stop.abort();
}

function Divider() {
  return (
    <div
      class="divider"
      onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
      onPointerMove={({ currentTarget, pointerId, clientX }) => {
        if (currentTarget.hasPointerCapture(pointerId))
          share().value = Math.min(0.7, Math.max(0.15, 1 - clientX / innerWidth));
      }}
    />
  );
}

function FileEditor() {
  const buffer = current.value;
  if (!buffer) return shown.value ? <Asset key={shown.value} path={shown.value} /> : null;
  return (
    <>
      <Conflict buffer={buffer} />
      <CodeEditor buffer={buffer} />
    </>
  );
}

function Workbench({ folder, main }: { folder: string; main: string }) {
  useEffect(() => {
    if (main === "world.json") room.value = "Levels";
    void show(main, false).then(() => keepDrafts(folder));
  }, [folder]);
  useEffect(listen, []);
  useEffect(keepChecking, []);
  useEffect(keepMarking, []);
  useSignalEffect(() => {
    if (halt.value) [below.value, pane.value] = ["Debugger", "Edit"];
  });
  useSignalEffect(() => {
    if (checked.value.marks.length > 0 && !halt.peek()) below.value = "Problems";
  });
  useSignalEffect(() => {
    document.title = `${unsaved.value.length > 0 ? "● " : ""}${status.value?.game?.title ?? "New game"} · Clixmaker`;
  });
  const [isDrawing, isSaved] = [room.value === "Levels", unsaved.value.length === 0 && !isBehind.value];
  return (
    <main class="ide" data-pane={pane.value} style={{ "--side": `max(344px, ${100 * share().value}vw)` }}>
      <header class="title">
        <Brand />
        {STUDIO && (
          <a class="bare" href="/make" aria-label="Your projects" title="Your projects">
            <Icon name="back" />
          </a>
        )}
        <h1 class="clipped">{status.value?.game?.title}</h1>
        <Tabs label="Panes" names={PANES} chosen={pane} />
        <button
          type="button"
          class={`button ${isSaved ? "" : "primary"}`}
          title="Ctrl+S"
          aria-disabled={isSaved}
          onClick={saveAll}
        >
          {isSaved ? "Saved" : "Save"}
        </button>
        <Publish />
      </header>
      <Files
        onOpen={() => {
          pane.value = "Edit";
        }}
      />
      <div class="bench">
        <section class="sheet-room card" aria-label="Editor">
          {room.value === "Levels" ? <LevelEditor /> : room.value === "Rules" ? <Rules /> : <FileEditor />}
        </section>
        <section
          class="below card"
          data-tab={below.value}
          aria-label={below.value}
          hidden={isDrawing && checked.value.marks.length === 0}
        >
          <Tabs
            label="Below the editor"
            names={BELOW}
            chosen={below}
            counts={{ Problems: checked.value.marks.length }}
          />
          {below.value === "Problems" ? <Problems /> : <Debugger />}
        </section>
      </div>
      <Divider />
      <section class="beside card" aria-label={beside.value}>
        <Tabs label="Beside the editor" names={isDrawing ? BESIDE : BESIDE.slice(1)} chosen={beside} />
        {beside.value === "Inspector" && <Inspector />}
        <div class="preview" hidden={beside.value !== "Preview"}>
          <Preview />
        </div>
        {beside.value === "Playtest" && (
          <Playtest
            onShow={() => {
              beside.value = "Preview";
            }}
          />
        )}
        {beside.value === "Reference" && <Manual />}
      </section>
    </main>
  );
}

export function Ide() {
  useEffect(() => void followStatus(), []);
  const [now, trouble, news] = [status.value, outage.value, notice.value];
  const main = now?.main ?? shown.value;
  return (
    <>
      {now && (main ? <Workbench folder={now.folder} main={main} /> : <Start folder={now.folder} />)}
      <div class="notices" role="status">
        {[trouble && { text: trouble, isBad: true }, news].map(
          (own) =>
            own && (
              <p key={own.text} class={own.isBad ? "bad" : ""}>
                <Prose text={own.text} />
              </p>
            ),
        )}
      </div>
      <Asking />
    </>
  );
}
