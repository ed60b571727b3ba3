// Plays tic-tac-toe on a boardgame.io server, with the Socket.IO frames that its own client sends.

import { call, Socket, type Table } from "./load.js";

const GAME = "tic-tac-toe";

export async function overWebSocket(url: string): Promise<Table> {
  const lobby = `${url}/games/${GAME}`;
  const { matchID } = await call<{ matchID: string }>(`${lobby}/create`, { numPlayers: 2 });
  const join = async (playerID: string) => {
    const player = { playerID, playerName: playerID };
    const joined = await call<{ playerCredentials: string }>(`${lobby}/${matchID}/join`, player);
    const credentials = joined.playerCredentials;
    const address = `${url}/socket.io/?EIO=4&transport=websocket`;
    const socket = new Socket(address, (frame) => frame.length === 1 && "3");
    const emit = (...event: unknown[]) => socket.send(`42/${GAME},${JSON.stringify(event)}`);
    await socket.frameWith("sid");
    socket.send(`40/${GAME},`);
    await socket.frameWith("sid");
    emit("sync", matchID, playerID, credentials, 2);
    await socket.frameWith('"sync"');
    const mark = (turn: number, cell: number) => {
      const payload = { type: "mark", args: [cell], playerID, credentials };
      emit("update", { type: "MAKE_MOVE", payload }, turn, matchID, playerID);
    };
    return { socket, mark };
  };
  const players = [await join("0"), await join("1")];
  const sockets = players.map((player) => player.socket);
  return {
    sockets,
    async move(turn, cell) {
      players[turn % 2]?.mark(turn, cell);
      await Promise.all(sockets.map((socket) => socket.frameWith('"update"')));
    },
    async verify() {
      const { gameover } = await call<{ gameover?: unknown }>(`${lobby}/${matchID}`);
      if (!gameover) throw new Error(`match ${matchID} did not end`);
    },
  };
}
