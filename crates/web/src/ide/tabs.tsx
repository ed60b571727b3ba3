// A row of tabs.

import type { Signal } from "@preact/signals";

interface Props<Name> {
  label: string;
  names: readonly Name[];
  chosen: Signal<Name>;
  /** A count beside a name. */
  counts?: Partial<Record<string, number>>;
}

export function Tabs<Name extends string>({ label, names, chosen, counts }: Props<Name>) {
  return (
    <div class="tabs-row" role="tablist" aria-label={label}>
      {names.map((name) => (
        <button
          key={name}
          type="button"
          role="tab"
          aria-selected={name === chosen.value}
          onClick={() => {
            chosen.value = name;
          }}
        >
          {name}
          {counts?.[name] ? <span class="count">{counts[name]}</span> : null}
        </button>
      ))}
    </div>
  );
}
