// The bar above a world, with its help, its people and its invitation.

import { useState } from "preact/hooks";
import { Invite } from "../play/invite";
import { NameField } from "../play/name";
import type { Table } from "../protocol/generated";
import { Brand } from "../ui/brand";
import { Dialog } from "../ui/dialog";
import { IconButton } from "../ui/icon";
import { People } from "./people";
import type { Pilot } from "./pilot";

const HELP = [
  ["Walk", "Arrows, or W A S D", "The pad"],
  ["Do the usual thing", "Enter, or a double click", "The gold button, or a double tap"],
  ["See all the verbs", "Right click, or click in the panel", "Long press, or tap in the panel"],
  ["Move a thing", "Drag it, or click it and use the arrows", "Drag it, or tap it and use the pad"],
  ["Backpack", "B or Ctrl+B, then Tab and Enter", "Its button, then a tap"],
  ["Talk", "Space", "Its button"],
  ["Centre on yourself", "Click your handle", "Tap your handle"],
  ["Zoom", "Page Up and Page Down, or − and +", "Pinch"],
  ["Whole level, and back", "Home and End", "The map button"],
];

export function Header({ pilot, table }: { pilot: Pilot; table: Table }) {
  const [dialog, setDialog] = useState<"help" | "people" | "invite" | null>(null);
  const close = () => setDialog(null);
  const { match } = pilot;
  const seat = match.seat.value;
  const column = matchMedia("(pointer: coarse)").matches ? 2 : 1;
  return (
    <header class="bar">
      <Brand />
      <h1 class="clipped">{table.title}</h1>
      <IconButton icon="help" label="How to play" onClick={() => setDialog("help")} />
      <IconButton icon="people" label="Players" onClick={() => setDialog("people")} />
      <IconButton icon="invite" label="Invite" onClick={() => setDialog("invite")} />
      {dialog === "help" && (
        <Dialog title="How to play" onClose={close}>
          {table.description && <p class="rules">{table.description}</p>}
          <dl class="help">
            {HELP.map((row) => (
              <div key={row[0]}>
                <dt>{row[0]}</dt>
                <dd>{row[column]}</dd>
              </div>
            ))}
          </dl>
        </Dialog>
      )}
      {dialog === "people" && (
        <Dialog title="Players" onClose={close}>
          <People pilot={pilot} table={table} onWhisper={close} />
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
          {seat && !match.view.value?.result && (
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
