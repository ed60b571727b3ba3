// The part of the HTTP interface that a match's page uses. A seat's token is its name.

import { reasonOf } from "../net/http";
import type { NewBot, Player } from "../protocol/generated";
import type { Host } from "./host";

function act(host: Host, path: string, { method, headers, body }: RequestInit): unknown {
  const [part, name = "", within = ""] =
    path.split("/matches/")[1]?.split("/").slice(1).map(decodeURIComponent) ?? [];
  const viewer = new Headers(headers).get("Authorization")?.slice("Bearer ".length);
  const given: Player & NewBot = JSON.parse(String(body ?? "{}"));
  const seat = viewer && decodeURIComponent(viewer);
  switch (`${method} ${part} ${within}`.trim()) {
    case "POST seats":
      return { token: host.sit(name, given) };
    case "PATCH seats":
      return host.sit(name, given);
    case "DELETE seats":
      return host.leave(name);
    case "PUT seats bot":
      return host.setBot(name, given.strength ?? "medium");
    case "DELETE seats bot":
      return host.setBot(name, undefined);
    case "GET history":
      return JSON.parse(host.played.history(seat));
    case "GET turns":
      return JSON.parse(host.played.viewAt(seat, Number(name)));
    default:
      throw new Error("An exported game cannot do that.");
  }
}

export function answer(host: Host, path: string, request: RequestInit): Response {
  try {
    return Response.json(act(host, path, request) ?? null);
  } catch (error) {
    return Response.json({ error: reasonOf(error) }, { status: 409 });
  }
}
