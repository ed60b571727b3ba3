// A handle that is being painted, and what each tool does to it.

import { signal } from "@preact/signals";
import { PAINTINGS } from "../../draw/canvas";
import { PAINTED } from "../../draw/handle";
import { drawLook } from "../../draw/look";
import { CLEAR, Raster } from "../../draw/raster";
import type { Face } from "../../protocol/generated";
import type { Point } from "../../world/geometry";

export const SIDE = 32;
const SIZE: Point = [SIDE, SIDE];
/** Of a stamp that is only clicked, and not dragged out. */
const STAMP = 22;

export type Tool = "pencil" | "eraser" | "bucket" | "line" | "rectangle" | "circle" | "stamp";

export interface Brush {
  tool: Tool;
  color: string;
  /** A sprite's name. */
  stamp: string;
  isMirrored: boolean;
}

/** `path` is where the pointer has been since it went down. */
function apply(raster: Raster, path: Point[], { tool, color, stamp }: Brush): void {
  const [from = [0, 0], to = from] = [path[0], path.at(-1)];
  const paint = tool === "eraser" ? CLEAR : Number.parseInt(color.slice(1), 16);
  const [width, height] = [Math.abs(to[0] - from[0]) + 1, Math.abs(to[1] - from[1]) + 1];
  const [x, y] = [(from[0] + to[0] + 1) / 2, (from[1] + to[1] + 1) / 2];
  if (tool === "bucket") raster.flood(from, paint);
  else if (tool === "line") raster.line(from, to, paint);
  else if (tool === "pencil" || tool === "eraser")
    for (const [index, at] of path.entries()) raster.line(path[index - 1] ?? at, at, paint);
  else {
    const shape = Raster.of(SIZE, (pen) => {
      const size = Math.max(width, height) < 8 ? STAMP : Math.max(width, height);
      if (tool === "stamp")
        drawLook(pen, { sprite: stamp, color }, { x, y, size }, { pictures: "", ground: "#ffffff" });
      else if (tool === "circle") pen.ellipse(x, y, width / 2, height / 2, 0, 0, 2 * Math.PI);
      else pen.rect(x - width / 2, y - height / 2, width, height);
      pen.fill();
    });
    for (const [index, own] of shape.pixels.entries())
      if (own !== CLEAR) raster.pixels[index] = tool === "stamp" ? own : paint;
  }
}

export class Painting {
  /** Each state that there has been, and the place of the present one. */
  readonly history = signal({ states: [new Raster(SIZE)], at: 0 });
  /** With the stroke that is under way. */
  readonly shown = signal(new Raster(SIZE));

  constructor({ look }: Face) {
    if (!look.startsWith(PAINTED)) return;
    const image = Object.assign(new Image(), { src: PAINTINGS + look });
    image.onload = () => this.settle([Raster.of(SIZE, (pen) => pen.drawImage(image, 0, 0))], 0);
  }

  private settle(states: Raster[], at: number): void {
    this.history.value = { states, at };
    this.shown.value = states[at] ?? this.shown.value;
  }

  draw(path: Point[], brush: Brush): void {
    const { states, at } = this.history.value;
    const raster = new Raster(SIZE, states[at]?.pixels.slice());
    apply(raster, path, brush);
    if (brush.isMirrored)
      apply(
        raster,
        path.map(([x, y]) => [SIDE - 1 - x, y]),
        brush,
      );
    this.shown.value = raster;
  }

  finish(): void {
    const { states, at } = this.history.value;
    if (this.shown.value !== states[at]) this.settle([...states.slice(0, at + 1), this.shown.value], at + 1);
  }

  /** Back for a negative number. */
  travel(steps: number): void {
    const { states, at } = this.history.value;
    if (states[at + steps]) this.settle(states, at + steps);
  }

  /** As the server takes it. */
  digits = () => btoa(String.fromCharCode(...this.shown.value.image().data));
}
