// Which parts of the IDE are showing.

import { signal } from "@preact/signals";

export const BELOW = ["Problems", "Debugger"] as const;
export const BESIDE = ["Inspector", "Preview", "Playtest", "Reference"] as const;
export const PANES = ["Files", "Edit", "Play"] as const;

/** What is being edited, in the middle. */
export const room = signal<"Code" | "Levels" | "Rules">("Code");
export const below = signal<(typeof BELOW)[number]>("Problems");
export const beside = signal<(typeof BESIDE)[number]>("Preview");
/** The one that a narrow screen shows. */
export const pane = signal<(typeof PANES)[number]>("Edit");

room.subscribe((now) => {
  if (now === "Levels") beside.value = "Inspector";
  else if (beside.peek() === "Inspector") beside.value = "Preview";
});

export function showBeside(name: (typeof BESIDE)[number]): void {
  [beside.value, pane.value] = [name, "Play"];
}
