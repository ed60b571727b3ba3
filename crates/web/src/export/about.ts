// What an exported page knows of its game.

import type { GameInfo } from "../protocol/generated";
import type { Host } from "./host";

/** `game.json`, as `crates/export` writes it. */
export interface About {
  engine: string;
  /** A hash of the game's files. */
  version: string;
  info: GameInfo;
  /** A replay file that has no inputs. */
  rules: string;
}

export const current: { host?: Host } = {};
