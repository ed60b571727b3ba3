// The bar above a world, with its help, its people and its invitation.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { NewGame } from "../export/choices";
import { remember } from "../net/memory";
import { isExported } from "../net/place";
import { Invite } from "../play/invite";
import { NameField } from "../play/name";
import type { Table } from "../protocol/generated";
import { Brand } from "../ui/brand";
import { Dialog } from "../ui/dialog";
import { IconButton } from "../ui/icon";
import { predicts } from "./foresight";
import type { Parts } from "./parts";
import { People } from "./people";
import { SoundButton } from "./sound";

const HELP = [
  ["Walk", "Arrows, or W A S D", "The pad"],
  ["Do the usual thing", "Enter, or a double click", "The gold button, or a double tap"],
  ["See all the verbs", "Right click, or click in the panel", "Long press, or tap in the panel"],
  ["Move a thing", "Drag it, or click it and use the arrows", "Drag it, or tap it and use the pad"],
  ["Throw or fire", "Its verb, then point and click, or arrows and Enter", "Its verb, then drag and let go"],
  ["Backpack", "B or Ctrl+B, then Tab and Enter", "Its button, then a tap"],
  ["Talk", "Space", "Its button"],
  ["Centre on yourself", "Click your handle", "Tap your handle"],
  ["Zoom", "Page Up and Page Down, or − and +", "Pinch"],
  ["Whole level, and back", "Home and End", "The map button"],
];

interface Props extends Parts {
  table: Table;
  /** What may be done, each with how by keys and how by touch. */
  help?: string[][];
  /** In place of the list of players. */
  seats?: ComponentChildren;
}

function Prediction({ pilot }: Pick<Parts, "pilot">) {
  const absence = pilot.foresight.absence.value;
  const choose = (isOn: boolean) => {
    predicts.value = isOn;
    remember("predicts", isOn);
  };
  return (
    <>
      <label class="prediction">
        <input
          type="checkbox"
          checked={predicts.value}
          onChange={({ currentTarget }) => choose(currentTarget.checked)}
        />
        Show my moves before the server answers
      </label>
      {absence && <p class="muted">This page cannot run the game ahead of the server. {absence}</p>}
    </>
  );
}

export function Header({ pilot, viewer, table, help = HELP, seats }: Props) {
  const [dialog, setDialog] = useState<"help" | "people" | "invite" | null>(null);
  const close = () => setDialog(null);
  const { match } = pilot;
  const seat = match.seat.value;
  const column = matchMedia("(pointer: coarse)").matches ? 2 : 1;
  return (
    <header class="bar">
      <Brand />
      <h1 class="clipped">{table.title}</h1>
      {(seats || viewer.speaker.isWanted.value) && <SoundButton />}
      <IconButton icon="help" label="How to play" onClick={() => setDialog("help")} />
      <IconButton icon="people" label="Players" onClick={() => setDialog("people")} />
      {isExported ? (
        <NewGame />
      ) : (
        <IconButton icon="invite" label="Invite" onClick={() => setDialog("invite")} />
      )}
      {dialog === "help" && (
        <Dialog title="How to play" onClose={close}>
          {table.description && <p class="rules">{table.description}</p>}
          <dl class="help">
            {help.map((row) => (
              <div key={row[0]}>
                <dt>{row[0]}</dt>
                <dd>{row[column]}</dd>
              </div>
            ))}
          </dl>
          {!isExported && <Prediction pilot={pilot} />}
        </Dialog>
      )}
      {dialog === "people" && (
        <Dialog title="Players" onClose={close}>
          {seats ?? <People pilot={pilot} table={table} onWhisper={close} />}
          <NameField match={match} />
          <button
            type="button"
            class="button"
            onClick={() => {
              close();
              pilot.talk("");
            }}
          >
            Open the talk
          </button>
          {seat && !seats && !match.view.value?.result && (
            <button
              type="button"
              class="button danger"
              onClick={() => {
                close();
                void match.leave(seat);
              }}
            >
              Leave for good, and drop your things
            </button>
          )}
        </Dialog>
      )}
      {dialog === "invite" && (
        <Dialog title="Invite a friend" onClose={close}>
          <Invite match={match} />
        </Dialog>
      )}
    </header>
  );
}
