// How the pages are bundled, served while they are worked on, and unit-tested.

import { defineConfig } from "vitest/config";
import { gazetteer } from "./gazetteer.ts";

const server = process.env.CLIX_URL ?? "http://127.0.0.1:8080";

export default defineConfig({
  plugins: [gazetteer],
  build: {
    // The content security policy allows no `data:` fonts or scripts.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    license: { fileName: "licenses.txt" },
  },
  server: { proxy: { "/api": { target: server, ws: true }, "/sprites.json": server } },
  test: { include: ["tests/*.test.ts"] },
});
