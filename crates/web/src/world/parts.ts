// What every part of a world's page is given.

import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Match } from "../play/match";
import type { Scene, Table } from "../protocol/generated";
import { Croupier } from "./cards/croupier";
import { Gestures } from "./gestures";
import { Pilot } from "./pilot";
import { relay } from "./relay";
import { Viewer } from "./viewer";

export interface Parts {
  pilot: Pilot;
  viewer: Viewer;
  gestures: Gestures;
  croupier: Croupier;
  /** The address of the game's pictures, up to their paths. */
  pictures: string;
}

export function useParts(match: Match, { pictures }: Table, scene: Scene): Parts {
  const parts = useMemo(() => {
    const pilot = new Pilot(match);
    const viewer = new Viewer(pilot, scene, pictures);
    return {
      pilot,
      viewer,
      gestures: new Gestures(pilot, viewer),
      croupier: new Croupier(pilot, viewer),
      pictures,
    };
  }, [match, pictures]);
  useLayoutEffect(() => parts.viewer.start(), [parts]);
  useLayoutEffect(() => parts.croupier.listen(), [parts]);
  useLayoutEffect(() => relay(parts.pilot, parts.viewer), [parts]);
  return parts;
}
