// A world's widgets, as the browser's own controls. They are placed in the world's pixels.

import "./widgets.css";
import type { CSSProperties } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { ink } from "../draw/color";
import type { Rect, ThingView, WidgetView } from "../protocol/generated";
import { end, middle } from "./geometry";
import { sanitised } from "./html";
import type { Pilot } from "./pilot";
import type { Viewer } from "./viewer";

/** Characters that can be typed, which is as many as always fit in a move. */
const LONGEST = 1000;
const GROUPS = ["groupBox", "panel"];
const FRAMED = ["button", "textEdit", "memoEdit", "htmlEdit", "combobox"];

type User = Pick<Pilot, "send" | "handle">;

interface Props {
  pilot: User;
  thing: ThingView;
  widget: WidgetView;
  group?: ThingView;
}

export const box = ({ at, size }: Rect, [x, y] = [0, 0]): CSSProperties => ({
  left: `${at[0] - x}px`,
  top: `${at[1] - y}px`,
  width: `${size[0]}px`,
  height: `${size[1]}px`,
});

/** Sends what was typed once the player has done, and shows the world's value at all other times. */
function Editor({ pilot, thing, widget }: Props) {
  const element = useRef<HTMLInputElement & HTMLTextAreaElement & HTMLDivElement>(null);
  const isEdited = useRef(false);
  const [answers, setAnswers] = useState(0);
  const isHtml = widget.kind === "htmlEdit";
  useLayoutEffect(() => {
    if (!element.current || isEdited.current) return;
    if (isHtml) element.current.innerHTML = sanitised(widget.text);
    else element.current.value = widget.text;
  }, [widget.text, answers, isHtml]);
  const commit = async () => {
    if (!element.current || !isEdited.current) return;
    isEdited.current = false;
    const isDone = await pilot.send(
      `change @${thing.id}: ${isHtml ? sanitised(element.current.innerHTML) : element.current.value}`,
    );
    // What does not fit stays, to be shortened.
    if (!isDone && isHtml) isEdited.current = true;
    setAnswers((count) => count + 1);
  };
  const shared = {
    ref: element,
    "aria-label": thing.name,
    onBlur: commit,
    onInput: () => {
      isEdited.current = true;
    },
  };
  const plain = { ...shared, disabled: !widget.usable, maxLength: LONGEST };
  if (widget.kind === "memoEdit") return <textarea {...plain} />;
  if (!isHtml) return <input {...plain} onKeyDown={({ key }) => key === "Enter" && commit()} />;
  return (
    // biome-ignore lint/a11y/useSemanticElements: no form control holds rich text.
    <div
      {...shared}
      class="rich"
      role="textbox"
      aria-multiline
      aria-disabled={!widget.usable}
      tabIndex={0}
      contentEditable={Boolean(widget.usable)}
    />
  );
}

function Html({ text }: WidgetView) {
  return <div class="rich" dangerouslySetInnerHTML={{ __html: useMemo(() => sanitised(text), [text]) }} />;
}

function Control(props: Props) {
  const { pilot, thing, widget } = props;
  const [, redraw] = useState(0);
  // A control that the world did not change goes back to what it was.
  const send = (move: string) => pilot.send(move).then(() => redraw((count) => count + 1));
  const [disabled, click] = [!widget.usable, () => send(`click @${thing.id}`)];
  switch (widget.kind) {
    case "label":
      return <p>{widget.text}</p>;
    case "htmlLabel":
      return <Html {...widget} />;
    case "button":
      return (
        <button type="button" disabled={disabled} onClick={click}>
          {widget.text || thing.name}
        </button>
      );
    case "checkbox":
    case "radioButton":
      return (
        <label>
          <input
            type={widget.kind === "checkbox" ? "checkbox" : "radio"}
            name={`radio ${props.group?.id ?? thing.pane}`}
            checked={Boolean(widget.checked)}
            aria-label={widget.text ? undefined : thing.name}
            disabled={disabled}
            onChange={click}
          />
          {widget.text}
        </label>
      );
    case "combobox":
      return (
        <select
          aria-label={thing.name}
          disabled={disabled}
          value={widget.selected ?? -1}
          onChange={({ currentTarget }) =>
            send(`change @${thing.id}: ${widget.choices?.[Number(currentTarget.value)]}`)
          }
        >
          {widget.selected === undefined && (
            <option value={-1} hidden>
              {widget.text}
            </option>
          )}
          {widget.choices?.map((line, index) => (
            <option key={index} value={index}>
              {line}
            </option>
          ))}
        </select>
      );
    case "customMade":
      return (
        <>
          {(widget.parts ?? [thing]).map(({ id, name, rect }) => (
            <button
              key={id}
              type="button"
              class="part"
              aria-label={name}
              style={box(rect, thing.rect.at)}
              disabled={disabled}
              onClick={() => send(`click @${id}`)}
            />
          ))}
        </>
      );
    default:
      return <Editor {...props} />;
  }
}

function insetOf({ rect, clip }: ThingView): string | undefined {
  if (!clip) return undefined;
  const [[right, bottom], [clipRight, clipBottom]] = [end(rect), end(clip)];
  const sides = [clip.at[1] - rect.at[1], right - clipRight, bottom - clipBottom, clip.at[0] - rect.at[0]];
  return `inset(${sides.map((side) => `${side}px`).join(" ")})`;
}

interface ListProps {
  pilot: User;
  things: ThingView[];
  /** The colour under a thing. */
  groundOf(thing: ThingView): string;
  /** The group box or the panel that they are in. */
  group?: ThingView;
}

export function List({ pilot, things, groundOf, group }: ListProps) {
  const all = things.flatMap((thing) => (thing.widget ? [{ thing, widget: thing.widget }] : []));
  // The keyboard goes through them as they are read.
  all.sort(
    ({ thing: a }, { thing: b }) =>
      a.pane - b.pane || a.rect.at[1] - b.rect.at[1] || a.rect.at[0] - b.rect.at[0],
  );
  return (
    <>
      {all.map(({ thing, widget }) => {
        const fill = widget.background ?? (FRAMED.includes(widget.kind) ? "#ffffff" : undefined);
        const style = {
          ...box(thing.rect, group?.rect.at),
          "--fill": (widget.kind !== "customMade" && fill) || "transparent",
          color: widget.color ?? ink(fill ?? groundOf(thing)),
          fontFamily: widget.font && `${JSON.stringify(widget.font)}, sans-serif`,
          fontSize: `${widget.fontSize}pt`,
          clipPath: insetOf(thing),
        };
        const isFar = !widget.usable && !widget.disabled && pilot.handle.value;
        return (
          <div
            key={thing.id}
            class="widget"
            data-kind={widget.kind}
            style={style}
            title={isFar ? "Stand beside this to use it" : undefined}
          >
            {GROUPS.includes(widget.kind) ? (
              <fieldset aria-label={widget.text ? undefined : thing.name}>
                {widget.text && <legend>{widget.text}</legend>}
                <List
                  pilot={pilot}
                  things={widget.parts ?? []}
                  groundOf={(own) => fill ?? groundOf(own)}
                  group={thing}
                />
              </fieldset>
            ) : (
              <Control pilot={pilot} thing={thing} widget={widget} group={group} />
            )}
          </div>
        );
      })}
    </>
  );
}

export function Widgets({ pilot, viewer }: { pilot: Pilot; viewer: Viewer }) {
  return (
    <List
      pilot={pilot}
      things={pilot.scene.value?.things ?? []}
      groundOf={({ rect }) => viewer.chart.groundAt(middle(rect))}
    />
  );
}
