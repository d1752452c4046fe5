// The same for a library of scalar functions, which holds no runtime.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import { classNames, storageOf, toScalar } from "../runtime/classes.js";
import { MatlabError } from "../runtime/errors.js";
import { makeFunction } from "../runtime/functions.js";
import { loadModule } from "../runtime/load.js";
import type { Hint } from "../runtime/toMatlab.js";
import type { Input, Library } from "../runtime/types.js";

/** Writes a tag and a payload for each result, and gives whether a guess was wrong. */
type Entry = (results: number, nargout: number, ...args: number[]) => number;

function checkArguments(
  name: string,
  args: readonly Input[],
  count: number,
): asserts args is number[] {
  const wrong = args.findIndex((argument) => typeof argument !== "number");
  if (args.length === count && wrong < 0) return;
  throw new MatlabError(
    "MatDialect:export:type",
    args.length === count
      ? `Argument ${wrong + 1} of '${name}' must be a number.`
      : `'${name}' was exported with ${count} argument${count === 1 ? "" : "s"}, not ${args.length}.`,
  );
}

export async function load(url: URL) {
  const { exports } = await WebAssembly.instantiate(await loadModule(url));
  // This memory never grows.
  const { buffer } = exports.memory as WebAssembly.Memory;
  const results = (exports.mat_results as WebAssembly.Global).value as number;
  const tags = new Uint32Array(buffer, results);
  const reals = new Float64Array(buffer, results);

  function readResult(k: number) {
    const className = classNames[tags[4 * k]] ?? "double";
    if (className === "double") return reals[2 * k + 1];
    const Storage = storageOf[className] ?? Float64Array;
    return toScalar(new Storage(buffer, results + 16 * k + 8, 1)[0], className);
  }

  function bind(name: string, numResults: number, hints: readonly Hint[]) {
    const plain = exports[`mat_plain_${name}`] as Entry;
    const guessing = (exports[`mat_guessing_${name}`] as Entry | undefined) ?? plain;
    return makeFunction(name, numResults, (count, args) => {
      checkArguments(name, args, hints.length);
      if (guessing(results, count, ...args)) plain(results, count, ...args);
      const values = [];
      for (let k = 0; k < count; ++k) values.push(readResult(k));
      return values;
    });
  }

  const library: Library = { onOutput: undefined, memoryBytes: buffer.byteLength };
  return { library, bind };
}
