// The match in words: for screen readers, the status line, and refusals that need no server.

import type { Point } from "../draw/camera";
import { type Motion, motionsBetween } from "../draw/motion";
import { placeOf, tileAt, tileName } from "../draw/tiles";
import { reachOf } from "../draw/tracks";
import type { BoardView, PieceView, TileView, View } from "../protocol/generated";

export const listed = (names: string[]) => new Intl.ListFormat("en").format(names);

function pieceWords({ name, detail, faceDown }: PieceView): string {
  const words = faceDown && !/face.down/.test(name) ? `${name}, face down` : name;
  return detail ? `${words} (${detail})` : words;
}

function sceneryWords(board: BoardView, { x, y, look, detail }: TileView): string | undefined {
  const name = look?.sprite?.split("/").at(-1);
  const reach = look && reachOf(look);
  if (reach) return `${name} to ${tileName(board, { x: x + reach[0], y: y + reach[1] })}`;
  return detail ?? look?.text ?? (look?.sprite?.includes("/") ? name : undefined);
}

/** Where a tile is and what is on it, from the top down: "e2, white pawn". */
export function tileWords(board: BoardView, point: Point): string {
  const tile = tileAt(board, point);
  const pieces = tile?.pieces?.map(pieceWords).reverse().join(" on ");
  const content = tile?.fog ? "fog" : pieces || "empty";
  return [tileName(board, point), content, tile?.text, tile && sceneryWords(board, tile)]
    .filter(Boolean)
    .join(", ");
}

/** The board, tile and top piece that a move string names. */
export function lookUp(view: View | null, key: string) {
  const place = placeOf(key);
  const board = view?.boards.find(({ name }) => name === place.board);
  const tile = board && tileAt(board, place);
  return { place, board, tile, piece: tile?.pieces?.at(-1), name: board ? tileName(board, place) : key };
}

function motionWords(board: BoardView, motion: Motion): string {
  const at = (point: Point) => `${board.name} ${tileName(board, point)}`.trim();
  switch (motion.kind) {
    case "slide":
      return `${motion.from.piece.name} ${at(motion.from)} to ${at(motion.to)}`;
    case "flip":
      return `${at(motion.to)} becomes ${motion.to.piece.name}`;
    case "appear":
      return `${motion.to.piece.name} on ${at(motion.to)}`;
    case "vanish":
      return `${motion.from.piece.name} gone from ${at(motion.from)}`;
  }
}

const MOST_SPOKEN = 6;

/** What happened between two views, to be read aloud. */
export function changeWords(before: View, after: View): string {
  const changes = after.boards.flatMap((board, index) => {
    const old = before.boards[index];
    const motions = old && old !== board ? motionsBetween(old, board) : [];
    // A disc that was placed matters more than those that it turned.
    motions.sort((a, b) => Number(a.kind === "flip") - Number(b.kind === "flip"));
    return motions.map((motion) => motionWords(board, motion));
  });
  const more = changes.splice(MOST_SPOKEN).length;
  if (more) changes.push(`and ${more} more`);
  const { by, faces, rolled } = after.dice;
  const roll =
    rolled > before.dice.rolled ? `${by} rolled ${listed(faces.map(({ value }) => `${value}`))}` : "";
  const heard = before.log.at(-1)?.number ?? -1;
  const lines = after.log.filter(({ number, text }) => number > heard && text !== after.ask?.prompt);
  return [roll, changes.join(", "), ...lines.map(({ text }) => text)].filter(Boolean).join(". ");
}

/** Time left on a clock: "0:42", "3h 05m" or "2d 4h". */
export function clockWords(millis: number): string {
  const seconds = Math.max(0, Math.ceil(millis / 1000));
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  const two = (count: number) => `${count % 60}`.padStart(2, "0");
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  return hours ? `${hours}h ${two(minutes)}m` : `${minutes}:${two(seconds)}`;
}
