// The little of WASI that a library gets: clocks and randomness, and no files.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

const success = 0;
const badDescriptor = 8;
const unsupported = 52;

type SystemCall = (...args: never[]) => number;

export function createWasi(module: WebAssembly.Module, getMemory: () => ArrayBuffer) {
  const view = () => new DataView(getMemory());
  const calls: Partial<Record<string, SystemCall>> = {
    clock_time_get(clock: number, _precision: bigint, time: number) {
      const milliseconds = clock === 0 ? Date.now() : performance.now();
      view().setBigUint64(time >>> 0, BigInt(Math.round(milliseconds * 1e6)), true);
      return success;
    },
    environ_sizes_get(count: number, size: number) {
      view().setUint32(count >>> 0, 0, true);
      view().setUint32(size >>> 0, 0, true);
      return success;
    },
    random_get(buffer: number, length: number) {
      // These only seed generators and name files.
      const bytes = new Uint8Array(getMemory(), buffer >>> 0, length);
      bytes.set(bytes.map(() => Math.random() * 256));
      return success;
    },
    fd_prestat_get: () => badDescriptor,
    proc_exit() {
      throw new WebAssembly.RuntimeError("out of memory");
    },
  };
  const names = WebAssembly.Module.imports(module).map(({ name }) => name);
  return Object.fromEntries(names.map((name) => [name, calls[name] ?? (() => unsupported)]));
}
