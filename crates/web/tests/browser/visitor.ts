// The fixtures: a server, and visitors who each have a browser of their own.

import { type BrowserContextOptions, test as base, expect, type Page } from "@playwright/test";
import { Server } from "./server";

export const PHONE = {
  viewport: { width: 360, height: 640 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

export const PASSWORD = "correct horse";

export class Visitor {
  constructor(readonly page: Page) {}

  get status() {
    return this.page.getByRole("status");
  }

  get alert() {
    return this.page.getByRole("alert");
  }

  tile(tile: string) {
    return this.page.locator(`[role="gridcell"][data-tile="${tile}"]`);
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  link(name: string) {
    return this.page.getByRole("link", { name, exact: true });
  }

  field(label: string) {
    return this.page.getByLabel(label, { exact: true });
  }

  region(name: string) {
    return this.page.getByRole("region", { name, exact: true });
  }

  go(path: string) {
    return this.page.goto(new URL(path, this.page.url()).href);
  }

  /** Calls the API with this browser's cookie. */
  async api(method: string, path: string, data?: unknown) {
    const response = await this.page.request.fetch(new URL(path, this.page.url()).href, { method, data });
    expect(response.ok(), await response.text()).toBe(true);
    return response.status() === 204 ? undefined : response.json();
  }

  /** Makes an account without the page for that. */
  async become(name: string) {
    await this.api("POST", "/api/accounts", { name, password: PASSWORD });
    await this.page.reload();
    return this;
  }

  async signIn(name: string, password = PASSWORD) {
    await this.field("Name").fill(name);
    await this.field("Password").fill(password);
    await this.button("Sign in").click();
  }

  seat(name: string) {
    const seats = this.page.getByRole("list", { name: "Seats" }).getByRole("listitem");
    return seats.filter({ has: this.page.getByText(name, { exact: true }) });
  }

  /** The tiles that can be picked now, sorted. */
  pickable() {
    const tiles = this.page.locator('[role="gridcell"]:not([aria-disabled="true"])');
    return tiles.evaluateAll((all) => all.map((tile) => tile.dataset.tile).sort());
  }

  async sit(...seats: string[]) {
    for (const seat of seats) {
      await this.button(`Play as ${seat}`).click();
      await expect(this.seat(seat)).toContainText("you");
    }
    return this;
  }

  /** Clicks each tile as soon as it can be picked. */
  async pick(...tiles: string[]) {
    for (const tile of tiles) await this.tile(tile).click();
  }

  async centre(tile: string) {
    const { x, y, width, height } = await this.tile(tile).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  /** What the canvas shows in the middle of a tile, as red, green and blue. */
  colorOf(tile: string) {
    return this.tile(tile).evaluate((cell) => {
      const canvas = cell.closest("figure").querySelector("canvas");
      const [inner, outer] = [cell.getBoundingClientRect(), canvas.getBoundingClientRect()];
      const [x, y] = [inner.x + inner.width / 2 - outer.x, inner.y + inner.height / 2 - outer.y];
      const { data } = canvas.getContext("2d").getImageData(x * devicePixelRatio, y * devicePixelRatio, 1, 1);
      return [...data.slice(0, 3)];
    });
  }

  sees(tile: string, words: RegExp) {
    return expect(this.tile(tile)).toHaveAccessibleName(words);
  }
}

type Visit = (url: string, options?: BrowserContextOptions, others?: string[]) => Promise<Visitor>;

export const test = base.extend<{ visit: Visit; own: Server }, { server: Server }>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = new Server();
      await server.serve();
      await use(server);
      await server.remove();
    },
    { scope: "worker" },
  ],
  /** A server that is not yet started, for a test to start and kill. */
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  own: async ({}, use) => {
    const server = new Server();
    await use(server);
    await server.remove();
  },
  /** Every test fails if a page throws, breaks the content security policy or asks for anything from a host that it is not told of. */
  visit: async ({ browser }, use) => {
    const faults: string[] = [];
    await use(async (url, options, others = []) => {
      const page = await (await browser.newContext(options)).newPage();
      page.on("pageerror", (error) => faults.push(error.stack));
      page.on(
        "console",
        (line) => line.text().includes("Content Security Policy") && faults.push(line.text()),
      );
      page.on(
        "request",
        (request) =>
          [new URL(url).origin, ...others].some((origin) => request.url().startsWith(origin)) ||
          faults.push(request.url()),
      );
      await page.goto(url);
      return new Visitor(page);
    });
    for (const context of browser.contexts()) await context.close();
    expect(faults).toEqual([]);
  },
});
