// rocada.js: the engine as a Worker in a browser, as a Worker in Node, or as a program.

import { download, type Locations, NAMES } from "./files.ts";
import { Session } from "./session.ts";

/** Beside this script, or in the folder that follows the `#` of its address. */
function locations(): Locations {
  const folder = decodeURIComponent(location.hash.slice(1)).replace(/[^/]$/, "$&/");
  return { code: folder + NAMES.code, network: folder + NAMES.network };
}

/** A first message may give the address of each file instead, as the package does. */
function serveBrowser(): void {
  let session: Session | undefined;
  self.onmessage = ({ data }: MessageEvent<string | Locations | null>) => {
    const { code, network } = { ...locations(), ...(typeof data === "object" ? data : null) };
    session ??= new Session(download(code), download(network), {
      print(line) {
        self.postMessage(line);
      },
      close(error) {
        if (error) self.reportError(error);
        self.close();
      },
    });
    if (typeof data === "string") session.send(data);
  };
}

// `getBuiltinModule` works in CommonJS and in a module alike, and bundlers leave it alone.
function serveNode(): void {
  const { readFile, realpath } = process.getBuiltinModule("node:fs/promises");
  const path = process.getBuiltinModule("node:path");
  const { parentPort } = process.getBuiltinModule("node:worker_threads");
  const { gunzipSync } = process.getBuiltinModule("node:zlib");
  const read = async (name: string): Promise<ArrayBuffer> => {
    const script = await realpath(process.argv[1] ?? "");
    return new Uint8Array(gunzipSync(await readFile(path.join(script, "..", name)))).buffer;
  };
  const session = new Session(read(NAMES.code), read(NAMES.network), {
    print(line) {
      if (parentPort) parentPort.postMessage(line);
      else process.stdout.write(`${line}\n`);
    },
    close(error) {
      if (error && parentPort) {
        process.nextTick(() => {
          throw error as Error;
        });
        return;
      }
      if (error) console.error("rocada:", error instanceof Error ? error.message : error);
      // A pipe may not have taken everything yet.
      process.stdout.write("", () => process.exit(error ? 1 : 0));
    },
  });
  const send = (lines: string): void => session.send(lines);
  if (parentPort) {
    parentPort.on("message", send);
    return;
  }
  // A client that has stopped listening has gone, which is an ordinary way to end.
  process.stdout.on("error", () => process.exit(0));
  const input = process.getBuiltinModule("node:readline").createInterface(process.stdin);
  input.on("line", send).on("close", () => session.endInput());
}

// A bundler or Electron may give a browser's Worker a `process` too.
if ("importScripts" in globalThis) serveBrowser();
else serveNode();
