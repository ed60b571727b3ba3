// The properties that name other records, or words from a list.

import { IconButton } from "../../../ui/icon";
import { isExtra } from "../model/containers";
import { Snapshot } from "../model/copies";
import { joinDoors } from "../model/ground";
import { containerId, isDoor } from "../model/links";
import { addressOf, labelOf, nameOf } from "../model/names";
import type { Rec } from "../model/records";
import { CARDS } from "../model/survey";
import { docNow, edit } from "../state";
import type { FieldProps } from "./fields";

/** The most that a menu offers. Others are linked by dragging. */
const MOST = 300;

const all = (...tables: string[]) => tables.flatMap((table) => docNow()?.all(table) ?? []);

/** What a list of texts is chosen from. */
export function wordsFor(field: string): string[] | undefined {
  if (field === "VerbList") return ["flip", "shuffle", "deal", "gather", "sort"];
  if (!["AttractList", "AvoidList"].includes(field)) return undefined;
  const names = all("Classes", "NPCs", "SimpleObjects").map((rec) => rec.text("Name"));
  return [...new Set(["Player", ...names])].filter(Boolean).slice(0, MOST);
}

function candidates({ subject: { first }, info: { name, target } }: FieldProps): Rec[] {
  const recs = name === "DestList" ? all(...CARDS).filter(({ parent }) => parent) : all(target ?? "");
  const isFit = (rec: Rec) => {
    if (name === "DestIdx") return isDoor(rec) && !isExtra(rec);
    if (name === "KeyList") return rec.has("Name") && !isExtra(rec);
    return name !== "ObjList" || rec.has("Name");
  };
  return recs.filter((rec) => rec !== first && isFit(rec)).slice(0, MOST);
}

const labelled = (rec: Rec, index: number) =>
  rec.has("Name") || rec.parent ? addressOf(rec) : `${nameOf(rec)} ${index + 1}`;

export function Reference(props: FieldProps) {
  const {
    id,
    subject: { first },
    info,
    put,
  } = props;
  const now = first?.ref(info.name);
  const recs = [...new Set([...candidates(props), ...(now ? [now] : [])])];
  const choose = (rec?: Rec) =>
    rec && first && info.name === "DestIdx" ? edit(() => joinDoors(first, rec)) : put(rec);
  return (
    <select
      id={id}
      value={now?.id ?? ""}
      onChange={({ currentTarget }) => choose(recs.find((rec) => rec.id === Number(currentTarget.value)))}
    >
      <option value="">None</option>
      {recs.map((rec, index) => (
        <option key={rec.id} value={rec.id}>
          {labelled(rec, index)}
        </option>
      ))}
    </select>
  );
}

export function ListField(props: FieldProps) {
  const {
    id,
    subject: { first, table },
    info: { name },
    put,
  } = props;
  const [words, recs] = [wordsFor(name), candidates(props)];
  const items: unknown[] = (words || name === "DestList" ? first?.list(name) : first?.refs(name)) ?? [];
  // A character's first is its own look.
  const fixed = name === "ObjList" && table !== "Widgets" ? 1 : 0;
  const textOf = (item: unknown) => {
    const rec =
      name === "DestList" ? all(...CARDS).find((own) => own.number("ContainerId") === item) : (item as Rec);
    return words ? String(item) : rec ? addressOf(rec) : "Nothing";
  };
  const add = (index: number) => {
    const rec = recs[index];
    if (words) put([...new Set([...items, words[index]])]);
    else if (rec && first)
      edit((doc) => {
        const own = items.length < fixed ? [doc.add("SimpleObjects")] : items;
        const [copy] = name === "ObjList" ? new Snapshot([rec]).paste(doc, () => first).values() : [];
        copy?.moveTo(undefined);
        first.set({ [name]: [...new Set([...own, copy ?? (name === "DestList" ? containerId(rec) : rec)])] });
      });
  };
  return (
    <>
      {items.slice(fixed).map((item, index) => (
        <span key={index} class="item">
          <span class="clipped">{textOf(item)}</span>
          <IconButton
            icon="close"
            label={`Take ${textOf(item)} from ${labelOf(name)}`}
            onClick={() => put(items.length > 1 ? items.toSpliced(fixed + index, 1) : undefined)}
          />
        </span>
      ))}
      <select key={items.length} id={id} onChange={({ currentTarget }) => add(Number(currentTarget.value))}>
        <option hidden>Add…</option>
        {(words ?? recs.map(labelled)).map((text, index) => (
          <option key={index} value={index}>
            {text}
          </option>
        ))}
      </select>
    </>
  );
}
