// The load that both servers get, and what is measured of them.

import { once } from "node:events";
import { Agent, request } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";
import { cpuSecondsSince, cpuTimes, type Server } from "./process.js";

export const AT_ONCE = 50;
/** A game of tic-tac-toe that fills the board, by cell. */
export const DRAW = [0, 1, 2, 4, 3, 5, 7, 6, 8];

/** A match whose two players are seated and connected. */
export interface Table {
  /** Is done once the server has answered the mover and told the other player. */
  move(turn: number, cell: number): Promise<void>;
  /** Throws unless the server has the match as finished. */
  verify(): Promise<void>;
  sockets: Socket[];
}

export interface Figures {
  movesPerCpuSecond: number;
  movesPerSecond: number;
  /** The payloads of the frames sent to both players. */
  bytesPerMove: number;
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

/** Plays 50 matches at once from start to end. Only the moves are timed. */
async function round(server: Server, open: () => Promise<Table>) {
  const tables = await Promise.all(Array.from({ length: AT_ONCE }, open));
  await sleep(10);
  const sockets = tables.flatMap((table) => table.sockets);
  const received = () => sum(sockets.map((socket) => socket.bytes));
  const before = { cpu: cpuTimes(server), bytes: received(), time: performance.now() };
  const play = async (table: Table) => {
    for (const [turn, cell] of DRAW.entries()) await table.move(turn, cell);
  };
  await Promise.all(tables.map(play));
  const spent = {
    time: (performance.now() - before.time) / 1e3,
    cpu: cpuSecondsSince(server, before.cpu),
    bytes: received() - before.bytes,
  };
  await Promise.all(tables.map((table) => table.verify()));
  await Promise.all(sockets.map((socket) => socket.close()));
  return spent;
}

/** Plays that many matches, after a third as many to warm up. */
export async function measure(server: Server, matches: number, open: () => Promise<Table>): Promise<Figures> {
  const count = Math.ceil(matches / AT_ONCE);
  const rounds: Awaited<ReturnType<typeof round>>[] = [];
  while (rounds.length < (count * 4) / 3) rounds.push(await round(server, open));
  const total = (figure: "cpu" | "time" | "bytes") => sum(rounds.slice(-count).map((spent) => spent[figure]));
  const moves = count * AT_ONCE * DRAW.length;
  return {
    movesPerCpuSecond: moves / total("cpu"),
    movesPerSecond: moves / total("time"),
    bytesPerMove: total("bytes") / moves,
  };
}

const agent = new Agent({ keepAlive: true, timeout: 2000 });

/** A POST if there is a body. */
export async function call<T>(url: string, body?: object, token?: string): Promise<T> {
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  const sent = request(url, { method: body ? "POST" : "GET", agent, headers }).end(
    body && JSON.stringify(body),
  );
  const [response] = await once(sent, "response");
  const answer = await json(response);
  if (response.statusCode >= 300) throw new Error(`${url} answered ${JSON.stringify(answer)}`);
  return answer as T;
}

/** Counts what it receives, and answers heartbeats. */
export class Socket {
  bytes = 0;
  private readonly socket: WebSocket;
  private waiting?: { mark: string; resolve: () => void; reject: (error: Error) => void };

  constructor(url: string, heartbeat: (frame: Buffer) => string | false) {
    this.socket = new WebSocket(url.replace("http", "ws"));
    this.socket.on("close", () => this.waiting?.reject(new Error(`${url} closed`)));
    this.socket.on("message", (frame: Buffer) => {
      this.bytes += frame.length;
      const answer = heartbeat(frame);
      if (answer) this.send(answer);
      else if (this.waiting && frame.includes(this.waiting.mark)) this.waiting.resolve();
    });
  }

  async opened(): Promise<void> {
    await once(this.socket, "open");
  }

  send(text: string): void {
    this.socket.send(text);
  }

  /** Waits for a frame with that text in it. Frames are not decoded, to leave the processors to the server. */
  frameWith(mark: string): Promise<void> {
    return new Promise((resolve, reject) => {
      this.waiting = { mark, resolve, reject };
    });
  }

  async close(): Promise<void> {
    this.socket.close();
    await once(this.socket, "close");
  }
}
