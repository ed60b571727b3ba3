// The IDE's way to its server: requests, files, and a status that is kept up to date.

import { signal } from "@preact/signals";
import { call, RequestError, reasonOf } from "../net/http";
import { recall, remember } from "../net/memory";
import { STUDIO } from "../net/place";
import type { Request, Status } from "./generated";

const ROOT = `${STUDIO}/api/edit`;
const RETRY = 1000;

// The key leaves the address, so that it is in no bookmark or screenshot.
if (location.hash) remember("editor", location.hash.slice(1));
history.replaceState(null, "", location.pathname);
addEventListener("hashchange", () => location.reload());
const token = STUDIO ? "" : (recall<string>("editor") ?? "");

export const status = signal<Status | null>(null);
/** Why the server cannot be used now. */
export const outage = signal<string | null>(null);
export const notice = signal<{ text: string; isBad: boolean } | null>(null);

export function tell(text: string, isBad = false): void {
  const own = { text, isBad };
  notice.value = own;
  setTimeout(
    () => {
      if (notice.value === own) notice.value = null;
    },
    isBad ? 9000 : 4000,
  );
}

export const complain = (error: unknown) => tell(reasonOf(error), true);

export const ask = <Answer = void>(body: Request) => call<Answer>("POST", ROOT, { body, token });

/** For a request whose only answer of interest is a refusal. */
export const order = (body: Request) => ask(body).catch(complain);

async function fetchFile(method: string, path: string, hash?: string, body?: Blob): Promise<Response> {
  const headers = { Authorization: `Bearer ${token}`, ...(hash && { "If-Match": `"${hash}"` }) };
  const url = `${ROOT}/files/${encodeURIComponent(path)}`;
  const response = await fetch(url, { method, headers, body }).catch(() => {
    throw new RequestError(
      0,
      "The editor's server cannot be reached. Your changes are kept in this browser.",
    );
  });
  if (response.ok) return response;
  throw new RequestError(response.status, (await response.json()).error);
}

export async function readFile(path: string): Promise<{ bytes: ArrayBuffer; hash: string }> {
  const response = await fetchFile("GET", path);
  return { bytes: await response.arrayBuffer(), hash: JSON.parse(response.headers.get("ETag") ?? '""') };
}

/** `hash` is of the file that it replaces. Gives the new one's. */
export const writeFile = async (path: string, content: Blob, hash?: string): Promise<string> =>
  (await fetchFile("PUT", path, hash, content)).json();

export const removeFile = (path: string, hash: string) => fetchFile("DELETE", path, hash);

export const hashOf = (path: string) => status.value?.files.find((file) => file.path === path)?.hash;

export async function followStatus(): Promise<void> {
  for (let after = 0; ; ) {
    try {
      status.value = await call<Status>("GET", `${ROOT}/status/${after}`, { token });
      [after, outage.value] = [status.value.revision, null];
    } catch (error) {
      const isGone = error instanceof RequestError && error.status === 0;
      outage.value = isGone
        ? STUDIO
          ? "The site cannot be reached. Your changes are kept in this browser."
          : "The editor's server has stopped. Run `clix edit` again: nothing is lost."
        : reasonOf(error);
      after = 0;
      await new Promise((done) => setTimeout(done, RETRY));
    }
  }
}
