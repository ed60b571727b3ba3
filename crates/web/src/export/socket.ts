// A socket whose other end is in this page.

import type { Socket } from "../net/way";
import type { ClientMessage, ServerMessage } from "../protocol/generated";

/** The page takes 25 seconds of silence for a lost connection. */
const HEARTBEAT = 10_000;

export class LocalSocket implements Socket {
  binaryType: BinaryType = "arraybuffer";
  readyState: WebSocket["readyState"] = WebSocket.OPEN;
  onopen: Socket["onopen"] = null;
  onclose: Socket["onclose"] = null;
  onmessage: Socket["onmessage"] = null;
  private readonly heart = setInterval(() => this.tell({ type: "ping" }), HEARTBEAT);

  constructor(private readonly hear: (message: ClientMessage) => void) {
    queueMicrotask(() => this.onopen?.(new Event("open")));
  }

  send(text: string): void {
    queueMicrotask(() => this.readyState === WebSocket.OPEN && this.hear(JSON.parse(text)));
  }

  tell(message: ServerMessage): void {
    const event = new MessageEvent("message", { data: JSON.stringify(message) });
    queueMicrotask(() => this.onmessage?.(event));
  }

  close(): void {
    this.readyState = WebSocket.CLOSED;
    clearInterval(this.heart);
  }
}
