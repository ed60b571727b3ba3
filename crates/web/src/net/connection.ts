// The WebSocket to a match: it notices silence, reconnects, and sends each request until it is answered.

import { decode } from "@msgpack/msgpack";
import { signal } from "@preact/signals";
import { type ClientMessage, KEYS, type ServerMessage } from "../protocol/generated";
import { newId } from "./http";
import { type Socket, way } from "./way";

type WithoutId<Message> = Message extends { id: string } ? Omit<Message, "id"> : never;
export type Request = WithoutId<ClientMessage>;

export interface Listener {
  /** The first message of each connection. */
  hello(): ClientMessage;
  receive(message: ServerMessage): void;
  /** A connection failed before the server had said anything. */
  unanswered(): void;
}

/** The server pings every 10 seconds. */
const SILENCE = 25_000;
/** How long the server has to answer a ping, or a new connection. */
const PATIENCE = 6000;
const LONGEST_WAIT = 3000;
const RETRY = 1000;

function read(data: string | ArrayBuffer): ServerMessage {
  if (typeof data === "string") return JSON.parse(data);
  const mapKeyConverter = (key: unknown) => (typeof key === "number" && KEYS[key]) || String(key);
  const message = decode(data, { mapKeyConverter });
  if (!Array.isArray(message)) return message as ServerMessage;
  const [number, ...steps] = message;
  return { type: "delta", seat: number ? `p${number}` : undefined, delta: { shift: { steps } } };
}

/** A stretch of the network that is only pretended. */
export type Line = (run: () => void) => void;

const direct: Line = (run) => run();

export class Connection {
  readonly state = signal<"connecting" | "open" | "reconnecting" | "closed">("connecting");
  private socket?: Socket;
  private readonly unsettled = new Map<string, { message: ClientMessage; settle(refusal?: string): void }>();
  /** Until the socket is given up or, when there is none, until the next is opened. */
  private timer?: ReturnType<typeof setTimeout>;
  private probing = false;
  private failures = 0;

  constructor(
    private readonly url: string,
    private readonly listener: Listener,
    /** With these, the server is on this computer, and may be silent for as long as a debugger holds it. */
    private readonly lines?: { out: Line; in: Line },
  ) {
    this.open();
  }

  /** Resolves once the request is durable, or with the reason that it was refused. */
  request(request: Request): Promise<string | undefined> {
    const message = { ...request, id: newId() };
    return new Promise((settle) => {
      this.unsettled.set(message.id, { message, settle });
      this.send(message);
      this.expectAnswer();
    });
  }

  /** Says hello again, as when the seats held have changed. */
  greet(): void {
    this.send(this.listener.hello());
  }

  /** Finds out now whether the connection survived, as after a sleep, rather than at the next timer. */
  check(): void {
    if (this.state.value === "closed") return;
    if (!this.socket) {
      this.open();
      return;
    }
    this.send({ type: "ping" });
    this.expectAnswer();
  }

  close(): void {
    this.abandon();
    this.state.value = "closed";
  }

  private open(): void {
    const socket = way.connect(this.url);
    this.socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.greet();
      for (const { message } of this.unsettled.values()) this.send(message);
    };
    socket.onmessage = (event) =>
      (this.lines?.in ?? direct)(() => this.socket === socket && this.receive(read(event.data)));
    socket.onclose = () => this.reconnect();
    // Each failure allows longer, so that a very slow network gets through in the end.
    this.giveUpAfter(Math.min(SILENCE, PATIENCE + 1000 * this.failures));
    this.probing = true;
  }

  private receive(message: ServerMessage): void {
    this.probing = false;
    this.giveUpAfter(SILENCE);
    if (message.type === "welcome") {
      this.failures = 0;
      this.state.value = "open";
    }
    if (message.type === "error") this.close();
    if (message.type === "ping") this.send({ type: "pong" });
    else if (message.type === "done") this.settle(message.id);
    else if (message.type !== "refused") this.listener.receive(message);
    else if (!message.retry) this.settle(message.id, message.reason);
    else {
      this.listener.receive(message);
      setTimeout(() => this.send(this.unsettled.get(message.id)?.message), RETRY);
    }
  }

  private settle(id: string, refusal?: string): void {
    this.unsettled.get(id)?.settle(refusal);
    this.unsettled.delete(id);
  }

  /** At most once, and only if the socket is open. */
  send(message: ClientMessage | undefined): void {
    const { socket } = this;
    if (message && socket?.readyState === WebSocket.OPEN)
      (this.lines?.out ?? direct)(() => socket.send(JSON.stringify(message)));
  }

  private expectAnswer(): void {
    if (!this.socket || this.probing) return;
    this.probing = true;
    this.giveUpAfter(PATIENCE);
  }

  private reconnect(): void {
    if (this.state.value !== "open") this.listener.unanswered();
    this.abandon();
    this.state.value = "reconnecting";
    // Chance spreads out the clients of a server that has just restarted.
    const wait = Math.min(LONGEST_WAIT, 250 * 2 ** this.failures++) * (0.5 + Math.random() / 2);
    this.after(wait, () => this.open());
  }

  /** A dead socket can take minutes to say that it has closed, so it is not listened to any more. */
  private abandon(): void {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = undefined;
  }

  private giveUpAfter(millis: number): void {
    if (this.lines) clearTimeout(this.timer);
    else this.after(millis, () => this.reconnect());
  }

  private after(millis: number, then: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(then, millis);
  }
}
