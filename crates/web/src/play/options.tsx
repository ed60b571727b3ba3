// What can be chosen for a new match.

import "./options.css";
import { isEmbedded, isExported } from "../net/place";
import { STRENGTHS } from "../net/seats";
import type { GameInfo, Strength } from "../protocol/generated";
import { Check } from "../ui/forms";

export interface Choice {
  players?: number;
  /** Bots of this strength take every seat but the first. */
  bots?: Strength;
  turnSeconds?: number;
  options?: Record<string, string>;
  /** The lobby lists it. */
  isPublic?: boolean;
}

const CLOCKS: [number, string][] = [
  [0, "No clock"],
  [15, "15 seconds a turn"],
  [30, "30 seconds a turn"],
  [60, "1 minute a turn"],
  [300, "5 minutes a turn"],
  [86_400, "1 day a turn"],
];

export function Options({ game, start }: { game: GameInfo; start(choice: Choice): void }) {
  const { min, max } = game.players;
  const usual = game.world ? max : min;
  const submit = (event: Event & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    start({
      players: Number(form.get("players") ?? usual),
      bots: STRENGTHS.find((strength) => strength === form.get("bots")),
      isPublic: form.has("public"),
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
            <option value="">{isExported ? "Friends at this screen" : "Friends"}</option>
            {(game.world ? ["medium"] : STRENGTHS).map((strength) => (
              <option key={strength} value={strength}>
                {game.world ? "The computer" : `Bots: ${strength}`}
              </option>
            ))}
          </select>
        </label>
      )}
      {!game.world && !isExported && (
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
      {max > 1 && !isEmbedded && !isExported && (
        <Check name="public" label="List it in the lobby, for anyone to join" />
      )}
      <button type="submit" class="button primary">
        Start the match
      </button>
    </form>
  );
}
