// A table whose first column names a thing, and whose others are figures.

import type { ComponentChildren } from "preact";

export function Figures({ headings, rows }: { headings: ComponentChildren[]; rows: ComponentChildren[][] }) {
  return (
    <table class="figures-table">
      <thead>
        <tr>
          {headings.map((heading, column) => (
            <th key={column}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((cells, row) => (
          <tr key={row}>
            {cells.map((cell, column) => (
              <td key={column}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
