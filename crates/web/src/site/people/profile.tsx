// A player's page: their handle, their ratings and their games.

import { HandleCanvas } from "../../draw/canvas";
import { useLoaded } from "../../ui/loading";
import { Awaited, Heading, Panel } from "../frame";
import { GameList } from "../games/catalogue";
import type { Profile } from "../generated";
import { gamePage, userPath } from "../paths";
import { Figures } from "../table";
import { dateOf } from "../words";
import { PersonActions } from "./person";

export function ProfilePage({ name }: { name: string }) {
  return (
    <Awaited loaded={useLoaded<Profile>(userPath(name))}>
      {({ name, handle, createdAt, isBanned, ratings }) => (
        <>
          <div class="row">
            <HandleCanvas face={handle} size={84} />
            <div class="named">
              <Heading title={name}>
                <PersonActions name={name} />
              </Heading>
              <span class="muted">{isBanned ? "Banned" : `Here since ${dateOf(createdAt)}`}</span>
            </div>
          </div>
          {ratings.length > 0 && (
            <Panel title="Ratings">
              <Figures
                headings={["Game", "Rating", "Won", "Played"]}
                rows={ratings.map(({ game, title, rating, wins, played }) => [
                  <a key="game" href={gamePage(game)}>
                    {title}
                  </a>,
                  rating || "–",
                  wins,
                  played,
                ])}
              />
            </Panel>
          )}
          <h2>Their games</h2>
          <GameList wanted={{ designer: name }} none={`${name} has no game in the catalogue.`} />
        </>
      )}
    </Awaited>
  );
}
