// The service worker: it keeps a copy of every file, and answers from that when the network does not.

interface Lasting extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(answer: Promise<Response>): void;
}

const worker = self as unknown as {
  addEventListener(type: string, listener: (event: Lasting) => void): void;
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void> };
};
const FOLDER = new URL(".", location.href).href;
/** Many games may share a host, each in a folder. */
const PREFIX = `clix ${FOLDER} `;
const NAME = PREFIX + location.search;

async function install(): Promise<void> {
  const paths: string[] = await (await fetch("clix-export.json", { cache: "no-cache" })).json();
  const urls = paths.map((path) => path.split("/").map(encodeURIComponent).join("/"));
  await (await caches.open(NAME)).addAll(urls.map((url) => new Request(url, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function activate(): Promise<void> {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== NAME);
  await Promise.all([...earlier.map((name) => caches.delete(name)), worker.clients.claim()]);
}

async function copyOf({ url }: Request): Promise<Response> {
  const file = new URL(url).pathname.endsWith("/") ? new URL("index.html", url).href : url;
  const copy = await caches.match(file, { cacheName: NAME, ignoreSearch: true, ignoreVary: true });
  // A page may not be answered with what came by a redirect, as `index.html` does on some hosts.
  return copy ? new Response(copy.body, copy) : Response.error();
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(FOLDER))
    event.respondWith(fetch(event.request).catch(() => copyOf(event.request)));
});
