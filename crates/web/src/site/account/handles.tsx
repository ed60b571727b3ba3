// An account's handles: choosing among them, and making one from the canned ones or by painting.

import "./handles.css";
import { useState } from "preact/hooks";
import { arrivals, spriteNames } from "../../draw/art";
import { HandleCanvas } from "../../draw/canvas";
import { PAINTED } from "../../draw/handle";
import { call } from "../../net/http";
import { refreshMe } from "../../net/me";
import type { Face } from "../../protocol/generated";
import { Act } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { useLoaded } from "../../ui/loading";
import { AccountHeading, Awaited, Panel } from "../frame";
import type { HandleEntry, Handles, NewHandle } from "../generated";
import { Easel, Swatches } from "./easel";
import { Painting } from "./painting";

const FIRST: Face = { look: "unit/hero", color: "#3f7fd9", isSquare: false };

/** The sprites that can stand for someone, with the creatures first. */
function canned(): string[] {
  arrivals.value;
  const fit = spriteNames().filter((name) => !/^(cards|track|arrow)\/|^sea\/(bow|hull)|^back$/.test(name));
  const rank = (name: string) =>
    ["terrain", "", "item", "checkers", "chess", "unit"].indexOf(name.split("/").at(-2) ?? "");
  return fit.sort((a, b) => rank(b) - rank(a));
}

function Editor({ entry, onDone }: { entry?: HandleEntry; onDone(): Promise<void> }) {
  const [face, setFace] = useState(entry?.face ?? FIRST);
  const [painting] = useState(() => new Painting(face));
  const [isPainting, setPainting] = useState(face.look.startsWith(PAINTED));
  const change = (more: Partial<Face>) => setFace({ ...face, ...more });
  const sprite = face.look.startsWith(PAINTED) ? FIRST.look : face.look;
  const save = async () => {
    const body: NewHandle = {
      color: face.color,
      isSquare: face.isSquare,
      ...(isPainting ? { pixels: painting.digits() } : { sprite }),
    };
    await call(entry ? "PUT" : "POST", `/api/me/handles${entry ? `/${entry.id}` : ""}`, { body });
    await onDone();
  };
  const choice = (label: string, isChosen: boolean, choose: () => void) => (
    <button type="button" class="badge" aria-pressed={isChosen} onClick={choose}>
      {label}
    </button>
  );
  const tools = (
    <div class="row switches">
      {choice("Canned", !isPainting, () => setPainting(false))}
      {choice("Painted", isPainting, () => setPainting(true))}
    </div>
  );
  return (
    <Panel title="Handle Editor" tools={tools}>
      <div class="row switches">
        <b>Shape</b>
        {choice("Circle", !face.isSquare, () => change({ isSquare: false }))}
        {choice("Square", face.isSquare, () => change({ isSquare: true }))}
      </div>
      <Swatches
        label={isPainting ? "Background" : "Colour"}
        color={face.color}
        onChange={(color) => change({ color })}
      />
      {isPainting ? (
        <Easel painting={painting} face={face} stamps={canned()} />
      ) : (
        <div class="canned">
          {canned().map((look) => (
            <button
              key={look}
              type="button"
              aria-label={look.replace("/", " ")}
              aria-pressed={look === sprite}
              onClick={() => change({ look })}
            >
              <HandleCanvas face={{ ...face, look }} size={48} />
            </button>
          ))}
        </div>
      )}
      <div class="row">
        <Act kind="primary" onClick={save}>
          Save the handle
        </Act>
        <Act onClick={onDone}>Cancel</Act>
      </div>
    </Panel>
  );
}

export function HandlesPage() {
  const loaded = useLoaded<Handles>("/api/me/handles");
  const [editing, setEditing] = useState<{ entry?: HandleEntry } | null>(null);
  const reload = async () => void (await Promise.all([loaded.reload(), refreshMe()]));
  return (
    <Awaited loaded={loaded}>
      {({ all, chosen, most }) => (
        <>
          <AccountHeading />
          {editing ? (
            <Editor entry={editing.entry} onDone={() => reload().then(() => setEditing(null))} />
          ) : (
            <Panel
              title="Your handles"
              tools={
                all.length < most && (
                  <Act kind="primary" onClick={() => setEditing({})}>
                    <Icon name="plus" /> New handle
                  </Act>
                )
              }
            >
              <p class="muted">
                Your handle stands for you in worlds and at tables. A session of play keeps the one that it
                began with.
              </p>
              <ul class="handles">
                {all.map((entry, place) => (
                  <li key={entry.id} aria-current={entry.id === chosen}>
                    <HandleCanvas face={entry.face} size={88} />
                    <div class="row">
                      {entry.id === chosen ? (
                        <span class="badge gold">In use</span>
                      ) : (
                        <Act
                          kind="quiet"
                          label={`Use handle ${place + 1}`}
                          onClick={() => call("PUT", `/api/me/handles/${entry.id}/chosen`).then(reload)}
                        >
                          Use
                        </Act>
                      )}
                      <Act
                        kind="quiet"
                        label={`Edit handle ${place + 1}`}
                        onClick={() => setEditing({ entry })}
                      >
                        <Icon name="pencil" />
                      </Act>
                      {all.length > 1 && (
                        <Act
                          kind="quiet"
                          label={`Delete handle ${place + 1}`}
                          sure="This handle will be gone for good."
                          onClick={() => call("DELETE", `/api/me/handles/${entry.id}`).then(reload)}
                        >
                          <Icon name="trash" />
                        </Act>
                      )}
                    </div>
                  </li>
                ))}
              </ul>
            </Panel>
          )}
        </>
      )}
    </Awaited>
  );
}
