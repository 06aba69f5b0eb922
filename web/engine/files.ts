// The engine's two files. Both are gzipped, since not every server would do that for them, and
// under names that keep a server from undoing it.

export interface Locations {
  code: string;
  network: string;
}

export const NAMES: Locations = { code: "rocada.wasmz", network: "rocada.nnuez" };

type Bytes = Uint8Array<ArrayBuffer>;

/** Fetches and unpacks one of them, and reports each piece that arrives by its bytes. */
export async function download(
  url: string,
  onBytes?: (bytes: number) => void,
): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok || !response.body)
    throw new Error(`cannot load ${url}: HTTP ${response.status}`);
  const counter = new TransformStream<Bytes, Bytes>({
    transform(piece, controller) {
      onBytes?.(piece.length);
      controller.enqueue(piece);
    },
  });
  const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked).arrayBuffer().catch((cause: unknown) => {
    throw new Error(`cannot load ${url}: it is cut short, or is another file`, { cause });
  });
}
