// The rule wizard: sentences that become handlers in the script, and are read back from there.

import "./wizards.css";
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { IconButton } from "../ui/icon";
import { inquire } from "./asking";
import { type Buffer, bufferOf, buffers } from "./buffers";
import { ask, complain } from "./client";
import { goTo } from "./code/places";
import { Conflict } from "./conflict";
import { keepOpen } from "./design/session";
import { docNow } from "./design/state";
import type { Clause, Rule, RuleBook, WrittenRule } from "./generated";

const SCRIPT = "main.clix";
const BLANK = /\{(class|number|text)\}/;
const BUILT_IN = ["Item", "Npc", "Door", "Missile", "Card", "Widget"];

function classesIn(script: string): string[] {
  const drawn =
    docNow()
      ?.all("Classes")
      .map((own) => own.text("Name")) ?? [];
  const declared = [...script.matchAll(/^\(class\s+([^\s()]+)/gm)].map(([, name = ""]) => name);
  return [...new Set([...drawn, ...declared, ...BUILT_IN])];
}

function clauseOf(wording: string, classes: string[], old?: Clause): Clause {
  const [blank, before] = [BLANK.exec(wording)?.[1] ?? "", old && BLANK.exec(old.wording)?.[1]];
  const usual = { class: classes[0], number: "1", text: "Well done!" }[blank] ?? "";
  return { wording, value: old && before === blank ? old.value : usual };
}

const spoken = ({ wording, value }: Clause) =>
  wording.replace(BLANK, (_, blank) => (blank === "text" ? `“${value}”` : value));

interface PhraseProps {
  label: string;
  clause: Clause;
  wordings: string[];
  classes: string[];
  put(clause: Clause): void;
}

function Phrase({ label, clause, wordings, classes, put }: PhraseProps) {
  const blank = BLANK.exec(clause.wording)?.[1];
  const filling = {
    "aria-label": `${label}: ${blank}`,
    value: clause.value,
    onInput: ({ currentTarget: { value } }: { currentTarget: { value: string } }) =>
      put({ ...clause, value }),
  };
  return (
    <>
      <select
        aria-label={label}
        value={clause.wording}
        onChange={({ currentTarget }) => put(clauseOf(currentTarget.value, classes, clause))}
      >
        {wordings.map((wording) => (
          <option key={wording} value={wording}>
            {wording.replace(BLANK, "…")}
          </option>
        ))}
      </select>
      {blank === "class" && (
        <select {...filling}>
          {[...new Set([...classes, clause.value])].map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
      {blank === "number" && <input {...filling} type="number" required />}
      {blank === "text" && <input {...filling} required />}
    </>
  );
}

interface FormProps {
  book: RuleBook;
  classes: string[];
  old?: Rule;
  /** With nothing, if it is given up. */
  onDone(code?: string): void;
}

function RuleForm({ book: { triggers, effects }, classes, old, onDone }: FormProps) {
  const rule = useSignal(old ?? [triggers, effects].map(([wording = ""]) => clauseOf(wording, classes)));
  const put = (next: Rule) => {
    rule.value = next;
  };
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    ask<string>({ type: "ruleCode", rule: rule.value }).then(onDone, complain);
  };
  return (
    <form class="rule open" aria-label="Rule" onSubmit={submit}>
      {rule.value.map((clause, index) => (
        <div key={index} class="row">
          <Phrase
            label={index ? `Effect ${index}` : "When"}
            clause={clause}
            wordings={index ? effects : triggers}
            classes={classes}
            put={(own) => put(rule.value.with(index, own))}
          />
          {index > 0 && rule.value.length > 2 && (
            <IconButton
              icon="close"
              label={`Remove effect ${index}`}
              onClick={() => put(rule.value.toSpliced(index, 1))}
            />
          )}
        </div>
      ))}
      <div class="row">
        <button
          type="button"
          class="button"
          onClick={() => put([...rule.value, clauseOf(effects[1] ?? "", classes)])}
        >
          And also…
        </button>
        <button type="button" class="button" onClick={() => onDone()}>
          Cancel
        </button>
        <button type="submit" class="button primary">
          {old ? "Change the rule" : "Add the rule"}
        </button>
      </div>
    </form>
  );
}

/** Puts code in place of a rule's lines, or at the end. */
async function write(buffer: Buffer, code: string, old?: WrittenRule): Promise<void> {
  const note =
    "Its code has been changed by hand since the wizard wrote it. Undo in the script brings that back.";
  if (
    old &&
    !old.isIntact &&
    (await inquire({ title: "Replace its code?", note, action: "Replace it" })) === null
  )
    return;
  const lines = buffer.text.value.split("\n");
  const [before, after] = old ? [lines.slice(0, old.lines[0]), lines.slice(old.lines[1])] : [lines, []];
  const parts = [before.join("\n").trimEnd(), code.trim(), after.join("\n").replace(/^\n+/, "").trimEnd()];
  buffer.replace(`${parts.filter(Boolean).join("\n\n")}\n`);
}

export function Rules() {
  useEffect(keepOpen, []);
  useEffect(() => void bufferOf(SCRIPT).catch(complain), []);
  const [read, open] = [
    useSignal<{ script: string; book: RuleBook } | null>(null),
    useSignal<number | null>(null),
  ];
  const buffer = buffers.value.get(SCRIPT);
  const script = buffer?.text.value ?? "";
  useEffect(() => {
    ask<RuleBook>({ type: "rules", script }).then((book) => {
      if (script === (buffer?.text.peek() ?? "")) read.value = { script, book };
    }, complain);
  }, [script]);
  if (!buffer || !read.value) return null;
  const [{ book }, classes, isStale] = [read.value, classesIn(script), read.value.script !== script];
  const show = (index: number | null) => {
    open.value = index;
  };
  const form = (old?: WrittenRule) => (
    <RuleForm
      key={open.value}
      book={book}
      classes={classes}
      old={old?.rule}
      onDone={(code) => {
        if (code) void write(buffer, code, old);
        show(null);
      }}
    />
  );
  return (
    <>
      <Conflict buffer={buffer} />
      <div class="rule-book scrolling" inert={isStale}>
        <h2>Rules</h2>
        <p class="muted">
          Say what happens when. Each rule becomes a few lines of {SCRIPT}, which you can read and change.
        </p>
        {book.rules.map((own, index) =>
          index === open.value ? (
            form(own)
          ) : (
            <div key={index} class="rule">
              <button type="button" onClick={() => show(index)}>
                {own.rule.map(spoken).join(", ")}.
                {own.isIntact || <small class="muted"> Its code has been changed by hand.</small>}
              </button>
              <IconButton
                icon="pencil"
                label="Show its code"
                onClick={() =>
                  goTo({
                    file: SCRIPT,
                    range: {
                      start: { line: own.lines[0], character: 0 },
                      end: { line: own.lines[0], character: 0 },
                    },
                  })
                }
              />
              <IconButton icon="trash" label="Delete the rule" onClick={() => write(buffer, "", own)} />
            </div>
          ),
        )}
        {open.value === -1 ? (
          form()
        ) : (
          <button type="button" class="button primary" onClick={() => show(-1)}>
            New rule
          </button>
        )}
      </div>
    </>
  );
}
