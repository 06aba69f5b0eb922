// Runs rocada.wasm, whose interface is crates/web/src/exports.rs and src/host.rs.
//
// A Worker hears nothing while it computes. So the search calls `pause` between small subtrees,
// and now and then that unwinds its stack (Binaryen's Asyncify), lets the event loop run, and
// rewinds it.

import { wasi } from "./wasi.ts";

/** How long a search runs between looks at the event loop. */
const SLICE_MS = 10;
/** For the locals of a paused search, at its greatest depth. */
const SAVED_STACK_BYTES = 1 << 20;
/** Timers misbehave beyond 2³¹ ms, and whoever pauses for longer asks again. */
const LONGEST_WAIT_MS = 60_000;

type Prompt = "uci_send" | "uci_end_input" | "uci_advance" | "answer" | "open_games";
type Lengthy = "uci_search" | "think";

interface Exports extends Record<Prompt | Lengthy, () => number> {
  memory: WebAssembly.Memory;
  input(bytes: number): number;
  reserve(bytes: number): number;
  asyncify_start_unwind(stack: number): void;
  asyncify_stop_unwind(): void;
  asyncify_start_rewind(stack: number): void;
  asyncify_stop_rewind(): void;
}

export class Runtime {
  /** Takes the text that the module puts out. */
  onText: (text: string) => void = () => undefined;
  /** While this is set, every search ends as soon as it can. */
  isInterrupted = false;

  private exports!: Exports;
  private savedStack = 0;
  private complaints = "";
  private sliceEnd = 0;
  /** From the unwinding to the end of the rewinding: how long the search wants to wait. */
  private pausedFor: number | undefined;
  private endWait: (() => void) | undefined;

  /** Without the `network`, the module can only apply the rules. */
  static async start(module: WebAssembly.Module, network = new ArrayBuffer(0)): Promise<Runtime> {
    const runtime = new Runtime();
    const memory = (): ArrayBuffer => runtime.exports.memory.buffer;
    const bytes = (start: number, length: number): Uint8Array =>
      new Uint8Array(memory(), start >>> 0, length);
    const instance = await WebAssembly.instantiate(module, {
      wasi_snapshot_preview1: wasi(module, memory, (text) => (runtime.complaints += text)),
      rocada: {
        pause: (milliseconds: number) => runtime.pause(milliseconds),
        network_size: () => network.byteLength,
        copy_network(start: number) {
          bytes(start, network.byteLength).set(new Uint8Array(network));
        },
        emit(start: number, length: number) {
          runtime.onText(new TextDecoder().decode(bytes(start, length)));
        },
      },
    });
    runtime.exports = instance.exports as unknown as Exports;
    runtime.savedStack = runtime.exports.reserve(SAVED_STACK_BYTES);
    return runtime;
  }

  /** Calls a function that returns promptly. That is allowed while another is paused. */
  call(name: Prompt, argument?: string | Uint8Array): boolean {
    return this.enter(name, argument);
  }

  /** Calls a function that searches, one at a time. `onPause` is called at each of its pauses. */
  async run(name: Lengthy, argument?: string, onPause?: () => void): Promise<boolean> {
    const stack = this.savedStack;
    new Uint32Array(this.exports.memory.buffer, stack, 2).set([
      stack + 8,
      stack + SAVED_STACK_BYTES,
    ]);
    this.sliceEnd = performance.now() + SLICE_MS;
    let result = this.enter(name, argument);
    while (this.pausedFor !== undefined) {
      this.exports.asyncify_stop_unwind();
      const wait = this.wait(this.pausedFor);
      onPause?.();
      await wait;
      this.sliceEnd = performance.now() + SLICE_MS;
      this.exports.asyncify_start_rewind(stack);
      result = this.enter(name);
    }
    return result;
  }

  /** Has a search that is waiting look again at what it waits for. */
  wake(): void {
    this.endWait?.();
  }

  private enter(name: Prompt | Lengthy, argument?: string | Uint8Array): boolean {
    if (argument !== undefined) {
      const bytes = typeof argument === "string" ? new TextEncoder().encode(argument) : argument;
      const start = this.exports.input(bytes.length) >>> 0;
      new Uint8Array(this.exports.memory.buffer).set(bytes, start);
    }
    try {
      return Boolean(this.exports[name]());
    } catch (cause) {
      // A panic arrives as a bare trap, after its message has gone to standard error.
      throw this.complaints ? new Error(this.complaints.trim(), { cause }) : cause;
    }
  }

  private pause(milliseconds: number): boolean {
    if (this.pausedFor !== undefined) {
      this.exports.asyncify_stop_rewind();
      this.pausedFor = undefined;
    } else if (milliseconds > 0 ? !this.isInterrupted : performance.now() >= this.sliceEnd) {
      this.pausedFor = milliseconds;
      this.exports.asyncify_start_unwind(this.savedStack);
    }
    return this.isInterrupted;
  }

  private wait(milliseconds: number): Promise<void> {
    if (milliseconds === 0) return nextTurn();
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, Math.min(milliseconds, LONGEST_WAIT_MS));
      this.endWait = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}

let channel: MessageChannel | undefined;

/** Resolves after the messages that are waiting. In a browser, a timer would take 4 ms. */
function nextTurn(): Promise<void> {
  return new Promise((resolve) => {
    if (typeof setImmediate === "function") {
      setImmediate(resolve);
    } else {
      channel ??= new MessageChannel();
      channel.port1.onmessage = () => resolve();
      channel.port2.postMessage(null);
    }
  });
}
