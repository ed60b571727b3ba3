// Dialogs that ask for a line of text, or whether to go on.

import { signal } from "@preact/signals";
import { Dialog } from "../ui/dialog";

interface Question {
  title: string;
  note?: string;
  /** With one, a line is asked for. */
  value?: string;
  action: string;
}

const open = signal<(Question & { answer(text: string | null): void }) | null>(null);

/** Null if it is dismissed. */
export const inquire = (question: Question) =>
  new Promise<string | null>((done) => {
    const answer = (text: string | null) => {
      open.value = null;
      done(text);
    };
    open.value = { ...question, answer };
  });

export function Asking() {
  if (!open.value) return null;
  const { title, note, value, action, answer } = open.value;
  const submit = (event: SubmitEvent & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    answer(String(new FormData(event.currentTarget).get("line") ?? "").trim());
  };
  return (
    <Dialog title={title} onClose={() => answer(null)}>
      <form class="asking" onSubmit={submit}>
        {note && <p class="muted">{note}</p>}
        {value !== undefined && (
          <input name="line" aria-label={title} defaultValue={value} required autoComplete="off" />
        )}
        <button type="submit" class="button primary">
          {action}
        </button>
      </form>
    </Dialog>
  );
}
