// The built-in sprites keep to the format that both renderers read.

import { expect, test } from "vitest";
import sprites from "../../world/art/sprites.json";
import { paint } from "../src/draw/color";

test.each(Object.entries(sprites))("%s is paths with paints", (_, layers) => {
  expect(layers).not.toHaveLength(0);
  for (const { d, fill, stroke, width, ...rest } of layers) {
    expect(rest).toEqual({});
    expect(d).toMatch(/^M[-\d\s.,MLHVCQAZmlhvcqaz]+$/);
    expect(fill ?? stroke).toBeDefined();
    expect(width > 0).toBe(stroke !== undefined);
    for (const name of [fill, stroke].filter(Boolean)) {
      expect(paint(name, "#336699")).toMatch(/^#[0-9a-f]{6}([0-9a-f]{2})?$/);
    }
  }
});

test("paints follow the look's colour", () => {
  const paints = (color: string) => ["color", "shade", "tint", "ink"].map((name) => paint(name, color));
  expect(paints("#000000")).toEqual(["#000000", "#000000", "#595959", "#f8f5ec"]);
  expect(paints("#ffffff80")).toEqual(["#ffffff80", "#a6a6a680", "#ffffff80", "#1c1f26"]);
});
