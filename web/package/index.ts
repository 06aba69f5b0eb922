import type { Engine } from "./engine.js";

export type { Engine };

/** Starts Rocada on a thread of its own. Commands may be sent at once. */
export function createEngine(): Engine {
  // A bundler finds the three files by these expressions, and may rename them.
  const script = new URL("./rocada.js", import.meta.url);
  const code = new URL("./rocada.wasmz", import.meta.url).href;
  const network = new URL("./rocada.nnuez", import.meta.url).href;
  const worker = new Worker(script);
  worker.postMessage({ code, network });
  return worker as Engine;
}
