// Lists that grow at the bottom: the lines that a game prints or tells, and the like.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Line } from "../protocol/generated";
import { Icon } from "../ui/icon";

/** CSS pixels from the end within which a reader counts as being there. */
const NEAR = 24;

interface Props {
  label: string;
  class?: string;
  /** Screen readers read out what is added. */
  live?: boolean;
  children: ComponentChildren;
}

/** Stays scrolled to its end, unless the reader has gone up to read something. */
export function Scroll({ label, live, children, class: extra = "" }: Props) {
  const element = useRef<HTMLElement>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current) element.current?.scrollTo(0, element.current.scrollHeight);
  });
  return (
    <section
      ref={element}
      class={`scroll ${extra}`}
      role={live ? "log" : undefined}
      aria-label={label}
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        following.current = scrollHeight - scrollTop - clientHeight < NEAR;
      }}
    >
      {children}
    </section>
  );
}

export function Log({ lines, class: extra }: { lines: Line[]; class?: string }) {
  return (
    <Scroll label="What the game said" class={extra}>
      {lines.map((line) => (
        <p key={line.number} class={line.private ? "told" : undefined}>
          {line.private && (
            <span title="Told only to you">
              <Icon name="lock" /> <span class="spoken">Told only to you:</span>
            </span>
          )}
          {line.text}
        </p>
      ))}
    </Scroll>
  );
}
