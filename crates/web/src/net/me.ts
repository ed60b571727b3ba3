// Who the visitor is. While they are signed in, a socket keeps that up to date, and shows them as online.

import { computed, effect, signal } from "@preact/signals";
import type { Me } from "../site/generated";
import { call, socketUrl } from "./http";
import { forgetMembersSeats } from "./memory";
import { BASE } from "./place";

const RETRY = 3000;
const GUEST: Me = { account: null, providers: [], home: null };

/** Undefined until the server has said. */
export const me = signal<Me | undefined>(BASE ? GUEST : undefined);
export const account = computed(() => me.value?.account ?? null);
const isMember = computed(() => account.value !== null);

/** The names that the visitor has muted on this page alone, as a guest can, and as anyone can a guest's. */
export const hushed = signal<string[]>([]);

export const isSilenced = (name = "") =>
  hushed.value.includes(name) ||
  Boolean(account.value?.people.some((own) => own.name === name && (own.isMuted || own.isBlocked)));

let asked = 0;

export async function refreshMe(): Promise<void> {
  const number = ++asked;
  try {
    const answer = await call<Me>("GET", "/api/me");
    if (number === asked) me.value = answer;
    if (number === asked && !answer.account) forgetMembersSeats();
  } catch {
    if (me.peek() === undefined) setTimeout(refreshMe, RETRY);
  }
}

function listen(): () => void {
  let socket: WebSocket;
  let timer: ReturnType<typeof setTimeout>;
  const open = () => {
    socket = new WebSocket(socketUrl("/api/me/socket"));
    socket.onmessage = refreshMe;
    socket.onclose = () => {
      timer = setTimeout(
        () => {
          open();
          void refreshMe();
        },
        RETRY * (1 + Math.random()),
      );
    };
  };
  open();
  return () => {
    clearTimeout(timer);
    socket.onclose = null;
    socket.close();
  };
}

export function followMe(): void {
  if (BASE) return;
  void refreshMe();
  // The back button shows a page as it was left, perhaps before the visitor signed in or out.
  addEventListener("pageshow", ({ persisted }) => persisted && refreshMe());
  effect(() => (isMember.value ? listen() : undefined));
}
