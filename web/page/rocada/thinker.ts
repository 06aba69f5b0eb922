// The page's handle on the Worker that searches.

import type { Envelope, Tasks } from "./types.ts";
import type { Order, Reply } from "./worker.ts";

interface Listener<Name extends keyof Tasks> {
  /** After this aborts, the task is stopped and nothing more is heard of it. */
  signal: AbortSignal;
  done: (result: Tasks[Name][1]) => void;
  progress?: (progress: Tasks[Name][2]) => void;
}

export class Thinker {
  /** Resolves when the network has arrived. Tasks may be started before that. */
  readonly ready: Promise<void>;
  state: "loading" | "ready" | "failed" = "loading";
  private readonly watchers: (() => void)[] = [];
  private readonly worker = new Worker(new URL("./worker.ts", import.meta.url));
  private readonly listeners = new Map<number, (envelope: Envelope) => void>();
  private readonly onFailure: (message: string) => void;
  private tasksStarted = 0;

  constructor(
    module: WebAssembly.Module,
    network: Promise<ArrayBuffer>,
    onFailure: (message: string) => void,
  ) {
    this.onFailure = onFailure;
    this.ready = network.then((bytes) =>
      this.worker.postMessage({ module, network: bytes } satisfies Order),
    );
    this.ready.then(
      () => this.become("ready"),
      () => this.become("failed"),
    );
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) =>
      this.listeners.get(data.id)?.(JSON.parse(data.text) as Envelope);
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.become("failed");
      onFailure(event.message || "its script did not load");
    };
  }

  start<Name extends keyof Tasks>(
    task: Name,
    about: Tasks[Name][0],
    listener: Listener<Name>,
  ): void {
    const id = ++this.tasksStarted;
    this.listeners.set(id, (envelope) => {
      if ("progress" in envelope) {
        listener.progress?.(envelope.progress as Tasks[Name][2]);
        return;
      }
      this.listeners.delete(id);
      if ("error" in envelope) this.onFailure(envelope.error);
      else listener.done(envelope.result as Tasks[Name][1]);
    });
    listener.signal.addEventListener("abort", () => {
      if (this.listeners.delete(id)) this.send({ cancel: id });
    });
    this.send({ id, task: JSON.stringify({ task, ...about }) });
  }

  watch(onState: () => void): void {
    this.watchers.push(onState);
  }

  private become(state: Thinker["state"]): void {
    if (this.state === "failed") return;
    this.state = state;
    for (const watcher of this.watchers) watcher();
  }

  /** A failure to load is left for whoever awaits `ready` to report, once. */
  private send(order: Order): void {
    this.ready.then(
      () => this.worker.postMessage(order),
      () => undefined,
    );
  }
}
