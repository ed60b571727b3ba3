// Which way round a seat should see the board.

import type { PieceView, View } from "../../protocol/generated";

/** A lone hero or two in the top of a maze is not a side of the table. */
const ARMY = 3;

/** Whether this seat's pieces, in the opening position, all stand in the top half of the first board. */
export function startsAtTop(opening: View, seat: string): boolean {
  const [board] = opening.boards;
  // A picture, or writing on the tiles, has a right way up.
  if (!board || board.background || board.tiles.some((tile) => tile.text)) return false;
  // Pieces may go by another name than their seat, as `x` for `player1`, but then they share its colour.
  const color = opening.seats.find(({ name }) => name === seat)?.look.color;
  const isOwn = ({ name, look }: PieceView) =>
    name === seat || name.startsWith(`${seat} `) || look.color === color;
  const own = board.tiles.filter((tile) => tile.pieces?.some(isOwn));
  return own.length >= ARMY && own.every(({ y }) => y < (board.height - 1) / 2);
}
