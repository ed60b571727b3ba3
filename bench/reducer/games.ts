// Tic-tac-toe and four in a row for boardgame.io, which test only the lines through the last move, as ours do.

import type { Game } from "boardgame.io";

export interface Grid {
  cells: (string | null)[];
  last: number;
}

export interface Contender {
  game: Game<Grid>;
  legal(grid: Grid): number[];
}

const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
] as const;

function inARow(width: number, height: number, goal: number, falls: boolean): Contender {
  const isLegal = ({ cells }: Grid, cell: number) =>
    cells[cell] === null && !(falls && cells[cell + width] === null);

  const run = ({ cells, last }: Grid, dx: number, dy: number) => {
    let [x, y, length] = [(last % width) + dx, Math.floor(last / width) + dy, 0];
    for (; x >= 0 && x < width && cells[y * width + x] === cells[last]; x += dx, y += dy) length++;
    return length;
  };

  return {
    legal: (grid) => [...grid.cells.keys()].filter((cell) => isLegal(grid, cell)),
    game: {
      setup: () => ({ cells: Array(width * height).fill(null), last: -1 }),
      // Our playouts keep no history either.
      disableUndo: true,
      turn: { minMoves: 1, maxMoves: 1 },
      moves: {
        place: ({ G, playerID }, cell: number) => {
          if (!isLegal(G, cell)) return "INVALID_MOVE";
          G.cells[cell] = playerID;
          G.last = cell;
          return undefined;
        },
      },
      endIf: ({ G }) => {
        if (G.last < 0) return undefined;
        if (DIRECTIONS.some(([dx, dy]) => 1 + run(G, dx, dy) + run(G, -dx, -dy) >= goal)) {
          return { winner: G.cells[G.last] };
        }
        return G.cells.includes(null) ? undefined : { draw: true };
      },
    },
  };
}

export const GAMES = new Map([
  ["tic-tac-toe", inARow(3, 3, 3, false)],
  ["four-in-a-row", inARow(7, 6, 4, true)],
]);
