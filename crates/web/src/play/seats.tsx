// The seats: who has each, whose turn it is, figures and clocks, and handing one to a bot.

import { useEffect, useState } from "preact/hooks";
import { HandleCanvas, LookCanvas } from "../draw/canvas";
import { STRENGTHS } from "../net/seats";
import type { SeatStatus, SeatView, Table, View } from "../protocol/generated";
import { Dialog } from "../ui/dialog";
import { Icon, IconButton } from "../ui/icon";
import type { Match } from "./match";
import { Person } from "./person";
import { clockWords } from "./words";

const HURRY = 10_000;

function Clock({ deadline }: { deadline: number }) {
  const [, tick] = useState(0);
  const left = deadline - Date.now();
  useEffect(() => {
    const timer = left > 0 ? setTimeout(() => tick(left), (left % 1000) + 5) : undefined;
    return () => clearTimeout(timer);
  }, [left]);
  return (
    <span role="timer" class={`clock ${left < HURRY ? "hurry" : ""}`}>
      {clockWords(left)}
    </span>
  );
}

/** What this visitor may do about a seat, as the server judges it. */
function powersOver(match: Match, table: Table, { name, taken, bot, lent, left }: SeatStatus) {
  const [mine, player] = [match.held.value.has(name), match.held.value.size > 0];
  const onlyBots = table.seats.every((seat) => !seat.taken || (seat.bot && !seat.lent));
  const hasTurns = match.view.value?.scene?.sight.turns ?? !match.view.value?.scene;
  return {
    addBot: hasTurns && !bot && (!taken || mine || Boolean(left && player)),
    removeBot: Boolean(bot) && (lent ? mine : player || onlyBots),
    leave: mine,
    show: mine && !hasTurns && name !== match.seat.value,
  };
}

function SeatDialog({
  match,
  table,
  seat,
  close,
}: {
  match: Match;
  table: Table;
  seat: SeatStatus;
  close(): void;
}) {
  const powers = powersOver(match, table, seat);
  const action = (label: string, act: () => Promise<void>) => (
    <button
      key={label}
      type="button"
      class="button"
      onClick={() => {
        close();
        void act();
      }}
    >
      {label}
    </button>
  );
  return (
    <Dialog title={`Seat ${seat.name}`} onClose={close}>
      {powers.addBot && (
        <>
          <p>
            {seat.taken
              ? "Let a bot play, until the seat's owner takes it back."
              : "Give this seat to a bot."}
          </p>
          <div class="row strengths">
            {STRENGTHS.map((strength) => action(`${strength} bot`, () => match.addBot(seat.name, strength)))}
          </div>
        </>
      )}
      {powers.show && action("Play this seat now", async () => match.hotseat.choose(seat.name))}
      {powers.removeBot &&
        action(seat.lent ? "Take the seat back" : "Remove the bot", () => match.removeBot(seat.name))}
      {powers.leave && action("Leave the seat for someone else", () => match.leave(seat.name))}
    </Dialog>
  );
}

function Occupant({
  match,
  seat: { name, bot, player, handle, online, left },
}: {
  match: Match;
  seat: SeatStatus;
}) {
  if (bot) return `${bot} bot`;
  if (match.held.value.has(name)) return player ? `${player} (you)` : "you";
  const presence = online ? "" : left ? "left" : "away";
  if (!player) return presence || "here";
  return (
    <>
      <Person match={match} name={player} isMember={Boolean(handle)} />
      {presence && `, ${presence}`}
    </>
  );
}

interface Props {
  match: Match;
  table: Table;
  view: View;
}

function Seat({ match, table, view, seat, seen }: Props & { seat: SeatStatus; seen: SeatView }) {
  const [open, setOpen] = useState(false);
  const { name, taken, bot, online } = seat;
  const over = Boolean(match.view.value?.result);
  const free = (!taken || match.claims.value.includes(name)) && !over;
  const deadline = match.deadlines.value.get(name);
  const acts = view.waiting.includes(name);
  const won = view.result?.winners.includes(name);
  const adjustable = !over && Object.values(powersOver(match, table, seat)).includes(true);
  const figures = match.hotseat.covered.value ? [] : seen.figures;
  const glyph = <LookCanvas look={seen.look} size={free ? 24 : 32} pictures={table.pictures} />;
  const states = Object.entries({ free, acts, won, out: seen.out && !won }).filter(([, on]) => on);

  return (
    <li class={`seat ${states.map(([state]) => state).join(" ")}`} aria-current={acts || undefined}>
      {free ? (
        <button
          type="button"
          class={`button ${match.held.value.size ? "" : "primary"}`}
          onClick={() => match.sit(name)}
        >
          {glyph}
          Play as {name}
        </button>
      ) : (
        <>
          {glyph}
          <div class="who">
            <b class="clipped">
              {name} {won && <Icon name="crown" />}
            </b>
            <span class={`clipped muted presence ${online || bot ? "online" : ""}`}>
              {taken ? <Occupant match={match} seat={seat} /> : "nobody"}
              {seen.out && " · out"}
            </span>
          </div>
          {seat.handle && <HandleCanvas face={seat.handle} size={26} />}
        </>
      )}
      {deadline !== undefined && <Clock deadline={deadline} />}
      {adjustable && (
        <IconButton
          icon={free ? "bot" : "more"}
          label={free ? `Give ${name} to a bot` : `Options for ${name}`}
          onClick={() => setOpen(true)}
        />
      )}
      {figures.length > 0 && (
        <dl class="figures">
          {figures.map(({ label, value }) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      )}
      {open && adjustable && (
        <SeatDialog match={match} table={table} seat={seat} close={() => setOpen(false)} />
      )}
    </li>
  );
}

export function Seats(props: Props) {
  return (
    <ul class="seats" aria-label="Seats">
      {props.table.seats.map((seat) => {
        const seen = props.view.seats.find(({ name }) => name === seat.name);
        return seen && <Seat key={seat.name} {...props} seat={seat} seen={seen} />;
      })}
    </ul>
  );
}
