// The debugger's controls, its calls, and the variables and objects.

import { useEffect, useState } from "preact/hooks";
import { Icon, type Name } from "../ui/icon";
import { ask, order, status } from "./client";
import { chosenCall, halt, stopsAtFaults } from "./code/marks";
import type { Stride, Variable } from "./generated";
import { Prose } from "./prose";
import { timeline } from "./timeline";

export const STRIDES: [Stride, string, Name, string][] = [
  ["continue", "Continue", "play", "F8"],
  ["over", "Step over", "stepOver", "F10"],
  ["into", "Step into", "stepInto", "F7"],
  ["out", "Step out", "stepOut", "Shift+F7"],
  ["back", "Step back", "undo", "Shift+F10"],
];

export const step = (stride: Stride) => order({ type: "step", stride });

interface Props {
  call: number | null;
  path: string[];
  /** It differs whenever the values may. */
  moment: string;
}

function Variables({ call, path, moment }: Props) {
  const [variables, setVariables] = useState<Variable[]>([]);
  const [opened, setOpened] = useState<string[]>([]);
  useEffect(() => {
    let isWanted = true;
    const take = (found: Variable[]) => isWanted && setVariables(found);
    ask<Variable[]>({ type: "variables", call, path }).then(take, () => take([]));
    return () => {
      isWanted = false;
    };
  }, [call, moment]);
  const row = ({ name, text, hasParts }: Variable) => {
    const isOpen = hasParts && opened.includes(name);
    const words = (
      <>
        <b>{name}</b> <span>{text}</span>
      </>
    );
    return (
      <li key={name}>
        {hasParts ? (
          <button
            type="button"
            aria-expanded={isOpen}
            onClick={() => setOpened(isOpen ? opened.filter((own) => own !== name) : [...opened, name])}
          >
            <Icon name="forward" />
            {words}
          </button>
        ) : (
          <p>{words}</p>
        )}
        {isOpen && <Variables call={call} path={[...path, name]} moment={moment} />}
      </li>
    );
  };
  return <ul class="variables">{variables.map(row)}</ul>;
}

export function Debugger() {
  const stop = halt.value;
  const moment = stop ? `${stop.number}` : `${status.value?.revision} ${timeline.value?.now}`;
  return (
    <>
      <div class="tools" role="toolbar" aria-label="Debugger">
        {STRIDES.map(([stride, label, icon, key]) => (
          <button
            key={stride}
            type="button"
            class="tool"
            title={`${label} (${key})`}
            aria-label={label}
            disabled={!stop || (stride === "back" && !stop.canGoBack)}
            onClick={() => step(stride)}
          >
            <Icon name={icon} />
            {label.replace("Step ", "").replace(/^./, (first) => first.toUpperCase())}
          </button>
        ))}
        <label class="muted last">
          <input
            type="checkbox"
            checked={stopsAtFaults.value}
            onChange={() => {
              stopsAtFaults.value = !stopsAtFaults.value;
            }}
          />
          Stop at faults
        </label>
      </div>
      <div class="inspector">
        <section class="scrolling" aria-label="Calls">
          {stop?.fault && (
            <p class="complaint" role="alert">
              A fault: <Prose text={stop.fault} />.
            </p>
          )}
          <p class="muted">
            {stop
              ? `Stopped during ${stop.during}`
              : "Click a line's number, and the game stops when it gets there."}
          </p>
          <ol class="calls">
            {stop?.calls.map(({ name, place }, index) => (
              <li key={index}>
                <button
                  type="button"
                  aria-current={index === chosenCall.value}
                  onClick={() => {
                    chosenCall.value = index;
                  }}
                >
                  <b>{name}</b> {place.file}:{place.range.start.line + 1}
                </button>
              </li>
            ))}
          </ol>
        </section>
        <section class="scrolling" aria-label="Variables">
          {stop && <Variables call={chosenCall.value} path={[]} moment={moment} />}
          <h3 class="muted">Globals</h3>
          <Variables call={null} path={[]} moment={moment} />
        </section>
      </div>
    </>
  );
}
