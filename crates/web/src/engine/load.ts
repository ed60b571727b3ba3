// Fetches the engine, for the few pages that need it.

import type { Engine } from "./types";

const loaded = new Map<string, Promise<Engine>>();

async function load(address: string): Promise<Engine> {
  const bytes = fetch(`${address}.wasm`).then((response) => response.arrayBuffer());
  const [module, module_or_path] = await Promise.all([import(/* @vite-ignore */ `${address}.js`), bytes]);
  await module.default({ module_or_path });
  return module;
}

/** By its whole address, less the extension. */
export function loadEngine(address: string): Promise<Engine> {
  const engine = loaded.get(address) ?? load(address);
  loaded.set(address, engine);
  engine.catch(() => loaded.delete(address));
  return engine;
}
