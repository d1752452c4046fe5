// The values that cross between JavaScript and MATLAB.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

export type ClassName =
  | "double"
  | "single"
  | "int8"
  | "int16"
  | "int32"
  | "int64"
  | "uint8"
  | "uint16"
  | "uint32"
  | "uint64"
  | "logical"
  | "char"
  | "string"
  | "cell"
  | "struct";

export type TypedArray =
  | Float64Array
  | Float32Array
  | Int8Array
  | Int16Array
  | Int32Array
  | BigInt64Array
  | Uint8Array
  | Uint8ClampedArray
  | Uint16Array
  | Uint32Array
  | BigUint64Array;

/** What makes a flat list of elements, in column order, a MATLAB array. */
export interface Layout {
  readonly shape: readonly number[];
  readonly className: ClassName;
  /** Real and imaginary parts alternate. */
  readonly complex: boolean;
}

/** An object that stands for an input, as a `Matrix` does. */
export interface Convertible {
  toMatlab(): Input;
}

/** What a MATLAB function takes. */
export type Input =
  | number
  | bigint
  | boolean
  | string
  | null
  | undefined
  | TypedArray
  | Convertible
  | readonly Input[]
  | { readonly [field: string]: Input };

/** What a MATLAB function gives. */
export type Value =
  | number
  | bigint
  | boolean
  | string
  | null
  | (TypedArray & Layout)
  | (Value[] & Layout)
  | { [field: string]: Value };

export interface StackFrame {
  readonly name: string;
  readonly file: string;
  readonly line: number;
}

/** An `Error` whose `name` is "MatlabError". */
export interface MatlabError extends Error {
  readonly identifier: string;
  /** Innermost first. */
  readonly frames: readonly StackFrame[];
}

export type OutputCallback = (text: string, stream: "stdout" | "stderr") => void;

/** The default export of a compiled library. */
export interface Library {
  /** Receives what the code prints. Without it, that goes to the console. */
  onOutput: OutputCallback | undefined;
  /** The size of the module's memory, which never shrinks. */
  readonly memoryBytes: number;
}

export interface MatlabFunction<Arguments extends unknown[], First, Any = Value> {
  /** Gives the first result. */
  (...args: Arguments): First;
  /** Asks for `count` results, as `[a, b] = f(...)` asks for two. */
  results(count: number, ...args: Arguments): Any[];
}
