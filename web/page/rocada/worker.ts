// Carries out the page's tasks, one at a time.

import { Runtime } from "../../engine/runtime.ts";

export type Order =
  | { module: WebAssembly.Module; network: ArrayBuffer }
  | { id: number; task: string }
  | { cancel: number };

export interface Reply {
  id: number;
  text: string;
}

let queue: Promise<Runtime> | undefined;
let running: { id: number; runtime: Runtime } | undefined;
const wanted = new Set<number>();

async function carryOut(runtime: Runtime, id: number, task: string): Promise<Runtime> {
  if (!wanted.has(id)) return runtime;
  running = { id, runtime };
  runtime.isInterrupted = false;
  runtime.onText = (text) => self.postMessage({ id, text } satisfies Reply);
  await runtime.run("think", task);
  wanted.delete(id);
  return runtime;
}

self.onmessage = ({ data: order }: MessageEvent<Order>) => {
  if ("module" in order) {
    queue = Runtime.start(order.module, order.network);
  } else if ("task" in order) {
    wanted.add(order.id);
    queue = queue?.then((runtime) => carryOut(runtime, order.id, order.task));
  } else if (wanted.delete(order.cancel) && running?.id === order.cancel) {
    running.runtime.isInterrupted = true;
    running.runtime.wake();
  }
  queue?.catch((error: unknown) => self.reportError(error));
};
