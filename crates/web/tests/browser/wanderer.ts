// A visitor in a world. It reads the scene as any client may, and acts only through the page.

import { expect } from "@playwright/test";
import type { Visitor } from "./visitor";

const STEPS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };

export class Wanderer {
  status;
  /** The rock that it has seen, as `pane:x,y`. */
  private readonly rock = new Set<string>();

  constructor(
    readonly visitor: Visitor,
    private readonly token: string,
    private readonly byTouch: boolean,
  ) {}

  /** A crowd has no choice of seat. */
  static async join(visitor: Visitor, seat: string, byTouch = false) {
    await visitor.button(seat ? `Play as ${seat}` : "Play").click();
    await expect(visitor.button("Backpack")).toBeVisible();
    const token = await visitor.page.evaluate(
      () => JSON.parse(localStorage[`clix:match:${location.pathname.slice(3)}`]).tokens[0],
    );
    return new Wanderer(visitor, token, byTouch).look();
  }

  get page() {
    return this.visitor.page;
  }

  get scene() {
    return this.status.view.scene;
  }

  get handle() {
    return this.scene.things.find(({ id }) => id === this.scene.you.id);
  }

  get level() {
    const named = (pane: number) => this.scene.panes.find(({ id }) => id === pane).name;
    return named(this.handle.pane) ?? named(this.scene.sight.level);
  }

  thing = (name: string) => this.scene.things.find((thing) => thing.name === name);

  carries = (name: string) => this.scene.you.carried.some((thing) => thing.name === name);

  async look() {
    const url = this.page.url().replace("/m/", "/api/matches/");
    this.status = await (await fetch(url, { headers: { Authorization: `Bearer ${this.token}` } })).json();
    for (const { pane, x, y, solid } of this.scene.cells) if (solid) this.rock.add(`${pane}:${x},${y}`);
    return this;
  }

  /** Where the middle of a tile is on the page. The camera must be centred on the handle. */
  async pointOf(tile: string) {
    const { x, y, width, height } = await this.page.getByRole("application").boundingBox();
    const [to, from] = [tile, (await this.look()).handle.tile].map((own) => own.split(",").map(Number));
    const cell = Math.min(width, height) < 480 ? 36 : 48;
    return { x: x + width / 2 + cell * (to[0] - from[0]), y: y + height / 2 + cell * (to[1] - from[1]) };
  }

  /** Waits until the camera has come to rest. */
  async settled() {
    const place = () => this.page.locator(".widgets").getAttribute("style");
    await expect(async () => {
      const before = await place();
      await this.page.evaluate(
        () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
      );
      expect(await place()).toBe(before);
    }).toPass();
  }

  /** Gives up waiting for a move that may have been refused. */
  private async move(act: () => Promise<void>) {
    const { turn } = this.status;
    await act();
    for (let tries = 0; tries < 30 && (await this.look()).status.turn === turn; tries++)
      await this.page.waitForTimeout(10);
  }

  /** An Enter that meets a friend who has just come by takes the focus to the chat. */
  press = (key: string) => this.page.getByRole("application").press(key);

  step(direction: string) {
    const key = `Arrow${direction[0].toUpperCase()}${direction.slice(1)}`;
    return this.move(() => (this.byTouch ? this.visitor.button(`Walk ${direction}`).tap() : this.press(key)));
  }

  /** The first step of a shortest way, as far as it knows. It will walk into monsters, and doors that it can open. */
  private towards(goal: string) {
    const { pane, tile } = this.handle;
    const { columns, rows } = this.scene.panes.find(({ id }) => id === pane).grid;
    const isBarred = ({ name, kind, border }) =>
      border?.locked
        ? !this.carries(name.replace("door", "key"))
        : kind === "npc"
          ? ["hermit", "merchant", "old knight"].includes(name)
          : name === "gate" && !border.open;
    const barred = this.scene.things.filter(isBarred).map((thing) => thing.tile);
    const firsts = new Map([[tile, undefined]]);
    for (const [from, first] of firsts) {
      if (from === goal) return first;
      const [x, y] = from.split(",").map(Number);
      for (const [direction, [dx, dy]] of Object.entries(STEPS)) {
        const next = `${x + dx},${y + dy}`;
        const isInside = x + dx >= 0 && y + dy >= 0 && x + dx < columns && y + dy < rows;
        if (isInside && !firsts.has(next) && !this.rock.has(`${pane}:${next}`) && !barred.includes(next))
          firsts.set(next, first ?? direction);
      }
    }
  }

  /** Strikes the monster that it faces, or takes the thing that it wants, or else takes a step. */
  async pursue(tile: string, wanted?: string) {
    const { actions, external } = (await this.look()).scene.you;
    const usual = actions.find(({ object }) => object === external);
    const target = wanted && this.thing(wanted);
    if (this.status.result) return;
    if (usual?.verb === "kill" || (usual && target?.id === external)) {
      return this.move(() =>
        this.byTouch ? this.page.locator(".usual").tap({ force: true }) : this.press("Enter"),
      );
    }
    const direction = this.towards(target ? target.tile : tile);
    if (direction) await this.step(direction);
    // It stands on what it wants, and faces something else.
    else if (target) await this.step(Object.keys(STEPS)[Math.floor(Math.random() * 4)]);
  }
}
