// One running module, with its context.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import type { Api, Entry, Handle, Pointer, Status } from "./api.js";
import { classNames, storageOf } from "./classes.js";
import { MatlabError } from "./errors.js";
import type { Output } from "./output.js";
import type { ClassName, Layout, TypedArray } from "./types.js";
import { createWasi } from "./wasi.js";

/** The scratch area holds this many arguments, then as many results. */
export const maxValues = 256;
const maxRank = 32;

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();

/** A layout, and the number of elements. Values that do not cross have no `className`. */
export interface Description extends Omit<Layout, "className"> {
  readonly className: ClassName | undefined;
  readonly size: number;
}

export class Instance {
  readonly api: Api;
  readonly context: Pointer;
  /** After a trap the module's state is unknown, and its owner must start another. */
  isBroken = false;
  private readonly scratch: Pointer;
  private wordView = new Int32Array();
  private realView = new Float64Array();

  constructor(
    module: WebAssembly.Module,
    private readonly output: Output,
  ) {
    const write = (text: Pointer, length: number, isError: number) => {
      const bytes = new Uint8Array(this.api.memory.buffer, text >>> 0, length >>> 0);
      output.write(decoder.decode(bytes), isError ? "stderr" : "stdout");
    };
    this.api = new WebAssembly.Instance(module, {
      host: { write },
      wasi_snapshot_preview1: createWasi(module, () => this.api.memory.buffer),
    }).exports as unknown as Api;
    this.api._initialize();
    this.context = this.api.matWasmCreateContext();
    this.scratch = this.api.matWasmGetScratch();
  }

  /** Growth detaches the views of memory, so these must be read afresh after each call. */
  private get words(): Int32Array {
    if (this.wordView.length === 0) this.wordView = new Int32Array(this.api.memory.buffer);
    return this.wordView;
  }
  private get reals(): Float64Array {
    if (this.realView.length === 0) this.realView = new Float64Array(this.api.memory.buffer);
    return this.realView;
  }

  /** Calls a function, which borrows `args`. Asked for no result, it gives none. */
  call(entry: Entry, target: Pointer, numResults: number, args: readonly Handle[]): Handle[] {
    if (args.length > maxValues)
      throw new RangeError(`A call takes at most ${maxValues} arguments.`);
    const first = this.scratch >>> 2;
    let { words } = this;
    for (let k = 0; k < args.length; ++k) words[first + k] = args[k];
    const outs = numResults ? this.scratch + 4 * maxValues : 0;
    let status;
    try {
      status = entry(target, numResults, outs, args.length, this.scratch);
    } catch (trap) {
      throw this.abandon(trap);
    }
    const results: Handle[] = [];
    words = this.words;
    for (let k = 0; k < numResults; ++k) results.push(words[first + maxValues + k]);
    this.finish(status, results);
    return results;
  }

  /** Runs any other function of the API that may run the program's code. */
  run(action: () => Status): void {
    let status;
    try {
      status = action();
    } catch (trap) {
      throw this.abandon(trap);
    }
    this.finish(status, []);
  }

  private finish(status: Status, results: readonly Handle[]): void {
    const error = status ? this.getError() : undefined;
    try {
      this.output.finish();
    } catch (thrown) {
      this.destroyAll(results);
      throw thrown;
    }
    if (error) throw error;
  }

  private abandon(trap: unknown): MatlabError {
    this.isBroken = true;
    return new MatlabError(
      trap instanceof WebAssembly.RuntimeError ? "MatDialect:trap" : "MATLAB:lang:StackOverflow",
      `WebAssembly stopped the call, and the module has lost its state: ${String(trap)}`,
    );
  }

  getError(): MatlabError {
    const { api, context } = this;
    const frames = Array.from({ length: api.matErrorGetNumFrames(context) }, (_, k) => ({
      name: this.readText(api.matErrorGetFunction(context, k)),
      file: this.readText(api.matErrorGetFile(context, k)),
      line: api.matErrorGetLine(context, k),
    }));
    return new MatlabError(
      this.readText(api.matErrorGetIdentifier(context)),
      this.readText(api.matErrorGetMessage(context)),
      frames,
    );
  }

  /** Gives `pointer`, or throws the error that a null one stands for. */
  check(pointer: Pointer): Pointer {
    if (!pointer) throw this.getError();
    return pointer;
  }

  destroy(value: Handle): void {
    if (!this.isBroken) this.api.matValueDestroy(value);
  }

  destroyAll(values: readonly Handle[]): void {
    for (const value of values) this.destroy(value);
  }

  /** Lends `value` to `use`, and then destroys it. */
  consume<T>(value: Handle, use: (value: Handle) => T): T {
    try {
      return use(value);
    } finally {
      this.destroy(value);
    }
  }

  readText(text: Pointer): string {
    const bytes = new Uint8Array(this.api.memory.buffer, text >>> 0);
    return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /** Lends `use` the text as a C string. */
  withText<T>(text: string, use: (text: Pointer) => T): T {
    if (text.includes("\0"))
      throw new TypeError("A name or a program cannot hold a null character.");
    const bytes = encoder.encode(`${text}\0`);
    return this.consume(this.createArray("uint8", [1, bytes.length]), (array) => {
      this.getElements(array, "uint8", bytes.length).set(bytes as never);
      return use(this.api.matArrayGetData(array));
    });
  }

  describe(value: Handle): Description {
    this.api.matWasmDescribe(value, this.scratch);
    const { reals } = this;
    const at = this.scratch >>> 3;
    const shape: number[] = [];
    for (let k = 0; k < reals[at + 3]; ++k) shape.push(reals[at + 4 + k]);
    return {
      className: classNames[reals[at]],
      complex: reals[at + 1] !== 0,
      size: reals[at + 2],
      shape,
    };
  }

  /** The element of a double array at `place`, from zero. */
  getDouble(array: Handle, place = 0): number {
    const data = this.api.matArrayGetData(array);
    return this.reals[(data >>> 3) + place];
  }

  /** A view of `length` numbers of a plain array, which lasts until the next call. */
  getElements(array: Handle, className: ClassName, length: number): TypedArray {
    const Storage = storageOf[className] ?? Uint8Array;
    const data = this.api.matArrayGetData(array) >>> 0;
    return new Storage(this.api.memory.buffer, data, length);
  }

  /** An array of zeros, of empty cells, of missing strings, or of structs without fields. */
  createArray(className: ClassName, shape: readonly number[], complex = false): Handle {
    const { api, context, scratch } = this;
    const rank = shape.length;
    if (rank > maxRank || !shape.every((extent) => Number.isSafeInteger(extent) && extent >= 0)) {
      throw new RangeError(`A shape has at most ${maxRank} whole numbers, none negative.`);
    }
    const { words } = this;
    shape.forEach((extent, k) => {
      words[(scratch >>> 2) + 2 * k] = extent;
      words[(scratch >>> 2) + 2 * k + 1] = extent / 2 ** 32;
    });
    if (className === "cell") return this.check(api.matCellCreate(context, rank, scratch));
    if (className === "string") return this.check(api.matStringsCreate(context, rank, scratch));
    if (className === "struct") return this.check(api.matStructCreate(context, rank, scratch));
    const cls = classNames.indexOf(className);
    return this.check(api.matArrayCreate(context, cls, Number(complex), rank, scratch, 0));
  }
}

/** Gives the running instance of `module`, and a new one after a trap. */
export function keepRunning(module: WebAssembly.Module, output: Output): () => Instance {
  let instance = new Instance(module, output);
  return () => (instance.isBroken ? (instance = new Instance(module, output)) : instance);
}
