// The page of a world: how its parts are put together.

import "./page.css";
import "./stage.css";
import "./panels.css";
import { useLayoutEffect } from "preact/hooks";
import type { Match } from "../play/match";
import type { Scene, Table } from "../protocol/generated";
import { CardVerbs } from "./cards/layer";
import { Controls, Hud, Lenses } from "./controls";
import { Header } from "./header";
import { listenToKeys } from "./keys";
import { ContextMenu } from "./menu";
import { Backpack, Dragged, ObjectPanel } from "./objects";
import { useParts } from "./parts";
import { Ending, Entrance, People } from "./people";
import { Question } from "./question";
import { Stage } from "./stage";
import { Talk } from "./talk";

export function WorldPage({ match, table, scene }: { match: Match; table: Table; scene: Scene }) {
  const parts = useParts(match, table, scene);
  const { pilot, viewer } = parts;
  const [seat, result] = [match.seat.value, match.view.value?.result];
  useLayoutEffect(() => listenToKeys(pilot, viewer), [pilot, viewer]);
  useLayoutEffect(() => {
    if (seat) viewer.element?.focus();
  }, [seat, viewer]);

  return (
    <div class="world">
      <Header {...parts} table={table} />
      <div class="arena">
        <Stage {...parts} />
        <Hud {...parts} />
        <Lenses {...parts} />
        <CardVerbs {...parts} />
        <Question {...parts} />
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
