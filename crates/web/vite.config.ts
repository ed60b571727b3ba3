// How the pages are bundled, served while they are worked on, and unit-tested.

import { defineConfig } from "vitest/config";
import { gazetteer } from "./gazetteer.ts";

const server = process.env.CLIX_URL ?? "http://127.0.0.1:8080";

const build = {
  // The content security policy allows no `data:` fonts or scripts.
  assetsInlineLimit: 0,
  modulePreload: { polyfill: false },
  license: { fileName: "licenses.txt" },
};

const site = defineConfig({
  plugins: [gazetteer],
  build,
  server: { proxy: { "/api": { target: server, ws: true }, "/sprites.json": server } },
  test: { include: ["tests/*.test.ts"] },
});

/** The page of `clix export`, which may be in any folder of any host. */
const exported = defineConfig({
  root: "src/export",
  base: "./",
  worker: { format: "es" },
  build: {
    ...build,
    outDir: "../../dist-export",
    emptyOutDir: true,
    rolldownOptions: {
      input: { index: "src/export/index.html", offline: "src/export/offline.ts" },
      // A service worker answers only for its own folder.
      output: {
        entryFileNames: ({ name }) => (name === "offline" ? "offline.js" : "assets/[name]-[hash].js"),
      },
    },
  },
});

export default defineConfig(({ mode }) => (mode === "export" ? exported : site));
