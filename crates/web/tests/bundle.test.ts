// What the build gives a browser to load.

import { gzipSync } from "node:zlib";
import { build } from "vite";
import { beforeAll, expect, test, vi } from "vitest";

let files = [];

beforeAll(async () => {
  vi.stubEnv("NODE_ENV", "production");
  ({ output: files } = await build({ logLevel: "silent", build: { write: false } }));
}, 120_000);

test("the play page's script is under 100 KB gzipped", () => {
  const loaded = new Set(files.filter((file) => file.isEntry));
  for (const { imports } of loaded) {
    for (const name of imports) loaded.add(files.find(({ fileName }) => fileName === name));
  }
  expect([...loaded].flatMap(({ moduleIds }) => moduleIds)).toContainEqual(
    expect.stringMatching(/play\/page\.tsx$/),
  );
  expect([...loaded].reduce((bytes, { code }) => bytes + gzipSync(code).length, 0)).toBeLessThan(100_000);
});

test("the page has no inline script, and names no other host", () => {
  const { source } = files.find(({ fileName }) => fileName === "index.html");
  expect(source.match(/<script[^>]*>/g)).toEqual([expect.stringContaining('src="/assets/')]);
  expect(source).not.toMatch(/\/\/\w/);
});
