// The inspector's menus that stand for no single property.

import { addressOf } from "../model/names";
import type { Rec } from "../model/records";
import { edit } from "../state";
import { BEHAVIOURS } from "../stock";
import { Row } from "./fields";
import type { Subject } from "./subject";

const HABITS = ["Pace", "Threshold", "IsExploring", "AttractList", "AvoidList"];

export function Behaviour({ subject }: { subject: Subject }) {
  const { fields = {} } = subject.first ?? {};
  const keyOf = (own: typeof fields) =>
    JSON.stringify(HABITS.map((name) => (name === "Pace" ? own.Pace === 0 : own[name] || null)));
  const now = Object.keys(BEHAVIOURS).find((name) => keyOf(BEHAVIOURS[name] ?? {}) === keyOf(fields));
  const choose = (name: string) =>
    subject.set({
      ...Object.fromEntries(HABITS.map((habit) => [habit, undefined])),
      Pace: fields.Pace || undefined,
      ...BEHAVIOURS[name],
    });
  return (
    <Row label="Behaviour">
      {(id) => (
        <select id={id} value={now ?? ""} onChange={({ currentTarget }) => choose(currentTarget.value)}>
          {!now && <option value="">Its own</option>}
          {Object.keys(BEHAVIOURS).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
    </Row>
  );
}

const HOLDERS: Record<string, [table: string, label: string]> = {
  Classes: ["Classes", "A kind of"],
  Levels: ["MultiLevels", "Multilevel"],
};

/** Moves a class or a level to another branch of its tree. */
export function Holder({ rec }: { rec: Rec }) {
  const [table, label = ""] = HOLDERS[rec.table] ?? [];
  const others = table ? rec.doc.all(table).filter((own) => !own.lineage().includes(rec)) : [];
  if (others.every((own) => own === rec.parent) && !(rec.table === "Classes" && rec.parent)) return null;
  const move = (index: number) =>
    edit(() => {
      if (rec.table === "Levels") rec.set({ Row: undefined, Col: undefined });
      rec.moveTo(others[index]);
    });
  return (
    <Row label={label}>
      {(id) => (
        <select
          id={id}
          value={rec.parent ? others.indexOf(rec.parent) : -1}
          onChange={({ currentTarget }) => move(Number(currentTarget.value))}
        >
          <option value={-1}>None</option>
          {others.map((own, index) => (
            <option key={own.id} value={index}>
              {addressOf(own)}
            </option>
          ))}
        </select>
      )}
    </Row>
  );
}
