// A boardgame.io server for tic-tac-toe, with its default store, which is in memory.

import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import type { Game } from "boardgame.io";

// The package has no entry points that an ES module can import.
const require = createRequire(import.meta.url);
const { Server } =
  require("boardgame.io/server") as typeof import("boardgame.io/dist/types/packages/server.js");
const { INVALID_MOVE } =
  require("boardgame.io/core") as typeof import("boardgame.io/dist/types/packages/core.js");

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) => [...line].map(Number));

const game: Game<{ cells: (string | null)[] }> = {
  name: "tic-tac-toe",
  setup: () => ({ cells: Array(9).fill(null) }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    mark({ G, playerID }, cell: number) {
      if (G.cells[cell] !== null) return INVALID_MOVE;
      G.cells[cell] = playerID;
    },
  },
  endIf({ G, ctx }) {
    const mine = (cell: number) => G.cells[cell] === ctx.currentPlayer;
    if (LINES.some((line) => line.every(mine))) return { winner: ctx.currentPlayer };
    if (!G.cells.includes(null)) return { draw: true };
  },
};

// Given only a number, it would listen on every interface. It hands the port to Node as it is.
const listener = Server({ games: [game], origins: false }).run({
  port: { port: 0, host: "127.0.0.1" } as never,
});
const { port } = (await listener).appServer.address() as AddressInfo;
console.log(`Listening on http://127.0.0.1:${port}`);
