// Runs the `clix` binary for a test.

import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

export const BINARY = process.env.CLIX_BIN ?? join(import.meta.dirname, "../../../../target/debug/clix");
const GAMES = join(import.meta.dirname, "../games");

export class Server {
  readonly folder = mkdtempSync(join(tmpdir(), "clix-browser-"));
  url = "";
  private process?: ChildProcess;

  /** Starts `clix serve`. After a kill, it starts on the same port and data. */
  async serve(...more: string[]) {
    const port = this.url ? new URL(this.url).port : "0";
    const args = ["serve", "--port", port, "--data", this.folder, "--games", GAMES, "--rate-limit", "off"];
    this.url = await this.run([...args, ...more], "Listening on ");
  }

  /** Starts `clix play`, and gives the address of its match. */
  play(file: string) {
    return this.run(["play", file, "--port", "0", "--no-open"], "Play at ");
  }

  /** Starts `clix edit` on a folder of its own, and gives the editor's address. */
  edit(name: string) {
    return this.run(["edit", join(this.folder, name), "--port", "0", "--no-open"], "Edit at ");
  }

  /** Runs `clix admin` on its database, and gives what that prints. */
  admin(...args: string[]) {
    return execFileSync(BINARY, ["admin", ...args, "--data", this.folder], {
      encoding: "utf8",
      stdio: "pipe",
    }).trim();
  }

  /** Makes a match, and gives the address of its page. */
  async match(game: string, rest = {}) {
    const response = await fetch(`${this.url}/api/matches`, {
      method: "POST",
      body: JSON.stringify({ game, ...rest }),
    });
    const { id, error } = await response.json();
    if (error) throw new Error(error);
    return `${this.url}/m/${id}`;
  }

  /** Stops or continues the process. Its connections stay open, and silent, as when a network drops. */
  freeze(frozen: boolean) {
    this.process.kill(frozen ? "SIGSTOP" : "SIGCONT");
  }

  async kill(signal: NodeJS.Signals = "SIGKILL") {
    this.process?.kill("SIGCONT");
    if (this.process?.kill(signal)) await once(this.process, "exit");
    this.process = undefined;
  }

  async remove() {
    await this.kill("SIGTERM");
    rmSync(this.folder, { recursive: true });
  }

  private async run(args: string[], announcement: string) {
    this.process = spawn(BINARY, args);
    let errors = "";
    this.process.stderr.on("data", (text) => {
      errors += text;
    });
    await once(this.process, "spawn");
    for await (const line of createInterface(this.process.stdout)) {
      if (line.startsWith(announcement)) return line.slice(announcement.length);
    }
    throw new Error(`clix ${args[0]} stopped:\n${errors}`);
  }
}
