// The object editor: its tools, the object, and its frames.

import { useSignalEffect } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import { Icon, IconButton } from "../../../ui/icon";
import { showBeside } from "../../panes";
import { listenFor } from "../commands";
import { uploadPicture } from "../inspector/picker";
import type { Rec } from "../model/records";
import { draw, edit } from "../state";
import { ToolRow, UndoButtons } from "../toolbar";
import { Board } from "./board";
import { keysFor } from "./commands";
import { Cycle } from "./cycle";
import { ART_TOOLS, artTool, growing, Work } from "./work";

const PIXELS = "What the object looks like now becomes pixels.";
const ADVICE: Record<typeof artTool.value, string> = {
  Select: "Drag shapes to move them. Corners scale, sides shear, and the knob turns.",
  Vertices: "Click a shape, and drag its vertices. Drag between two to add one.",
  Polygon: "Click each corner, and the first again to end. Shift-click lifts the pen.",
  Line: "Drag from one end to the other.",
  Rectangle: "Drag from corner to corner.",
  Circle: "Drag from the centre to the rim.",
  Arc: "Drag from one end to the other. It runs clockwise, about a vertex that you can move.",
  Matrix: "Move, scale, shear and turn this object, and leave its polygons as they are.",
  Bounds: "What it collides and is clicked by. The diamond is its origin.",
  Pencil: `Paint with the fill colour. ${PIXELS}`,
  Fill: `Click a patch of pixels. ${PIXELS}`,
  Eraser: `Make pixels clear. ${PIXELS}`,
};

export function ObjectEditor({ rec }: { rec: Rec }) {
  const work = useMemo(() => new Work(rec), [rec]);
  useEffect(() => listenFor(keysFor(work)), [work]);
  useSignalEffect(() => {
    artTool.value;
    growing.value = null;
  });
  const usePicture = (ImageFile: string) =>
    edit(() =>
      work
        .made()
        .set({ ImageFile, PolyGrpIdx: undefined, BitmapIdx: undefined, MatIdx: undefined, Look: undefined }),
    );
  return (
    <>
      <div class="tools">
        <button type="button" class="tool" onClick={() => draw(null)}>
          <Icon name="back" /> Level
        </button>
        <hr />
        <ToolRow tools={ART_TOOLS} chosen={artTool} />
        <IconButton icon="upload" label="Import a picture" onClick={() => uploadPicture(usePicture)} />
        <UndoButtons />
      </div>
      <div class="level-room">
        <Board work={work} />
        <button type="button" class="floating tool inspect" onClick={() => showBeside("Inspector")}>
          Inspect
        </button>
      </div>
      <p class="hint muted">
        <span class="clipped">{ADVICE[artTool.value]}</span>
      </p>
      {rec.table === "Missiles" && <Cycle work={work} />}
    </>
  );
}
