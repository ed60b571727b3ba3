// An exported game, on a server that only hands out files, from a folder that is not its root.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { BINARY } from "./server";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
};

export async function exported(game: string) {
  const root = mkdtempSync(join(tmpdir(), "clix-export-"));
  execFileSync(BINARY, ["export", game, "-o", join(root, "my game")]);
  const missing: string[] = [];
  const server = createServer(({ url }, response) => {
    const path = decodeURIComponent(new URL(url, "http://any").pathname).replace(/\/$/, "/index.html");
    try {
      const content = readFileSync(join(root, path));
      response
        .writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" })
        .end(content);
    } catch {
      missing.push(path);
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/my%20game/`,
    missing,
    close() {
      server.closeAllConnections();
      server.close();
      rmSync(root, { recursive: true });
    },
  };
}
