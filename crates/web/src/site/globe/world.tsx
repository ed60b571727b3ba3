// The world's map, with how many are online in each country.

import { CRS } from "leaflet";
import { useState } from "preact/hooks";
import { account } from "../../net/me";
import { useLoaded } from "../../ui/loading";
import { Awaited, Heading, Panel } from "../frame";
import type { City, OwnWorld } from "../generated";
import { query } from "../paths";
import { Atlas, drawLands, type Pin } from "./atlas";
import { countryName, type Land, useLands } from "./land";
import { cityName, Finder, Index, REFRESH, withCount } from "./lists";
import { cityPage, countryPage } from "./paths";
import { PlaceRows } from "./places";
import { SharingLine } from "./sharing";

function Yours() {
  const { data, reload } = useLoaded<OwnWorld>("/api/me/world", REFRESH);
  if (!data) return null;
  return (
    <Panel title="You">
      <SharingLine own={data} reload={reload} />
      {data.city && (
        <a class="button primary" href={cityPage(data.city.id)}>
          Go to {data.city.name}
        </a>
      )}
      {data.places.length > 0 && <PlaceRows places={data.places} reload={reload} />}
    </Panel>
  );
}

function World({ lands, online }: { lands: Land[]; online: Record<string, number> }) {
  const [sought, setSought] = useState("");
  const cities = useLoaded<City[]>(sought ? `/api/world/cities${query({ q: sought })}` : null).data;
  const byCount = (a: string, b: string) => (online[b] ?? 0) - (online[a] ?? 0);
  const codes = [...new Set([...lands.map(({ code }) => code), ...Object.keys(online)])]
    .filter(Boolean)
    .sort(byCount);
  const labelOf = (code: string) => withCount(countryName(code), online[code]);
  const pins = codes.flatMap((code): Pin[] => {
    const at = lands.find((land) => land.code === code)?.centre;
    return at
      ? [{ at, kind: "country", label: labelOf(code), to: countryPage(code), isBusy: code in online }]
      : [];
  });
  const countries = codes
    .filter((code) => countryName(code).toLowerCase().includes(sought.toLowerCase()))
    .sort((a, b) => byCount(a, b) || countryName(a).localeCompare(countryName(b)))
    .map((code) => ({ href: countryPage(code), label: labelOf(code) }));
  const found = (sought ? (cities ?? []) : []).map((city) => ({
    href: cityPage(city.id),
    label: cityName(city),
    note: countryName(city.country),
  }));
  return (
    <div class="globe">
      <Atlas
        label="Map of the world"
        pins={pins}
        options={{
          crs: CRS.EPSG4326,
          minZoom: -1,
          maxZoom: 5,
          zoomSnap: 0,
          maxBounds: [
            [-120, -220],
            [130, 230],
          ],
        }}
        draw={(map) =>
          drawLands(
            map.fitBounds([
              [-56, -140],
              [78, 179],
            ]),
            lands,
            (code) => (code in online ? "busy" : ""),
          )
        }
      />
      <div class="column">
        {account.value && <Yours />}
        <Panel title="Countries">
          <Finder label="Find a country or a city" onInput={setSought} />
          <Index entries={[...countries, ...found]} none="No country or city has such a name." />
        </Panel>
      </div>
    </div>
  );
}

export function WorldPage() {
  const lands = useLands();
  return (
    <>
      <Heading title="Clixmaker World">
        <span class="muted">The numbers are of players online who share where they are.</span>
      </Heading>
      <Awaited loaded={useLoaded<Record<string, number>>("/api/world", REFRESH)}>
        {(online) => lands && <World lands={lands} online={online} />}
      </Awaited>
    </>
  );
}
