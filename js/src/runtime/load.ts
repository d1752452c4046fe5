// Fetching a module, wherever this runs.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import type * as fs from "node:fs/promises";

async function readBytes(url: URL): Promise<BufferSource> {
  if (url.protocol === "file:") {
    // A bundler must not look for this.
    const name = "node:fs/promises";
    const files = (await import(/* webpackIgnore: true */ /* @vite-ignore */ name)) as typeof fs;
    return files.readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Cannot load ${url.href}: status ${response.status}.`);
  return response.arrayBuffer();
}

export async function loadModule(url: URL): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await readBytes(url));
}
