// A city's map: buddies as red dots, meeting places as blue dots, and businesses as blue squares.

import * as L from "leaflet";
import { useRef, useState } from "preact/hooks";
import { account } from "../../net/me";
import { Complaint, useAttempt } from "../../ui/forms";
import { IconButton } from "../../ui/icon";
import { useLoaded } from "../../ui/loading";
import { Awaited, Panel, Row, Rows } from "../frame";
import type { CityMap, OwnWorld } from "../generated";
import { signInPage } from "../paths";
import { ChatButton, chatWith } from "../people/chat";
import { Atlas, type Pin } from "./atlas";
import { countryName, type Point } from "./land";
import { cityName, REFRESH, Trail, withCount } from "./lists";
import { cityPage, countryPage, placePage } from "./paths";
import { enter, PlaceForm, PlaceRows, placeName } from "./places";
import { SharingForm, SharingLine } from "./sharing";

/** In kilometres from the centre. They give a map with no streets its scale. */
const RINGS = [1, 2, 5, 10, 20, 40, 60];
const TASKS = { share: "I am here", add: "Add a place" };
const KEY = { buddy: "Buddy", meeting: "Meeting place", business: "Business" };

const pointOf = ({ latitude, longitude }: { latitude: number | null; longitude: number | null }): Point[] =>
  latitude === null || longitude === null ? [] : [[latitude, longitude]];

function draw(map: L.Map, { city, tiles }: CityMap, shown: Point[]): void {
  const centre = L.latLng(city.latitude, city.longitude);
  const bounds = shown.reduce(
    (all, at) => all.extend(at),
    centre.toBounds(city.population > 500_000 ? 14_000 : 6000),
  );
  map.fitBounds(bounds, { padding: [30, 30] }).setMaxBounds(centre.toBounds(200_000));
  map.getContainer().classList.add("streets");
  L.control.scale({ imperial: false }).addTo(map);
  // Tile servers ask to know which site their pictures are for.
  if (tiles) L.tileLayer(tiles.url, { referrerPolicy: "strict-origin" }).addTo(map);
  else
    for (const km of RINGS)
      L.circle(centre, { radius: 1000 * km, className: "ring", interactive: false }).addTo(map);
}

function City({ shown, own, reload }: { shown: CityMap; own?: OwnWorld; reload(): Promise<void> }) {
  const { city, buddies, places, around, tiles } = shown;
  const [task, setTask] = useState<keyof typeof TASKS>();
  const { failure, attempt } = useAttempt();
  const map = useRef<L.Map>(null);
  const pin = (of: Parameters<typeof pointOf>[0], rest: Omit<Pin, "at">) =>
    pointOf(of).map((at) => ({ at, ...rest }));
  const lively = [
    ...buddies.flatMap((buddy) =>
      pin(buddy, { kind: "buddy", label: buddy.name, to: () => chatWith(buddy.name) }),
    ),
    ...places.flatMap((place) =>
      pin(place, {
        kind: place.game ? "business" : "meeting",
        label: `${place.isFavourite ? "★ " : ""}${placeName(place)}`,
        to: place.game ? () => attempt(() => enter(place)) : placePage(place.id),
      }),
    ),
    ...(own?.whereabouts?.city === city.id ? pin(own.whereabouts, { kind: "you", label: "You" }) : []),
  ];
  const towns = [city, ...around].flatMap((town) =>
    pin(town, { kind: "town", label: town.name, to: town === city ? undefined : cityPage(town.id) }),
  );
  const spot = (): Point => {
    const { lat, lng } = map.current?.getCenter() ?? L.latLng(city.latitude, city.longitude);
    return [lat, lng];
  };
  const onDone = () => reload().then(() => setTask(undefined));
  return (
    <>
      <Trail
        title={withCount(cityName(city), city.online)}
        above={[
          ["/world", "World"],
          [countryPage(city.country), countryName(city.country)],
        ]}
      >
        {account.value ? (
          (["share", "add"] as const).map((name) => (
            <button
              key={name}
              type="button"
              class="button"
              aria-expanded={task === name}
              onClick={() => setTask(name)}
            >
              {TASKS[name]}
            </button>
          ))
        ) : (
          <a class="button" href={signInPage()}>
            Sign in to add a place
          </a>
        )}
      </Trail>
      <Complaint text={failure} />
      <div class="globe">
        <Atlas
          label={`Map of ${city.name}`}
          pins={[...lively, ...towns]}
          options={{ minZoom: 8, maxZoom: 18 }}
          credit={tiles?.credit}
          draw={(made) => {
            draw(
              made,
              shown,
              lively.map(({ at }) => at),
            );
            map.current = made.on(
              "click",
              ({ latlng }) => made.getContainer().matches(":has(~ .cross)") && made.panTo(latlng),
            );
          }}
        >
          {task && <div class="cross" />}
          <ul class="row key" aria-label="Key">
            {Object.entries(KEY).map(([kind, words]) => (
              <li key={kind} class={kind}>
                {words}
              </li>
            ))}
          </ul>
        </Atlas>
        <div class="column">
          {task && (
            <Panel
              title={TASKS[task]}
              tools={<IconButton icon="close" label="Cancel" onClick={() => setTask(undefined)} />}
            >
              {task === "add" ? (
                <PlaceForm city={city.id} spot={spot} onDone={onDone} />
              ) : (
                <SharingForm
                  city={city}
                  spot={spot}
                  aim={(at) => map.current?.setView(at, 14)}
                  onDone={onDone}
                />
              )}
            </Panel>
          )}
          {own && (
            <Panel title="Buddies here">
              <Rows items={buddies} none="None of your buddies is online here.">
                {({ name, handle }) => (
                  <Row key={name} name={name} face={handle}>
                    <ChatButton name={name} />
                  </Row>
                )}
              </Rows>
              {own.whereabouts && <SharingLine own={own} reload={reload} />}
            </Panel>
          )}
          <Panel title="Places">
            <PlaceRows places={places} reload={reload} />
          </Panel>
        </div>
      </div>
    </>
  );
}

export function CityPage({ id }: { id: string }) {
  const loaded = useLoaded<CityMap>(`/api/world/cities/${id}`, REFRESH);
  const own = useLoaded<OwnWorld>(account.value ? "/api/me/world" : null);
  const reload = async () => void (await Promise.all([loaded.reload(), own.reload()]));
  return (
    <Awaited loaded={loaded}>{(shown) => <City shown={shown} own={own.data} reload={reload} />}</Awaited>
  );
}
