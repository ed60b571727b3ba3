// A playtest's findings, as charts.

import { saveAll } from "./buffers";
import { order, status } from "./client";
import { goTo } from "./code/places";
import type { OutcomeRates } from "./generated";
import { Prose } from "./prose";

const GAMES = 200;
const MOST_BARS = 24;

function Outcomes({ outcomes }: { outcomes: OutcomeRates[] }) {
  const bar = ([times, of]: [number, number], kind: string) => (
    <td title={`${times} of ${of} games`}>
      {of > 0 && (
        <div class="rate">
          <span class={kind} style={{ width: `${(75 * times) / of}%` }} />
          {Math.round((100 * times) / of)}%
        </div>
      )}
    </td>
  );
  return (
    <table class="outcomes">
      <caption>Who wins</caption>
      <thead>
        <tr>
          <td />
          <th scope="col">Random players</th>
          <th scope="col">Bots</th>
        </tr>
      </thead>
      <tbody>
        {outcomes.map(({ label, random, bots }) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            {bar(random, "random")}
            {bar(bots, "bots")}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Lengths({ lengths }: { lengths: number[] }) {
  const sorted = lengths.toSorted((a, b) => a - b);
  const [least = 0, median, most = 0] = [sorted[0], sorted[sorted.length >> 1], sorted.at(-1)];
  const span = Math.ceil((most - least + 1) / MOST_BARS);
  const counts = Array.from(
    { length: Math.floor((most - least) / span) + 1 },
    (_, bar) => sorted.filter((turns) => Math.floor((turns - least) / span) === bar).length,
  );
  return (
    <figure class="lengths">
      <figcaption>How long games last</figcaption>
      <div role="img" aria-label={`From ${least} to ${most} turns, with a median of ${median}`}>
        {counts.map((count, bar) => (
          <span
            key={bar}
            title={`${count} games from ${least + bar * span} turns`}
            style={{ height: `${(100 * count) / Math.max(...counts)}%` }}
          />
        ))}
      </div>
      <p class="muted">
        <span>{least} turns</span>
        <span>median {median}</span>
        <span>{most} turns</span>
      </p>
    </figure>
  );
}

export function Playtest({ onShow }: { onShow(): void }) {
  const found = status.value?.playtest;
  const isRunning = found && found.played < found.games;
  const unrun = Object.entries(found?.neverRan ?? {}).flatMap(
    ([file, lines]) => lines?.map((line) => ({ file, line })) ?? [],
  );
  const start = async () => {
    await saveAll();
    await order({ type: "playtest", games: isRunning ? 0 : GAMES });
  };
  return (
    <div class="scrolling playtest">
      <p class="muted">
        Bots and random players try the saved game, to find its balance, its faults and the lines that never
        run.
      </p>
      <div class="row">
        <button type="button" class={`button ${isRunning ? "" : "primary"}`} onClick={start}>
          {isRunning ? "Stop" : `Play ${GAMES} games`}
        </button>
        {isRunning && <progress aria-label="Games played" value={found.played} max={found.games} />}
      </div>
      {found && found.played > 0 && <Outcomes outcomes={found.outcomes} />}
      {found && found.lengths.length > 0 && <Lengths lengths={found.lengths} />}
      {found?.faults.map(({ message, games }, index) => (
        <div key={message} class="complaint">
          <Prose text={message} /> It was met in {games} of the games.{" "}
          <button
            type="button"
            class="button"
            onClick={() => order({ type: "showFault", index }).then(onShow)}
          >
            Show me
          </button>
        </div>
      ))}
      {found?.neverRan && (
        <p>
          {found.faults.length === 0 && "No faults. "}
          {unrun.length === 0 ? "Every line ran." : "These lines never ran, and are striped in the editor:"}
        </p>
      )}
      <div class="row">
        {unrun.map(({ file, line }) => {
          const start = { line: line - 1, character: 0 };
          return (
            <button
              key={`${file}:${line}`}
              type="button"
              class="tool"
              onClick={() => goTo({ file, range: { start, end: start } })}
            >
              {file}:{line}
            </button>
          );
        })}
      </div>
    </div>
  );
}
