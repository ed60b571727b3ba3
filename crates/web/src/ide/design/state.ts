// What the designer is working on and with.

import { computed, signal } from "@preact/signals";
import type { Point } from "../../world/geometry";
import { complain } from "../client";
import { NOTHING, type Selection } from "./model/clipboard";
import { firstLevel, isExtra, rootsOf } from "./model/containers";
import type { Doc, Rec } from "./model/records";
import { session } from "./session";

export const TOOLS = [
  ["Select", "pointer", "v"],
  ["Brush", "brush", "b"],
  ["Rectangle", "rectangle", "r"],
  ["Fill", "bucket", "g"],
  ["Eraser", "eraser", "e"],
  ["Link", "link", "l"],
  ["Pan", "pan", "h"],
] as const;

export const tool = signal<(typeof TOOLS)[number][0]>("Select");
/** Where the pointer is in the world, while it is over the level. */
export const pointer = signal<Point | null>(null);
/** What a link is being made from. It is kept from one level to another. */
export const linking = signal<Rec | null>(null);

/** Changes with every edit. */
export const version = computed(() => [session.value, session.value?.doc.version.value]);

/** Reading it follows the document's changes. */
export function docNow(): Doc | undefined {
  version.value;
  return session.value?.doc;
}

const isLive = (rec?: Rec | null): rec is Rec => rec?.state !== undefined && rec.doc === docNow();

const wantedLevel = signal<Rec | null>(null);
const wanted = signal<Selection>(NOTHING);
const wantedArt = signal<Rec | null>(null);
/** The level that was last shown in the game, and in the palette. */
const last = new Map<boolean, Rec>();

export const level = computed((): Rec | undefined => {
  const doc = docNow();
  if (isLive(wantedLevel.value)) return wantedLevel.value;
  return doc && rootsOf(doc).flatMap((root) => firstLevel(root) ?? [])[0];
});

/** Without what has since been removed. */
export const selection = computed((): Selection => {
  const { recs, area } = wanted.value;
  docNow();
  return { recs: recs.filter(isLive), area: isLive(area?.table) ? area : undefined };
});

/** What the object editor has open. */
export const drawn = computed(() => {
  docNow();
  return isLive(wantedArt.value) ? wantedArt.value : undefined;
});

export function select(what: Selection | Rec | undefined): void {
  wanted.value = what && "table" in what ? { recs: [what] } : (what ?? NOTHING);
}

export function draw(rec: Rec | null): void {
  wantedArt.value = rec;
}

export function showLevel(next: Rec): void {
  const now = level.peek();
  if (now) last.set(isExtra(now), now);
  if (next !== now) select(NOTHING);
  [wantedLevel.value, wantedArt.value] = [next, null];
}

export function lastLevel(inPalette: boolean): Rec | undefined {
  const own = last.get(inPalette);
  return isLive(own) ? own : undefined;
}

/** As one step of the history. One that fails says why, and changes nothing. */
export function edit<Result>(change: (doc: Doc) => Result): Result | undefined {
  const doc = session.peek()?.doc;
  try {
    return doc?.edit(() => change(doc));
  } catch (error) {
    complain(error);
    return undefined;
  }
}
