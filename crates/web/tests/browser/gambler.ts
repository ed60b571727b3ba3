// A visitor at a card table, who plays with a mouse or with a finger.

import { type CDPSession, expect, type Locator } from "@playwright/test";
import { PHONE, type Visitor } from "./visitor";

type Point = { x: number; y: number };

export const WAYS = ["mouse", "touch"];

export class Gambler {
  private constructor(
    readonly visitor: Visitor,
    private readonly finger?: CDPSession,
  ) {}

  static async sit(visit, url: string, seat: string, way = "mouse") {
    const visitor: Visitor = await visit(url, way === "touch" ? PHONE : undefined);
    await visitor.sit(seat);
    const { page } = visitor;
    return new Gambler(visitor, way === "touch" ? await page.context().newCDPSession(page) : undefined);
  }

  get page() {
    return this.visitor.page;
  }

  /** The cards of a stack that are not wholly covered, from the bottom. */
  cards = (stack: string) => this.page.locator(`[data-stack="${stack}"][data-card]`);

  card = (name: string) => this.page.locator(`[data-card="${name}"]`);

  /** Its top card, or its place if it is empty. */
  stack = (name: string) => this.page.locator(`[data-stack="${name}"]`).last();

  names = (stack: string) => this.cards(stack).evaluateAll((all) => all.map((card) => card.dataset.card));

  has = (stack: string, names: string[]) => expect.poll(() => this.names(stack)).toEqual(names);

  /** Near a card's corner, which shows even in a fan. */
  async pointOf(spot: Locator, isCorner = true): Promise<Point> {
    await spot.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await spot.boundingBox();
    return isCorner ? { x: x + width * 0.12, y: y + height * 0.1 } : { x: x + width / 2, y: y + height / 2 };
  }

  private touch = (type: string, ...touchPoints: Point[]) =>
    this.finger.send("Input.dispatchTouchEvent", { type, touchPoints });

  async press({ x, y }: Point) {
    if (this.finger) return this.touch("touchStart", { x, y });
    await this.page.mouse.move(x, y);
    await this.page.mouse.down();
  }

  move = ({ x, y }: Point) => (this.finger ? this.touch("touchMove", { x, y }) : this.page.mouse.move(x, y));

  letGo = () => (this.finger ? this.touch("touchEnd") : this.page.mouse.up());

  async tap(spot: Locator) {
    await this.press(await this.pointOf(spot));
    await this.letGo();
  }

  /** Leaves it held over its goal. */
  async carry(card: Locator, goal: Locator) {
    const [from, to] = [await this.pointOf(card), await this.pointOf(goal, false)];
    await this.press(from);
    await this.move({ x: from.x + 25, y: from.y - 25 });
    await this.move(to);
  }

  async drag(card: Locator, goal: Locator) {
    await this.carry(card, goal);
    await this.letGo();
  }

  /** What the canvas shows there, as red, green and blue. */
  async colorAt(point: Point) {
    return this.page.locator(".felt canvas").evaluate((canvas: HTMLCanvasElement, { x, y }) => {
      const box = canvas.getBoundingClientRect();
      const ratio = canvas.width / box.width;
      return [
        ...canvas
          .getContext("2d")
          .getImageData((x - box.x) * ratio, (y - box.y) * ratio, 1, 1)
          .data.slice(0, 3),
      ];
    }, point);
  }
}
