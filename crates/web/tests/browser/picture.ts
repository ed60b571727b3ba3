// What a world's page draws, frame by frame.

import type { Page } from "@playwright/test";

/** Gives the page `placeOf(name)`: where it last drew a missile, or with no name the player's handle. */
export async function watchPicture(page: Page) {
  await page.evaluate(() => {
    addEventListener("drawn", ({ detail }) => {
      window.viewer = detail;
    });
    window.placeOf = (name) =>
      name ? window.viewer?.missiles.find((own) => own.name === name)?.rect.at : window.viewer?.self;
  });
}

export const placeOf = (page: Page, name?: string) => page.evaluate((name) => placeOf(name), name);

export const isAhead = (page: Page) =>
  page.evaluate(() => Boolean(window.viewer?.pilot.foresight.scene.value));

/** Holds a key until a thing at rest is drawn elsewhere. Gives the milliseconds and the frames that this took. */
export async function response(page: Page, key: string, name?: string) {
  let last: string;
  for (let still = 0; still < 4; await page.waitForTimeout(80)) {
    const now = String(await placeOf(page, name));
    [still, last] = [now === last ? still + 1 : 0, now];
  }
  await page.evaluate((name) => {
    window.response = new Promise((done) => {
      const [stop, before] = [new AbortController(), String(placeOf(name))];
      let [pressed, frames] = [undefined, 0];
      const press = () => {
        pressed ??= performance.now();
      };
      const look = () => {
        if (pressed === undefined) return;
        frames++;
        if (String(placeOf(name)) === before) return;
        stop.abort();
        done({ millis: performance.now() - pressed, frames });
      };
      addEventListener("keydown", press, { capture: true, signal: stop.signal });
      addEventListener("drawn", look, stop);
    });
  }, name);
  await page.keyboard.down(key);
  const result: { millis: number; frames: number } = await page.evaluate(() => window.response);
  await page.keyboard.up(key);
  return result;
}
