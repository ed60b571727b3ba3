// The page of an exported game, which is its own server.

import "../ui/theme.css";
import "../ui/controls.css";
import { render } from "preact";
import { loadArt } from "../draw/art";
import { loadEngine } from "../engine/load";
import { reasonOf } from "../net/http";
import { way } from "../net/way";
import { Match } from "../play/match";
import { MatchPage } from "../play/page";
import { type About, current } from "./about";
import { Host } from "./host";
import { answer } from "./routes";

const root = document.getElementById("page") ?? document.body;

async function begin(): Promise<void> {
  const about: About = await (await fetch("game.json", { cache: "no-cache" })).json();
  about.engine = new URL(about.engine, location.href).href;
  // It is missing from pages served over plain HTTP, and from some frames.
  void navigator.serviceWorker
    ?.register(`offline.js?${about.version}${about.engine.slice(-16)}`)
    .catch(() => {});
  const rules = new (await loadEngine(about.engine)).Rules(about.rules);
  let [match, count]: [Match | undefined, number] = [undefined, 0];
  const show = () => {
    match?.connection.close();
    match = new Match(host.id);
    render(<MatchPage key={count++} match={match} />, root);
  };
  const host = new Host(about, rules, show);
  way.connect = () => host.connect();
  way.fetch = async (path, request) => answer(host, path, request);
  current.host = host;
  root.replaceChildren();
  show();
}

void loadArt();
begin().catch((error) => {
  root.replaceChildren();
  render(
    <main class="absent">
      <h1>The game cannot start.</h1>
      <p role="alert">{reasonOf(error)}</p>
    </main>,
    root,
  );
});
