// Which way round a seat should see the board.

import type { View } from "../../protocol/generated";

/** A lone hero or two in the top of a maze is not a side of the table. */
const ARMY = 3;

/** Whether this seat's pieces, in the opening position, all stand in the top half of the first board. */
export function startsAtTop(opening: View, seat: string): boolean {
  const [board] = opening.boards;
  // A picture, or writing on the tiles, has a right way up.
  if (!board || board.background || board.tiles.some((tile) => tile.text)) return false;
  const isOwn = (name: string) => name === seat || name.startsWith(`${seat} `);
  const own = board.tiles.filter((tile) => tile.pieces?.some(({ name }) => isOwn(name)));
  return own.length >= ARMY && own.every(({ y }) => y < (board.height - 1) / 2);
}
