// The popup menu of a hole. An item in angle brackets opens a submenu, and typing searches them all.

import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../../ui/icon";
import type { Menu, MenuItem, Typed } from "../generated";
import { Prose } from "../prose";

const [WIDTH, HEIGHT] = [320, 380];

const leaves = (items: MenuItem[]): MenuItem[] =>
  items.flatMap((item) => (item.items.length > 0 ? leaves(item.items) : item));

/** As code, if it is what was asked for. */
function codeOf(typed: Typed, text: string, isTiler: boolean): string | undefined {
  if (typed === "text") return isTiler ? `'${text.replace(/['\\]/g, "\\$&")}'` : JSON.stringify(text);
  const name = isTiler ? /^[\p{L}_][\p{L}\p{N}_]*$/u : /^[\p{L}_][\p{L}\p{N}_]*(-[\p{L}\p{N}]+)*$/u;
  return (typed === "name" ? name : /^-?\d+(\.\d+)?$/).test(text) ? text : undefined;
}

interface Props {
  menu: Menu;
  /** Of the hole, on the page. */
  corner: { left: number; top: number; bottom: number };
  isTiler: boolean;
  close(text: string | null): void;
}

export function TreeMenu({ menu, corner, isTiler, close }: Props) {
  const [path, setPath] = useState<MenuItem[]>([]);
  const [search, setSearch] = useState("");
  const [place, setPlace] = useState(0);
  const [id, input] = [useId(), useRef<HTMLInputElement>(null)];
  const { typed = null, items: all = menu.items } = path.at(-1) ?? {};
  const rank = ({ label }: MenuItem) =>
    label.toLowerCase().replace("&", "").indexOf(search.toLowerCase().replace("&", ""));
  const found = () =>
    leaves(all)
      .filter((item) => rank(item) >= 0)
      .sort((a, b) => rank(a) - rank(b) || a.label.length - b.label.length);
  const items = search ? found() : all;
  const code = typed ? codeOf(typed, search, isTiler) : undefined;

  const go = (next: MenuItem[]) => {
    setPath(next);
    setSearch("");
    setPlace(0);
  };
  const choose = (item: MenuItem | undefined) =>
    item && (item.text === null ? go([...path, item]) : close(item.text));
  const back = () => (path.length > 0 ? go(path.slice(0, -1)) : close(null));
  const onKeyDown = (event: KeyboardEvent) => {
    const move = (by: number) => () =>
      setPlace((old) => (old + by + items.length) % Math.max(1, items.length));
    const keys: Record<string, (() => void) | false> = {
      ArrowDown: move(1),
      ArrowUp: move(-1),
      ArrowRight: !search && items[place]?.text === null && (() => choose(items[place])),
      ArrowLeft: !search && path.length > 0 && back,
      Enter: () => (typed ? code && close(code) : choose(items[place])),
      Escape: back,
    };
    const run = keys[event.key];
    if (!run) return;
    event.preventDefault();
    run();
  };
  useLayoutEffect(() => input.current?.focus(), []);
  useLayoutEffect(
    () => document.getElementById(`${id}-${place}`)?.scrollIntoView({ block: "nearest" }),
    [id, place],
  );

  const isBelow = corner.bottom + HEIGHT < innerHeight || corner.top < HEIGHT;
  const side = isBelow ? { top: `${corner.bottom + 4}px` } : { bottom: `${innerHeight - corner.top + 4}px` };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: a click anywhere in it leaves the focus in its field.
    <div
      class="tree-menu card"
      style={{
        left: `${Math.max(4, Math.min(corner.left, innerWidth - WIDTH - 4))}px`,
        width: `${WIDTH}px`,
        maxHeight: `${HEIGHT}px`,
        ...side,
      }}
      onMouseDown={(event) => event.target !== input.current && event.preventDefault()}
    >
      <header>
        {path.length > 0 && (
          <button type="button" class="bare" aria-label="Back" tabIndex={-1} onClick={back}>
            <Icon name="back" />
          </button>
        )}
        <b class="clipped">{path.at(-1)?.label ?? `<${menu.title}>`}</b>
      </header>
      <input
        ref={input}
        role="combobox"
        aria-label={typed ? `The ${typed}` : "Search the menu"}
        aria-expanded="true"
        aria-controls={id}
        aria-activedescendant={items[place] && `${id}-${place}`}
        placeholder={typed ? `Type the ${typed}, and press Enter` : "Type to search"}
        autoCapitalize="off"
        spellcheck={false}
        value={search}
        onInput={({ currentTarget }) => {
          setSearch(currentTarget.value);
          setPlace(0);
        }}
        onKeyDown={onKeyDown}
        onBlur={() => document.hasFocus() && close(null)}
      />
      <div id={id} role="listbox" aria-label={menu.title}>
        {items.map((item, index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the field has the keys.
          <div
            key={index}
            id={`${id}-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === place}
            onMouseMove={() => setPlace(index)}
            onClick={() => choose(item)}
          >
            <span class="clipped">{item.label}</span>
            {item.items.length > 0 && <Icon name="forward" />}
          </div>
        ))}
      </div>
      <p class="muted">
        {typed ? (
          search && !code && `That is not a ${typed}.`
        ) : (
          <Prose text={items[place]?.help || items[place]?.text || ""} />
        )}
      </p>
    </div>
  );
}
