// The socket's timers, against a socket that does what each test says.

import { encode } from "@msgpack/msgpack";
import { beforeEach, expect, test, vi } from "vitest";
import { Connection } from "../src/net/connection";
import { KEYS } from "../src/protocol/generated";

vi.hoisted(() => vi.stubGlobal("location", new URL("http://127.0.0.1/")));

let sockets: Scripted[];
let connection: Connection;
let received: unknown[];

class Scripted {
  static OPEN = 1;
  readyState = 0;
  sent = [];
  constructor() {
    sockets.push(this);
  }
  send(text: string) {
    this.sent.push(JSON.parse(text));
  }
  close() {}
  say(message: object) {
    this.onmessage?.({ data: JSON.stringify(message) });
  }
  accept() {
    this.readyState = 1;
    this.onopen();
    this.say({ type: "welcome" });
  }
}

const RESIGN = { type: "resign", seat: "x" } as const;

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal("WebSocket", Scripted);
  [sockets, received] = [[], []];
  connection = new Connection("ws://127.0.0.1/", {
    hello: () => ({ type: "hello", version: 1, tokens: [] }),
    receive: (message) => received.push(message),
    unanswered() {},
  });
  sockets[0].accept();
});

test("numeric keys are read as their names", () => {
  const oneEntry = 0x81;
  sockets[0].onmessage({ data: Uint8Array.of(oneEntry, KEYS.indexOf("type"), ...encode("table")).buffer });
  expect(received.at(-1)).toEqual({ type: "table" });
});

test("pings are answered and keep the connection", () => {
  for (let beat = 0; beat < 10; beat++) {
    vi.advanceTimersByTime(10_000);
    sockets[0].say({ type: "ping" });
  }
  expect(sockets[0].sent.filter(({ type }) => type === "pong")).toHaveLength(10);
  expect([sockets.length, connection.state.value]).toEqual([1, "open"]);
});

test("silence is noticed", () => {
  vi.advanceTimersByTime(26_000);
  expect([sockets.length, connection.state.value]).toEqual([2, "reconnecting"]);
  sockets[1].accept();
  expect(connection.state.value).toBe("open");
});

test("a tab that returns to a dead connection does not wait out the silence", () => {
  connection.check();
  vi.advanceTimersByTime(7000);
  expect(sockets).toHaveLength(2);
});

test("an unanswered request goes again after hello, with its id", async () => {
  const answer = connection.request(RESIGN);
  const request = sockets[0].sent.at(-1);
  sockets[0].onclose();
  vi.advanceTimersByTime(1000);
  sockets[1].accept();
  expect(sockets[1].sent).toEqual([expect.objectContaining({ type: "hello" }), request]);
  sockets[1].say({ type: "done", id: request.id });
  expect(await answer).toBeUndefined();
});

test("a refusal is final, unless it says to retry", async () => {
  const answer = connection.request(RESIGN);
  const request = sockets[0].sent.at(-1);
  sockets[0].say({ type: "refused", id: request.id, reason: "Busy.", retry: true });
  vi.advanceTimersByTime(1000);
  expect(sockets[0].sent.slice(1)).toEqual([request, request]);
  sockets[0].say({ type: "refused", id: request.id, reason: "Too late." });
  expect(await answer).toBe("Too late.");
});

test("after an error it does not reconnect", () => {
  sockets[0].say({ type: "error", reason: "No." });
  vi.advanceTimersByTime(60_000);
  connection.check();
  expect([sockets.length, received.at(-1)]).toEqual([1, { type: "error", reason: "No." }]);
});
