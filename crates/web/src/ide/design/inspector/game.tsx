// The title and the seats of the whole game, which `game.toml` has.

import { useEffect } from "preact/hooks";
import { bufferOf, buffers } from "../../buffers";
import { complain, status, tell } from "../../client";
import { Line, Row } from "./fields";

const MANIFEST = "game.toml";

export function GameSettings() {
  useEffect(() => void bufferOf(MANIFEST).catch(complain), []);
  const [buffer, game] = [buffers.value.get(MANIFEST), status.value?.game];
  if (!buffer || !game) return null;
  const text = buffer.text.value;
  const put = (key: string, value: string) => {
    const line = new RegExp(`^${key}\\s*=.*`, "m");
    buffer.replace(
      line.test(text) ? text.replace(line, () => `${key} = ${value}`) : `${key} = ${value}\n${text}`,
    );
  };
  const [least = game.players.min, most = game.players.max] =
    /^players\s*=\s*\[(\d+),\s*(\d+)/m.exec(text)?.slice(1).map(Number) ?? [];
  const putSeats = (range: (count: number) => number[]) => (own: string) => {
    if (/^[1-9]\d*$/.test(own)) put("players", `[${range(Number(own)).join(", ")}]`);
    else tell("A number of players is a whole number from 1.", true);
  };
  return (
    <section aria-label="The game">
      <h3>The game</h3>
      <Row label="Title">
        {(id) => (
          <Line
            id={id}
            value={/^title\s*=\s*"([^"\\]*)"/m.exec(text)?.[1] ?? game.title}
            put={(title) => put("title", JSON.stringify(title))}
          />
        )}
      </Row>
      <Row label="Fewest players">
        {(id) => (
          <Line
            id={id}
            type="number"
            value={String(least)}
            put={putSeats((count) => [count, Math.max(count, most)])}
          />
        )}
      </Row>
      <Row label="Most players">
        {(id) => (
          <Line
            id={id}
            type="number"
            value={String(most)}
            put={putSeats((count) => [Math.min(count, least), count])}
          />
        )}
      </Row>
    </section>
  );
}
