// A visitor to the IDE.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, type Page } from "@playwright/test";
import type { Server } from "./server";

export const DESK = { viewport: { width: 1400, height: 860 } };

export class Designer {
  constructor(
    readonly page: Page,
    readonly folder: string,
  ) {}

  /** Opens the IDE on these files, or with a string, on an empty folder in which it chooses that template. */
  static async open(server: Server, visit, start: string | Record<string, string | Buffer>, options = DESK) {
    const folder = join(server.folder, "stones");
    for (const [path, text] of typeof start === "string" ? [] : Object.entries(start)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    const designer = new Designer((await visit(await server.edit("stones"), options)).page, folder);
    if (typeof start === "string") await designer.page.getByRole("button", { name: start }).click();
    await expect(designer.page.getByRole("region", { name: "Editor" })).toBeVisible();
    return designer;
  }

  get code() {
    return this.page.locator(".cm-content");
  }

  button = (name: string | RegExp) => this.page.getByRole("button", { name, exact: true });

  region = (name: string) => this.page.getByRole("region", { name, exact: true });

  tab = (name: string) => this.page.getByRole("tab", { name }).click();

  seat = (name: string) => this.page.frameLocator(`iframe[title="What ${name} sees"]`);

  tile = (seat: string, tile: string) => this.seat(seat).locator(`[data-tile="${tile}"]`);

  read = (path: string) => readFileSync(join(this.folder, path), "utf8");

  write = (path: string, text: string | Buffer) => writeFileSync(join(this.folder, path), text);

  /** Where the first piece of such text is on the page. */
  async pointOf(text: string) {
    const line = this.page.locator(".cm-line", { hasText: text }).first();
    await line.scrollIntoViewIfNeeded();
    return line.evaluate((line, text) => {
      const walker = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
      let at = line.textContent.indexOf(text);
      while (at >= walker.nextNode().length) at -= walker.currentNode.length;
      const range = new Range();
      range.setStart(walker.currentNode, at);
      range.setEnd(walker.currentNode, at + 1);
      const { x, y, height } = range.getBoundingClientRect();
      return [x + 1, y + height / 2];
    }, text);
  }

  async goTo(text: string) {
    await this.page.mouse.click(...(await this.pointOf(text)));
  }

  async replace(old: string, text: string) {
    await this.goTo(old);
    for (const _ of old) await this.page.keyboard.press("Shift+ArrowRight");
    await this.page.keyboard.insertText(text);
  }

  async save() {
    await this.page.keyboard.press("Control+s");
    await expect(this.button("Saved")).toBeVisible();
  }

  async breakAt(text: string) {
    await this.goTo(text);
    const sent = this.page.waitForResponse((response) =>
      response.request().postData()?.includes("breakpoints"),
    );
    await this.page.keyboard.press("F9");
    await sent;
  }

  isAt = (text: string) => expect(this.page.locator(".halted")).toContainText(text);

  /** Chooses from one menu of Code Tree Mode after another. */
  async choose(...labels: string[]) {
    for (const name of labels) await this.page.getByRole("option", { name, exact: true }).click();
  }
}
