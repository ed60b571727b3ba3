// The object panel, with what is beside the player above what they carry; and the backpack.

import { useState } from "preact/hooks";
import type { ThingView } from "../protocol/generated";
import { IconButton } from "../ui/icon";
import { Menu } from "./menu";
import type { Parts } from "./parts";
import { Portrait } from "./portrait";

interface SlotProps extends Parts {
  thing: ThingView;
  size: number;
  current?: boolean;
  hasMenu?: boolean;
  onClick(isSecond: boolean): void;
}

function Slot({ thing, size, current, hasMenu, onClick, gestures, pictures }: SlotProps) {
  const click = () => {
    const isSecond = gestures.isSecondClick(thing, hasMenu ?? false);
    if (isSecond !== null) onClick(isSecond);
  };
  return (
    <button
      type="button"
      class="slot"
      aria-current={current}
      aria-haspopup={hasMenu && "menu"}
      {...gestures.handlers(thing)}
      onClick={click}
    >
      <Portrait thing={thing} size={size} pictures={pictures} />
      <span>{thing.name}</span>
    </button>
  );
}

export function ObjectPanel(parts: Parts) {
  const { pilot, viewer } = parts;
  const [openId, setOpenId] = useState<number>();
  const [external, [primary, ...secondary] = []] = [pilot.external.value, pilot.you.value?.carried];
  const open = [external, primary].find((thing) => thing && thing.id === openId);
  const close = () => {
    setOpenId(undefined);
    viewer.element?.focus();
  };
  const slot = (thing: ThingView | undefined, empty: string) => {
    if (!thing) return <p class="slot vacant">{empty}</p>;
    const onClick = (isSecond: boolean) => {
      setOpenId(isSecond ? undefined : thing.id);
      if (isSecond) pilot.doDefault(thing);
    };
    return <Slot {...parts} thing={thing} size={48} hasMenu onClick={onClick} />;
  };
  return (
    <aside class="card objects" aria-label="Objects">
      <section aria-label="Beside you">
        <h2>Beside you</h2>
        {slot(external, "Nothing")}
      </section>
      <section aria-label="In hand" data-backpack>
        <h2>In hand</h2>
        {slot(primary, "Nothing")}
        {open && <Menu key={open.id} title={open.name} choices={pilot.choicesOf(open)} close={close} />}
      </section>
      <section class="rest" aria-label="Also carried" data-backpack>
        {secondary.map((thing) => (
          <Slot
            key={thing.id}
            {...parts}
            thing={thing}
            size={36}
            onClick={() => pilot.act(`select @${thing.id}`)}
          />
        ))}
      </section>
    </aside>
  );
}

export function Backpack(parts: Parts) {
  const { pilot } = parts;
  const [place, carried] = [pilot.backpack.value, pilot.you.value?.carried];
  if (place === null || !carried) return null;
  const selected = carried[place] ?? carried.at(-1);
  return (
    <section class="card backpack" aria-label="Backpack" data-backpack>
      <div class="row">
        {carried.map((thing) => (
          <Slot
            key={thing.id}
            {...parts}
            thing={thing}
            size={40}
            current={thing === selected}
            onClick={() => pilot.use(thing)}
          />
        ))}
        {!selected && <p class="muted">Your backpack is empty. Drag things into it.</p>}
      </div>
      <p class="spoken" aria-live="polite">
        {selected?.name}
      </p>
      <IconButton icon="close" label="Shut the backpack" onClick={pilot.toggleBackpack} />
    </section>
  );
}

export function Dragged({ pilot, pictures }: Parts) {
  const dragged = pilot.dragged.value;
  if (!dragged) return null;
  return (
    <div class="dragged" style={{ left: `${dragged.at[0]}px`, top: `${dragged.at[1]}px` }}>
      <Portrait thing={dragged.thing} size={52} pictures={pictures} />
    </div>
  );
}
