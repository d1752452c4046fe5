// Runs a WASI command with this process's files: node run.mjs FILE [ARG...]
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";

const args = process.argv.slice(2);
const wasi = new WASI({
  version: "preview1",
  args,
  // WASI has no current folder, so the program takes it from here.
  env: { ...process.env, PWD: process.cwd() },
  preopens: { "/": "/" },
  returnOnExit: true,
});
try {
  const module = new WebAssembly.Module(readFileSync(args[0]));
  const imports = { wasi_snapshot_preview1: wasi.wasiImport };
  process.exitCode = wasi.start(new WebAssembly.Instance(module, imports));
} catch (trap) {
  console.error(`error: WebAssembly stopped the program: ${String(trap)}`);
  process.exitCode = 1;
}
