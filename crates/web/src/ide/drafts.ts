// Keeps unsaved texts twice: in the browser, for a server that has gone, and in the folder, for another browser.

import { effect } from "@preact/signals";
import { recall, remember } from "../net/memory";
import { STUDIO } from "../net/place";
import { bufferOf, show, unsaved } from "./buffers";
import { ask, complain, tell } from "./client";
import { room } from "./panes";

interface Drafts {
  /** In milliseconds since 1970. */
  at: number;
  /** Each with the hash of the file that it was made from. */
  files: { path: string; text: string; hash?: string }[];
}

const PAUSE = 700;

async function recover({ files }: Drafts): Promise<void> {
  for (const { path, text, hash } of files) {
    const buffer = await bufferOf(path);
    const found = buffer.stored.value;
    buffer.replace(text);
    if (!buffer.isDirty.value) continue;
    if (found.hash !== hash) [buffer.stored.value, buffer.conflict.value] = [{ ...found, hash }, found];
    if (/(world|vertex|bitmap)\.json$/.test(path)) room.value = "Levels";
    else await show(path);
    tell(`Your unsaved changes to ${path} are back.`);
  }
}

export async function keepDrafts(folder: string): Promise<void> {
  const key = `drafts:${STUDIO || folder}`;
  try {
    const kept = await ask<string | null>({ type: "drafts", keep: null });
    const all: Drafts[] = [recall<Drafts>(key) ?? [], kept ? JSON.parse(kept) : []].flat();
    await recover(all.sort((a, b) => b.at - a.at)[0] ?? { at: 0, files: [] });
  } catch (error) {
    complain(error);
  }
  let hasAny = true;
  effect(() => {
    const files = unsaved.value.map(({ path, text, stored }) => ({
      path,
      text: text.value,
      hash: stored.value.hash,
    }));
    if (!hasAny && files.length === 0) return;
    const drafts = { at: Date.now(), files };
    hasAny = files.length > 0;
    remember(key, drafts);
    // An outage shows by itself, and the browser has the drafts meanwhile.
    const send = () => ask({ type: "drafts", keep: hasAny ? JSON.stringify(drafts) : "" }).catch(() => {});
    const timer = setTimeout(send, hasAny ? PAUSE : 0);
    return () => clearTimeout(timer);
  });
}
