// The front page: the catalogue, and the visitor's own matches.

import "./home.css";
import { LookCanvas } from "../../draw/canvas";
import { useTitle } from "../frame";
import { RecentMatches } from "../people/recent";
import { Catalogue } from "./catalogue";

const PARADE = [
  { sprite: "token", color: "#1f9273" },
  { sprite: "chess/knight", color: "#f8f5ec" },
  { sprite: "unit/mage", color: "#2f7fd0" },
  { sprite: "checkers/king", color: "#d9453a" },
];

export function Home() {
  useTitle();
  return (
    <div class="home">
      <div class="hero">
        <div>
          <h1>
            Pick a game. <mark>Send the link.</mark>
          </h1>
          <p>Your friends play on any phone, with no account and nothing to install.</p>
        </div>
        <div class="parade">
          {PARADE.map((look) => (
            <LookCanvas key={look.sprite} look={look} size={92} pictures="" />
          ))}
        </div>
      </div>
      <RecentMatches />
      <Catalogue />
      <aside>
        <div>
          <h2>Make your own</h2>
          <p class="muted">
            Draw it, or write its rules in twenty lines. Links, seats, saved matches and bots come with them.
          </p>
        </div>
        <a class="button primary" href="/make">
          Make a game
        </a>
      </aside>
    </div>
  );
}
