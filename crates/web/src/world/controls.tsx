// What lies over the stage and below it: where the player is, their figures, and buttons for all that keys do.

import { useEffect, useState } from "preact/hooks";
import { isSilenced } from "../net/me";
import { Icon, IconButton } from "../ui/icon";
import type { Parts } from "./parts";
import { STEPS } from "./things";

/** How long a refusal, or a line that is shown in passing, stays. */
const NOTICE = 4000;

/** Whether something is new enough to show. */
function useFresh(key: unknown): boolean {
  const [stale, setStale] = useState(key);
  useEffect(() => {
    const timer = setTimeout(() => setStale(key), NOTICE);
    return () => clearTimeout(timer);
  }, [key]);
  return key !== stale;
}

export function Hud({ pilot }: Parts) {
  const { match } = pilot;
  const [view, scene, handle, pushed] = [
    match.view.value,
    pilot.scene.value,
    pilot.handle.value,
    pilot.pushed.value,
  ];
  const nameOf = (id?: number) => scene?.panes.find((pane) => pane.id === id)?.name;
  const place = nameOf(handle?.pane) ?? nameOf(scene?.sight.level);
  const [refusal, line] = [
    match.refusal.value,
    view?.log.findLast(({ from, whisper, speaker }) => (!from || whisper) && !isSilenced(speaker)),
  ];
  const [isRefused, isNews] = [useFresh(refusal), useFresh(line?.number)];
  return (
    <>
      <div class="hud">
        <p role="status" class={(handle ? place : !scene?.you) ? "chip" : "spoken"} data-tile={handle?.tile}>
          {view?.result ? (
            <>
              Game over<span class="spoken">: {view.result.message}</span>
            </>
          ) : scene?.you ? (
            place
          ) : (
            "You are watching"
          )}
          {handle && !view?.result && (
            <span class="spoken">
              {" "}
              at {handle.tile}, facing {pilot.external.value?.name ?? handle.facing}
            </span>
          )}
        </p>
        {scene?.you?.figures.map(({ label, value }) => (
          <p key={`${label} ${value}`} class="chip figure">
            <span>{label}</span> {value}
          </p>
        ))}
      </div>
      <div class="notices">
        {isNews && line && (
          <p key={line.number} class="chip passing" aria-hidden="true">
            {line.whisper && `${line.speaker} whispers: `}
            {line.text}
          </p>
        )}
        {isRefused && refusal && (
          <p role="alert" class="complaint">
            {refusal.reason}
          </p>
        )}
        {pilot.aim.value && (
          <p class="chip">
            Point to aim, and click or let go.{" "}
            <button
              type="button"
              onClick={() => {
                pilot.aim.value = null;
              }}
            >
              Cancel
            </button>
          </p>
        )}
        {pushed && (
          <p class="chip">
            The arrows move the {pushed.name}.{" "}
            <button
              type="button"
              onClick={() => {
                pilot.chosenId.value = null;
              }}
            >
              Walk again
            </button>
          </p>
        )}
      </div>
    </>
  );
}

export function Lenses({ viewer }: Parts) {
  const toggleWhole = () => viewer.zoom(viewer.camera.zoom === "whole" ? "normal" : "whole");
  return (
    <div class="card lenses">
      <IconButton icon="zoomIn" label="Zoom in" onClick={() => viewer.zoom("in")} />
      <IconButton icon="zoomOut" label="Zoom out" onClick={() => viewer.zoom("out")} />
      <IconButton icon="map" label="Whole level" onClick={toggleWhole} />
      <button
        type="button"
        class="bare"
        aria-label="Keep me in the middle"
        title="Keep me in the middle"
        aria-pressed={viewer.centred.value}
        onClick={viewer.toggleCentred}
      >
        <Icon name="centre" />
      </button>
    </div>
  );
}

function Pad({ pilot }: Parts) {
  return (
    <div class="pad">
      {Object.keys(STEPS).map((direction) => (
        <button
          key={direction}
          type="button"
          class={`button ${direction}`}
          aria-label={`Walk ${direction}`}
          onPointerDown={() => pilot.press(direction)}
          onPointerUp={() => pilot.release(direction)}
          onPointerLeave={() => pilot.release(direction)}
          onContextMenu={(event) => event.preventDefault()}
          onClick={({ detail }) => {
            // With no pointer, as from a screen reader.
            if (detail === 0) pilot.press(direction);
            pilot.release(direction);
          }}
        >
          <Icon name="forward" />
        </button>
      ))}
    </div>
  );
}

export function Controls(parts: Parts) {
  const { pilot } = parts;
  const [you, external] = [pilot.you.value, pilot.external.value];
  if (!you) return null;
  const usual = external && pilot.choicesOf(external)[0];
  const strike = ({ currentTarget: field }: { currentTarget: HTMLInputElement }) => {
    for (const key of field.value) void pilot.send(`keystroke ${key === " " ? "Space" : key}`);
    field.value = "";
  };
  return (
    <div class="controls">
      <Pad {...parts} />
      <div class="row">
        <button type="button" class="button primary usual" disabled={!usual} onClick={usual?.run}>
          <span class="clipped">{usual ? `${usual.label}: ${external.name}` : "Nothing in reach"}</span>
          <kbd>Enter</kbd>
        </button>
        {pilot.choicesOf(undefined).map(({ label, run }) => (
          <button key={label} type="button" class="button" onClick={run}>
            {label}
          </button>
        ))}
        <button
          type="button"
          class="button"
          aria-label="Backpack"
          aria-expanded={pilot.backpack.value !== null}
          data-backpack
          onClick={pilot.toggleBackpack}
        >
          <Icon name="backpack" />
          {you.carried.length}
          <kbd>{you.keys ? "Ctrl B" : "B"}</kbd>
        </button>
        <button type="button" class="button" aria-label="Talk" onClick={() => pilot.talk("")}>
          <Icon name="talk" />
          {!you.keys && <kbd>Space</kbd>}
        </button>
        {you.keys && (
          <input
            class="keys"
            aria-label="Keys for the game"
            placeholder="Keys"
            autoCapitalize="none"
            onInput={strike}
          />
        )}
      </div>
    </div>
  );
}
