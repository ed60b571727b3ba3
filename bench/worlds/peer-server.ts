// The game of games/walk, on Colyseus.

import type { AddressInfo } from "node:net";
import { type Client, Room, Server } from "@colyseus/core";
import { type SchemaType, StateView, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import type { Work } from "./work.ts";

const Walker = schema({ x: t.uint16(), y: t.uint16(), facing: t.uint8() }, "Walker");
type Walker = SchemaType<typeof Walker>;
const Open = schema({ walkers: t.map(Walker) }, "Open");
const Filtered = schema({ walkers: t.map(Walker).view() }, "Filtered");

const STEPS = new Map([
  ["up", { dx: 0, dy: -1, facing: 0 }],
  ["down", { dx: 0, dy: 1, facing: 1 }],
  ["left", { dx: -1, dy: 0, facing: 2 }],
  ["right", { dx: 1, dy: 0, facing: 3 }],
]);

interface Member {
  client: Client;
  walker: Walker;
  /** Where it stands, in plain numbers, which are quicker to read than the schema's. */
  x: number;
  y: number;
  steps: number;
  seen: Set<Member>;
}

class Walk extends Room<{ state: SchemaType<typeof Open> }> {
  private readonly members = new Map<Client, Member>();
  private side = 0;
  private sight = 0;

  override onCreate({ side, sight }: Work): void {
    [this.side, this.sight, this.patchRate] = [side, sight, 50];
    this.state = sight < side ? new Filtered() : new Open();
    this.onMessage("step", (client, direction: string) => {
      const [member, step] = [this.members.get(client), STEPS.get(direction)];
      if (!member || !step) return;
      const [x, y] = [member.x + step.dx, member.y + step.dy];
      member.walker.facing = step.facing;
      if (Math.min(x, y) < 0 || Math.max(x, y) >= side) return;
      member.steps++;
      this.place(member, x, y);
    });
  }

  override onJoin(client: Client): void {
    const member: Member = { client, walker: new Walker(), x: 0, y: 0, steps: 0, seen: new Set() };
    this.members.set(client, member);
    this.state.walkers.set(client.sessionId, member.walker);
    if (this.sight < this.side) client.view = new StateView();
    this.place(member, Math.floor(Math.random() * this.side), Math.floor(Math.random() * this.side));
  }

  private place(own: Member, x: number, y: number): void {
    [own.x, own.y, own.walker.x, own.walker.y] = [x, y, x, y];
    if (!own.client.view) return;
    for (const other of this.members.values()) {
      const isNear = Math.abs(other.x - x) <= this.sight && Math.abs(other.y - y) <= this.sight;
      if (isNear === own.seen.has(other)) continue;
      for (const [viewer, seen] of [
        [own, other],
        [other, own],
      ] as const) {
        viewer.seen[isNear ? "add" : "delete"](seen);
        viewer.client.view?.[isNear ? "add" : "remove"](seen.walker);
      }
    }
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("walk", Walk);
await server.listen(0, "127.0.0.1");
console.log(
  `Listening on http://127.0.0.1:${(transport.server?.address() as AddressInfo | undefined)?.port}`,
);
