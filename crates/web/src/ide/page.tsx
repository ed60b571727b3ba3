// The IDE: how its parts are put together.

import "./page.css";
import "./panels.css";
import { signal, useSignalEffect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Brand } from "../ui/brand";
import { Asking } from "./asking";
import { Asset } from "./asset";
import { type Buffer, current, saveAll, show, shown, unsaved } from "./buffers";
import { followStatus, notice, outage, status } from "./client";
import { checked, keepChecking } from "./code/assist";
import { CodeEditor } from "./code/editor";
import { halt, keepMarking } from "./code/marks";
import { Debugger, STRIDES, step } from "./debugger";
import { keepDrafts } from "./drafts";
import { addFiles, Files } from "./files";
import { Manual } from "./manual";
import { Playtest } from "./playtest";
import { Preview } from "./preview";
import { Problems } from "./problems";
import { Prose } from "./prose";
import { Start } from "./start";
import { Tabs } from "./tabs";

const [BELOW, BESIDE, PANES] = [
  ["Problems", "Debugger"],
  ["Preview", "Playtest", "Reference"],
  ["Files", "Edit", "Play"],
] as const;
const below = signal<(typeof BELOW)[number]>("Problems");
const beside = signal<(typeof BESIDE)[number]>("Preview");
/** The one that a narrow screen shows. */
const pane = signal<(typeof PANES)[number]>("Edit");
/** Of the window's width, what the preview has. */
const share = signal(0.4);

function Conflict({ buffer }: { buffer: Buffer }) {
  const found = buffer.conflict.value;
  if (!found) return null;
  const keep = () => {
    buffer.settle(found, false);
    void buffer.save();
  };
  return (
    <div class="complaint row" role="alert">
      {buffer.path} has been {found.hash ? "changed" : "deleted"} on the disk.
      <button type="button" class="button" onClick={keep}>
        Save mine over it
      </button>
      <button
        type="button"
        class="button"
        title="Undo brings yours back"
        onClick={() => buffer.settle(found, true)}
      >
        Take the disk's
      </button>
    </div>
  );
}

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
          share.value = Math.min(0.7, Math.max(0.2, 1 - clientX / innerWidth));
      }}
    />
  );
}

function Workbench({ folder, main }: { folder: string; main: string }) {
  useEffect(() => void show(main).then(() => keepDrafts(folder)), [folder]);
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
  const [buffer, isSaved] = [current.value, unsaved.value.length === 0];
  return (
    <main class="ide" data-pane={pane.value} style={{ "--side": `${100 * share.value}vw` }}>
      <header class="title">
        <Brand />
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
      </header>
      <Files
        onOpen={() => {
          pane.value = "Edit";
        }}
      />
      <div class="bench">
        <section class="sheet-room card" aria-label="Editor">
          {buffer && <Conflict buffer={buffer} />}
          {buffer ? (
            <CodeEditor buffer={buffer} />
          ) : (
            shown.value && <Asset key={shown.value} path={shown.value} />
          )}
        </section>
        <section class="below card" data-tab={below.value} aria-label={below.value}>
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
        <Tabs label="Beside the editor" names={BESIDE} chosen={beside} />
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
