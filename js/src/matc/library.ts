// The start of the module that `matc build --lib --target wasm` writes.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import { bindExport, describeLibrary } from "../runtime/functions.js";
import { keepRunning } from "../runtime/instance.js";
import { loadModule } from "../runtime/load.js";
import { Output } from "../runtime/output.js";
import type { Hint } from "../runtime/toMatlab.js";

export async function load(url: URL) {
  const output = new Output();
  const getInstance = keepRunning(await loadModule(url), output);
  const bind = (name: string, numResults: number, hints?: readonly Hint[]) =>
    bindExport(getInstance, name, numResults, hints);
  return { library: describeLibrary(getInstance, output), bind };
}
