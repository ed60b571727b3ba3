// The page of one match: how its parts are put together, and what it says while there is none to show.

import "./page.css";
import "./board/board.css";
import "./seats.css";
import "./prompt.css";
import "./panels.css";
import { useSignalEffect } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { Opponents } from "../export/choices";
import { isExported, outward } from "../net/place";
import { Brand } from "../ui/brand";
import { useModule } from "../ui/lazy";
import { Announcer } from "./announcer";
import { Boards } from "./board/boards";
import { Hand } from "./board/hand";
import { Viewpoint } from "./board/viewpoint";
import { Chat } from "./chat";
import { Header } from "./header";
import { Invite } from "./invite";
import type { Match } from "./match";
import { Notes } from "./notes";
import { Prompt } from "./prompt";
import { Seats } from "./seats";

function Notices({ match }: { match: Match }) {
  const problems = match.problems.value;
  return (
    <>
      {(match.connection.state.value === "reconnecting" || match.trouble.value) && (
        <p class="reconnecting" role="alert">
          {match.trouble.value ?? "Reconnecting… your moves are safe."}
        </p>
      )}
      {match.bar.value && (
        <button type="button" class="reconnecting" onClick={match.seeFees}>
          Your play is on hold. <u>See the fees</u>
        </button>
      )}
      {problems && (
        <details class={`problems ${problems.broken ? "broken" : ""}`} open={problems.broken}>
          <summary>
            <span role="alert">
              {problems.broken
                ? "The saved file has errors. Fix them and save again."
                : "The game has warnings."}
            </span>
          </summary>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it. */}
          <pre tabIndex={0}>{problems.text}</pre>
        </details>
      )}
    </>
  );
}

function Absent({ match }: { match: Match }) {
  const failure = match.failure.value;
  return (
    <main class="absent">
      <Notices match={match} />
      <Brand />
      <h1 class={failure ? undefined : "muted"}>{failure ?? "Setting up the board…"}</h1>
      {failure && (
        <a class="button primary" href="/" {...outward}>
          Pick a game
        </a>
      )}
    </main>
  );
}

export function MatchPage({ match }: { match: Match }) {
  const hand = useMemo(() => new Hand(match), [match]);
  const viewpoint = useMemo(() => new Viewpoint(match), [match]);
  useSignalEffect(() => {
    const parts = [match.ask.value && "● Your turn", match.table.value?.title, !isExported && "Clixmaker"];
    document.title = parts.filter(Boolean).join(" · ");
  });

  const [table, view, shown] = [match.table.value, match.view.value, match.shown.value];
  const scene = view?.scene;
  const kind = scene && (scene.sight.buttons ? "arcade" : scene.sight.table ? "cards" : "world");
  const world = useModule(kind === "world", () => import("../world/page"));
  const arcade = useModule(kind === "arcade", () => import("../world/arcade/page"));
  const cards = useModule(kind === "cards", () => import("../world/cards/table"));
  if (match.failure.value || !table || !view || !shown || (kind && !{ world, arcade, cards }[kind]))
    return <Absent match={match} />;
  const Whole = kind === "world" ? world?.WorldPage : kind === "arcade" && arcade?.ArcadePage;
  if (scene && Whole) {
    return (
      <main>
        <Whole key={table.pictures} match={match} table={table} scene={scene} />
        <Notices match={match} />
      </main>
    );
  }
  const covered = match.hotseat.covered.value;
  return (
    <main class="match">
      <div class="stage">
        <div class="top">
          <Header match={match} table={table} viewpoint={viewpoint} />
          <Notices match={match} />
        </div>
        <Seats match={match} table={table} view={shown} />
        {scene && cards ? (
          <cards.CardTable key={table.pictures} match={match} table={table} scene={scene} />
        ) : (
          <Boards match={match} view={shown} hand={hand} viewpoint={viewpoint} />
        )}
        <Prompt match={match} table={table} view={view} hand={hand} />
      </div>
      <div class="side">
        {!view.result &&
          table.seats.some(({ taken }) => !taken) &&
          (isExported ? (
            <Opponents match={match} table={table} />
          ) : (
            <section class="card invitation" aria-label="Invitation">
              <h2>Invite a friend</h2>
              <Invite match={match} />
            </section>
          ))}
        {!covered && <Notes match={match} table={table} view={view} />}
        {!isExported && <Chat match={match} view={view} />}
      </div>
      <Announcer match={match} />
    </main>
  );
}
