// The worker in which bots think, so that the page does not wait for them.

import { loadEngine } from "../engine/load";
import type { Rules } from "../engine/types";
import type { Strength } from "../protocol/generated";
import type { About } from "./about";

export interface Question {
  about: About;
  kept: string;
  seat: string;
  strength: Strength;
}

let rules: Rules | undefined;

async function think({ about, kept, seat, strength }: Question): Promise<string | undefined> {
  rules ??= new (await loadEngine(about.engine)).Rules(about.rules);
  return rules.think(kept, seat, JSON.stringify(strength), Math.random() * 2 ** 32);
}

self.onmessage = async ({ data }: MessageEvent<Question>) =>
  postMessage(await think(data).catch(reportError));
