// The canvas that a handle is painted on, with its tools and its colours.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { LookCanvas } from "../../draw/canvas";
import type { Face } from "../../protocol/generated";
import { Icon, IconButton } from "../../ui/icon";
import type { Point } from "../../world/geometry";
import { type Brush, type Painting, SIDE, type Tool } from "./painting";

const COLORS = [
  "#1c1f26",
  "#8d94a3",
  "#f8f5ec",
  "#e2553d",
  "#f08a3c",
  "#f0b429",
  "#2fa26b",
  "#17b3c1",
  "#3f7fd9",
  "#9b5de5",
  "#ec6aa8",
  "#8a6d4b",
  "#f2c9a0",
];
const TOOLS: Record<Tool, string> = {
  pencil: "Pencil",
  eraser: "Eraser",
  bucket: "Fill",
  line: "Line",
  rectangle: "Rectangle",
  circle: "Ellipse",
  stamp: "Stamp",
};

export function Swatches({
  label,
  color,
  onChange,
}: {
  label: string;
  color: string;
  onChange(color: string): void;
}) {
  return (
    <fieldset class="swatches">
      <legend>{label}</legend>
      {COLORS.map((own) => (
        <button
          key={own}
          type="button"
          aria-label={own}
          aria-pressed={own === color}
          style={{ background: own }}
          onClick={() => onChange(own)}
        />
      ))}
      <input
        type="color"
        aria-label={`${label}: any other`}
        value={color}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
      />
    </fieldset>
  );
}

function Pixels({ painting, face }: { painting: Painting; face: Face }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const raster = painting.shown.value;
  useLayoutEffect(() => canvas.current?.getContext("2d")?.putImageData(raster.image(), 0, 0), [raster]);
  return (
    <canvas
      ref={canvas}
      class={face.isSquare ? "" : "round"}
      width={SIDE}
      height={SIDE}
      style={{ background: face.color }}
    />
  );
}

export function Easel({ painting, face, stamps }: { painting: Painting; face: Face; stamps: string[] }) {
  const [brush, setBrush] = useState<Brush>({
    tool: "pencil",
    color: "#f8f5ec",
    stamp: "unit/hero",
    isMirrored: false,
  });
  const path = useRef<Point[]>([]);
  const change = (more: Partial<Brush>) => setBrush({ ...brush, ...more });
  const reach = ({ currentTarget, clientX, clientY }: PointerEvent & { currentTarget: HTMLElement }) => {
    const { x, y, width } = currentTarget.getBoundingClientRect();
    path.current.push([
      Math.floor(((clientX - x) * SIDE) / width),
      Math.floor(((clientY - y) * SIDE) / width),
    ]);
    painting.draw(path.current, brush);
  };
  const { states, at } = painting.history.value;
  return (
    <div class="easel">
      <div
        class="paper"
        role="img"
        aria-label="The painting"
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          path.current = [];
          reach(event);
        }}
        onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && reach(event)}
        onLostPointerCapture={() => painting.finish()}
      >
        <Pixels painting={painting} face={face} />
      </div>
      <div class="kit">
        <div class="row">
          {Object.entries(TOOLS).map(([tool, label]) => (
            <button
              key={tool}
              type="button"
              class="bare"
              aria-label={label}
              title={label}
              aria-pressed={tool === brush.tool}
              onClick={() => change({ tool: tool as Tool })}
            >
              <Icon name={tool as Tool} />
            </button>
          ))}
          <button
            type="button"
            class="bare"
            aria-label="Mirror"
            title="Mirror"
            aria-pressed={brush.isMirrored}
            onClick={() => change({ isMirrored: !brush.isMirrored })}
          >
            <Icon name="mirror" />
          </button>
          <IconButton icon="undo" label="Undo" idle={at === 0} onClick={() => painting.travel(-1)} />
          <IconButton
            icon="redo"
            label="Redo"
            idle={at + 1 === states.length}
            onClick={() => painting.travel(1)}
          />
        </div>
        <Swatches label="Paint" color={brush.color} onChange={(color) => change({ color })} />
        {brush.tool === "stamp" && (
          <div class="canned stamps">
            {stamps.map((sprite) => (
              <button
                key={sprite}
                type="button"
                aria-label={sprite.replace("/", " ")}
                aria-pressed={sprite === brush.stamp}
                onClick={() => change({ stamp: sprite })}
              >
                <LookCanvas look={{ sprite, color: brush.color }} size={34} pictures="" />
              </button>
            ))}
          </div>
        )}
        <div class="row actual">
          <Pixels painting={painting} face={face} />
          <span class="muted">As it looks in a world</span>
        </div>
      </div>
    </div>
  );
}
