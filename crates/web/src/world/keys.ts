// The keyboard and a gamepad in a world. Browsers keep Ctrl with the page keys, and some Ctrl+B, so each has another key too.

import { isIn, isTyping, nameOf, shortcutOf } from "./keyboard";
import { watchPads } from "./pads";
import type { Pilot } from "./pilot";
import type { Viewer } from "./viewer";

const ARROWS: Record<string, string> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
};
/** By where they are, for a game that has no use for them. */
const LETTERS: Record<string, string> = { KeyW: "up", KeyS: "down", KeyA: "left", KeyD: "right" };

function commandOf(event: KeyboardEvent, pilot: Pilot, viewer: Viewer): (() => void) | undefined {
  const { key, ctrlKey, shiftKey } = event;
  const [you, place] = [pilot.you.value, pilot.backpack.value];
  const carried = you?.carried ?? [];
  const isOnControl = isIn(event, "button, a, summary");
  if (key === "PageUp") return () => viewer.zoom(ctrlKey ? "whole" : "out");
  if (key === "PageDown") return () => viewer.zoom(ctrlKey ? "normal" : "in");
  if (you && key.toLowerCase() === "b" && (ctrlKey || !you.keys)) return pilot.toggleBackpack;
  if (ctrlKey) return undefined;
  switch (key) {
    case "-":
      return () => viewer.zoom("out");
    case "+":
    case "=":
      return () => viewer.zoom("in");
    case "Home":
      return () => viewer.zoom("whole");
    case "End":
      return () => viewer.zoom("normal");
    case "Escape":
      return () => {
        pilot.chosenId.value = pilot.backpack.value = pilot.menu.value = pilot.aim.value = null;
      };
    case "Tab":
      if (place === null || carried.length === 0) return undefined;
      return () => {
        viewer.element?.focus();
        pilot.backpack.value =
          (Math.min(place, carried.length - 1) + (shiftKey ? carried.length - 1 : 1)) % carried.length;
      };
    case "Enter": {
      const selected = place === null ? undefined : (carried[place] ?? carried.at(-1));
      if (pilot.aim.value && !event.repeat) return pilot.shoot;
      if (isOnControl || event.repeat) return undefined;
      return () => (selected ? pilot.use(selected) : pilot.doDefault(pilot.external.value));
    }
    case " ":
      return isOnControl || (you?.keys && !pilot.chosen.value?.seat) ? undefined : () => pilot.talk("");
    default:
      return undefined;
  }
}

/** Gives the way to stop. */
export function listenToKeys(pilot: Pilot, viewer: Viewer): () => void {
  const stop = new AbortController();
  const directionOf = ({ key, code }: KeyboardEvent) =>
    ARROWS[key] ?? (pilot.you.value?.keys ? undefined : LETTERS[code]);
  const onKeyDown = (event: KeyboardEvent) => {
    if (isTyping(event) && event.key === "Escape" && !isIn(event, "dialog")) viewer.element?.focus();
    if (isTyping(event) || event.altKey || event.metaKey || (event.key === " " && isIn(event, "input")))
      return;
    const direction = pilot.you.value && !event.ctrlKey && directionOf(event);
    const command = shortcutOf(event, pilot) ?? commandOf(event, pilot, viewer);
    if (direction || command) event.preventDefault();
    command?.();
    if (event.repeat) return;
    if (direction) {
      // Enter is then for the world again, and not for a button that was clicked.
      viewer.element?.focus();
      pilot.press(direction);
    } else if (pilot.you.value?.keys && nameOf(event)) void pilot.send(`keystroke ${nameOf(event)}`);
  };
  addEventListener("keydown", onKeyDown, stop);
  addEventListener("keyup", (event) => pilot.release(directionOf(event) ?? "none"), stop);
  addEventListener("blur", () => pilot.release(), stop);
  listenToPads(pilot, stop);
  return () => stop.abort();
}

/** A gamepad's stick walks and aims. Its first button does the usual thing, and its second uses what is in hand. */
function listenToPads(pilot: Pilot, stop: AbortController): void {
  let before: { direction?: string; buttons: boolean[] } = { buttons: [] };
  watchPads(stop, ([pad]) => {
    const [[x, y], buttons] = [pad?.stick ?? [0, 0], pad?.buttons ?? []];
    const way = Math.abs(x) > Math.abs(y) ? (x > 0 ? "right" : "left") : y > 0 ? "down" : "up";
    const [direction, [primary] = []] = [Math.hypot(x, y) > 0.5 ? way : undefined, pilot.you.value?.carried];
    if (before.direction && direction !== before.direction) pilot.release(before.direction);
    if (direction && pilot.aim.value) pilot.turnAim((Math.atan2(y, x) * 180) / Math.PI);
    else if (direction && direction !== before.direction) pilot.press(direction);
    const [first, second] = buttons.map((isDown, index) => isDown && !before.buttons[index]);
    if ((first || second) && pilot.aim.value) pilot.shoot();
    else if (first) pilot.doDefault(pilot.external.value);
    else if (second && primary) pilot.use(primary);
    before = { direction, buttons };
  });
}
