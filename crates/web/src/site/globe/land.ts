// The countries' outlines, from Natural Earth.

import codes from "i18n-iso-countries/codes.json";
import { useEffect, useState } from "preact/hooks";
import { feature } from "topojson-client";
import type { GeometryCollection, Topology } from "topojson-specification";
import url from "world-atlas/countries-50m.json?url";

/** A latitude and a longitude. */
export type Point = [number, number];

export interface Land {
  /** Empty for land that is in no one country. */
  code: string;
  /** Polygons of rings, the largest first. */
  parts: Point[][][];
  centre: Point;
  area: number;
}

/** Natural Earth gives these no number, and GeoNames files their cities so. */
const UNNUMBERED: Record<string, string> = { Kosovo: "XK", Somaliland: "SO", "N. Cyprus": "CY" };
const NAMES = new Intl.DisplayNames("en", { type: "region" });

export const countryName = (code: string) => NAMES.of(code) ?? code;

/** A ring that crosses the 180th meridian goes on past it, on the side where most of it is. */
function unwrapped(ring: number[][]): Point[] {
  const crosses = ring.some(([x = 0], index) => Math.abs(x - (ring[index + 1]?.[0] ?? x)) > 180);
  return ring.map(([x = 0, y = 0]) => [y, crosses && x < 0 ? x + 360 : x]);
}

function measure([ring = []]: Point[][]): { area: number; centre: Point } {
  let [area, north, east] = [0, 0, 0];
  for (const [index, [y, x]] of ring.entries()) {
    const [nextY, nextX] = ring[index + 1] ?? [y, x];
    const cross = x * nextY - nextX * y;
    [area, north, east] = [area + cross, north + (y + nextY) * cross, east + (x + nextX) * cross];
  }
  return { area: Math.abs(area), centre: [north / (3 * area), east / (3 * area)] };
}

export function landsOf(world: Topology<{ countries: GeometryCollection<{ name: string }> }>): Land[] {
  const lands = feature(world, world.objects.countries).features.map(({ id, geometry, properties }) => {
    const polygons =
      geometry.type === "MultiPolygon"
        ? geometry.coordinates
        : geometry.type === "Polygon"
          ? [geometry.coordinates]
          : [];
    const parts = polygons
      .map((rings) => rings.map(unwrapped))
      .sort((a, b) => measure(b).area - measure(a).area);
    const code = codes.find(([, , number]) => number === id)?.[0] ?? UNNUMBERED[properties.name] ?? "";
    return { code, parts, ...measure(parts[0] ?? []) };
  });
  return lands.filter(({ code }) => code !== "AQ").sort((a, b) => b.area - a.area);
}

/** The largest first. */
export function useLands(): Land[] | undefined {
  const [lands, setLands] = useState<Land[]>();
  useEffect(() => void fetch(url).then(async (response) => setLands(landsOf(await response.json()))), []);
  return lands;
}
