// The tabs beside the board: how to play, the moves so far, and what the game has said.

import { useRef, useState } from "preact/hooks";
import { recall, remember } from "../net/memory";
import type { Table, View } from "../protocol/generated";
import { Log } from "./log";
import type { Match } from "./match";
import { Moves } from "./moves";
import { clockWords } from "./words";

export function Notes({ match, table, view }: { match: Match; table: Table; view: View }) {
  const list = useRef<HTMLDivElement>(null);
  const memory = `tab:${table.game}`;
  const [chosen, setChosen] = useState(recall<string>(memory));
  const tabs = [
    ...(table.description ? ["How to play"] : []),
    ...(view.scene ? [] : ["Moves"]),
    ...(view.scene || (view.log.length && view.boards.length) ? ["Log"] : []),
  ];
  const tab = tabs.find((name) => name === chosen) ?? tabs[0];
  const choose = (name: string | undefined) => {
    setChosen(name);
    remember(memory, name);
  };
  const onKeyDown = ({ key }: KeyboardEvent) => {
    const step = key === "ArrowRight" ? 1 : key === "ArrowLeft" ? -1 : 0;
    if (!step || !tab) return;
    const next = (tabs.indexOf(tab) + step + tabs.length) % tabs.length;
    choose(tabs[next]);
    list.current?.querySelectorAll("button")[next]?.focus();
  };

  return (
    <div class="card notes">
      <div ref={list} role="tablist" aria-label="About this match" onKeyDown={onKeyDown}>
        {tabs.map((name) => (
          <button
            key={name}
            type="button"
            role="tab"
            aria-selected={name === tab}
            tabIndex={name === tab ? 0 : -1}
            onClick={() => choose(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div role="tabpanel" aria-label={tab}>
        {tab === "How to play" && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it.
          <div class="scroll rules" tabIndex={0}>
            <p>{table.description}</p>
            {table.clock && (
              <p class="muted">
                Take longer than {clockWords(table.clock.turnSeconds * 1000)} over a turn, and you are out.
              </p>
            )}
          </div>
        )}
        {tab === "Moves" && <Moves key={match.seat.value} match={match} view={view} />}
        {tab === "Log" && <Log lines={view.log} />}
      </div>
    </div>
  );
}
