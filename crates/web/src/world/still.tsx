// A still picture of a scene, for the front page.

import { useLayoutEffect, useRef } from "preact/hooks";
import { arrivals } from "../draw/art";
import type { Scene } from "../protocol/generated";
import { pixelRatio, type Size } from "../ui/screen";
import { Camera, isSeenWhole } from "./camera";
import { Chart } from "./chart";
import { middle } from "./geometry";
import { Painter } from "./painter";

export function Still({ scene, pictures, width, height }: Size & { scene: Scene; pictures: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const ratio = pixelRatio.value;
  arrivals.value;
  useLayoutEffect(() => {
    const [pen, chart, camera] = [canvas.current?.getContext("2d"), new Chart(scene), new Camera()];
    [camera.screen, camera.bounds, camera.zoom] = [
      [width, height],
      chart.bounds,
      isSeenWhole(scene.sight) ? 0 : -0.75,
    ];
    camera.isCovered = false;
    if (isSeenWhole(scene.sight)) camera.fitTable();
    camera.arrive(middle(scene.sight.window), scene.sight.unit);
    if (pen) new Painter(pen, { chart, camera, pictures, ratio }).paint();
  });
  return (
    <canvas
      ref={canvas}
      width={width * ratio}
      height={height * ratio}
      style={{ width: `${width}px`, height: `${height}px` }}
    />
  );
}
