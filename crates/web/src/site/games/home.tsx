// The front page: the games, and the visitor's own matches.

import "./home.css";
import { useEffect, useState } from "preact/hooks";
import { LookCanvas } from "../draw/canvas";
import { call, reasonOf } from "../net/http";
import type { GameInfo } from "../protocol/generated";
import { Brand } from "../ui/brand";
import { GameCard } from "./game";
import { RecentMatches } from "./recent";

const RETRY = 3000;

const PARADE = [
  { sprite: "token", color: "#1f9273" },
  { sprite: "chess/knight", color: "#f8f5ec" },
  { sprite: "unit/mage", color: "#2f7fd0" },
  { sprite: "checkers/king", color: "#d9453a" },
];

export function Home() {
  const [games, setGames] = useState<GameInfo[]>([]);
  const [failure, setFailure] = useState("");
  useEffect(() => {
    const load = async () => {
      try {
        setGames(await call<GameInfo[]>("GET", "/api/games"));
        setFailure("");
      } catch (error) {
        setFailure(reasonOf(error));
        setTimeout(load, RETRY);
      }
    };
    void load();
  }, []);

  return (
    <div class="home">
      <header>
        <Brand />
      </header>
      <main>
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
        <section>
          <h2>Games</h2>
          {failure && (
            <p role="alert" class="complaint">
              {failure}
            </p>
          )}
          <ul class="games">
            {games.map((game) => (
              <GameCard key={game.name} game={game} />
            ))}
          </ul>
        </section>
      </main>
      {games.length > 0 && (
        <footer>
          <div>
            <h2>Make your own</h2>
            <p class="muted">Write the rules. Links, seats, saved matches and bots come with them.</p>
          </div>
          <pre>{"clix new my-game\nclix play my-game"}</pre>
        </footer>
      )}
    </div>
  );
}
