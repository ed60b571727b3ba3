// What dragging from one thing to another means: a way between doors, a key, a chase, or where cards may go.

import { joinDoors } from "./ground";
import { nameOf } from "./names";
import type { Rec } from "./records";
import { CARDS } from "./survey";

export const isDoor = (rec: Rec) => rec.table === "CellBorders" && rec.number("IsDoor") !== 0;

const withItem = <Item>(list: Item[], item: Item) => [...new Set([...list, item])];

/** By which other stacks name it. */
export function containerId(rec: Rec): number {
  const all = CARDS.flatMap((table) => rec.doc.all(table));
  if (!rec.number("ContainerId"))
    rec.set({ ContainerId: 1 + Math.max(...all.map((own) => own.number("ContainerId"))) });
  return rec.number("ContainerId");
}

/** Gives a sentence that says what it did. */
export function link(from: Rec, to: Rec): string {
  const [door, key] = isDoor(from) ? [from, to] : [to, from];
  if (isDoor(from) && isDoor(to)) {
    joinDoors(from, to);
    return "The two doors lead to each other.";
  }
  if (isDoor(door) && key.table === "SimpleObjects") {
    door.set({ KeyList: withItem(door.refs("KeyList"), key), IsOpen: undefined, IsLocked: undefined });
    return `The door is locked, and the ${nameOf(key)} opens it.`;
  }
  if (from.table === "NPCs") {
    const name = to.table === "Players" ? "Player" : to.text("Name") || to.ref("ClassIdx")?.text("Name");
    if (!name) throw new Error("Give that a name first, by which it can be followed.");
    from.set({ AttractList: withItem(from.list("AttractList"), name) });
    return `The ${nameOf(from)} goes after any ${name}.`;
  }
  if (from.table === "CardStacks" && CARDS.includes(to.table)) {
    from.set({ DestList: withItem(from.list("DestList"), containerId(to)) });
    return `Cards from the ${nameOf(from)} go only where it is linked to.`;
  }
  throw new Error(
    "Link a door to a door, a key to a door, a character to what it follows, or a stack to a stack.",
  );
}

/** All that a record is linked to. */
export function linksOf(rec: Rec): Rec[] {
  const ids = rec.list<number>("DestList");
  const stacks = ids.length > 0 ? CARDS.flatMap((table) => rec.doc.all(table)) : [];
  return [
    ...rec.refs("DestIdx"),
    ...rec.refs("KeyList"),
    ...stacks.filter((own) => ids.includes(own.number("ContainerId"))),
  ];
}
