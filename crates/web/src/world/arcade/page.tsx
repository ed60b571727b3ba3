// The page of a game that is played with a stick: how its parts are put together.

import "../page.css";
import "../stage.css";
import "../panels.css";
import "./page.css";
import { useComputed } from "@preact/signals";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { frame } from "../../net/frame";
import type { Match } from "../../play/match";
import type { Scene, Table } from "../../protocol/generated";
import { Icon } from "../../ui/icon";
import { Hud } from "../controls";
import { Header } from "../header";
import { ContextMenu } from "../menu";
import { type Parts, useParts } from "../parts";
import { Ending } from "../people";
import { Question } from "../question";
import { Stage } from "../stage";
import { Talk } from "../talk";
import { controlsOf, keyLabel, Lobby, Seating } from "./seating";
import { KEY_SETS, Sticks } from "./sticks";
import { Thumbs } from "./thumbs";

const helpFor = (buttons: string[]) => [
  ["Steer", "W A S D, the arrows, or a gamepad", "The stick"],
  ...buttons.map((name, index) => [
    name,
    KEY_SETS.map(({ codes }) => keyLabel(codes, index)).join(" or "),
    "Its button",
  ]),
  ["Two at one screen", "One has W A S D, the other the arrows", "Each has a stick"],
  ["Music on and off", "M", "The sound button"],
];

/** The verbs that need nothing, and those of what is carried. */
function Commands({ pilot, viewer, sticks }: Parts & { sticks: Sticks }) {
  const { actions = [], carried = [] } = useComputed(() => pilot.you.value).value ?? {};
  const seats = sticks.seats.value;
  return (
    <div class="commands">
      <p class="muted keyed">
        {seats
          .map((seat, place) => `${seats.length > 1 ? `${seat}: ` : ""}${controlsOf(sticks, place)}`)
          .join(" · ")}
      </p>
      {actions.map(({ label, move, key, object }) => {
        const thing = carried.find(({ id }) => id === object);
        const run = () => {
          pilot.act(move);
          viewer.element?.focus();
        };
        return (
          (thing || object === undefined) && (
            <button key={move} type="button" class="button" onClick={run}>
              {label} {thing?.name}
              {key && <kbd class="keyed">{key}</kbd>}
            </button>
          )
        );
      })}
      <button
        type="button"
        class="button"
        aria-label="Messages"
        title="Messages"
        onClick={() => pilot.talk("")}
      >
        <Icon name="talk" />
      </button>
    </div>
  );
}

export function ArcadePage({ match, table, scene }: { match: Match; table: Table; scene: Scene }) {
  const parts = useParts(match, table, scene);
  const { pilot, viewer } = parts;
  const sticks = useMemo(() => new Sticks(pilot, scene.sight.buttons ?? []), [pilot]);
  const [closedAt, setClosedAt] = useState(-1);
  const [free, result] = [table.seats.filter(({ taken }) => !taken).length, match.view.value?.result];
  // Once closed, it comes back if someone leaves.
  const hasLobby = free > Math.max(0, closedAt) && !result && !frame;
  useLayoutEffect(() => sticks.listen(), [sticks]);
  useLayoutEffect(() => {
    if (!hasLobby) viewer.element?.focus();
  }, [hasLobby, viewer]);

  // The scene changes thirty times a second, and these need not hear of it.
  const seating = { pilot, table, sticks };
  const header = useMemo(
    () => <Header {...parts} table={table} help={helpFor(sticks.buttons)} seats={<Seating {...seating} />} />,
    [parts, table],
  );
  const stage = useMemo(() => <Stage {...parts} />, [parts]);
  const thumbs = result ? [] : sticks.seats.value.slice(0, 2);
  return (
    <div class="arcade">
      {header}
      <div class="arena">
        {stage}
        <Hud {...parts} />
        <Question {...parts} />
      </div>
      <Commands {...parts} sticks={sticks} />
      <div class="glass" data-seats={thumbs.length}>
        {thumbs.map((seat, place) => (
          <Thumbs key={seat} sticks={sticks} place={place} />
        ))}
      </div>
      {hasLobby && <Lobby {...seating} onClose={() => setClosedAt(free)} />}
      {result && <Ending pilot={pilot} table={table} result={result} />}
      {pilot.talking.value && <Talk {...parts} />}
      <ContextMenu {...parts} />
    </div>
  );
}
