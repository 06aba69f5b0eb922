// The little of WASI that Rust's standard library needs: a clock, random numbers and a way to
// complain. There are no files and no environment.

const SUCCESS = 0;
const NO_SUCH_DESCRIPTOR = 8;
const NOT_SUPPORTED = 52;

export function wasi(
  module: WebAssembly.Module,
  memory: () => ArrayBuffer,
  complain: (text: string) => void,
): WebAssembly.ModuleImports {
  const view = (): DataView => new DataView(memory());
  const refusals = WebAssembly.Module.imports(module).map(
    ({ name }) => [name, () => NOT_SUPPORTED] as const,
  );
  return {
    ...Object.fromEntries(refusals),
    clock_time_get(_clock: number, _precision: bigint, time: number): number {
      view().setBigUint64(time, BigInt(Math.round(performance.now() * 1e6)), true);
      return SUCCESS;
    },
    random_get(bytes: number, length: number): number {
      crypto.getRandomValues(new Uint8Array(memory(), bytes >>> 0, length));
      return SUCCESS;
    },
    environ_sizes_get(count: number, size: number): number {
      view().setUint32(count, 0, true);
      view().setUint32(size, 0, true);
      return SUCCESS;
    },
    fd_prestat_get: () => NO_SUCH_DESCRIPTOR,
    // A caller writes again whatever is left, so the first of its buffers will do.
    fd_write(_descriptor: number, buffers: number, _count: number, written: number): number {
      const [start, length] = [
        view().getUint32(buffers, true),
        view().getUint32(buffers + 4, true),
      ];
      complain(new TextDecoder().decode(new Uint8Array(memory(), start, length)));
      view().setUint32(written, length, true);
      return SUCCESS;
    },
  };
}
