// The matrix library.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import { getInstance, output } from "./matrix/engine.js";
import { describeLibrary } from "./runtime/functions.js";

export * from "./generated/builtins.js";
export { scope } from "./matrix/lifetime.js";
export { matrix, Matrix, type Nested, type Subscript, view } from "./matrix/matrix.js";
export { MatlabError } from "./runtime/errors.js";
export type { ClassName, Input, Layout, Library, TypedArray, Value } from "./runtime/types.js";

/** Warnings go to its `onOutput`. */
export default describeLibrary(getInstance, output);
