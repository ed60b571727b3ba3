// The object, enlarged, with the handles of the tool in hand.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { arrivals } from "../../../draw/art";
import { pixelRatio, useSize } from "../../../ui/screen";
import { both, clamp, end, type Point } from "../../../world/geometry";
import { complain } from "../../client";
import { type Drag, sketch } from "../gestures/drag";
import { paintRec } from "../looks";
import { docNow } from "../state";
import { pictures } from "../view";
import { framed, type Handle, handlesOf, radiusOf } from "./handles";
import { hasLook } from "./pixels";
import { outlineOf, through } from "./shapes";
import { begin } from "./strokes";
import { artTool, type Work } from "./work";

/** Of the room, what the object fills. */
const FILL = 0.68;
/** In CSS pixels: half of a handle, and how far the turning one stands off. */
const [GRIP, REACH] = [6, 28];

function Grip({
  handle: { label, kind, isChosen },
  at: [x, y],
  onGrab,
}: {
  handle: Handle;
  at: Point;
  onGrab(event: PointerEvent): void;
}) {
  return (
    <g
      class={`grip ${kind} ${isChosen ? "chosen" : ""}`}
      transform={`translate(${x} ${y})`}
      data-handle={label}
      onPointerDown={onGrab}
    >
      <title>{label}</title>
      <circle r={2 * GRIP} />
      <rect x={-GRIP} y={-GRIP} width={2 * GRIP} height={2 * GRIP} />
    </g>
  );
}

export function Board({ work }: { work: Work }) {
  const [room, canvas, drag] = [
    useRef<HTMLDivElement>(null),
    useRef<HTMLCanvasElement>(null),
    useRef<Drag>(null),
  ];
  const [{ width, height }, ratio, zoom, doc] = [useSize(room), pixelRatio.value, useSignal(1), docNow()];
  // The view holds still while the size is dragged.
  const fitted = useRef(work.size);
  if (!drag.current) fitted.current = work.size;
  const scale = zoom.value * FILL * Math.min(width / fitted.current[0], height / fitted.current[1]) || 1;
  const corner = both((axis) => Math.round(((axis ? height : width) - scale * fitted.current[axis]) / 2));
  const toScreen = new DOMMatrix().translate(...corner).scale(scale);
  const size = both((axis) => scale * work.size[axis]);
  arrivals.value;
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext("2d");
    pen?.clearRect(0, 0, width * ratio, height * ratio);
    const rect = { at: both((axis) => ratio * corner[axis]), size: both((axis) => ratio * size[axis]) };
    if (pen && hasLook(work)) paintRec(pen, work.rec, rect, pictures(), work.art);
  });

  const pointOf = ({ clientX, clientY }: PointerEvent) => {
    const { x = 0, y = 0 } = room.current?.getBoundingClientRect() ?? {};
    return through(toScreen.inverse(), [clientX - x, clientY - y]);
  };
  const attempt = (step: () => void) => {
    try {
      step();
    } catch (error) {
      doc?.rewind();
      complain(error);
    }
    doc?.touch();
  };
  const press = (event: PointerEvent, handle?: Handle) => {
    event.stopPropagation();
    if (event.button !== 0 || drag.current) return;
    room.current?.setPointerCapture(event.pointerId);
    attempt(() => {
      drag.current =
        handle?.grab(pointOf(event)) ??
        begin({ work, point: pointOf(event), slack: GRIP / scale, shift: event.shiftKey });
    });
  };
  const release = () => {
    [drag.current, sketch.value] = [null, null];
    doc?.commit();
  };
  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    zoom.value = clamp(zoom.value * 1.002 ** -event.deltaY, 0.2, 1.45);
  };

  const [box, radius] = [framed(work), artTool.value === "Bounds" ? radiusOf(work) : 0];
  const boxPath = (own: NonNullable<typeof box>) => `M${own.at}H${end(own)[0]}V${end(own)[1]}H${own.at[0]}Z`;
  const sheet = {
    left: `${corner[0]}px`,
    top: `${corner[1]}px`,
    width: `${size[0]}px`,
    height: `${size[1]}px`,
    backgroundSize: `${2 * scale * Math.ceil(4 / scale)}px `.repeat(2),
  };
  return (
    <div
      ref={room}
      class="art-board"
      role="application"
      aria-label="Object"
      onPointerDown={press}
      onPointerMove={(event) => drag.current && attempt(() => drag.current?.move?.(pointOf(event)))}
      onPointerUp={release}
      onPointerCancel={release}
      onWheel={onWheel}
    >
      <div class="paper" style={sheet} />
      <canvas ref={canvas} width={width * ratio} height={height * ratio} />
      <svg aria-hidden="true">
        <g transform={String(toScreen.multiply(work.matrix))}>
          {work.chosen.map((shape) => (
            <path key={shape.id} d={outlineOf(shape).d} />
          ))}
          {box && <path class="dashed" d={boxPath(box)} />}
        </g>
        <g transform={String(toScreen)}>
          {sketch.value && <path class="dashed" d={boxPath(sketch.value)} />}
          {radius > 0 && <circle class="bounds" cx={work.size[0] / 2} cy={work.size[1] / 2} r={radius} />}
          {artTool.value === "Bounds" && radius === 0 && (
            <path class="bounds" d={boxPath({ at: [0, 0], size: work.size })} />
          )}
        </g>
        {handlesOf(work, REACH / scale).map((handle) => (
          <Grip
            key={handle.label}
            handle={handle}
            at={through(toScreen, handle.at)}
            onGrab={(event) => press(event, handle)}
          />
        ))}
      </svg>
    </div>
  );
}
