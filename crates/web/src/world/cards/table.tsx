// A game that players sit round, in the place that a match's page has for boards.

import "../stage.css";
import "../panels.css";
import "./table.css";
import { Cover } from "../../play/cover";
import type { Match } from "../../play/match";
import type { Scene, Table } from "../../protocol/generated";
import { ContextMenu } from "../menu";
import { Dragged } from "../objects";
import { useParts } from "../parts";
import { Stage } from "../stage";
import { CardVerbs } from "./layer";

interface Props {
  match: Match;
  table: Table;
  scene: Scene;
}

function Felt({ match, table, scene }: Props) {
  const parts = useParts(match, table, scene);
  return (
    <div class="felt">
      <Stage {...parts} />
      <CardVerbs {...parts} />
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
