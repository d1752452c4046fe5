// What a module exports: include/MatDialect-c/Runtime.h, and lib/Wasm/Host.cpp.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/** Addresses arrive as signed numbers, so they need `>>> 0` before use as such. */
export type Pointer = number;
/** A `MatValue`. Zero says that the context holds an error. */
export type Handle = number;
/** Zero for success. */
export type Status = number;

/** `matFunctionCall`, which starts with a handle, or an export, which starts with the context. */
export type Entry = (
  target: Pointer,
  numResults: number,
  results: Pointer,
  numArguments: number,
  args: Pointer,
) => Status;

export interface Api {
  readonly memory: WebAssembly.Memory;
  readonly _initialize: () => void;
  readonly matWasmCreateContext: () => Pointer;
  readonly matWasmGetScratch: () => Pointer;
  readonly matWasmDescribe: (value: Handle, description: Pointer) => void;
  readonly matWasmGetFieldName: (context: Pointer, structure: Handle, field: number) => Handle;

  readonly matErrorGetIdentifier: (context: Pointer) => Pointer;
  readonly matErrorGetMessage: (context: Pointer) => Pointer;
  readonly matErrorGetNumFrames: (context: Pointer) => number;
  readonly matErrorGetFunction: (context: Pointer, frame: number) => Pointer;
  readonly matErrorGetFile: (context: Pointer, frame: number) => Pointer;
  readonly matErrorGetLine: (context: Pointer, frame: number) => number;

  readonly matValueDestroy: (value: Handle) => void;
  readonly matValueGetClassName: (value: Handle) => Pointer;
  readonly matDoubleCreate: (context: Pointer, number: number) => Handle;
  readonly matArrayCreate: (
    context: Pointer,
    cls: number,
    isComplex: number,
    rank: number,
    extents: Pointer,
    data: Pointer,
  ) => Handle;
  readonly matArrayGetData: (array: Handle) => Pointer;
  readonly matArrayGetMutableData: (array: Handle) => Pointer;

  readonly matStringsCreate: (context: Pointer, rank: number, extents: Pointer) => Handle;
  readonly matCellCreate: (context: Pointer, rank: number, extents: Pointer) => Handle;
  readonly matElementGet: (array: Handle, position: bigint) => Handle;
  readonly matElementSet: (array: Handle, position: bigint, element: Handle) => Status;
  readonly matStructCreate: (context: Pointer, rank: number, extents: Pointer) => Handle;
  readonly matStructGetNumFields: (structure: Handle) => number;
  readonly matStructGetFieldAt: (structure: Handle, position: bigint, field: number) => Handle;
  readonly matStructSetField: (
    structure: Handle,
    position: bigint,
    name: Pointer,
    value: Handle,
  ) => Status;
  readonly matFunctionCall: Entry;

  // Only in a module that holds the evaluator.
  readonly matContextEvaluate: (context: Pointer, code: Pointer) => Status;
  readonly matContextGetVariable: (context: Pointer, name: Pointer) => Handle;
  readonly matContextSetVariable: (context: Pointer, name: Pointer, value: Handle) => Status;
}
