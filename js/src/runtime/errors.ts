// MATLAB's errors as JavaScript's.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import type * as types from "./types.js";

export class MatlabError extends Error implements types.MatlabError {
  override readonly name = "MatlabError";

  constructor(
    readonly identifier: string,
    message: string,
    readonly frames: readonly types.StackFrame[] = [],
  ) {
    super(message);
    // V8 starts a stack with the message, and other engines do not.
    const stack = this.stack ?? "";
    const callers = stack.replace(`Error: ${message}\n`, "").replace(/^Matlab/, "");
    const lines = frames.map(({ name, file, line }) => `    at ${name} (${file}:${line})\n`);
    this.stack = `MatlabError: ${message}\n${lines.join("")}${callers}`;
  }
}

export function checkResultCount(count: number, most: number): void {
  if (!Number.isInteger(count) || count < 0) {
    throw new RangeError("The number of results must be a whole number, zero or more.");
  }
  if (count > most) throw new MatlabError("MATLAB:TooManyOutputs", "Too many output arguments.");
}
