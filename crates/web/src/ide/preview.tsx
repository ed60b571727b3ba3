// Every seat of a match, side by side. Each is the page that its player would have.

import { signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { pagePath } from "../net/http";
import { Icon } from "../ui/icon";
import { useSize } from "../ui/screen";
import { order, status } from "./client";
import { halt } from "./code/marks";
import type { GameSummary, PreviewSeat, PreviewStatus } from "./generated";
import { TimelineBar } from "./timeline";

/** The smallest screen that a match's page is made for. A smaller frame shows that, scaled down. */
const SCREEN = { width: 250, height: 300 };
const LATENCIES = [0, 50, 100, 200, 500];

const latency = signal(0);

function Seat({ id, seat, isFirst }: { id: string; seat: PreviewSeat; isFirst: boolean }) {
  const room = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(room);
  const scale = Math.min(1, width / SCREEN.width, height / SCREEN.height) || 1;
  const { name, token, isBot } = seat;
  return (
    <section class="screen" aria-label={`Seat ${name}`}>
      <header>
        <b class="clipped">{name}</b>
        <button
          type="button"
          class="tool"
          aria-pressed={isBot}
          disabled={Boolean(halt.value)}
          onClick={() => order({ type: "bot", seat: name, plays: !isBot })}
        >
          <Icon name="bot" /> Bot
        </button>
      </header>
      <div ref={room}>
        <iframe
          title={`What ${name} sees`}
          data-token={token}
          data-latency={latency.value}
          data-silent={isFirst ? undefined : ""}
          src={pagePath(id)}
          style={{ width: `${width / scale}px`, height: `${height / scale}px`, scale: String(scale) }}
        />
      </div>
    </section>
  );
}

function Settings({ game, preview: { seats, options } }: { game: GameSummary; preview: PreviewStatus }) {
  const restart = (change = {}) => order({ type: "restart", players: seats.length, options, ...change });
  const { min, max } = game.players;
  return (
    <div class="tools wrapping">
      <button type="button" class="tool" onClick={() => restart()}>
        <Icon name="restart" /> New match
      </button>
      {max > min && (
        <select
          aria-label="Seats"
          value={seats.length}
          onChange={({ currentTarget }) => restart({ players: Number(currentTarget.value) })}
        >
          {Array.from({ length: max - min + 1 }, (_, more) => min + more).map((count) => (
            <option key={count} value={count}>
              {count} {count === 1 ? "seat" : "seats"}
            </option>
          ))}
        </select>
      )}
      <select
        aria-label="Latency"
        value={latency.value}
        onChange={({ currentTarget }) => {
          latency.value = Number(currentTarget.value);
        }}
      >
        {LATENCIES.map((millis) => (
          <option key={millis} value={millis}>
            {millis ? `${millis} ms of latency` : "No latency"}
          </option>
        ))}
      </select>
      {game.options.map(({ name, default: usual, choices }) => {
        const value = options[name] ?? usual;
        const onChange = ({ currentTarget }: { currentTarget: { value: string } }) =>
          restart({ options: { ...options, [name]: currentTarget.value } });
        return choices.length > 0 ? (
          <select key={name} aria-label={name} value={value} onChange={onChange}>
            {choices.map((choice) => (
              <option key={choice} value={choice}>
                {name}: {choice}
              </option>
            ))}
          </select>
        ) : (
          <label key={name} class="muted">
            {name} <input key={value} size={4} defaultValue={value} onChange={onChange} />
          </label>
        );
      })}
    </div>
  );
}

export function Preview() {
  const room = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(room);
  const { game, preview, problem } = status.value ?? {};
  const count = preview?.seats.length ?? 1;
  const scaleWith = (columns: number) =>
    Math.min(width / columns / SCREEN.width, height / Math.ceil(count / columns) / SCREEN.height);
  const columns = Array.from({ length: count }, (_, index) => index + 1).sort(
    (a, b) => scaleWith(b) - scaleWith(a),
  )[0];
  return (
    <>
      {game && preview && <Settings game={game} preview={preview} />}
      {problem && (
        <p class="complaint">
          The saved game cannot be played{preview ? ", so this is its last version that could" : " yet"}.
        </p>
      )}
      <div
        ref={room}
        class={`screens ${halt.value ? "held" : ""}`}
        style={{ gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))` }}
      >
        {preview?.seats.map((seat, index) => (
          <Seat key={seat.token} id={preview.id} seat={seat} isFirst={index === 0} />
        ))}
      </div>
      {game && preview && <TimelineBar hasTime={game.hasTime} />}
    </>
  );
}
