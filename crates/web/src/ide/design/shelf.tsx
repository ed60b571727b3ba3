// The shelves under the level, from which stock is chosen.

import { signal } from "@preact/signals";
import { Icon } from "../../ui/icon";
import { Tabs } from "../tabs";
import { shelves } from "./catalogue";
import type { Doc } from "./model/records";
import { level, tool, version } from "./state";
import { ground, type Stock, stock } from "./stock";
import { Swatch } from "./swatch";

export const shelf = signal("Ground");

function take(own: Stock): void {
  stock.value = own;
  const isForAreas = ["ground", "edge"].includes(own.takes) && !["Door", "Opening"].includes(own.name);
  if (!isForAreas || !["Rectangle", "Fill"].includes(tool.value)) tool.value = "Brush";
}

export function Shelf({ doc }: { doc: Doc }) {
  // Only the palette's shelf follows edits.
  if (shelf.value === "Palette") version.value;
  const all = new Map(shelves(doc, level.value));
  const items = all.get(shelf.value)?.() ?? [];
  const isPutting = ["Brush", "Rectangle", "Fill"].includes(tool.value);
  return (
    <section class="shelves" aria-label="Shelves">
      <Tabs label="Shelves" names={[...all.keys()]} chosen={shelf} />
      <div class="stock">
        {shelf.value === "Ground" && (
          <label>
            <input
              type="color"
              defaultValue="#f2a9a0"
              onInput={({ currentTarget }) => take(ground("Colour", { Color: currentTarget.value }))}
            />
            Colour
          </label>
        )}
        {items.map((own, index) => (
          <button
            key={`${index} ${own.name}`}
            type="button"
            title={own.name}
            aria-pressed={isPutting && own.name === stock.value.name}
            onClick={() => take(own)}
          >
            {own.icon ? <Icon name={own.icon} /> : <Swatch of={own.look} ground={own.ground} />}
            <span>{own.name}</span>
          </button>
        ))}
        {items.length === 0 && (
          <p class="muted">
            Press F2 and put things in the palette. Each then shows here, ready to be copied. Players are
            never sent the palette.
          </p>
        )}
      </div>
    </section>
  );
}
