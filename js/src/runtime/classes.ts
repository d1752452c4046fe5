// MATLAB's classes, and the typed arrays that hold their elements.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import type { ClassName, TypedArray } from "./types.js";

/** In the order of `MatClass`. Values of those without a name do not cross. */
export const classNames: readonly (ClassName | undefined)[] = [
  undefined,
  "double",
  "single",
  "int8",
  "int16",
  "int32",
  "int64",
  "uint8",
  "uint16",
  "uint32",
  "uint64",
  "logical",
  "char",
  undefined,
  "string",
  "cell",
  "struct",
];

export interface TypedArrayType {
  new (length: number): TypedArray;
  new (buffer: ArrayBufferLike, offset: number, length: number): TypedArray;
  readonly BYTES_PER_ELEMENT: number;
}

export const storageOf: Partial<Record<ClassName, TypedArrayType>> = {
  double: Float64Array,
  single: Float32Array,
  int8: Int8Array,
  int16: Int16Array,
  int32: Int32Array,
  int64: BigInt64Array,
  uint8: Uint8Array,
  uint16: Uint16Array,
  uint32: Uint32Array,
  uint64: BigUint64Array,
  logical: Uint8Array,
  char: Uint16Array,
};

/** One element of `className`, as JavaScript would have it. */
export function toScalar(element: number | bigint, className: ClassName) {
  if (className === "logical") return element !== 0;
  return className === "char" ? String.fromCharCode(Number(element)) : element;
}
