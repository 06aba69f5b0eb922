import { Worker } from "node:worker_threads";

import type { Engine, Options } from "./engine.js";

export type { Engine, Options };

/** Starts Rocada on a thread of its own. Commands may be sent at once. */
export function createEngine(): Engine {
  // The caller's flags, such as --input-type, are not meant for the engine.
  const worker = new Worker(new URL("./rocada.js", import.meta.url), { execArgv: [] });
  const engine: Engine = {
    postMessage(command) {
      worker.postMessage(command);
    },
    onmessage: null,
    onerror: null,
    terminate() {
      void worker.terminate();
    },
  };
  worker.on("message", (data: string) => engine.onmessage?.({ data }));
  worker.on("error", (error) => {
    if (!engine.onerror) throw error;
    engine.onerror(error);
  });
  return engine;
}
