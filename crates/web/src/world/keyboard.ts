// What a key's event means to any game.

import type { Pilot } from "./pilot";

const MODIFIERS = ["Shift", "Control", "Alt", "Meta", "Tab"];

export const isIn = ({ target }: Event, selector: string) =>
  target instanceof Element && target.closest(selector) !== null;

/** The key is for a control of the page's. */
export const isTyping = (event: Event) =>
  isIn(
    event,
    "input:not([type=checkbox]), textarea, select, [contenteditable], dialog, [role=menu], [role=tablist], .scroll",
  );

/** As a move names the key, if a game may hear of it. */
export function nameOf({ key, ctrlKey }: KeyboardEvent): string | undefined {
  return ctrlKey || MODIFIERS.includes(key) ? undefined : key.replace(" ", "Space");
}

/** The verb that the game has put on this key. It goes by the character, wherever a keyboard has that. */
export function shortcutOf({ key, ctrlKey, repeat }: KeyboardEvent, pilot: Pilot): (() => void) | undefined {
  const struck = `${ctrlKey ? "Control+" : ""}${key.replace(" ", "Space")}`.toLowerCase();
  const action = pilot.you.value?.actions.find((own) => own.key?.toLowerCase() === struck);
  return action && (() => repeat || pilot.act(action.move));
}
