// One thing by itself, for the object panel, the backpack and a drag.

import { useLayoutEffect, useRef } from "preact/hooks";
import { arrivals } from "../draw/art";
import type { Rect, ThingView } from "../protocol/generated";
import { pixelRatio, prefersDark } from "../ui/screen";
import { drawCard } from "./cards/draw";
import { both } from "./geometry";
import { drawThing } from "./things";

export function Portrait({ thing, size, pictures }: { thing: ThingView; size: number; pictures: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [ratio, ground, arrived] = [
    pixelRatio.value,
    prefersDark.value ? "#222630" : "#fffdf8",
    arrivals.value,
  ];
  const side = Math.round(size * ratio);
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen) return;
    const scale = side / Math.max(1, ...thing.rect.size);
    const own = both((axis) => (thing.border ? side : thing.rect.size[axis] * scale));
    const rect: Rect = { at: both((axis) => (side - own[axis]) / 2), size: own };
    const door = {
      ...thing,
      border: undefined,
      look: { color: thing.look.color.slice(0, 7) || "#a9773f", sprite: "item/door" },
    };
    pen.clearRect(0, 0, side, side);
    if (thing.card) drawCard({ pen, scale, ratio, pictures, ground }, thing, thing.card, rect);
    else
      drawThing(
        { pen, scale, ratio, pictures, ground },
        thing.border ? door : { ...thing, facing: undefined },
        rect,
      );
  }, [thing, side, ratio, ground, arrived, pictures]);
  return (
    <canvas ref={canvas} width={side} height={side} style={{ width: `${size}px`, height: `${size}px` }} />
  );
}
