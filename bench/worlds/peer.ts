// Players on Colyseus, through its own client.

import { setTimeout as sleep } from "node:timers/promises";
import { Client, type Room } from "@colyseus/sdk";
import { WARM_UP, WATCH, type Work } from "./work.ts";

const DIRECTIONS = ["up", "down", "left", "right"];

/** Resolves once everyone is seated. Its `bytes` are what one player then receives in a second. */
export async function play(url: string, work: Work): Promise<{ bytes: Promise<number> }> {
  const [client, seats]: [Client, Room[]] = [new Client(url), []];
  while (seats.length < work.rooms * work.players) {
    const first = await client.create("walk", work);
    seats.push(first);
    for (let count = 1; count < work.players; count++) seats.push(await client.joinById(first.roomId));
  }
  await sleep(200);
  let bytes = 0;
  const [pause, seconds] = [1000 / work.rate, WARM_UP + WATCH + 1];
  const walk = async (room: Room) => {
    const { ws } = room.connection.transport as unknown as { ws: WebSocket };
    ws.addEventListener("message", ({ data }) => {
      bytes += data.byteLength;
    });
    room.reconnection.enabled = false;
    await sleep(Math.random() * pause);
    const timer = setInterval(() => room.send("step", DIRECTIONS[Math.floor(Math.random() * 4)]), pause);
    await sleep(1000 * seconds);
    clearInterval(timer);
  };
  return { bytes: Promise.all(seats.map(walk)).then(() => bytes / seconds / seats.length) };
}
