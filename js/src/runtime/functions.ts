// Calling a library's exports with JavaScript's values.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import type { Entry, Handle } from "./api.js";
import { checkResultCount } from "./errors.js";
import { fromMatlab } from "./fromMatlab.js";
import { type Instance, maxValues } from "./instance.js";
import type { Output } from "./output.js";
import { type Hint, toMatlab } from "./toMatlab.js";
import type { Input, Library, MatlabFunction, Value } from "./types.js";

export function getEntry(instance: Instance, name: string): Entry {
  return (instance.api as unknown as Record<string, Entry>)[`mat_call_js_${name}`];
}

/** An `undefined` at the end is an argument that was left out. */
export function countGiven(args: readonly unknown[]): number {
  let count = args.length;
  while (count > 0 && args[count - 1] === undefined) --count;
  return count;
}

/** Makes a function of `call`, which gives as many results as it is asked for. */
export function makeFunction<T>(
  name: string,
  numResults: number,
  call: (count: number, args: readonly Input[]) => T[],
): MatlabFunction<Input[], T, T> {
  const usual = Math.min(numResults, 1);
  const first = Object.defineProperty((...args: Input[]) => call(usual, args)[0], "name", {
    value: name,
  });
  return Object.assign(first, {
    results(count: number, ...args: Input[]) {
      checkResultCount(count, Math.min(numResults, maxValues));
      return call(count, args);
    },
  });
}

/** `numResults` is infinite for a function with `varargout`. */
export function bindExport(
  getInstance: () => Instance,
  name: string,
  numResults: number,
  hints: readonly Hint[] = [],
): MatlabFunction<Input[], Value> {
  let owner: Instance | undefined;
  let entry: Entry;
  return makeFunction(name, numResults, (count, args) => {
    const instance = getInstance();
    if (owner !== instance) entry = getEntry((owner = instance), name);
    const handles: Handle[] = [];
    let results: Handle[] = [];
    try {
      for (let k = 0, given = countGiven(args); k < given; ++k) {
        handles.push(toMatlab(instance, args[k], hints[k]));
      }
      results = instance.call(entry, instance.context, count, handles);
      return results.map((result) => fromMatlab(instance, result));
    } finally {
      instance.destroyAll(handles);
      instance.destroyAll(results);
    }
  });
}

export function describeLibrary(getInstance: () => Instance, output: Output): Library {
  return {
    get onOutput() {
      return output.callback;
    },
    set onOutput(callback) {
      output.callback = callback;
    },
    get memoryBytes() {
      return getInstance().api.memory.buffer.byteLength;
    },
  };
}
