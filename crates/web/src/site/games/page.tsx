// A game's page, and the same cut down to what belongs in a frame or under its own host name.

import "./page.css";
import { useState } from "preact/hooks";
import { HandleCanvas } from "../../draw/canvas";
import { account } from "../../net/me";
import { isEmbedded, outward } from "../../net/place";
import { Copyable, Opener } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { useLoaded } from "../../ui/loading";
import { Awaited, Panel, useTitle } from "../frame";
import type { GamePage as Game, Leader, Lobby, SourceFile } from "../generated";
import { Prices } from "../money/credits";
import { deskPage, gamePage, gamePath, query, signInPage, userPage } from "../paths";
import { OpenMatches, REFRESH } from "../people/lobby";
import { Report } from "../people/person";
import { Figures } from "../table";
import { ago, counted } from "../words";
import { PlayButtons, playersOf } from "./card";
import { Cover } from "./picture";
import { NewProject } from "./workshop";

function Source({ name }: { name: string }) {
  const files =
    useLoaded<SourceFile[]>(gamePath(name, "/source")).data?.filter(({ text }) => text !== null) ?? [];
  const [chosen, setChosen] = useState(0);
  const tools = (
    <>
      {files.length > 1 && (
        <select aria-label="File" onChange={({ currentTarget }) => setChosen(currentTarget.selectedIndex)}>
          {files.map(({ path }) => (
            <option key={path}>{path}</option>
          ))}
        </select>
      )}
      <a class="button quiet" href={gamePath(name, "/source.zip")} download>
        <Icon name="download" /> Download
      </a>
    </>
  );
  return (
    <Panel title="Source" tools={tools}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it. */}
      <pre class="listing" tabIndex={0}>
        {files[chosen]?.text}
      </pre>
    </Panel>
  );
}

function Leaders({ name }: { name: string }) {
  const leaders = useLoaded<Leader[]>(gamePath(name, "/leaders")).data;
  return (
    <Panel title="Leaderboard">
      {leaders?.length === 0 && (
        <p class="muted">Finish a match while you are signed in, and you will be the first here.</p>
      )}
      {leaders && leaders.length > 0 && (
        <Figures
          headings={["Player", "Rating", "Won", "Played"]}
          rows={leaders.map(({ name, handle, rating, wins, played }, place) => [
            <a key="name" class="leader" href={userPage(name)}>
              <span class="muted">{place + 1}</span> <HandleCanvas face={handle} size={26} /> {name}
            </a>,
            rating || "–",
            wins,
            played,
          ])}
        />
      )}
    </Panel>
  );
}

function Tools({ game: { entry, address, hasSource, isEmbeddable, isOwn } }: { game: Game }) {
  const frame = `<iframe src="${address.replace("/g/", "/embed/g/")}" width="800" height="600" allow="fullscreen; gamepad" title="A game"></iframe>`;
  const remix = (
    <>
      <Icon name="wand" /> Remix
    </>
  );
  return (
    <div class="row">
      {isOwn && (
        <a class="button quiet" href={deskPage(entry.name)}>
          <Icon name="options" /> Manage
        </a>
      )}
      {hasSource &&
        (account.value ? (
          <Opener title={`Remix ${entry.title}`} label={remix} kind="quiet">
            {() => (
              <NewProject
                remix={entry.name}
                name={isOwn ? entry.name.split("/")[1] : `my-${entry.name.split("/").at(-1)}`}
              />
            )}
          </Opener>
        ) : (
          <a class="button quiet" href={signInPage()}>
            {remix}
          </a>
        ))}
      <Opener title="Share this game" kind="quiet" label={[<Icon key="icon" name="share" />, " Share"]}>
        {() => (
          <>
            <Copyable label="The game's address" text={address} />
            {isEmbeddable && <p>To have it in a page of your own, paste this there:</p>}
            {isEmbeddable && <Copyable label="The code that embeds it" text={frame} />}
          </>
        )}
      </Opener>
      {entry.designer && !isOwn && <Report about={{ game: entry.name }} name={entry.title} />}
    </div>
  );
}

function Showcase({ game, isAlone }: { game: Game; isAlone?: boolean }) {
  const { entry, remixOf, version, updatedAt, visibility } = game;
  useTitle(entry.title);
  const facts = [
    entry.info && playersOf(entry.info),
    version && `version ${version}, ${ago(updatedAt)}`,
    entry.popularity > 0 && `${counted(entry.popularity, "play")} this month`,
  ];
  return (
    <section class="showcase">
      <Cover info={entry.info} />
      <div>
        <h1>{entry.title}</h1>
        <p class="muted">
          {entry.designer && (
            <>By {isAlone ? entry.designer : <a href={userPage(entry.designer)}>{entry.designer}</a>} · </>
          )}
          {facts.filter(Boolean).join(" · ")}
          {remixOf && !isAlone && (
            <>
              {" "}
              · a remix of <a href={gamePage(remixOf)}>{remixOf}</a>
            </>
          )}
        </p>
        <p class="prose">{entry.description.split("\n\n")[0]}</p>
        {!isAlone && (
          <div class="row">
            {visibility !== "public" && <span class="badge gold">{visibility}</span>}
            {entry.tags.map((tag) => (
              <a key={tag} class="badge" href={`/${query({ tag })}`}>
                {tag}
              </a>
            ))}
          </div>
        )}
        {entry.fees && <Prices fees={entry.fees} />}
        <PlayButtons game={entry} hasQuick />
        {!isAlone && <Tools game={game} />}
      </div>
    </section>
  );
}

function Rules({ game: { rules, entry } }: { game: Game }) {
  const text = rules || entry.description.split("\n\n").slice(1).join("\n\n");
  return text ? (
    <Panel title="Rules">
      <p class="prose">{text}</p>
    </Panel>
  ) : null;
}

export function GamePage({ name }: { name: string }) {
  const loaded = useLoaded<Game>(gamePath(name));
  const open = useLoaded<Lobby>(
    loaded.data?.entry.info ? `/api/lobby${query({ game: loaded.data.entry.name })}` : null,
    REFRESH,
  ).data?.matches;
  return (
    <Awaited loaded={loaded}>
      {(game) => (
        <>
          <Showcase game={game} />
          <div class="columns">
            <Rules game={game} />
            {Boolean(open?.length) && <OpenMatches matches={open} />}
            {game.entry.info && <Leaders name={name} />}
          </div>
          {game.hasSource && <Source name={name} />}
        </>
      )}
    </Awaited>
  );
}

export function Kiosk({ name }: { name: string }) {
  return (
    <div class="site kiosk">
      <main>
        <Awaited loaded={useLoaded<Game>(gamePath(name))}>
          {(game) => (
            <>
              <Showcase game={game} isAlone />
              <Rules game={game} />
              {isEmbedded && (
                <a class="muted" href={gamePage(name)} {...outward}>
                  See it on Clixmaker
                </a>
              )}
            </>
          )}
        </Awaited>
      </main>
    </div>
  );
}
