// Conversations: with those nearby, with everyone at the match, and in whispers.

import { useSignalEffect } from "@preact/signals";
import { useRef, useState } from "preact/hooks";
import { isSilenced } from "../net/me";
import { Scroll } from "../play/log";
import { Person } from "../play/person";
import type { Line, SeatStatus } from "../protocol/generated";
import { Icon, IconButton } from "../ui/icon";
import type { Parts } from "./parts";

/** The server's limit for a line of chat. */
const LONGEST = 500;
const NEARBY = "";
/** No seat has this name. */
const EVERYONE = " ";

export function Talk({ pilot, viewer }: Parts) {
  const { match } = pilot;
  const field = useRef<HTMLInputElement>(null);
  const [tab, setTab] = useState(NEARBY);
  const [draft, setDraft] = useState("");
  const read = useRef(new Map<string, number | undefined>());
  useSignalEffect(() => {
    if (!pilot.talking.value) return;
    setTab(pilot.talking.value.to);
    // On a phone it is hidden until now.
    requestAnimationFrame(() => field.current?.focus());
  });

  const log = match.view.value?.log.filter(({ speaker }) => !isSilenced(speaker)) ?? [];
  const seats = match.table.value?.seats ?? [];
  // A crowd's table does not list everyone, so there the site is asked.
  const isMember = (name: string) =>
    match.table.value?.crowd !== undefined ||
    seats.some(({ player, handle }) => handle && player === name) ||
    match.chat.value.some((line) => line.member && line.name === name);
  // The table of a crowd does not list everyone.
  const seatOf = (name = ""): Pick<SeatStatus, "name" | "player"> | undefined =>
    seats.find((seat) => seat.name === name) ?? (/^p\d+$/.test(name) ? { name } : undefined);
  const linesOf = (to: string): Line[] =>
    to === EVERYONE
      ? match.chat.value.map(({ number, text, name, seat }) => ({
          number,
          text,
          speaker: name ?? seat ?? "A spectator",
        }))
      : log.filter(({ whisper }) => (seatOf(whisper)?.name ?? NEARBY) === to);
  const tabs = new Set([NEARBY, EVERYONE, ...log.flatMap(({ whisper }) => seatOf(whisper)?.name ?? []), tab]);
  const title = (to: string) =>
    to === NEARBY ? "Nearby" : to === EVERYONE ? "Everyone" : (seatOf(to)?.player ?? to);
  read.current.set(tab, linesOf(tab).at(-1)?.number);

  const close = () => {
    pilot.talking.value = null;
    viewer.element?.focus();
  };
  const send = async (event: Event) => {
    event.preventDefault();
    const text = draft.trim();
    setDraft("");
    if (tab === NEARBY || !text) close();
    if (!text) return;
    const sent =
      tab === EVERYONE
        ? match.say(text)
        : pilot.send(tab === NEARBY ? `talk : ${text}` : `whisper ${tab}: ${text}`);
    if (!(await sent)) setDraft((typed) => typed || text);
  };
  const isMute = tab !== EVERYONE && !pilot.you.value;
  const hint =
    tab === NEARBY
      ? "Talk to those nearby"
      : `${tab === EVERYONE ? "Talk" : "Whisper"} to ${tab === EVERYONE ? "everyone" : title(tab)}`;
  return (
    <section class={`card talk ${pilot.talking.value ? "open" : ""}`} aria-label="Talk">
      <div class="heading">
        <div class="tabs">
          {[...tabs].map((to) => (
            <button
              key={to}
              type="button"
              class={linesOf(to).at(-1)?.number === read.current.get(to) ? "" : "unread"}
              aria-pressed={to === tab}
              onClick={() => setTab(to)}
            >
              {seatOf(to) && <Icon name="lock" />} <bdi>{title(to)}</bdi>
            </button>
          ))}
        </div>
        <IconButton icon="close" label="Close the talk" onClick={close} />
      </div>
      <Scroll key={tab} label={title(tab)} live>
        {linesOf(tab).map(({ number, speaker, text, whisper, private: isTold }) => (
          <p key={number} class={speaker ? undefined : isTold ? "told" : "muted"}>
            {speaker && (
              <b>
                <Person match={match} name={speaker} isMember={isMember(speaker)} />
                {whisper && " whispers"}:{" "}
              </b>
            )}
            <bdi>{text}</bdi>
          </p>
        ))}
      </Scroll>
      <form class="compose" onSubmit={send}>
        <input
          ref={field}
          aria-label={hint}
          placeholder={hint}
          autoComplete="off"
          enterKeyHint="send"
          maxLength={LONGEST}
          disabled={isMute}
          value={draft}
          onInput={({ currentTarget }) => setDraft(currentTarget.value)}
        />
        <button type="submit" class="bare" aria-label="Send" title="Send" disabled={isMute}>
          <Icon name="send" />
        </button>
      </form>
    </section>
  );
}
