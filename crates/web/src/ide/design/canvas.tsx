// The level itself: the picture that players get, its widgets, and the editor's marks over them.

import { effect, signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { arrivals } from "../../draw/art";
import type { ThingView } from "../../protocol/generated";
import { pixelRatio, useSize } from "../../ui/screen";
import { distance, end, middle } from "../../world/geometry";
import { List } from "../../world/widgets";
import { canHaveArt } from "./art/shapes";
import { cameraOf, Easel, moves } from "./easel";
import { resizable, trackAtEdge } from "./gestures/selecting";
import { Hands, isSpaceDown, pressAt } from "./hands";
import { Overlay } from "./overlay";
import { draw, pointer, selection, tool, version } from "./state";
import { damage, isWaiting, type View, viewNow } from "./view";

const NOBODY = { send: async () => false, handle: signal(undefined) };

/** As it looks to a player who stands beside it. */
const usable = (thing: ThingView): ThingView =>
  thing.widget
    ? {
        ...thing,
        widget: { ...thing.widget, usable: !thing.widget.disabled, parts: thing.widget.parts?.map(usable) },
      }
    : thing;

function cursorOf(view: View): string {
  if (tool.value === "Pan" || isSpaceDown.value) return "grab";
  if (tool.value !== "Select" || !pointer.value) return "crosshair";
  const [press, sized] = [pressAt(view, pointer.value), resizable(view.survey)];
  if (sized && distance(end(sized[1]), press.point) <= press.slack) return "nwse-resize";
  const axis = trackAtEdge(press)?.[1];
  return axis === undefined ? "default" : axis ? "row-resize" : "col-resize";
}

/** At most once a frame, and whenever a signal that `follow` reads changes. Gives the way to stop. */
function eachFrame(follow: () => void, paint: () => void): () => void {
  let frame = 0;
  const stop = effect(() => {
    follow();
    frame ||= requestAnimationFrame(() => {
      frame = 0;
      paint();
    });
  });
  return () => {
    stop();
    cancelAnimationFrame(frame);
  };
}

export function LevelCanvas() {
  const [room, base, marks, widgets] = [
    useRef<HTMLDivElement>(null),
    useRef<HTMLCanvasElement>(null),
    useRef<HTMLCanvasElement>(null),
    useRef<HTMLDivElement>(null),
  ];
  const [{ width, height }, ratio, view] = [useSize(room), pixelRatio.value, viewNow()];
  useEffect(() => (room.current ? new Hands(room.current).listen() : undefined), []);
  useLayoutEffect(() => {
    const [pen, element] = [marks.current?.getContext("2d"), room.current];
    if (!view || !base.current || !pen || !element || width === 0) return undefined;
    const camera = cameraOf(view, [width, height]);
    const easel = new Easel(base.current, view, camera, ratio);
    const follow = () => {
      const [x, y] = camera.toScreen([0, 0]);
      easel.follow();
      widgets.current?.style.setProperty("transform", `translate(${x}px, ${y}px) scale(${camera.scale})`);
    };
    follow();
    damage.add(easel.paint);
    let seen = moves.peek() + arrivals.peek();
    const stops = [
      eachFrame(
        () => moves.value + arrivals.value,
        () => {
          if (seen !== moves.peek() + arrivals.peek()) follow();
          seen = moves.peek() + arrivals.peek();
        },
      ),
      effect(() => {
        [version.value, moves.value];
        pen.setTransform(ratio, 0, 0, ratio, 0, 0);
        pen.clearRect(0, 0, width, height);
        new Overlay(pen, camera, view).paint();
        element.style.cursor = cursorOf(view);
      }),
    ];
    return () => {
      for (const stop of stops) stop();
      damage.delete(easel.paint);
      easel.stop();
    };
  }, [view, width, height, ratio]);
  const size = { width: Math.round(width * ratio), height: Math.round(height * ratio) };
  const onDblClick = () => {
    const [rec] = selection.value.recs;
    if (rec && tool.value === "Select" && canHaveArt(rec)) draw(rec);
  };
  return (
    <div
      ref={room}
      class="level-canvas"
      role="application"
      aria-label="Level"
      aria-busy={isWaiting}
      tabIndex={-1}
      onDblClick={onDblClick}
    >
      <canvas ref={base} {...size} />
      <div ref={widgets} class="widgets" inert>
        {view && (
          <List
            pilot={NOBODY}
            things={view.chart.things.map(usable)}
            groundOf={({ rect }) => view.chart.groundAt(middle(rect))}
          />
        )}
      </div>
      <canvas ref={marks} {...size} />
    </div>
  );
}
