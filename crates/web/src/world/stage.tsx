// The world on the screen: its canvas, with the widgets, names and speech that lie over it.

import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { arrivals } from "../draw/art";
import { isSilenced } from "../net/me";
import type { Line } from "../protocol/generated";
import { pixelRatio, useSize } from "../ui/screen";
import { Aim } from "./aim";
import { isSeenWhole } from "./camera";
import { CardLayer } from "./cards/layer";
import { middle } from "./geometry";
import { Painter } from "./painter";
import type { Parts } from "./parts";
import { Widgets } from "./widgets";

/** How long what someone has said stays over their head. */
const BUBBLE = 6000;
/** CSS pixels at the top that the figures cover. */
const HUD = 70;

/** Each is put over its thing with every frame. */
function Tags({ pilot, viewer }: Parts) {
  const bubbles = useSignal<Line[]>([]);
  const heard = useRef(pilot.match.view.peek()?.log.at(-1)?.number ?? -1);
  useSignalEffect(() => {
    const log = pilot.match.view.value?.log.filter(({ speaker }) => !isSilenced(speaker)) ?? [];
    for (const line of log.filter(
      ({ number, from, whisper }) => number > heard.current && from && !whisper,
    )) {
      bubbles.value = [...bubbles.peek().filter(({ from }) => from !== line.from), line];
      setTimeout(
        () => {
          bubbles.value = bubbles.peek().filter((other) => other !== line);
        },
        BUBBLE + 30 * Math.min(200, line.text.length),
      );
    }
    heard.current = log.at(-1)?.number ?? -1;
  });
  useLayoutEffect(() => viewer.wake());
  const chosen = pilot.chosen.value;
  return (
    <>
      {chosen && (
        <p class="tag" data-over={chosen.id}>
          {chosen.name}
        </p>
      )}
      {bubbles.value.map(({ number, from, text }) => (
        <p key={number} class="tag bubble" data-over={from} aria-hidden="true">
          {text}
        </p>
      ))}
    </>
  );
}

function Overlays({ pilot }: Parts) {
  return useComputed(() => pilot.scene.value?.show?.overlays).value?.map(
    ({ text, at, size, color }, index) => (
      <p
        key={index}
        style={{ left: `${at[0]}%`, top: `${at[1]}%`, fontSize: `max(10px, ${size}cqh)`, color }}
      >
        {text}
      </p>
    ),
  );
}

export function Stage(parts: Parts) {
  const { pilot, viewer, gestures, croupier, pictures } = parts;
  const element = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const controls = useRef<HTMLDivElement>(null);
  const overlays = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(element);
  const [ratio, { sight }] = [pixelRatio.value, viewer.chart.scene];
  const isTable = sight.table && !sight.buttons;

  useLayoutEffect(() => {
    const { camera, chart, glides } = viewer;
    viewer.element = element.current;
    viewer.draw = () => {};
    if (width * height === 0) return;
    viewer.draw = () => {
      const pen = canvas.current?.getContext("2d", { alpha: false });
      const marked = [pilot.pushed.peek()?.id ?? pilot.external.peek()?.id];
      const [from, degrees] = [viewer.self, pilot.aim.peek()?.degrees];
      if (pen)
        new Painter(pen, {
          missiles: viewer.missiles,
          aim: from && degrees !== undefined ? { from, degrees } : undefined,
          chart,
          camera,
          glides,
          pictures,
          ratio,
          marked,
          accentOf: croupier.accentOf,
        }).paint();
      const [x, y] = camera.toScreen([0, 0]);
      controls.current?.style.setProperty("transform", `translate(${x}px, ${y}px) scale(${camera.scale})`);
      const frame = isSeenWhole(chart.scene.sight) ? chart.bounds : camera.area;
      const [left, top] = camera.toScreen(frame.at);
      const box = { left, top, width: frame.size[0] * camera.scale, height: frame.size[1] * camera.scale };
      for (const [name, pixels] of Object.entries(box))
        overlays.current?.style.setProperty(name, `${Math.round(pixels)}px`);
      for (const tag of element.current?.querySelectorAll<HTMLElement>("[data-over]") ?? []) {
        const thing = pilot.thing(Number(tag.dataset.over));
        tag.hidden = !thing;
        if (!thing) continue;
        const rect = glides.rectOf(thing);
        const [left, top] = camera.toScreen([middle(rect)[0], rect.at[1]]);
        const half = tag.offsetWidth / 2 + 4;
        tag.style.left = `${Math.max(half, Math.min(width - half, left))}px`;
        const above = top - tag.offsetHeight - 4;
        tag.style.top = `${above < HUD ? top + rect.size[1] * camera.scale + 4 : above}px`;
      }
    };
    viewer.resize([width, height]);
    viewer.draw();
  }, [pilot, viewer, pictures, width, height, ratio]);

  useSignalEffect(() => {
    arrivals.value;
    pilot.chosenId.value;
    pilot.aim.value;
    croupier.chosenId.value;
    viewer.wake();
  });

  return (
    <div
      ref={element}
      class="scenery"
      role="application"
      aria-label={
        sight.buttons
          ? "The field. Arrow keys steer."
          : isTable
            ? "The table"
            : "The world. Arrow keys walk, and Enter acts."
      }
      tabIndex={isTable ? -1 : 0}
    >
      <canvas
        ref={canvas}
        width={Math.round(width * ratio)}
        height={Math.round(height * ratio)}
        onWheel={isSeenWhole(sight) ? undefined : gestures.wheel}
        onClick={() => {
          croupier.chosenId.value = null;
        }}
        {...gestures.handlers()}
      />
      <div ref={controls} class="widgets">
        <CardLayer {...parts} />
        <Widgets pilot={pilot} viewer={viewer} />
      </div>
      <div ref={overlays} class="overlays">
        <Overlays {...parts} />
      </div>
      <Tags {...parts} />
      <Aim {...parts} />
    </div>
  );
}
