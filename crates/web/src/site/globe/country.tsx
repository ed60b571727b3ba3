// A country's map with its top 20 cities, and a list of the rest.

import { type Map as Leaflet, latLngBounds } from "leaflet";
import { useState } from "preact/hooks";
import { useLoaded } from "../../ui/loading";
import { Awaited, Missing, Panel } from "../frame";
import type { CountedCity, Country } from "../generated";
import { query } from "../paths";
import { Atlas, drawLands, type Pin } from "./atlas";
import { countryName, type Point, useLands } from "./land";
import { cityName, Finder, Index, REFRESH, Trail, withCount } from "./lists";
import { cityPage } from "./paths";

const LISTED = 50;

const entryOf = (city: CountedCity) => ({
  href: cityPage(city.id),
  label: withCount(cityName(city), city.online),
});

export function CountryPage({ code }: { code: string }) {
  const [wanted, setWanted] = useState({ q: "", alphabetical: false, skip: 0 });
  const [loaded, lands] = [
    useLoaded<Country>(`/api/world/countries/${code}${query(wanted)}`, REFRESH),
    useLands(),
  ];
  const turn = (words: string, skip: number, total: number) => (
    <button
      type="button"
      class="button quiet"
      disabled={skip < 0 || skip >= total}
      onClick={() => setWanted({ ...wanted, skip })}
    >
      {words}
    </button>
  );
  const order = (words: string, alphabetical: boolean) => (
    <button
      type="button"
      class="badge"
      aria-pressed={wanted.alphabetical === alphabetical}
      onClick={() => setWanted({ ...wanted, alphabetical, skip: 0 })}
    >
      {words}
    </button>
  );
  return (
    <Awaited loaded={loaded}>
      {({ online, top, rest, total }) => {
        if (!lands) return null;
        const mainland = lands.find((land) => land.code === code)?.parts[0]?.[0] ?? [];
        const pins = top.map(
          ({ id, name, online, latitude, longitude }): Pin => ({
            at: [latitude, longitude],
            kind: "city",
            label: withCount(name, online),
            to: cityPage(id),
            isBusy: online > 0,
          }),
        );
        const points: Point[] = [...mainland, ...pins.map(({ at }) => at)];
        if (points.length === 0) return <Missing text="There is no such country." />;
        const draw = (map: Leaflet) =>
          drawLands(map.fitBounds(latLngBounds(points), { padding: [24, 24] }), lands, (own) =>
            own === code ? "busy" : "",
          );
        return (
          <>
            <Trail title={withCount(countryName(code), online)} above={[["/world", "World"]]} />
            <div class="globe">
              <div class="column">
                <Atlas
                  label={`Map of ${countryName(code)}`}
                  pins={pins}
                  options={{ minZoom: 1, maxZoom: 9 }}
                  draw={draw}
                />
                <Panel title="Top cities">
                  <Index entries={top.map(entryOf)} none="It has no town of 5,000 people." />
                </Panel>
              </div>
              <Panel
                title="More cities and towns"
                tools={[order("Most online", false), order("A to Z", true)]}
              >
                <Finder label="Find a city" onInput={(q) => setWanted({ ...wanted, q, skip: 0 })} />
                <Index key={rest[0]?.id} entries={rest.map(entryOf)} none="There are none." />
                {total > LISTED && (
                  <div class="row">
                    {turn("Previous", wanted.skip - LISTED, total)}
                    {turn("Next", wanted.skip + LISTED, total)}
                    <span class="muted">
                      {wanted.skip + 1} to {wanted.skip + rest.length} of {total.toLocaleString("en")}
                    </span>
                  </div>
                )}
              </Panel>
            </div>
          </>
        );
      }}
    </Awaited>
  );
}
