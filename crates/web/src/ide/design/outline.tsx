// The trees beside the level: its containers, and the game's classes.

import { IconButton } from "../../ui/icon";
import { inquire } from "../asking";
import { status } from "../client";
import { pane } from "../panes";
import { addLevel, firstLevel, paletteOf, rootsOf } from "./model/containers";
import { nameOf } from "./model/names";
import type { Doc, Rec } from "./model/records";
import { OBJECTS } from "./model/schema";
import { CARDS } from "./model/survey";
import { folder } from "./session";
import { docNow, edit, level, linking, select, selection, showLevel } from "./state";

const BRANCHES = ["MultiLevels", "Levels", "Classes"];
const LEAVES = ["Tables", "SimpleObjects", ...CARDS];
/** The most that a level lists of its own. */
const MOST = 40;

export function newLevel(): void {
  const chosen = selection.value.recs.find(({ table }) => table === "MultiLevels") ?? level.value?.parent;
  const made = edit((doc) => addLevel(doc, chosen));
  if (made) showLevel(made);
}

async function newClass(): Promise<void> {
  const parent = selection.value.recs.find(({ table }) => table === "Classes");
  const note = parent
    ? `It is a kind of ${nameOf(parent)}, and rules about those hold for it too.`
    : "Rules are about classes, as Coin or Monster.";
  const Name = await inquire({ title: "Name of the new class", note, value: "", action: "Create" });
  if (Name) select(edit((doc) => doc.add("Classes", { Name }, parent)));
}

function Branch({ rec }: { rec: Rec }) {
  const own =
    rec.table === "Classes" ? undefined : rec.table === "MultiLevels" ? firstLevel(rec) : rec.above("Levels");
  const isShown = rec === level.value;
  const children = [
    ...(isShown ? rec.children(...LEAVES).slice(0, MOST) : []),
    ...(BRANCHES.includes(rec.table) ? rec.children(...BRANCHES) : []),
  ];
  const open = () => {
    if (own && !(rec.table === "MultiLevels" && level.value?.parent === rec)) showLevel(own);
    select(rec);
    pane.value = "Edit";
  };
  return (
    <li>
      <button
        type="button"
        class={`clipped ${isShown ? "shown" : ""}`}
        data-kind={rec.table}
        aria-current={selection.value.recs.includes(rec)}
        onClick={open}
      >
        {nameOf(rec)}
        {rec.number("Seat") > 0 && ` of p${rec.number("Seat")}`}
      </button>
      {children.length > 0 && <Branches recs={children} />}
    </li>
  );
}

const Branches = ({ recs }: { recs: Rec[] }) => (
  <ul>
    {recs.map((rec) => (
      <Branch key={rec.id} rec={rec} />
    ))}
  </ul>
);

function Folders() {
  const all = (status.value?.files ?? []).flatMap(
    ({ path }) => /^(levels\/[^/]+\/)world\.json$/.exec(path)?.[1] ?? [],
  );
  if (all.length === 0) return null;
  return (
    <select
      aria-label="Files of levels"
      value={folder.value}
      onChange={({ currentTarget }) => {
        [folder.value, linking.value] = [currentTarget.value, null];
      }}
    >
      <option value="">The game's own</option>
      {all.map((own) => (
        <option key={own} value={own}>
          {own.split("/")[1]}
        </option>
      ))}
    </select>
  );
}

const classesOf = (doc: Doc) => doc.all("Classes").filter(({ parent }) => !parent);

/** What is in no level and carried by nobody, which a script finds by its name. */
function unplaced(doc: Doc): Rec[] {
  const carried = new Set(OBJECTS.flatMap((table) => doc.all(table)).flatMap((rec) => rec.refs("ObjList")));
  return OBJECTS.flatMap((table) => doc.all(table)).filter((rec) => !rec.parent && !carried.has(rec));
}

export function Outline({ onImport }: { onImport(): void }) {
  const doc = docNow();
  const loose = doc ? unplaced(doc) : [];
  return (
    <div class="outline">
      <div class="tools">
        <b>Levels</b>
        <IconButton icon="plus" label="Add a level" onClick={newLevel} />
        <IconButton icon="upload" label="Import a Tiled map" onClick={onImport} />
      </div>
      <Folders />
      {doc && <Branches recs={[...rootsOf(doc), ...[paletteOf(doc) ?? []].flat()]} />}
      {loose.length > 0 && (
        <details>
          <summary>In no level</summary>
          <Branches recs={loose} />
        </details>
      )}
      <div class="tools">
        <b>Classes</b>
        <IconButton icon="plus" label="Add a class" onClick={newClass} />
      </div>
      {doc && <Branches recs={classesOf(doc)} />}
    </div>
  );
}
