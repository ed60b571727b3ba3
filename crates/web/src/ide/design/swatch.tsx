// A small picture of a look or a record.

import { useLayoutEffect, useRef } from "preact/hooks";
import { arrivals } from "../../draw/art";
import type { Look, Rect } from "../../protocol/generated";
import { pixelRatio } from "../../ui/screen";
import { paintLook, paintRec } from "./looks";
import { Rec } from "./model/records";
import { version } from "./state";
import { pictures } from "./view";

interface Props {
  of?: Look | Rec;
  /** The frame of a missile. */
  art?: Rec;
  ground?: string;
  size?: number;
}

export function Swatch({ of, art, ground, size = 28 }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const side = Math.round(size * pixelRatio.value);
  arrivals.value;
  if (of instanceof Rec) version.value;
  useLayoutEffect(() => {
    const [pen, rect]: [CanvasRenderingContext2D | null | undefined, Rect] = [
      canvas.current?.getContext("2d"),
      { at: [0, 0], size: [side, side] },
    ];
    pen?.clearRect(0, 0, side, side);
    if (pen && of instanceof Rec) paintRec(pen, of, rect, pictures(), art);
    else if (pen && of && !(of instanceof Rec)) paintLook(pen, of, rect, pictures());
  });
  const style = { width: `${size}px`, height: `${size}px`, background: ground };
  return <canvas ref={canvas} class="swatch" width={side} height={side} style={style} />;
}
