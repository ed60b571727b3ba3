// Meeting places and businesses in a list, adding one, and going into a business.

import { useState } from "preact/hooks";
import { call } from "../../net/http";
import { account } from "../../net/me";
import { visitTo } from "../../net/memory";
import { goToMatch, takeSeat } from "../../net/seats";
import { paying } from "../../net/tolls";
import { Act, Field, type Fields, Form } from "../../ui/forms";
import { useLoaded } from "../../ui/loading";
import { Row, Rows } from "../frame";
import type { Door, Place, PlacePlan, Workshop } from "../generated";
import type { Point } from "./land";
import { withCount } from "./lists";
import { placePage, placePath } from "./paths";

export const placeName = ({ name, game, visitors }: Place) => (game ? name : withCount(name, visitors));

export async function enter(place: Place): Promise<void> {
  await paying(place.game ?? "", async () => {
    const { id, seat } = await call<Door>("POST", placePath(place.id, "/door"));
    if (seat && visitTo(id).tokens.length === 0) await takeSeat(id, seat);
    goToMatch(id);
  });
}

export function Favourite({
  place: { id, name, isFavourite },
  reload,
}: {
  place: Place;
  reload(): Promise<void>;
}) {
  if (!account.value) return null;
  return (
    <Act
      kind="quiet"
      label={isFavourite ? `Take ${name} from your favourites` : `Keep ${name} as a favourite`}
      onClick={() => call(isFavourite ? "DELETE" : "PUT", placePath(id, "/favourite")).then(reload)}
    >
      {isFavourite ? "★" : "☆"}
    </Act>
  );
}

export function PlaceRows({ places, reload }: { places: Place[]; reload(): Promise<void> }) {
  return (
    <Rows items={places} none="There is none yet.">
      {(place) => (
        <Row
          key={place.id}
          name={placeName(place)}
          href={placePage(place.id)}
          note={place.game ? `${place.owner}'s business` : "Meeting place"}
        >
          <Favourite place={place} reload={reload} />
        </Row>
      )}
    </Rows>
  );
}

const [MEETING, SHOP] = ["meeting", "shop"];

export function PlaceForm({ city, spot, onDone }: { city: number; spot(): Point; onDone(): Promise<void> }) {
  const [kind, setKind] = useState(MEETING);
  const games = useLoaded<Workshop>("/api/me/workshop").data?.games.filter(({ url }) => !url) ?? [];
  const kinds: [string, string][] = [
    [MEETING, "A meeting place"],
    [SHOP, "A business, in a new shop"],
    ...games.map(({ name, title }): [string, string] => [name, `A business, in ${title}`]),
  ];
  const add = ({ text }: Fields) => {
    const body: PlacePlan = {
      city,
      name: text("name"),
      at: spot(),
      isNewShop: kind === SHOP,
      game: kind.includes("/") ? kind : undefined,
    };
    return call("POST", "/api/places", { body }).then(onDone);
  };
  return (
    <Form action="Add it" onSubmit={add}>
      <p>Move the map until the cross is on the spot. Everyone will see the place, and that you added it.</p>
      <Field label="Name" name="name" />
      <Field
        label="What it is"
        name="kind"
        choices={kinds}
        hint={kind === SHOP ? "You get a small world with a clerk, to change in the editor." : undefined}
        more={{ onChange: ({ target }: Event) => setKind((target as HTMLSelectElement).value) }}
      />
    </Form>
  );
}
