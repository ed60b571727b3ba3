// How the page reaches its server. An exported game puts its own host here.

export type Socket = Pick<WebSocket, "binaryType" | "readyState" | "close"> & {
  send(text: string): void;
  onopen: ((event: Event) => void) | null;
  onclose: ((event: CloseEvent) => void) | null;
  onmessage: ((event: MessageEvent) => void) | null;
};

export const way = {
  fetch: (path: string, request: RequestInit): Promise<Response> => fetch(path, request),
  connect: (url: string): Socket => new WebSocket(url),
};
