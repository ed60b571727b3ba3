// What stands beside a map: the way back up, and lists of names with counts.

import type { ComponentChildren } from "preact";
import { useTitle } from "../frame";
import type { City } from "../generated";

/** Counts change, and nobody is told. */
export const REFRESH = 8000;

export const withCount = (name: string, count = 0) => `${name} (${count.toLocaleString("en")})`;
export const cityName = ({ name, region }: City) => (region ? `${name}, ${region}` : name);

export function Trail({
  title,
  above,
  children,
}: {
  title: string;
  above: [string, string][];
  children?: ComponentChildren;
}) {
  useTitle(title);
  return (
    <div class="page-heading">
      <div>
        <nav class="trail muted" aria-label="Larger maps">
          {above.map(([href, words]) => (
            <a key={href} href={href}>
              {words}
            </a>
          ))}
        </nav>
        <h1>{title}</h1>
      </div>
      {children && <div class="row">{children}</div>}
    </div>
  );
}

export function Index({
  entries,
  none,
}: {
  entries?: { href: string; label: string; note?: string }[];
  none: string;
}) {
  if (entries?.length === 0) return <p class="muted">{none}</p>;
  return (
    <ul class="index">
      {entries?.map(({ href, label, note }) => (
        <li key={href}>
          <a href={href}>
            {label} {note && <span class="muted">{note}</span>}
          </a>
        </li>
      ))}
    </ul>
  );
}

export function Finder({ label, onInput }: { label: string; onInput(text: string): void }) {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      onInput={({ currentTarget }) => onInput(currentTarget.value.trim())}
    />
  );
}
