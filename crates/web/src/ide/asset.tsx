// One of the game's pictures or sounds.

import { useEffect, useState } from "preact/hooks";
import { Icon } from "../ui/icon";
import { complain, hashOf, readFile } from "./client";

export const isPicture = (path: string) => /\.(png|jpe?g|gif|webp|svg)$/i.test(path);

/** A `data:` address has no origin, so nothing in an SVG could ever act as this page. */
export async function addressOf(path: string): Promise<string> {
  const type = /\.svg$/i.test(path) ? "image/svg+xml" : "image/png";
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([(await readFile(path)).bytes], { type }));
  await new Promise((done) => reader.addEventListener("loadend", done));
  return String(reader.result);
}

async function play(path: string): Promise<void> {
  const context = new AudioContext();
  const source = new AudioBufferSourceNode(context, {
    buffer: await context.decodeAudioData((await readFile(path)).bytes),
  });
  source.connect(context.destination);
  source.onended = () => context.close();
  source.start();
}

export function Asset({ path }: { path: string }) {
  const [address, setAddress] = useState<string>();
  const hash = hashOf(path);
  useEffect(() => {
    if (isPicture(path) && hash) addressOf(path).then(setAddress, complain);
  }, [path, hash]);
  return (
    <>
      <div class="tools">
        <b class="clipped">{path}</b>
      </div>
      <div class="asset">
        {isPicture(path) ? (
          address && <img src={address} alt={path} />
        ) : (
          <button type="button" class="button" onClick={() => play(path).catch(complain)}>
            <Icon name="sound" /> Play it
          </button>
        )}
        <p class="muted">
          A script names it as <code>"{path.replace(/^assets\//, "")}"</code>.
        </p>
      </div>
    </>
  );
}
