// Small views for the unit tests, drawn as rows of letters.

import type { BoardView, PieceView, View } from "../src/protocol/generated";

/** Capitals are white's pieces and small letters black's. */
export function piece(letter: string): PieceView {
  const white = letter === letter.toUpperCase();
  return {
    name: `${white ? "white" : "black"} ${letter.toLowerCase()}`,
    look: { color: white ? "#ffffff" : "#000000", sprite: letter.toLowerCase() },
  };
}

/** Rows are parted by spaces. A dot is an empty tile, and a question mark is fog. */
export function board(picture: string, name = ""): BoardView {
  const rows = picture.split(" ");
  const tiles = rows.flatMap((row, y) =>
    [...row].flatMap((letter, x) => {
      if (letter === ".") return [];
      return letter === "?" ? { x, y, fog: true } : { x, y, pieces: [piece(letter)] };
    }),
  );
  return { name, width: rows[0].length, height: rows.length, colors: [], background: null, tiles };
}

export function view(picture: string, rest: Partial<View> = {}): View {
  const dice = { rolled: 0, by: "", faces: [] };
  const boards = [board(picture)];
  return {
    turn: 0,
    seats: [],
    boards,
    marks: [],
    dice,
    log: [],
    waiting: [],
    ask: null,
    result: null,
    ...rest,
  };
}
