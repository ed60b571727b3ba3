// Sorts an ask's moves by the tiles that play them, and says what pressing a tile comes to.

import type { Ask, Labelled } from "../../protocol/generated";

/** The moves that end on each tile. There are several where options are alike. */
type Endings = Map<string, Labelled[]>;

export interface Choices {
  /** Played by one press. */
  tiles: Endings;
  /** Played by a drag or two presses, by the tile that they start on. */
  moves: Map<string, Endings>;
}

export type Press =
  { kind: "play"; options: Labelled[] } | { kind: "select"; tile: string | null } | { kind: "refuse" };

const TILE_OR_MOVE = /^(?:(.*?\d+,\d+)>)?(.*\d+,\d+)(?:#(\d+))?$/s;

export function choicesOf(ask: Ask | null): Choices {
  const choices: Choices = { tiles: new Map(), moves: new Map() };
  const buttons = new Set(ask?.buttons?.map(({ move }) => move));
  const labels = new Map(ask?.alike?.map(({ move, label }) => [move, label]));
  for (const move of ask?.legal ?? []) {
    const [, from, to, count = "1"] = TILE_OR_MOVE.exec(move) ?? [];
    if (!to || buttons.has(move)) continue;
    const endings: Endings = from ? (choices.moves.get(from) ?? new Map()) : choices.tiles;
    if (from) choices.moves.set(from, endings);
    endings.set(to, [...(endings.get(to) ?? []), { move, label: labels.get(move) ?? `Option ${count}` }]);
  }
  return choices;
}

/** The one piece that can move, as in the middle of a multiple jump, needs no choosing. */
export function onlySource({ tiles, moves }: Choices): string | null {
  return tiles.size === 0 && moves.size === 1 ? ([...moves.keys()][0] ?? null) : null;
}

export function press(choices: Choices, selected: string | null, tile: string): Press {
  const ending = selected === null ? undefined : choices.moves.get(selected)?.get(tile);
  if (ending) return { kind: "play", options: ending };
  if (choices.moves.has(tile) && tile !== selected) return { kind: "select", tile };
  const options = choices.tiles.get(tile);
  if (options) return { kind: "play", options };
  return tile === selected ? { kind: "select", tile: null } : { kind: "refuse" };
}
