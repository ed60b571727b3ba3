// Calls to the server's HTTP interface.

import type { ErrorBody } from "../protocol/generated";
import { BASE, isEmbedded, STUDIO } from "./place";
import { way } from "./way";

/** Its message is a sentence for the visitor. */
export class RequestError extends Error {
  /** 0 if the server gave no answer. */
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

export const matchPath = (id: string, ...rest: (string | number)[]) =>
  `${STUDIO}/api/matches/${[id, ...rest].map(encodeURIComponent).join("/")}`;

export const pagePath = (id: string) => `${BASE}/m/${encodeURIComponent(id)}`;

export const socketUrl = (path: string) => location.origin.replace(/^http/, "ws") + path;

/** `crypto.randomUUID` is missing from pages served over plain HTTP, as on a home network. */
export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("-");

export async function call<Answer = void>(
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE",
  path: string,
  { body, token }: { body?: object; token?: string } = {},
): Promise<Answer> {
  const headers = new Headers(
    body && { "Content-Type": body instanceof Blob ? body.type : "application/json" },
  );
  const [content, credentials] = [
    body instanceof Blob ? body : JSON.stringify(body),
    isEmbedded ? "omit" : "same-origin",
  ] as const;
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const response = await way.fetch(path, { method, headers, body: content, credentials }).catch(() => {
    throw new RequestError(0, "The server cannot be reached. Try again in a moment.");
  });
  if (response.ok) return response.status === 204 ? (undefined as Answer) : response.json();
  // A proxy in front of the server may answer with a page of its own.
  const failure: ErrorBody | null = await response.json().catch(() => null);
  throw new RequestError(response.status, failure?.error ?? `The server answered ${response.status}.`);
}

export const reasonOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export const isMissing = (error: unknown) => error instanceof RequestError && error.status === 404;
