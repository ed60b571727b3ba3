// The lobby: matches that want players, and quick matches.

import { pagePath } from "../../net/http";
import { Act } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { useLoaded } from "../../ui/loading";
import { Awaited, Heading, Panel, Row, Rows } from "../frame";
import { playersOf } from "../games/card";
import { quickMatch } from "../games/start";
import type { Found, Lobby, OpenMatch } from "../generated";
import { gamePage } from "../paths";
import { counted, listed } from "../words";

export const REFRESH = 4000;
const OFFERED = 10;

function company({ names, here }: OpenMatch): string {
  const others = here - names.length;
  return listed([...names, ...(others > 0 ? [counted(others, names.length > 0 ? "other" : "guest")] : [])]);
}

export function OpenMatches({ matches }: { matches?: OpenMatch[] }) {
  return (
    <Panel title="Open matches">
      <Rows
        items={matches}
        none="Nobody is waiting just now. Ask for a quick match, and others will find you here."
      >
        {(match) => (
          <Row
            key={match.id}
            name={match.title}
            href={gamePage(match.game)}
            note={`${company(match)} · ${counted(match.free, "free seat")}`}
          >
            <a class="button primary" href={pagePath(match.id)} aria-label={`Join ${match.title}`}>
              Join
            </a>
          </Row>
        )}
      </Rows>
    </Panel>
  );
}

export function LobbyPage() {
  const games = useLoaded<Found>("/api/catalogue").data?.games.filter(
    ({ info }) => info && info.players.max > 1,
  );
  return (
    <Awaited loaded={useLoaded<Lobby>("/api/lobby", REFRESH)}>
      {({ matches, online }) => (
        <>
          <Heading title="Lobby">
            {online > 0 && <span class="badge good">{counted(online, "member")} online</span>}
          </Heading>
          <div class="columns">
            <OpenMatches matches={matches} />
            <Panel title="Quick match">
              <p class="muted">
                You sit down with whoever has waited longest, or wait for the next who comes. Every game's
                page has this too.
              </p>
              <Rows items={games?.slice(0, OFFERED)} none="No game here is for more than one.">
                {({ name, title, info }) => (
                  <Row key={name} name={title} href={gamePage(name)} note={info && playersOf(info)}>
                    <Act kind="quiet" label={`Quick match of ${title}`} onClick={() => quickMatch(name)}>
                      <Icon name="bolt" /> Play
                    </Act>
                  </Row>
                )}
              </Rows>
            </Panel>
          </div>
        </>
      )}
    </Awaited>
  );
}
