// Menus of verbs: in the object panel, and where a right click or a long press asks for one.

import type { CSSProperties } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Parts } from "./parts";
import type { Choice } from "./pilot";

interface Props {
  title: string;
  choices: Choice[];
  close(): void;
  class?: string;
  style?: CSSProperties;
}

export function Menu({ title, choices, close, class: extra = "", style }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const items = () => Array.from(element.current?.querySelectorAll("button") ?? []);
  useLayoutEffect(() => {
    const menu = element.current;
    menu?.querySelector("button")?.focus({ preventScroll: true });
    const onPointerDown = ({ target }: Event) => target instanceof Node && !menu?.contains(target) && close();
    addEventListener("pointerdown", onPointerDown);
    return () => removeEventListener("pointerdown", onPointerDown);
  }, []);
  const onKeyDown = (event: KeyboardEvent) => {
    const [all, step] = [items(), event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0];
    if (event.key === "Escape" || event.key === "Tab") close();
    if (!step) return;
    event.preventDefault();
    all.at((all.findIndex((item) => item.matches(":focus")) + step) % all.length)?.focus();
  };
  return (
    <div
      ref={element}
      class={`card verbs ${extra}`}
      role="menu"
      aria-label={title}
      style={style}
      onKeyDown={onKeyDown}
    >
      <b class="clipped" aria-hidden="true">
        {title}
      </b>
      {choices.map(({ label, run }, index) => (
        <button
          key={index}
          type="button"
          role="menuitem"
          onClick={() => {
            close();
            run();
          }}
        >
          {label}
        </button>
      ))}
      {choices.length === 0 && (
        <button type="button" role="menuitem" aria-disabled="true" onClick={close}>
          Nothing to do from here
        </button>
      )}
    </div>
  );
}

export function ContextMenu({ pilot, viewer }: Parts) {
  const menu = pilot.menu.value;
  if (!menu) return null;
  const thing = pilot.thing(menu.id) ?? pilot.you.value?.carried.find(({ id }) => id === menu.id);
  const general = [
    { label: "Talk", run: () => pilot.talk("") },
    { label: "Backpack", run: pilot.toggleBackpack },
  ];
  const choices = menu.choices ?? [
    ...pilot.choicesOf(thing),
    ...(thing || pilot.scene.value?.sight.table ? [] : general),
  ];
  // It opens towards the middle of the screen.
  const [x, y] = menu.at;
  const style = {
    left: `${x}px`,
    top: `${y}px`,
    translate: `${x > innerWidth / 2 ? "-100%" : 0} ${y > innerHeight / 2 ? "-100%" : 0}`,
  };
  const close = () => {
    pilot.menu.value = null;
    viewer.element?.focus();
  };
  return (
    <Menu
      key={menu}
      class="floating"
      title={menu.title ?? thing?.name ?? "Here"}
      choices={choices}
      close={close}
      style={style}
    />
  );
}
