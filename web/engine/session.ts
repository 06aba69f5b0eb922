// A UCI conversation, wherever its lines come from.

import { Runtime } from "./runtime.ts";

export interface Client {
  print(line: string): void;
  /** Called once: after `quit` or the end of input, or with the error that stopped the engine. */
  close(error?: unknown): void;
}

export class Session {
  private readonly client: Client;
  private readonly runtime: Promise<Runtime>;
  private isSearching = false;
  /** A line has been carried out since the last look for a search to run. */
  private mayHaveWork = false;
  private isOver = false;

  /** Lines may be sent at once. They wait for the two files. */
  constructor(code: Promise<ArrayBuffer>, network: Promise<ArrayBuffer>, client: Client) {
    this.client = client;
    const module = code.then((bytes) => WebAssembly.compile(bytes));
    this.runtime = Promise.all([module, network]).then((parts) => Runtime.start(...parts));
    this.whenReady((runtime) => {
      runtime.onText = (text) => {
        for (const line of text.replace(/\n$/, "").split("\n")) client.print(line);
      };
    });
  }

  send(lines: string): void {
    this.whenReady((runtime) => runtime.call("uci_send", lines));
  }

  endInput(): void {
    this.whenReady((runtime) => runtime.call("uci_end_input"));
  }

  private whenReady(action: (runtime: Runtime) => unknown): void {
    const work = async (runtime: Runtime): Promise<void> => {
      if (this.isOver) return;
      action(runtime);
      this.advance(runtime);
      runtime.wake();
      if (!this.isSearching) await this.search(runtime);
    };
    this.runtime.then(work).catch((error: unknown) => this.close(error));
  }

  private async search(runtime: Runtime): Promise<void> {
    const advance = (): void => this.advance(runtime);
    this.isSearching = true;
    while (this.mayHaveWork && !this.isOver) {
      this.mayHaveWork = false;
      if (await runtime.run("uci_search", undefined, advance)) advance();
    }
    this.isSearching = false;
  }

  private advance(runtime: Runtime): void {
    this.mayHaveWork = true;
    if (this.isOver || runtime.call("uci_advance")) return;
    runtime.isInterrupted = true;
    this.close();
  }

  private close(error?: unknown): void {
    if (this.isOver) return;
    this.isOver = true;
    this.client.close(error);
  }
}
