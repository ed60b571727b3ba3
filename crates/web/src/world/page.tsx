// The page of a world: how its parts are put together.

import "./page.css";
import "./stage.css";
import "./panels.css";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Match } from "../play/match";
import type { Scene, Table } from "../protocol/generated";
import { Controls, Hud, Lenses } from "./controls";
import { Gestures } from "./gestures";
import { Header } from "./header";
import { listenToKeys } from "./keys";
import { ContextMenu } from "./menu";
import { Backpack, Dragged, ObjectPanel } from "./objects";
import { Ending, Entrance, People } from "./people";
import { Pilot } from "./pilot";
import { Stage } from "./stage";
import { Talk } from "./talk";
import { Viewer } from "./viewer";

export function WorldPage({ match, table, scene }: { match: Match; table: Table; scene: Scene }) {
  const parts = useMemo(() => {
    const pilot = new Pilot(match);
    const viewer = new Viewer(pilot, scene);
    return { pilot, viewer, gestures: new Gestures(pilot, viewer), pictures: table.pictures };
  }, [match, table.pictures]);
  const { pilot, viewer } = parts;
  const [seat, result] = [match.seat.value, match.view.value?.result];
  useLayoutEffect(() => viewer.start(), [viewer]);
  useLayoutEffect(() => listenToKeys(pilot, viewer), [pilot, viewer]);
  useLayoutEffect(() => {
    if (seat) viewer.element?.focus();
  }, [seat, viewer]);

  return (
    <div class="world">
      <Header pilot={pilot} table={table} />
      <div class="arena">
        <Stage {...parts} />
        <Hud {...parts} />
        <Lenses {...parts} />
        <Backpack {...parts} />
        {result ? (
          <Ending pilot={pilot} table={table} result={result} />
        ) : (
          !seat && <Entrance pilot={pilot} table={table} />
        )}
      </div>
      {pilot.you.value && <ObjectPanel {...parts} />}
      <Controls {...parts} />
      <div class="company">
        <People pilot={pilot} table={table} />
        <Talk {...parts} />
      </div>
      <ContextMenu {...parts} />
      <Dragged {...parts} />
    </div>
  );
}
