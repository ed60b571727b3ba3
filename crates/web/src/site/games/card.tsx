// A game on the front page: one click makes a match, and the choices wait behind a small button.

import { useState } from "preact/hooks";
import { reasonOf } from "../net/http";
import { STRENGTHS } from "../net/seats";
import type { GameInfo } from "../protocol/generated";
import { Dialog } from "../ui/dialog";
import { Icon, IconButton } from "../ui/icon";
import { Picture } from "./picture";
import { type Choice, startMatch } from "./start";

const CLOCKS: [number, string][] = [
  [0, "No clock"],
  [15, "15 seconds a turn"],
  [30, "30 seconds a turn"],
  [60, "1 minute a turn"],
  [300, "5 minutes a turn"],
  [86_400, "1 day a turn"],
];

function Options({ game, start }: { game: GameInfo; start(choice: Choice): void }) {
  const { min, max } = game.players;
  const usual = game.world ? max : min;
  const submit = (event: Event & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    start({
      players: Number(form.get("players") ?? usual),
      bots: STRENGTHS.find((strength) => strength === form.get("bots")),
      turnSeconds: Number(form.get("clock")),
      options: Object.fromEntries(game.options.map(({ name }) => [name, String(form.get(`option ${name}`))])),
    });
  };
  return (
    <form class="options" onSubmit={submit}>
      {max > min && (
        <label>
          Seats
          <select name="players" defaultValue={usual}>
            {Array.from({ length: max - min + 1 }, (_, extra) => (
              <option key={extra}>{min + extra}</option>
            ))}
          </select>
        </label>
      )}
      {game.options.map(({ name, choices, default: given }) => (
        // biome-ignore lint/a11y/noLabelWithoutControl: it has one of two.
        <label key={name}>
          {name}
          {choices.length > 0 ? (
            <select name={`option ${name}`} defaultValue={given}>
              {choices.map((choice) => (
                <option key={choice}>{choice}</option>
              ))}
            </select>
          ) : (
            <input name={`option ${name}`} defaultValue={given} />
          )}
        </label>
      ))}
      {max > 1 && game.bots && (
        <label>
          Against
          <select name="bots">
            <option value="">Friends</option>
            {(game.world ? ["medium"] : STRENGTHS).map((strength) => (
              <option key={strength} value={strength}>
                {game.world ? "The computer" : `Bots: ${strength}`}
              </option>
            ))}
          </select>
        </label>
      )}
      {!game.world && (
        <label>
          Clock
          <select name="clock">
            {CLOCKS.map(([seconds, words]) => (
              <option key={seconds} value={seconds}>
                {words}
              </option>
            ))}
          </select>
        </label>
      )}
      <button type="submit" class="button primary">
        Start the match
      </button>
    </form>
  );
}

export function GameCard({ game }: { game: GameInfo }) {
  const [choosing, setChoosing] = useState(false);
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState("");
  const { min, max } = game.players;
  const start = async (choice: Choice) => {
    if (busy) return;
    setChoosing(false);
    setBusy(true);
    setFailure("");
    await startMatch(game.name, choice).catch((error) => setFailure(reasonOf(error)));
    setBusy(false);
  };

  return (
    <li class="card game" aria-busy={busy}>
      <Picture view={game.picture} pictures={game.pictures} />
      <div class="about">
        <h3>{game.title}</h3>
        <span class="muted">
          {max > min ? `${min}–${max}` : min} {max > 1 ? "players" : "player"}
        </span>
        <p class="muted blurb">{game.description}</p>
      </div>
      <div class="row">
        <button
          type="button"
          class="button primary"
          aria-label={`Play ${game.title}`}
          onClick={() => start({})}
        >
          Play
        </button>
        {max > 1 && game.bots && (
          <button
            type="button"
            class="button"
            aria-label={`Play a bot at ${game.title}`}
            onClick={() => start({ players: Math.max(2, min), bots: "medium" })}
          >
            <Icon name="bot" />
            <span class="wordy">Play a bot</span>
          </button>
        )}
        <IconButton icon="options" label={`Options for ${game.title}`} onClick={() => setChoosing(true)} />
      </div>
      {failure && (
        <p role="alert" class="complaint">
          {failure}
        </p>
      )}
      {choosing && (
        <Dialog title={game.title} onClose={() => setChoosing(false)}>
          <Options game={game} start={start} />
        </Dialog>
      )}
    </li>
  );
}
