// The work that both servers are given, and how long it is watched.

export interface Work {
  title: string;
  rooms: number;
  players: number;
  /** Steps a second, for each player. */
  rate: number;
  /** Cells along each side of the grid, and that a player sees each way. */
  side: number;
  sight: number;
}

export const ROOMS: Work = { title: "100 rooms of 4", rooms: 100, players: 4, rate: 10, side: 32, sight: 32 };
export const WORLD: Work = {
  title: "200 in one world",
  rooms: 1,
  players: 200,
  rate: 5,
  side: 200,
  sight: 10,
};
export const CROWD: Work = { ...WORLD, title: "2,000 in one world", players: 2000, side: 632 };

/** Seconds of play before the measuring begins, and of the measuring. */
export const [WARM_UP, WATCH] = [10, 20];
