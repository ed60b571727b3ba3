// The browser tests: the real binary, in the system's Chromium.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const onPath = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)))
  .find(existsSync);
const executablePath = process.env.CLIX_CHROMIUM ?? onPath;
if (!executablePath) throw new Error("Chromium is not on the PATH. Install it, or name it in CLIX_CHROMIUM.");

export default defineConfig({
  projects: [
    ...["browser", "pictures"].map((name) => ({ name, testDir: `tests/${name}` })),
    { name: "prediction", testDir: "../../bench/prediction" },
  ],
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  // Long, for a loaded machine. No test passes by waiting these out.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    actionTimeout: 30_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath, args: ["--disable-gpu", "--disable-quic"] },
  },
});
