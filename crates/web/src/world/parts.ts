// What every part of a world's page is given.

import type { Gestures } from "./gestures";
import type { Pilot } from "./pilot";
import type { Viewer } from "./viewer";

export interface Parts {
  pilot: Pilot;
  viewer: Viewer;
  gestures: Gestures;
  /** The address of the game's pictures, up to their paths. */
  pictures: string;
}
