// Plays the bundled tic-tac-toe on a clix server.

import { randomBytes } from "node:crypto";
import { call, DRAW, Socket, type Table } from "./load.js";

const SEATS = ["x", "o"];

function request(cell: number) {
  return { id: randomBytes(8).toString("base64url"), move: `${cell % 3},${Math.floor(cell / 3)}` };
}

async function seated(url: string) {
  const { id } = await call<{ id: string }>(`${url}/api/matches`, { game: "tic-tac-toe" });
  const match = `${url}/api/matches/${id}`;
  const sit = async (seat: string) => (await call<{ token: string }>(`${match}/seats/${seat}`, {})).token;
  const verify = async () => {
    const { turn, result } = await call<{ turn: number; result: unknown }>(match);
    if (turn !== DRAW.length || !result) throw new Error(`${match} stopped at turn ${turn}`);
  };
  return { match, tokens: await Promise.all(SEATS.map(sit)), verify };
}

export async function overHttp(url: string): Promise<Table> {
  const { match, tokens, verify } = await seated(url);
  return {
    move: (turn, cell) => call(`${match}/moves`, request(cell), tokens[turn % 2]),
    verify,
    sockets: [],
  };
}

export async function overWebSocket(url: string): Promise<Table> {
  const { match, tokens, verify } = await seated(url);
  const connect = async (token: string) => {
    const socket = new Socket(`${match}/socket`, (frame) => frame.length < 10 && '{"type":"pong"}');
    await socket.opened();
    socket.send(JSON.stringify({ type: "hello", version: 1, tokens: [token] }));
    await socket.frameWith("welcome");
    return socket;
  };
  const sockets = await Promise.all(tokens.map(connect));
  const move = async (turn: number, cell: number) => {
    const sent = { type: "move", seat: SEATS[turn % 2], ...request(cell) };
    sockets[turn % 2]?.send(JSON.stringify(sent));
    await Promise.all(sockets.map((socket, seat) => socket.frameWith(seat === turn % 2 ? sent.id : "delta")));
  };
  return { move, verify, sockets };
}
