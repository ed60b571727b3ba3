// How a record looks by itself, for the shelf, the inspector and the object editor.

import type { Pen } from "../../draw/look";
import type { Look, Rect } from "../../protocol/generated";
import { PAPER } from "../../world/chart";
import { drawReady, prepare } from "../../world/drawings";
import { fillWith } from "../../world/things";
import { isPicture } from "../asset";
import { drawingOf } from "./art/shapes";
import type { Rec } from "./model/records";
import { sprites } from "./model/schema";

export const GROUND = "#8d94a3";
const USUAL: Record<string, string> = { NPCs: "#d9573f", Players: "#3f7fd9", Cells: GROUND };
const ITEM = "#e0b341";

const probe = document.createElement("canvas").getContext("2d");

/** As `#rrggbb`. */
export function colorOf(name: string): string {
  if (!probe || name.startsWith("#")) return name;
  probe.fillStyle = GROUND;
  probe.fillStyle = name;
  return String(probe.fillStyle);
}

export function lookNamed(name: string, color: string): Look {
  if (isPicture(name)) return { color, image: `assets/${name}` };
  return sprites.includes(name) ? { color, sprite: name } : { color, text: name };
}

/** The record that has a thing's art: a character looks like the first of its list. */
export const bodyOf = (rec: Rec) => (["NPCs", "Players"].includes(rec.table) ? rec.ref("ObjList") : rec);

export function madeBody(rec: Rec): Rec {
  if (!bodyOf(rec)) rec.set({ ObjList: [rec.doc.add("SimpleObjects")] });
  return bodyOf(rec) ?? rec;
}

/** A missile's first frame, or else itself. */
export const artOf = (body: Rec) => body.children("CycleElements")[0] ?? body;

export function lookOf(rec: Rec, art = artOf(bodyOf(rec) ?? rec)): Look {
  const body = bodyOf(rec) ?? rec;
  const name = [art, body].map((own) => own.text("ImageFile") || own.text("Look")).find(Boolean);
  return lookNamed(name ?? "circle", colorOf(body.text("Color") || (USUAL[rec.table] ?? ITEM)));
}

export function paintLook(pen: Pen, look: Look, rect: Rect, pictures: string, stretched = false): void {
  fillWith({ pen, scale: 1, ratio: 1, pictures, ground: PAPER }, look, rect, stretched);
}

/** `art` is the frame of a missile, if not its first. */
export function paintRec(pen: Pen, rec: Rec, rect: Rect, pictures: string, art?: Rec): void {
  const body = bodyOf(rec);
  const drawing = body && drawingOf(art ?? artOf(body), body);
  if (drawing) drawReady(pen, prepare(drawing), rect.at, rect.size);
  else paintLook(pen, lookOf(rec, art), rect, pictures, (art ?? body)?.has("ImageFile"));
}
