// The sprites, pictures and font that drawings use. They arrive late, and a drawing is then made again.

import { signal } from "@preact/signals";

export interface Layer {
  d: string;
  fill?: string;
  stroke?: string;
  width?: number;
}

export const FONT = '"Bricolage Grotesque Variable", system-ui, sans-serif';

/** Counts the art that has arrived. Whatever draws reads it, so as to draw again. */
export const arrivals = signal(0);

let sprites = new Map<string, Layer[]>();
const pictures = new Map<string, HTMLImageElement>();

export async function loadArt(): Promise<void> {
  try {
    const response = await fetch(`${import.meta.env.BASE_URL}sprites.json`);
    if (!response.ok) throw new Error(response.statusText);
    sprites = new Map(Object.entries(await response.json()));
    arrivals.value++;
    await document.fonts.load(`700 16px ${FONT}`);
    arrivals.value++;
  } catch {
    // The server may be restarting, and a board without its pieces cannot be played.
    setTimeout(loadArt, 2000);
  }
}

export const spriteNames = () => [...sprites.keys()];

export const sprite = (name: string) => sprites.get(name);

/** The editor's pictures have no public address, so it loads them itself. */
export const source: { lend?(path: string, image: HTMLImageElement): void } = {};

/** A picture from a game's files, once it has loaded. */
export function picture(folder: string, path: string): HTMLImageElement | undefined {
  const url = folder + path.split("/").map(encodeURIComponent).join("/");
  let image = pictures.get(url);
  if (!image) {
    image = new Image();
    image.onload = () => arrivals.value++;
    pictures.set(url, image);
    if (source.lend) source.lend(path, image);
    else image.src = url;
  }
  return image.complete && image.naturalWidth > 0 ? image : undefined;
}
