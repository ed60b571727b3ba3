// Brings in a map of Tiled's: as a new game, or as one more level of this one.

import { inquire } from "../asking";
import { bufferOf } from "../buffers";
import { ask, complain, status, tell } from "../client";
import type { ImportedLevel } from "../generated";
import { room } from "../panes";
import { addLevel } from "./model/containers";
import { Snapshot } from "./model/copies";
import { readDoc } from "./model/reading";
import { session } from "./session";
import { edit, showLevel } from "./state";

async function digitsOf(file: File): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(file);
  await new Promise((done) => reader.addEventListener("loadend", done));
  return String(reader.result).replace(/^[^,]*,/, "");
}

/** A tileset may end in `.json` too. */
async function mapAmong(files: File[]): Promise<File> {
  for (const file of files)
    if (
      /\.tm[xj]$/i.test(file.name) ||
      (/\.json$/i.test(file.name) && /"layers"\s*:/.test(await file.text()))
    )
      return file;
  throw new Error(
    "None of those is a map. Choose a .tmx or .json map, together with its tilesets and pictures.",
  );
}

async function addToGame({ texts, structure, script }: ImportedLevel): Promise<void> {
  const snapshot = new Snapshot(readDoc(texts, structure).all("Levels"));
  const made = edit((doc) => {
    const blank = addLevel(doc);
    const [copy] = snapshot.paste(doc, () => blank.parent).values();
    blank.remove();
    return copy;
  });
  if (made) showLevel(made);
  const main = await bufferOf("main.clix");
  const declared = script.split(/\n(?=\(class )/).filter((own) => own.startsWith("(class "));
  const wanted = declared.filter((own) => !main.text.value.includes(own.split(" ", 2).join(" ").concat(" ")));
  if (wanted.length > 0) main.replace(`${main.text.value}\n${wanted.map((own) => own.trim()).join("\n")}\n`);
}

async function importMap(files: File[]): Promise<void> {
  const [{ name }, isNew] = [await mapAmong(files), !status.value?.main];
  if (!isNew && !session.value) throw new Error("The game's own files must be mended first.");
  const all = await Promise.all(files.map(async (file) => [file.name, await digitsOf(file)]));
  const imported = await ask<ImportedLevel>({ type: "import", map: name, files: Object.fromEntries(all) });
  if (!isNew) await addToGame(imported);
  room.value = "Levels";
  if (imported.notes.length === 0) tell(`${name} is imported whole.`);
  else await inquire({ title: `What ${name} has lost`, note: imported.notes.join("\n"), action: "Go on" });
}

export function chooseFiles(accept: string, multiple: boolean, use: (files: File[]) => Promise<void>): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple });
  input.onchange = () => use([...(input.files ?? [])]).catch(complain);
  input.click();
}

export function chooseMap(): void {
  tell("Choose the map together with its tilesets, templates and pictures.");
  chooseFiles(".tmx,.tmj,.tsx,.tsj,.tx,.tj,.json,image/*", true, importMap);
}
