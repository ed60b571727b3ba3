// Coming into a world, who else is in it, and its end.

import { useState } from "preact/hooks";
import { HandleCanvas } from "../draw/canvas";
import { account } from "../net/me";
import { recall, remember } from "../net/memory";
import { isExported } from "../net/place";
import { Replays } from "../play/again";
import { NameField } from "../play/name";
import { Person } from "../play/person";
import type { Outcome, Shape, Table } from "../protocol/generated";
import { Icon, IconButton } from "../ui/icon";
import type { Pilot } from "./pilot";

/** Free seats that are offered at once. */
const OFFERED = 8;
const SHAPES: Shape[] = ["circle", "square"];

interface Props {
  pilot: Pilot;
  table: Table;
}

export function Entrance({ pilot, table }: Props) {
  const { match } = pilot;
  const [shape, setShape] = useState(recall<Shape>("shape") ?? "circle");
  const [isFolded, setFolded] = useState(false);
  const free = table.seats
    .filter(({ name, taken }) => !taken || match.claims.value.includes(name))
    .slice(0, table.crowd === undefined ? OFFERED : 1);
  const choose = (own: Shape) => {
    setShape(own);
    remember("shape", own);
  };
  const member = account.value;
  if (free.length === 0) return null;
  return (
    <section class="card doorway" aria-label="Join">
      {!isFolded && (
        <>
          <h2>{table.title}</h2>
          {table.description && <p class="rules">{table.description}</p>}
          {member ? (
            <a class="row" href="/me/handles" title="Change your handle">
              <HandleCanvas face={member.handle} size={36} /> <b>{member.name}</b>
            </a>
          ) : (
            <div class="row">
              <NameField match={match} />
              {SHAPES.map((own) => (
                <button
                  key={own}
                  type="button"
                  class={`shape ${own}`}
                  aria-label={`A ${own} for your handle`}
                  title={`A ${own} for your handle`}
                  aria-pressed={own === shape}
                  onClick={() => choose(own)}
                />
              ))}
            </div>
          )}
          <IconButton icon="eye" label="Just watch" onClick={() => setFolded(true)} />
        </>
      )}
      <div class="row">
        {free.slice(0, isFolded ? 1 : OFFERED).map(({ name }, index) => (
          <button
            key={name}
            type="button"
            class={`button ${index ? "" : "primary"}`}
            onClick={() => (table.crowd === undefined ? match.sit(name) : match.sitAnywhere())}
          >
            {table.crowd === undefined ? `Play as ${name}` : "Play"}
          </button>
        ))}
      </div>
    </section>
  );
}

export function Ending({ pilot: { match }, table, result }: Props & { result: Outcome }) {
  const seat = match.seat.value;
  const hasWhispers = match.view.value?.log.some(({ whisper }) => whisper);
  return (
    <section class="card doorway" aria-label="The end">
      <h2>
        <Icon name="crown" /> {seat && result.winners.includes(seat) ? "You won!" : "Game over"}
      </h2>
      <p>{result.message}</p>
      <div class="row">
        {(seat || table.rematch) && (
          <button type="button" class="button primary" onClick={() => match.rematch()}>
            {table.rematch ? `${seat ? "Join" : "Watch"} the next game` : "Play again"}
          </button>
        )}
        <Replays id={match.id} hasFile={!hasWhispers && !table.closed} />
      </div>
    </section>
  );
}

export function People({ pilot, table, onWhisper }: Props & { onWhisper?(): void }) {
  const { match } = pilot;
  const [own, free] = [match.seat.value, table.seats.find(({ taken }) => !taken)];
  return (
    <ul class="people" aria-label="Seats">
      {table.seats
        .filter(({ taken }) => taken)
        .map(({ name, player, handle, online, left }) => (
          <li key={name}>
            <b>{name}</b>
            {handle && <HandleCanvas face={handle} size={24} />}
            <span class={`clipped muted presence ${online ? "online" : ""}`}>
              {player && <Person match={pilot.match} name={player} isMember={Boolean(handle)} />}
              {player && (name === own || !online) && ", "}
              {name === own ? "you" : online ? !player && "here" : left ? "left" : "away"}
            </span>
            {name !== own && match.held.value.has(name) && (
              <button type="button" class="link" onClick={() => match.hotseat.choose(name)}>
                Play as {name}
              </button>
            )}
            {name !== own && !left && pilot.you.value && (
              <IconButton
                icon="talk"
                label={`Whisper to ${player ?? name}`}
                onClick={() => {
                  onWhisper?.();
                  pilot.talk(name);
                }}
              />
            )}
          </li>
        ))}
      {isExported && free && own && (
        <li>
          <button type="button" class="link" onClick={() => match.sit(free.name, true)}>
            <Icon name="plus" />
            Add a player at this screen
          </button>
        </li>
      )}
      {table.crowd !== undefined && <li class="muted">{table.crowd} here in all</li>}
    </ul>
  );
}
