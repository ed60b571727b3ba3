// Forms and buttons that ask the server for something, and say why if it refuses.

import "./forms.css";
import type { ComponentChildren } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { reasonOf } from "../net/http";
import { Dialog } from "./dialog";
import { Icon } from "./icon";

export const Complaint = ({ text }: { text?: string }) =>
  text ? (
    <p role="alert" class="complaint">
      {text}
    </p>
  ) : null;

/** Runs one action at a time. */
export function useAttempt() {
  const [state, setState] = useState<{ isBusy?: boolean; isDone?: boolean; failure?: string }>({});
  const attempt = async (action: () => unknown) => {
    if (state.isBusy) return;
    setState({ isBusy: true });
    try {
      await action();
      setState({ isDone: true });
    } catch (error) {
      setState({ failure: reasonOf(error) });
    }
  };
  return { ...state, attempt, reset: () => state.isDone && setState({}) };
}

export interface Fields {
  text(name: string): string;
  has(name: string): boolean;
  form: HTMLFormElement;
}

interface FormProps {
  /** On its button. */
  action: string;
  /** Said once it has worked. */
  done?: string;
  isDanger?: boolean;
  onSubmit(fields: Fields): unknown;
  children?: ComponentChildren;
}

export function Form({ action, done, isDanger, onSubmit, children }: FormProps) {
  const { isBusy, isDone, failure, attempt, reset } = useAttempt();
  const submit = (event: Event & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    const [form, data] = [event.currentTarget, new FormData(event.currentTarget)];
    void attempt(() =>
      onSubmit({ text: (name) => String(data.get(name) ?? ""), has: (name) => data.has(name), form }),
    );
  };
  return (
    <form class="form" onSubmit={submit} onInput={reset}>
      {children}
      <Complaint text={failure} />
      <div class="row">
        <button type="submit" class={`button ${isDanger ? "danger" : "primary"}`} aria-disabled={isBusy}>
          {action}
        </button>
        {done && (
          <span role="status" class="done">
            {isDone && done}
          </span>
        )}
      </div>
    </form>
  );
}

interface FieldProps {
  label: string;
  name: string;
  hint?: string;
  value?: string;
  /** For a field of several lines. */
  rows?: number;
  /** Each a value and its words, for a choice. */
  choices?: [string, string][];
  type?: "password" | "url" | "number" | "file";
  autoComplete?: string;
  isOptional?: boolean;
  more?: object;
}

export function Field({
  label,
  name,
  hint,
  value,
  rows,
  choices,
  type,
  autoComplete = "off",
  isOptional,
  more,
}: FieldProps) {
  const id = useId();
  const shared = {
    id,
    name,
    defaultValue: value,
    required: !isOptional,
    "aria-describedby": hint && `${id}-hint`,
    ...more,
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {choices ? (
        <select {...shared}>
          {choices.map(([own, words]) => (
            <option key={own} value={own}>
              {words}
            </option>
          ))}
        </select>
      ) : rows ? (
        <textarea {...shared} rows={rows} />
      ) : (
        <input {...shared} {...({ type } as object)} autoComplete={autoComplete} autoCapitalize="none" />
      )}
      {hint && (
        <small id={`${id}-hint`} class="muted">
          {hint}
        </small>
      )}
    </div>
  );
}

export const Check = ({ label, name, value }: { label: string; name: string; value?: boolean }) => (
  <label class="check">
    <input type="checkbox" name={name} defaultChecked={value} /> {label}
  </label>
);

interface ActProps {
  onClick(): unknown;
  /** In place of its words, for a screen reader. */
  label?: string;
  kind?: "primary" | "danger" | "quiet";
  /** A question that it asks first. */
  sure?: string;
  children: ComponentChildren;
}

export function Act({ onClick, label, kind, sure, children }: ActProps) {
  const { isBusy, failure, attempt } = useAttempt();
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <button
        type="button"
        class={`button ${kind ?? ""}`}
        aria-label={label}
        aria-disabled={isBusy}
        onClick={() => (sure ? setAsking(true) : attempt(onClick))}
      >
        {children}
      </button>
      <Complaint text={failure} />
      {isAsking && (
        <Dialog title="Are you sure?" onClose={() => setAsking(false)}>
          <Form action="Yes, go ahead" isDanger onSubmit={async () => [await onClick(), setAsking(false)]}>
            <p>{sure}</p>
          </Form>
        </Dialog>
      )}
    </>
  );
}

/** A button that opens a dialog. */
export function Opener({
  title,
  label,
  kind,
  children,
}: {
  title: string;
  label: ComponentChildren;
  kind?: string;
  children(close: () => void): ComponentChildren;
}) {
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <button type="button" class={`button ${kind ?? ""}`} onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && (
        <Dialog title={title} onClose={close}>
          {children(close)}
        </Dialog>
      )}
    </>
  );
}

export function Copyable({ label, text }: { label: string; text: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [isCopied, setCopied] = useState(false);
  const copy = () => {
    field.current?.select();
    // `navigator.clipboard` is missing from pages served over plain HTTP, as on a home network.
    setCopied(document.execCommand("copy"));
  };
  return (
    <div class="copyable">
      <input ref={field} readOnly aria-label={label} value={text} onClick={() => field.current?.select()} />
      <button type="button" class="button" onClick={copy}>
        <Icon name={isCopied ? "check" : "copy"} /> {isCopied ? "Copied" : "Copy"}
      </button>
    </div>
  );
}
