// Who plays each seat of an action game: someone at this screen, the computer, or a friend by link.

import { Invite } from "../../play/invite";
import { NameField } from "../../play/name";
import type { SeatStatus, Table } from "../../protocol/generated";
import { Icon, IconButton } from "../../ui/icon";
import type { Pilot } from "../pilot";
import type { Sticks } from "./sticks";

const LABELS: Record<string, string> = { ShiftRight: "Right Shift", Period: ".", Comma: "," };

/** Of the key that a set has for a button. */
export const keyLabel = (codes: string[], button: number) => {
  const code = codes[4 + button] ?? "";
  return LABELS[code] ?? code.replace("Key", "");
};

export function controlsOf(sticks: Sticks, place: number): string {
  const { keys, pads } = sticks.devicesOf(place);
  const sets = keys.map(({ name, codes }) =>
    [name, ...sticks.buttons.map((_, index) => keyLabel(codes, index))].join(" + "),
  );
  return [...sets, ...pads.map((index) => `gamepad ${index + 1}`)].join(", or ") || "Plug in a gamepad";
}

interface Props {
  pilot: Pilot;
  table: Table;
  sticks: Sticks;
}

export function Seating({ pilot: { match, scene }, table, sticks }: Props) {
  const isSeated = match.held.value.size > 0;
  const button = (label: string, onClick: () => void, isPrimary = false) => (
    <button type="button" class={`button ${isPrimary ? "primary" : ""}`} onClick={onClick}>
      {label === "Computer" && <Icon name="bot" />}
      {label}
    </button>
  );
  const firstFree = table.seats.find(({ taken }) => !taken);
  const row = (seat: SeatStatus) => {
    const { name, taken, bot, player, online, left } = seat;
    const place = sticks.seats.value.indexOf(name);
    const computer = scene.peek()?.sight.bots && button("Computer", () => match.addBot(name, "medium"));
    const who = bot
      ? "The computer"
      : place >= 0
        ? (player ?? "At this screen")
        : `${player ?? "A friend"}${online ? "" : ", away"}`;
    return (
      <li key={name} aria-label={name}>
        <b>{name}</b>
        <span class="clipped">
          {taken ? who : <span class="muted">Free</span>}
          {place >= 0 && <small class="muted keyed">{controlsOf(sticks, place)}</small>}
        </span>
        {!taken &&
          button(
            isSeated ? "Same screen" : "Play",
            () => match.sit(name, isSeated),
            !isSeated && seat === firstFree,
          )}
        {(!taken || (left && !bot && isSeated)) && computer}
        {bot && button("Remove", () => match.removeBot(name))}
        {place >= 0 && button("Leave", () => match.leave(name))}
      </li>
    );
  };
  return <ul class="seating">{table.seats.map(row)}</ul>;
}

/** It lies over the field while a seat is free. */
export function Lobby(props: Props & { onClose(): void }) {
  const { match } = props.pilot;
  return (
    <section class="card doorway lobby" aria-label="Join">
      <h2>Who plays?</h2>
      {match.held.value.size === 0 && <NameField match={match} />}
      <Seating {...props} />
      {match.held.value.size > 0 && <Invite match={match} />}
      <IconButton icon="close" label="Close" onClick={props.onClose} />
    </section>
  );
}
