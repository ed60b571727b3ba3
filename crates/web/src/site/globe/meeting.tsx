// One place's page: the handles of all who are at a meeting place, or the way into a business.

import { useEffect, useState } from "preact/hooks";
import { HandleCanvas } from "../../draw/canvas";
import { call, reasonOf } from "../../net/http";
import { account } from "../../net/me";
import { Act, Complaint, Opener } from "../../ui/forms";
import { useLoaded } from "../../ui/loading";
import { isTyping } from "../../world/keyboard";
import { Awaited, Panel } from "../frame";
import { NewProject } from "../games/workshop";
import type { Neighbour, Place, PlacePage } from "../generated";
import { deskPage, signInPage, userPage } from "../paths";
import { ChatButton, chatWith } from "../people/chat";
import { Report } from "../people/person";
import { countryName } from "./land";
import { Trail } from "./lists";
import { cityPage, countryPage, placePath } from "./paths";
import { enter, Favourite } from "./places";

/** Four of these fit within the time for which a visit lasts. */
const BEAT = 3000;

function useVisit(id: number) {
  const [state, setState] = useState<{ here?: Neighbour[]; failure?: string }>({});
  useEffect(() => {
    const [path, stop] = [placePath(id, "/visit"), new AbortController()];
    const visit = () =>
      call<Neighbour[]>("PUT", path).then(
        (here) => setState({ here }),
        (error) => setState({ failure: reasonOf(error) }),
      );
    const timer = setInterval(visit, BEAT);
    void visit();
    addEventListener(
      "pagehide",
      () => fetch(path, { method: "DELETE", keepalive: true }).catch(() => {}),
      stop,
    );
    return () => [clearInterval(timer), stop.abort()];
  }, [id]);
  return state;
}

function Meeting({ id }: { id: number }) {
  const { here = [], failure } = useVisit(id);
  const [picked, setPicked] = useState<string>();
  const chosen = here.find(({ name }) => name === picked && name !== account.value?.name)?.name;
  useEffect(() => {
    const stop = new AbortController();
    const onKey = (event: KeyboardEvent) => {
      if (
        event.key !== " " ||
        !chosen ||
        isTyping(event) ||
        !(event.target as Element).matches("body, [aria-pressed=true]")
      )
        return;
      event.preventDefault();
      chatWith(chosen);
    };
    addEventListener("keydown", onKey, stop);
    return () => stop.abort();
  }, [chosen]);
  return (
    <Panel title="Who is here">
      <Complaint text={failure} />
      <div class="meeting-area">
        {here.map(({ name, handle }) => (
          <button
            key={name}
            type="button"
            aria-label={name}
            aria-pressed={name === picked}
            onClick={() => setPicked(name)}
          >
            <HandleCanvas face={handle} size={64} />
            <span class="clipped">{name === account.value?.name ? "You" : name === picked && name}</span>
          </button>
        ))}
      </div>
      <div class="row" role="status">
        {chosen ? (
          <>
            <span>
              That is <a href={userPage(chosen)}>{chosen}</a>. Press the space bar to chat.
            </span>
            <ChatButton name={chosen} />
          </>
        ) : (
          <span class="muted">
            {here.length > 1 ? "Pick a handle to see who it is." : "Nobody else is here yet."}
          </span>
        )}
      </div>
    </Panel>
  );
}

function Business({ place, game }: { place: Place; game: string }) {
  const slug = game.split("/")[1];
  return (
    <Panel title="A business">
      <p>
        It is a world of <a href={userPage(place.owner)}>{place.owner}</a>'s making. Walk about, and talk to
        whoever is there.
      </p>
      <div class="row">
        <Act kind="primary" onClick={() => enter(place)}>
          Go in
        </Act>
        {place.owner === account.value?.name && (
          <>
            <Opener title="Change its world" label="Change its world">
              {() => <NewProject remix={game} name={slug} />}
            </Opener>
            <a class="button" href={deskPage(game)}>
              Manage
            </a>
          </>
        )}
      </div>
    </Panel>
  );
}

export function OnePlace({ id }: { id: string }) {
  const loaded = useLoaded<PlacePage>(placePath(id));
  return (
    <Awaited loaded={loaded}>
      {({ place, city }) => {
        const isOwn = place.owner === account.value?.name;
        const remove = () => call("DELETE", placePath(id)).then(() => location.assign(cityPage(city.id)));
        return (
          <>
            <Trail
              title={place.name}
              above={[
                ["/world", "World"],
                [countryPage(city.country), countryName(city.country)],
                [cityPage(city.id), city.name],
              ]}
            >
              <Favourite place={place} reload={loaded.reload} />
              {(isOwn || account.value?.isAdmin) && (
                <Act kind="quiet" sure={`${place.name} will be taken off the map.`} onClick={remove}>
                  Remove
                </Act>
              )}
              {!isOwn && <Report about={{ user: place.owner }} name={`${place.owner}'s place`} />}
            </Trail>
            {place.game ? (
              <Business place={place} game={place.game} />
            ) : account.value ? (
              <Meeting id={place.id} />
            ) : (
              <Panel title="Who is here">
                <p>
                  <a href={signInPage()}>Sign in</a> to go in and see.
                </p>
              </Panel>
            )}
          </>
        );
      }}
    </Awaited>
  );
}
