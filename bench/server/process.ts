// A server's process, and what it uses of the machine. Linux only.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";

export interface Server {
  process: ChildProcess;
  url: string;
}

/** Runs a server that prints `Listening on URL`, for as long as `use` takes. */
export async function withServer<T>(command: string[], use: (server: Server) => Promise<T>): Promise<T> {
  const [program = "", ...args] = command;
  const env = { PATH: process.env.PATH, NODE_ENV: "production" };
  const child = spawn(program, args, { env, stdio: ["ignore", "pipe", "inherit"] });
  await once(child, "spawn");
  const exited = once(child, "exit");
  try {
    for await (const line of createInterface(child.stdout)) {
      return await use({ process: child, url: line.replace("Listening on ", "") });
    }
    throw new Error(`${program} ended before it listened`);
  } finally {
    child.kill();
    await exited;
  }
}

/** All that is resident, and the part of it that is not a file's, such as the program's code. */
export function megabytes(server: Server): { all: number; own: number } {
  const status = readFileSync(`/proc/${server.process.pid}/status`, "utf8");
  const read = (line: RegExp) => Number(line.exec(status)?.[1]) / 1024;
  return { all: read(/VmRSS:\s*(\d+)/), own: read(/RssAnon:\s*(\d+)/) };
}

/** Nanoseconds on a processor, in user and system mode, for each of the server's threads. */
export function cpuTimes(server: Server): Map<string, number> {
  const threads = `/proc/${server.process.pid}/task`;
  const time = (thread: string) => {
    try {
      return Number.parseInt(readFileSync(`${threads}/${thread}/schedstat`, "utf8"), 10);
    } catch {
      return 0; // The thread has just ended, which only idle ones do.
    }
  };
  return new Map(readdirSync(threads).map((thread) => [thread, time(thread)]));
}

export function cpuSecondsSince(server: Server, before: Map<string, number>): number {
  const spent = [...cpuTimes(server)].map(([id, now]) => Math.max(0, now - (before.get(id) ?? 0)));
  return spent.reduce((total, nanos) => total + nanos, 0) / 1e9;
}
