// A slow network: it passes on all that goes to and from a server, late and unevenly.

import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";

/** Each way takes half of `latency`, and up to half of `jitter` more. */
export async function delaying(url: string, latency: number, jitter: number) {
  const sockets: Socket[] = [];
  let count = 0;
  let gate = Promise.resolve();
  const pipe = (from: Socket, to: Socket, isUp = false) => {
    let queue = Promise.resolve();
    const later = (then: () => void) => {
      const due = new Promise((done) => setTimeout(done, (latency + ((count++ * 7919) % jitter)) / 2));
      queue = queue.then(() => Promise.all([due, isUp && gate])).then(then);
    };
    sockets.push(from.setNoDelay());
    from.on("data", (bytes) => later(() => to.write(bytes)));
    from.on("close", () => later(() => to.end()));
    from.on("error", () => from.destroy());
  };
  const proxy = createServer((client) => {
    const server = connect(Number(new URL(url).port), "127.0.0.1");
    pipe(client, server, true);
    pipe(server, client);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${proxy.address().port}${new URL(url).pathname}`,
    /** Nothing reaches the server until what this gives is called. */
    hold() {
      let release: () => void;
      gate = new Promise((done) => {
        release = done;
      });
      return release;
    },
    close() {
      proxy.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
