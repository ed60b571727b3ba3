// Talk at the table, under a name that the visitor chooses.

import { useEffect, useRef, useState } from "preact/hooks";
import { LookCanvas } from "../draw/canvas";
import type { ChatLine, View } from "../protocol/generated";
import { Icon } from "../ui/icon";
import { Scroll } from "./log";
import type { Match } from "./match";
import { NameField } from "./name";
import { Person } from "./person";

/** The server's limit, in characters. */
const LONGEST_LINE = 500;

const GLIMPSE = 5000;

const speaker = ({ name, seat }: ChatLine) => name ?? seat ?? "A spectator";

/** Shows a new line over the page for a moment when the chat is out of sight, as it is on a phone. */
function useGlimpse(latest: ChatLine | undefined) {
  const chat = useRef<HTMLDivElement>(null);
  const seen = useRef(latest?.number);
  const [glimpse, setGlimpse] = useState<ChatLine>();
  useEffect(() => {
    if (latest?.number === seen.current) return;
    seen.current = latest?.number;
    const hidden = (chat.current?.getBoundingClientRect().top ?? 0) > innerHeight;
    setGlimpse(hidden ? latest : undefined);
    const timer = setTimeout(() => setGlimpse(undefined), GLIMPSE);
    return () => clearTimeout(timer);
  }, [latest?.number]);
  const open = () => {
    setGlimpse(undefined);
    chat.current?.scrollIntoView();
  };
  return { chat, glimpse, open };
}

export function Chat({ match, view }: { match: Match; view: View }) {
  const [draft, setDraft] = useState("");
  const lines = match.chat.value;
  const { chat, glimpse, open } = useGlimpse(lines.at(-1));
  const send = async (event: Event) => {
    event.preventDefault();
    const text = draft.trim();
    if (!text) return;
    setDraft("");
    if (!(await match.say(text))) setDraft((typed) => typed || text);
  };

  return (
    <div ref={chat} class="card chat">
      {glimpse && (
        <button type="button" class="card glimpse clipped" onClick={open}>
          <b>
            <bdi>{speaker(glimpse)}</bdi>
          </b>{" "}
          <bdi>{glimpse.text}</bdi>
        </button>
      )}
      <div class="heading">
        <h2>Chat</h2>
        <NameField match={match} />
      </div>
      <Scroll label="Chat" live>
        {lines.map((line) => {
          const { number, seat, text } = line;
          const look = view.seats.find((seen) => seen.name === seat)?.look;
          return (
            <p key={number}>
              {look ? (
                <LookCanvas look={look} size={16} pictures={match.table.value?.pictures ?? ""} />
              ) : (
                <Icon name="eye" />
              )}{" "}
              <b>
                <Person match={match} name={speaker(line)} isMember={Boolean(line.member)} />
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
