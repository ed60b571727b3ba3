// The buttons that the level editor and the object editor have alike.

import type { Signal } from "@preact/signals";
import { Icon, IconButton, type Name } from "../../ui/icon";
import { redo, undo } from "./commands";
import { docNow } from "./state";

interface Props<Tool> {
  /** Each with its icon and its key. */
  tools: readonly (readonly [Tool, Name, string])[];
  chosen: Signal<Tool>;
}

export function ToolRow<Tool extends string>({ tools, chosen }: Props<Tool>) {
  return (
    <>
      {tools.map(([name, icon, key]) => (
        <button
          key={name}
          type="button"
          class="tool square"
          aria-label={name}
          title={`${name} (${key.toUpperCase()})`}
          aria-pressed={chosen.value === name}
          onClick={() => {
            chosen.value = name;
          }}
        >
          <Icon name={icon} />
        </button>
      ))}
      <hr />
    </>
  );
}

export function UndoButtons() {
  const doc = docNow();
  return (
    <>
      <IconButton icon="undo" label="Undo" idle={!doc?.head} onClick={undo} />
      <IconButton icon="redo" label="Redo" idle={!doc?.canRedo} onClick={redo} />
    </>
  );
}
