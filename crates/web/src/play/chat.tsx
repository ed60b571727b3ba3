// Talk at the table, under a name that the visitor chooses.

import { useState } from "preact/hooks";
import { LookCanvas } from "../draw/canvas";
import { displayName } from "../net/seats";
import type { View } from "../protocol/generated";
import { Icon } from "../ui/icon";
import { Scroll } from "./log";
import type { Match } from "./match";

/** The server's limits, in characters. */
const LONGEST_LINE = 500;
const LONGEST_NAME = 32;

export function Chat({ match, view }: { match: Match; view: View }) {
  const [draft, setDraft] = useState("");
  const lines = match.chat.value;
  const send = async (event: Event) => {
    event.preventDefault();
    const text = draft.trim();
    if (!text) return;
    setDraft("");
    if (!(await match.say(text))) setDraft((typed) => typed || text);
  };

  return (
    <div class="card chat">
      <div class="heading">
        <h2>Chat</h2>
        <input
          aria-label="Your name"
          placeholder="Add your name"
          autoComplete="nickname"
          maxLength={LONGEST_NAME}
          defaultValue={displayName.value}
          onChange={({ currentTarget }) => match.rename(currentTarget.value.trim())}
        />
      </div>
      <Scroll label="Chat" live>
        {lines.map(({ number, seat, name, text }) => {
          const look = view.seats.find((seen) => seen.name === seat)?.look;
          return (
            <p key={number}>
              {look ? (
                <LookCanvas look={look} size={16} pictures={match.table.value?.pictures ?? ""} />
              ) : (
                <Icon name="eye" />
              )}{" "}
              <b>
                <bdi>{name ?? seat ?? "A spectator"}</bdi>
              </b>{" "}
              <bdi>{text}</bdi>
            </p>
          );
        })}
      </Scroll>
      <form class="compose" onSubmit={send}>
        <input
          aria-label="Chat message"
          placeholder="Say something"
          autoComplete="off"
          enterKeyHint="send"
          maxLength={LONGEST_LINE}
          value={draft}
          onInput={({ currentTarget }) => setDraft(currentTarget.value)}
        />
        <button type="submit" class="bare" aria-label="Send" title="Send">
          <Icon name="send" />
        </button>
      </form>
    </div>
  );
}
