// The module that holds the matrices, and its table of functions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import type { Handle } from "../runtime/api.js";
import { getEntry } from "../runtime/functions.js";
import { type Instance, keepRunning } from "../runtime/instance.js";
import { loadModule } from "../runtime/load.js";
import { Output } from "../runtime/output.js";

export const output = new Output();
const module = await loadModule(new URL("../../wasm/matrix.wasm", import.meta.url));
export const getInstance = keepRunning(module, output);

let owner: Instance | undefined;
let handles: Handle[] = [];

/** The handle at `position` of the table that utils/npm_package.py writes. */
export function getFunction(instance: Instance, position: number): Handle {
  if (instance !== owner) {
    const [table] = instance.call(getEntry(instance, "functionTable"), instance.context, 1, []);
    handles = Array.from({ length: instance.describe(table).size }, (_, k) =>
      instance.api.matElementGet(table, BigInt(k)),
    );
    owner = instance;
  }
  return handles[position];
}

let openViews = 0;

/** The instance, for something that may make its memory grow. */
export function enter(): Instance {
  if (openViews > 0) {
    throw new Error(
      "Nothing can be computed inside `view`, since that could move the viewed data.",
    );
  }
  return getInstance();
}

export function whileViewing<T>(action: () => T): T {
  ++openViews;
  try {
    return action();
  } finally {
    --openViews;
  }
}
