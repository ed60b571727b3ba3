// A chat with one other user, in a small window over whatever page is open.

import "./callers.css";
import { signal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { HandleCanvas } from "../../draw/canvas";
import { call } from "../../net/http";
import { account } from "../../net/me";
import { Complaint, useAttempt } from "../../ui/forms";
import { Icon, IconButton } from "../../ui/icon";
import { useLoaded } from "../../ui/loading";
import type { Message, Profile } from "../generated";
import { userPage, userPath } from "../paths";
import { ago } from "../words";

export const partner = signal<string | null>(null);

export function chatWith(name: string | null): void {
  partner.value = name;
}

export function ChatButton({ name }: { name: string }) {
  return (
    <button
      type="button"
      class="button quiet"
      aria-label={`Chat with ${name}`}
      onClick={() => chatWith(name)}
    >
      <Icon name="talk" /> Chat
    </button>
  );
}

export function ChatWindow({ name }: { name: string }) {
  const path = `/api/messages/${encodeURIComponent(name)}`;
  const [messages, handle] = [useLoaded<Message[]>(path), useLoaded<Profile>(userPath(name)).data?.handle];
  const { failure, attempt } = useAttempt();
  const field = useRef<HTMLInputElement>(null);
  const unread = account.value?.unread.find(({ from }) => from === name)?.id;
  useEffect(() => void (unread && messages.reload()), [unread]);
  useLayoutEffect(() => field.current?.focus({ preventScroll: true }), []);
  const send = (event: Event) => {
    event.preventDefault();
    void attempt(async () => {
      const input = field.current;
      if (!input?.value.trim()) return;
      const text = input.value;
      await call("POST", path, { body: { text } });
      input.value = input.value.replace(text, "");
      void messages.reload();
    });
  };
  return (
    <section
      class="card parley"
      aria-label={`Chat with ${name}`}
      onKeyDown={({ key }) => key === "Escape" && chatWith(null)}
    >
      <header>
        {handle && <HandleCanvas face={handle} size={44} />}
        <a class="clipped" href={userPage(name)}>
          {name}
        </a>
        <IconButton icon="close" label="Close the chat" onClick={() => chatWith(null)} />
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it. */}
      <div role="log" aria-label="Messages" tabIndex={0}>
        <ol>
          {messages.data?.toReversed().map(({ id, from, text, createdAt }) => (
            <li key={id} class={from === name ? undefined : "own"} title={ago(createdAt)}>
              <span class="spoken">{from}: </span>
              {text}
            </li>
          ))}
        </ol>
      </div>
      <Complaint text={failure ?? messages.failure} />
      <form onSubmit={send}>
        <input ref={field} aria-label="Your message" placeholder="Say something" autoComplete="off" />
        <button type="submit" class="bare" aria-label="Send">
          <Icon name="send" />
        </button>
      </form>
    </section>
  );
}
