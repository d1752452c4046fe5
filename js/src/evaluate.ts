// Running MATLAB text. This entry point loads the parser and every builtin.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import { takeFromMatlab } from "./runtime/fromMatlab.js";
import { bindExport } from "./runtime/functions.js";
import { keepRunning } from "./runtime/instance.js";
import { loadModule } from "./runtime/load.js";
import { Output } from "./runtime/output.js";
import { toMatlab } from "./runtime/toMatlab.js";
import type { Input, MatlabFunction, OutputCallback, Value } from "./runtime/types.js";

export { MatlabError } from "./runtime/errors.js";

const output = new Output();
const module = await loadModule(new URL("../wasm/evaluate.wasm", import.meta.url));
const getInstance = keepRunning(module, output);

/**
 * Runs a script, whose variables stay for the next one, and gives all that it printed.
 * `onOutput` gets that as it comes, also if the script then fails.
 */
export function evaluate(source: string, onOutput?: OutputCallback): string {
  const instance = getInstance();
  const outer = output.callback;
  let printed = "";
  output.callback = (text, stream) => {
    printed += text;
    onOutput?.(text, stream);
  };
  try {
    instance.withText(source, (code) => {
      instance.run(() => instance.api.matContextEvaluate(instance.context, code));
    });
  } finally {
    output.callback = outer;
  }
  return printed;
}

export function getVariable(name: string): Value {
  const instance = getInstance();
  const value = instance.withText(name, (text) =>
    instance.check(instance.api.matContextGetVariable(instance.context, text)),
  );
  return takeFromMatlab(instance, value);
}

export function setVariable(name: string, input: Input): void {
  const instance = getInstance();
  instance.consume(toMatlab(instance, input), (value) => {
    instance.withText(name, (text) => {
      instance.run(() => instance.api.matContextSetVariable(instance.context, text, value));
    });
  });
}

/** Calls any builtin by its name. */
export const feval: MatlabFunction<[name: string, ...args: Input[]], Value> = bindExport(
  getInstance,
  "callByName",
  Infinity,
);
