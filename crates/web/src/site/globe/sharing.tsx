// What a user shares of where they are.

import { useState } from "preact/hooks";
import { call } from "../../net/http";
import { Act, Field, Form } from "../../ui/forms";
import type { City, NewWhereabouts, OwnWorld, Sharing } from "../generated";
import { countryName, type Point } from "./land";

const PRECISIONS: [Sharing, string][] = [
  ["country", "Only my country"],
  ["city", "My city"],
  ["area", "A dot, to about a kilometre"],
  ["exact", "A dot at the exact spot"],
];

export function SharingLine({
  own: { whereabouts, city },
  reload,
}: {
  own: OwnWorld;
  reload(): Promise<void>;
}) {
  if (!whereabouts)
    return (
      <p class="muted">Nobody sees where you are. To be on the map, open your city and choose “I am here”.</p>
    );
  const dot = {
    country: "",
    city: "",
    area: " Buddies see a dot near you.",
    exact: " Buddies see your dot.",
  };
  return (
    <div class="row">
      <p class="named">
        You count in {city?.name ?? countryName(whereabouts.country)}.{dot[whereabouts.sharing]}
      </p>
      <Act kind="quiet" onClick={() => call("DELETE", "/api/me/whereabouts").then(reload)}>
        Stop sharing
      </Act>
    </div>
  );
}

const locate = () =>
  new Promise<Point>((resolve, reject) =>
    navigator.geolocation.getCurrentPosition(
      ({ coords }) => resolve([coords.latitude, coords.longitude]),
      () => reject(new Error("This device did not say where it is. Move the map instead.")),
    ),
  );

interface Props {
  city: City;
  /** Where the map's cross is, and a way to move that. */
  spot(): Point;
  aim(at: Point): void;
  onDone(): Promise<void>;
}

export function SharingForm({ city, spot, aim, onDone }: Props) {
  const [sharing, setSharing] = useState<Sharing>("city");
  const hasDot = sharing === "area" || sharing === "exact";
  const share = () => {
    const body: NewWhereabouts = { sharing, city: city.id, at: hasDot ? spot() : undefined };
    return call("PUT", "/api/me/whereabouts", { body }).then(onDone);
  };
  return (
    <Form action="Share" onSubmit={share}>
      <Field
        label="What to share"
        name="sharing"
        value={sharing}
        choices={PRECISIONS}
        hint="While you are online, everyone sees you in a count. Only buddies see your name or your dot."
        more={{ onChange: ({ target }: Event) => setSharing((target as HTMLSelectElement).value as Sharing) }}
      />
      {hasDot && (
        <div class="row">
          <span class="named">Move the map until the cross is on you.</span>
          <Act kind="quiet" onClick={() => locate().then(aim)}>
            Ask this device
          </Act>
        </div>
      )}
    </Form>
  );
}
