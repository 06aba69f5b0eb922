import type { Engine, Options } from "./engine.js";

export type { Engine, Options };

/** Starts Rocada on a thread of its own. Commands may be sent at once. */
export function createEngine({ folder }: Options = {}): Engine {
  // A bundler finds the three files by these expressions, and may rename them.
  const script = new URL("./rocada.js", import.meta.url);
  const code = new URL("./rocada.wasmz", import.meta.url).href;
  const network = new URL("./rocada.nnuez", import.meta.url).href;
  if (folder) script.hash = encodeURIComponent(new URL(folder, location.href).href);
  const worker = new Worker(script);
  if (!folder) worker.postMessage({ code, network });
  return worker as Engine;
}
