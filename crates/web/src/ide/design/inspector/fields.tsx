// A control for each kind of property.

import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { IconButton } from "../../../ui/icon";
import { tell } from "../../client";
import type { FieldInfo } from "../../generated";
import { colorOf } from "../looks";
import { labelOf, spelled } from "../model/names";
import { infoOf } from "../model/schema";
import { LookPicker } from "./picker";
import { ListField, Reference, wordsFor } from "./references";
import type { Subject } from "./subject";

export interface FieldProps {
  id: string;
  subject: Subject;
  info: FieldInfo;
  put(value: unknown): void;
}

const SIDES = ["Top", "Bottom", "Left", "Right"];

export function Row({ label, children }: { label: string; children(id: string): ComponentChildren }) {
  const id = useId();
  return (
    <div class="property">
      <label for={id}>{label}</label>
      <div>{children(id)}</div>
    </div>
  );
}

/** It shows `value` again whenever that changes, and is left alone while it is typed in. */
export function Line({
  id,
  value,
  type,
  hint,
  put,
}: {
  id: string;
  value: string;
  type?: "number";
  hint?: string;
  put(text: string): void;
}) {
  const props = { id, defaultValue: value, placeholder: hint, autoComplete: "off" };
  const onChange = ({ currentTarget }: { currentTarget: HTMLInputElement }) => put(currentTarget.value);
  return type ? (
    <input key={value} type="number" step="any" {...props} onChange={onChange} />
  ) : (
    <input key={value} {...props} onChange={onChange} />
  );
}

function Amount({ id, subject: { first }, info, put }: FieldProps) {
  const check = (text: string) => {
    const [number, label] = [Number(text), labelOf(info.name)];
    if (info.holds === "count" && !Number.isInteger(number)) tell(`${label} must be a whole number.`, true);
    else if (number < 0 && ["count", "size"].includes(info.holds)) tell(`${label} cannot be negative.`, true);
    else put(text === "" ? undefined : number);
  };
  return (
    <Line id={id} type="number" value={first?.text(info.name) ?? ""} hint={String(info.usual)} put={check} />
  );
}

export function ColorWell({
  id,
  label,
  value,
  put,
}: {
  id: string;
  label: string;
  value: string;
  put(color?: string): void;
}) {
  return (
    <>
      <input
        id={id}
        type="color"
        class={value ? "" : "unset"}
        value={value ? colorOf(value) : "#ffffff"}
        onChange={({ currentTarget }) => put(currentTarget.value)}
      />
      {value && (
        <IconButton icon="close" label={`No ${label.toLowerCase()}`} onClick={() => put(undefined)} />
      )}
    </>
  );
}

function Walls({ subject, put }: FieldProps) {
  const mask = subject.first?.number("WallMask") ?? 0;
  return (
    <>
      {SIDES.map((side, bit) => (
        <button
          key={side}
          type="button"
          class="tool"
          aria-pressed={Boolean(mask & (1 << bit))}
          onClick={() => put(mask ^ (1 << bit) || undefined)}
        >
          {side}
        </button>
      ))}
    </>
  );
}

function Lines({ id, subject, info, put }: FieldProps) {
  const isMatrix = info.holds === "matrix";
  const value = subject.first?.list(info.name).join(isMatrix ? " " : "\n") ?? "";
  const read = (text: string) =>
    isMatrix
      ? text
          .trim()
          .split(/[\s,]+/)
          .map(Number)
      : text.split("\n");
  return (
    <textarea
      key={value}
      id={id}
      rows={3}
      defaultValue={value}
      onChange={({ currentTarget: { value } }) => put(value ? read(value) : undefined)}
    />
  );
}

function Control(props: FieldProps) {
  const { id, subject, info, put } = props;
  const { first } = subject;
  const [text, number] = [first?.text(info.name) ?? "", first?.number(info.name) ?? info.usual];
  if (info.name === "WallMask") return <Walls {...props} />;
  if (["Look", "ImageFile"].includes(info.name)) return <LookPicker {...props} />;
  if (info.holds === "indexes" || wordsFor(info.name)) return <ListField {...props} />;
  switch (info.holds) {
    case "flag":
      return (
        <input
          id={id}
          type="checkbox"
          checked={number !== 0}
          onChange={({ currentTarget }) => put(Number(currentTarget.checked))}
        />
      );
    case "choice":
      return (
        <select id={id} value={number} onChange={({ currentTarget }) => put(Number(currentTarget.value))}>
          {info.choices.map((choice, index) => (
            <option key={choice} value={index}>
              {spelled(choice)}
            </option>
          ))}
        </select>
      );
    case "color":
      return <ColorWell id={id} label={labelOf(info.name)} value={text} put={put} />;
    case "text":
      return <Line id={id} value={text} put={(own) => put(own || undefined)} />;
    case "texts":
    case "matrix":
      return <Lines {...props} />;
    default:
      return info.target ? <Reference {...props} /> : <Amount {...props} />;
  }
}

export function Properties({ subject, names }: { subject: Subject; names: string[] }) {
  return (
    <>
      {names
        .flatMap((name) => infoOf(subject.table, name) ?? [])
        .map((info) => (
          <Row key={info.name} label={labelOf(info.name)}>
            {(id) => (
              <Control
                id={id}
                subject={subject}
                info={info}
                put={(value) => subject.set({ [info.name]: value })}
              />
            )}
          </Row>
        ))}
    </>
  );
}
