// A game that players sit round, in the place that a match's page has for boards.

import "../stage.css";
import "../panels.css";
import "./table.css";
import { useSignalEffect } from "@preact/signals";
import { Cover } from "../../play/cover";
import type { Match } from "../../play/match";
import type { Scene, Table } from "../../protocol/generated";
import { Icon } from "../../ui/icon";
import { ContextMenu } from "../menu";
import { Dragged } from "../objects";
import { useParts } from "../parts";
import { Stage } from "../stage";
import { CardVerbs } from "./layer";
import { fourColours, toggleColours } from "./suits";

interface Props {
  match: Match;
  table: Table;
  scene: Scene;
}

function Felt({ match, table, scene }: Props) {
  const parts = useParts(match, table, scene);
  useSignalEffect(() => {
    fourColours.value;
    parts.viewer.wake();
  });
  return (
    <div class="felt">
      <Stage {...parts} />
      <CardVerbs {...parts} />
      {scene.things.some(({ card }) => card?.playing) && (
        <button
          type="button"
          class="bare suits"
          aria-label="Four-colour suits"
          title="Four-colour suits"
          aria-pressed={fourColours.value}
          onClick={toggleColours}
        >
          <Icon name="palette" />
        </button>
      )}
      <ContextMenu {...parts} />
      <Dragged {...parts} />
    </div>
  );
}

export function CardTable(props: Props) {
  const { match, scene } = props;
  const [view, [width, height]] = [match.view.value, scene.sight.window.size];
  return (
    <div
      class="boards"
      style={{ "--natural": `calc(min(100vw - 16px, 624px) * ${height / Math.max(1, width)})` }}
    >
      {match.hotseat.covered.value && view ? (
        <Cover match={match} view={view} />
      ) : (
        <Felt key={match.seat.value} {...props} />
      )}
    </div>
  );
}
