// The library's rules and notation, on the page's own thread.

import { Runtime } from "../../engine/runtime.ts";
import { Refusal } from "../refusal.ts";
import type { Envelope, Opened, Questions } from "./types.ts";

export class Rules {
  private readonly runtime: Runtime;

  private constructor(runtime: Runtime) {
    this.runtime = runtime;
  }

  static async start(module: WebAssembly.Module): Promise<Rules> {
    return new Rules(await Runtime.start(module));
  }

  ask<Name extends keyof Questions>(ask: Name, about: Questions[Name][0]): Questions[Name][1] {
    return this.call("answer", JSON.stringify({ ask, ...about })) as Questions[Name][1];
  }

  open(bytes: Uint8Array): Opened {
    return this.call("open_games", bytes) as Opened;
  }

  private call(name: "answer" | "open_games", argument: string | Uint8Array): unknown {
    let text = "";
    this.runtime.onText = (answer) => (text = answer);
    this.runtime.call(name, argument);
    const envelope = JSON.parse(text) as Envelope;
    if ("error" in envelope) throw new Refusal(envelope.error);
    return "result" in envelope ? envelope.result : undefined;
  }
}
