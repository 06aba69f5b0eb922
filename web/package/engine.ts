/** A running engine. It has the shape of a Worker, and in a browser it is one. */
export interface Engine {
  /** Sends one UCI command, or several on separate lines. */
  postMessage(command: string): void;
  /** Takes each line that the engine prints. */
  onmessage: ((event: { data: string }) => void) | null;
  /** Called if the engine cannot start or go on, as when a file of it is missing. */
  onerror: ((event: { message: string }) => void) | null;
  /** Ends the engine at once, and frees its memory. */
  terminate(): void;
}

export interface Options {
  /**
   * The address of the folder from which a browser loads `rocada.wasmz` and `rocada.nnuez`.
   * Node always reads the package's own.
   */
  folder?: string;
}
