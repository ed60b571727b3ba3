// Plays random games through boardgame.io's reducer, and prints {playouts, moves, seconds} in CPU time.

import { createRequire } from "node:module";
import type { State } from "boardgame.io";
import { type Contender, GAMES, type Grid } from "./games.js";

// The package's entry points are folders, which only `require` resolves.
const internal: typeof import("boardgame.io/dist/types/packages/internal.js") = createRequire(
  import.meta.url,
)("boardgame.io/internal");

function play({ game, legal }: Contender, playouts: number): number {
  const reducer = internal.CreateGameReducer({ game });
  const opening: State<Grid> = internal.InitializeGame({ game, numPlayers: 2 });
  let moves = 0;
  for (let played = 0; played < playouts; played++) {
    for (let state = opening; state.ctx.gameover === undefined; moves++) {
      const cells = legal(state.G);
      const args = [cells[Math.floor(Math.random() * cells.length)]];
      const payload = { type: "place", args, playerID: state.ctx.currentPlayer, credentials: "" };
      state = reducer(state, { type: "MAKE_MOVE", payload });
    }
  }
  return moves;
}

const contender = GAMES.get(process.argv[2] ?? "");
const playouts = Number(process.argv[3]);
if (!contender || !Number.isInteger(playouts)) {
  console.error(`Usage: node main.js ${[...GAMES.keys()].join("|")} PLAYOUTS`);
  process.exit(2);
}

// The time that Node takes to load and optimise the code is not held against it.
const WARM_UP = 500;
play(contender, WARM_UP);
const start = process.cpuUsage();
const moves = play(contender, playouts);
const { user, system } = process.cpuUsage(start);
console.log(JSON.stringify({ playouts, moves, seconds: (user + system) / 1e6 }));
