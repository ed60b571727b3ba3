// The level editor: its tools, the level, and the shelves.

import "./design.css";
import { useEffect } from "preact/hooks";
import { Icon, IconButton, type Name } from "../../ui/icon";
import { show } from "../buffers";
import { Conflict } from "../conflict";
import { showBeside } from "../panes";
import { Prose } from "../prose";
import { ObjectEditor } from "./art/editor";
import { LevelCanvas } from "./canvas";
import * as commands from "./commands";
import { isExtra } from "./model/containers";
import { nameOf } from "./model/names";
import type { Doc } from "./model/records";
import { newLevel } from "./outline";
import { failure, folder, keepOpen, session } from "./session";
import { Shelf } from "./shelf";
import { docNow, drawn, level, linking, pointer, TOOLS, tool } from "./state";
import { HINTS, stock } from "./stock";
import { ToolRow, UndoButtons } from "./toolbar";
import { keepViewing, trouble, viewNow } from "./view";

const ADVICE: Partial<Record<string, string>> = {
  Select: "Click or drag to select. Drag to move, and double-click a thing to draw it.",
  Eraser: "Drag over things, walls or ground. The right button erases with any tool.",
  Link: "Drag from a door to a door, a key to a door, a character to what it follows, or a stack to a stack.",
  Pan: "Drag to look around. Space or the middle button pans with any tool.",
};

function Hint() {
  const [view, from] = [viewNow(), linking.value];
  const spot = pointer.value && view?.survey.spotAt(view.level, pointer.value);
  const advice = ADVICE[tool.value] ?? `${stock.value.name}: ${HINTS[stock.value.takes]}`;
  return (
    <p class="hint muted">
      <span class="clipped">
        {from && tool.value === "Link"
          ? `Now click what the ${nameOf(from)} is linked to, in any level.`
          : advice}
      </span>
      {spot && <output>{spot.at.join(", ")}</output>}
    </p>
  );
}

function Trouble() {
  if (!trouble.value) return null;
  const { text, isFatal } = trouble.value;
  return (
    <div class="complaint row" role="alert">
      <span>
        {isFatal || "This is the level without its script. "}
        <Prose text={text} />
      </span>
      {isFatal && (
        <button type="button" class="button" onClick={commands.undo}>
          Undo
        </button>
      )}
    </div>
  );
}

/** For a level whose contents are in a folder of `levels/`. */
function Elsewhere() {
  const name = level.value?.text("Folder");
  const open = () => {
    folder.value = `levels/${name}/`;
  };
  return name ? (
    <button type="button" class="button primary elsewhere" onClick={open}>
      Edit {name}
    </button>
  ) : null;
}

const VIEWS: [Name, string, () => void][] = [
  ["zoomOut", "Zoom out", commands.zoomOut],
  ["zoomIn", "Zoom in", commands.zoomIn],
  ["fit", "Show the whole level", commands.showAll],
];

function Level({ doc }: { doc: Doc }) {
  useEffect(() => commands.listenFor(), []);
  const inPalette = level.value !== undefined && isExtra(level.value);
  return (
    <>
      <div class="tools">
        <ToolRow tools={TOOLS} chosen={tool} />
        <UndoButtons />
        <button
          type="button"
          class="tool last"
          title="F2"
          aria-pressed={inPalette}
          onClick={commands.togglePalette}
        >
          <Icon name="palette" /> Palette <kbd>F2</kbd>
        </button>
        <button
          type="button"
          class="tool"
          title="Players start at the pointer, or at what is selected (P)"
          onClick={commands.playHere}
        >
          <Icon name="play" /> Play from here
        </button>
      </div>
      <div class="level-room">
        <LevelCanvas />
        <div class="floating">
          {VIEWS.map(([icon, label, onClick]) => (
            <IconButton key={label} icon={icon} label={label} onClick={onClick} />
          ))}
          <button type="button" class="tool inspect" onClick={() => showBeside("Inspector")}>
            Inspect
          </button>
        </div>
        <Elsewhere />
        <Trouble />
      </div>
      <Hint />
      <Shelf doc={doc} />
    </>
  );
}

function Vacancy() {
  const [label, act] = failure.value
    ? ["Open world.json", () => show(`${folder.value}world.json`)]
    : ["Draw a level", newLevel];
  useEffect(() => commands.listenFor({}), []);
  if (!failure.value && !docNow()) return null;
  return (
    <div class="asset">
      <p>
        <Prose
          text={
            failure.value ??
            "This game has no drawn levels. Those that its script makes are changed in the script."
          }
        />
      </p>
      <button type="button" class="button primary" onClick={act}>
        {label}
      </button>
    </div>
  );
}

export function LevelEditor() {
  useEffect(keepOpen, []);
  useEffect(keepViewing, []);
  const own = session.value;
  return (
    <>
      {own?.buffers.map((buffer) => (
        <Conflict key={buffer.path} buffer={buffer} />
      ))}
      {drawn.value ? (
        <ObjectEditor key={drawn.value.id} rec={drawn.value} />
      ) : own && level.value ? (
        <Level doc={own.doc} />
      ) : (
        <Vacancy />
      )}
    </>
  );
}
