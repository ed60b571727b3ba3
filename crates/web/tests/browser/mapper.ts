// A designer in the level editor and the object editor, who types no code.

import { expect } from "@playwright/test";
import type { Designer } from "./designer";

type Point = [number, number];

/** The middle of a cell, in a level whose grid is in its corner. Halves are its sides. */
export const cell = (x: number, y: number): Point => [40 * x + 20, 40 * y + 20];

export class Mapper {
  constructor(readonly designer: Designer) {}

  get page() {
    return this.designer.page;
  }

  get inspector() {
    return this.designer.region("Inspector");
  }

  get level() {
    return this.page.getByRole("application", { name: "Level" });
  }

  property = (label: string) => this.inspector.getByLabel(label, { exact: true }).first();

  act = (name: string) => this.inspector.getByRole("button", { name, exact: true }).first().click();

  tool = (name: string) =>
    this.designer.region("Editor").getByRole("button", { name, exact: true }).first().click();

  records = (table: string, file = "world.json") => JSON.parse(this.designer.read(file))[table] ?? [];

  async set(label: string, value: string) {
    await this.property(label).fill(value);
    await this.property(label).blur();
  }

  async take(shelf: string, name: string) {
    await this.designer.tab(shelf);
    await this.designer.region("Shelves").getByRole("button", { name, exact: true }).click();
  }

  /** Shows a level, or selects a part of it, from the outline. */
  async visit(name: string) {
    await this.page.locator(".outline").getByRole("button", { name, exact: true }).first().click();
    await this.settled();
  }

  settled = () => expect(this.level).toHaveAttribute("aria-busy", "false");

  /** Where a point of the world, or of the object that is being drawn, is on the page. */
  async pointOf([x, y]: Point): Promise<Point> {
    const isDrawing = (await this.page.locator(".art-board").count()) > 0;
    if (!isDrawing) await this.settled();
    return this.page
      .locator(isDrawing ? ".art-board svg > g:nth-child(2)" : ".level-canvas .widgets")
      .evaluate(
        (element, point) => {
          const room = element.closest('[role="application"]').getBoundingClientRect();
          const { x, y } = new DOMMatrix(getComputedStyle(element).transform).transformPoint(point);
          return [room.x + x, room.y + y];
        },
        { x, y },
      );
  }

  async click(...points: Point[]) {
    for (const point of points) await this.page.mouse.click(...(await this.pointOf(point)));
  }

  async drag(from: Point, to: Point, button: "left" | "right" = "left") {
    const [start, end] = [await this.pointOf(from), await this.pointOf(to)];
    await this.page.mouse.move(...start);
    await this.page.mouse.down({ button });
    await this.page.mouse.move(...end, { steps: 4 });
    await this.page.mouse.up({ button });
  }

  async put(shelf: string, name: string, ...points: Point[]) {
    await this.take(shelf, name);
    await this.click(...points);
  }

  /** Drags one of the object editor's handles to a point. */
  async pull(handle: string, to: Point) {
    await this.page.locator(`[data-handle="${handle}"] rect`).hover();
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.pointOf(to)), { steps: 3 });
    await this.page.mouse.up();
  }

  /** What the picture shows at a point of the page, as `#rrggbb`. */
  pixel(point: Point) {
    return this.page
      .locator(":is(.level-canvas, .art-board) canvas")
      .first()
      .evaluate((canvas: HTMLCanvasElement, [x, y]) => {
        const box = canvas.getBoundingClientRect();
        const ratio = canvas.width / box.width;
        const { data } = canvas.getContext("2d").getImageData((x - box.x) * ratio, (y - box.y) * ratio, 1, 1);
        return `#${[...data.slice(0, 3)].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
      }, point);
  }

  shows = (point: Point, color: string) =>
    expect.poll(async () => this.pixel(await this.pointOf(point))).toBe(color);
}
