// What is happening and what the visitor can answer: the status line, buttons, typed input and the result.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { LookCanvas } from "../draw/canvas";
import { isExported } from "../net/place";
import type { Ask, Labelled, Table, View } from "../protocol/generated";
import { Icon } from "../ui/icon";
import { Replays } from "./again";
import type { Hand } from "./board/hand";
import { DiceTray } from "./dice";
import type { Match } from "./match";
import { listed } from "./words";

interface Props {
  match: Match;
  table: Table;
  view: View;
  hand: Hand;
}

/** A small line that says where things stand, and a large one that says what to do. */
function statusOf({ match, table, view }: Props): [string, string] {
  const [seat, ask, past] = [match.seat.value, match.ask.value, match.past.value];
  const alone = match.held.value.size === 1;
  if (past)
    return [
      view.ask ? "Looking back, and it is your turn" : "Looking back",
      past.turn ? `After turn ${past.turn}` : "The opening position",
    ];
  if (view.result) {
    const { winners, message } = view.result;
    return [alone && seat && winners.includes(seat) ? "You won!" : "Game over", message];
  }
  if (match.hotseat.covered.value) return ["Next player", `Pass the device to ${seat}`];
  if (ask) return [alone ? "Your turn" : `Your turn, ${seat}`, ask.prompt];
  const free = table.seats.filter(({ taken }) => !taken).map(({ name }) => name);
  if (seat === null && free.length)
    return ["Welcome", isExported ? "Take a seat" : "Take a seat, or stay and watch"];
  if (seat && view.scene && !view.scene.sight.turns) return [`You are ${seat}`, "Move whatever you like"];
  const others = view.waiting.filter(
    (name) => name !== seat || table.seats.some((s) => s.name === name && s.bot),
  );
  const out = view.seats.some(({ name, out }) => name === seat && out);
  const role =
    seat === null
      ? "You are watching"
      : out
        ? "You are out"
        : `You are ${listed([...match.held.value.keys()])}`;
  if (others.length === 0) return [role, "Playing…"];
  if (isExported && others.every((name) => free.includes(name)))
    return [role, `Play as ${listed(others)} too, or choose a bot`];
  return [
    role,
    `Waiting for ${listed(others)}${others.every((name) => free.includes(name)) ? " to join" : ""}`,
  ];
}

function TypedAnswer({ match, ask }: { match: Match; ask: Ask }) {
  const [text, setText] = useState("");
  const submit = async (event: Event) => {
    event.preventDefault();
    if (await match.play(text)) setText((now) => (now === text ? "" : now));
  };
  return (
    <form class="compose" onSubmit={submit}>
      <input
        aria-label={ask.prompt}
        autoComplete="off"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button type="submit" class="button primary">
        Answer
      </button>
    </form>
  );
}

function Answers({ match, hand, ask }: Props & { ask: Ask }) {
  const alike = hand.alike.value;
  const options: Labelled[] = alike ?? ask.buttons ?? [];
  const lone = ask.legal?.length === 1;
  return (
    <>
      {ask.legal === null && <TypedAnswer key={match.seat.value} match={match} ask={ask} />}
      {alike && <b>Which one?</b>}
      {options.map(({ move, label }) => (
        <button
          key={move}
          type="button"
          class={`button ${lone ? "primary" : ""}`}
          onClick={() => hand.play(move)}
        >
          {label}
        </button>
      ))}
      {(alike || ask.undo) && (
        <button type="button" class="link" onClick={() => (alike ? hand.release() : match.undo())}>
          <Icon name={alike ? "close" : "undo"} />
          {alike ? "Cancel" : "Take back"}
        </button>
      )}
    </>
  );
}

function Ending({ match, table }: Props) {
  const player = match.seat.value !== null;
  return (
    <>
      {(player || table.rematch) && (
        <button type="button" class="button primary" onClick={() => match.rematch()}>
          {table.rematch ? `${player ? "Join" : "Watch"} the rematch` : "Rematch"}
        </button>
      )}
      <Replays id={match.id} hasFile={!table.closed} />
    </>
  );
}

/** Puts the keyboard where the next answer is given, unless the visitor has taken it somewhere else. */
function useAnswerFocus({ match, hand }: Props) {
  const answers = useRef<HTMLDivElement>(null);
  const engaged = useRef(false);
  engaged.current ||= match.sending.value || match.hotseat.covered.value || hand.alike.value !== null;
  const { tiles, moves } = hand.choices.value;
  const onBoard = tiles.size + moves.size > 0 && !hand.alike.value;
  const ready = match.ask.value !== null && !match.sending.value;
  useLayoutEffect(() => {
    const active = document.activeElement;
    const lost = active === document.body;
    if (!engaged.current || !ready || !(lost || (!onBoard && active?.matches("[data-tile]")))) return;
    const tile = '[data-tile][tabindex="0"]';
    const target = onBoard
      ? (document.querySelector<HTMLElement>(`${tile}:not([aria-disabled])`) ??
        document.querySelector<HTMLElement>(tile))
      : answers.current?.querySelector<HTMLElement>("input, button");
    target?.focus({ preventScroll: true });
  }, [ready, onBoard]);
  return answers;
}

export function Prompt(props: Props) {
  const { match, table, view } = props;
  const answers = useAnswerFocus(props);
  const [ask, past, refusal] = [match.ask.value, match.past.value, match.refusal.value];
  const [standing, message] = statusOf(props);
  const hidden = match.hotseat.covered.value;
  const featured = view.result ? view.result.winners[0] : ask ? match.seat.value : view.waiting[0];
  const look = view.seats.find(({ name }) => name === featured)?.look;
  const line = view.log.at(-1);
  const news =
    !hidden && !past && (view.boards.length > 0 || view.scene) && line?.text !== message ? line : undefined;

  return (
    <section
      class={`card prompt ${ask ? "asked" : ""} ${view.result && !past ? "over" : ""}`}
      aria-label="Play"
    >
      <div class="situation">
        {look && !past && <LookCanvas look={look} size={36} pictures={table.pictures} />}
        <div role="status">
          <p class="standing">{standing}</p> <p class="message">{message}</p>
        </div>
        {!hidden && <DiceTray dice={(past?.view ?? view).dice} />}
      </div>
      <div ref={answers} class="row answers">
        {ask && <Answers {...props} ask={ask} />}
        {view.result && !past && <Ending {...props} />}
        {past && (
          <button
            type="button"
            class="button primary"
            onClick={() => {
              match.past.value = null;
            }}
          >
            Back to the game
          </button>
        )}
      </div>
      {refusal ? (
        <p role="alert" class="complaint">
          {refusal.reason}
        </p>
      ) : (
        news && (
          <p key={news.number} class="news muted">
            {news.private && <Icon name="lock" />} {news.text}
          </p>
        )
      )}
    </section>
  );
}
