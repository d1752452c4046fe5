// An array that lives in the memory of the module.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// <reference lib="esnext.disposable" preserve="true" />

import type { Handle } from "../runtime/api.js";
import { toScalar } from "../runtime/classes.js";
import { MatlabError } from "../runtime/errors.js";
import { fromMatlab, withLayout } from "../runtime/fromMatlab.js";
import { countGiven } from "../runtime/functions.js";
import type { Description, Instance } from "../runtime/instance.js";
import { toMatlab } from "../runtime/toMatlab.js";
import type { ClassName, Convertible, Input, Layout, TypedArray, Value } from "../runtime/types.js";
import { enter, getFunction, whileViewing } from "./engine.js";
import { adopt, Resource } from "./lifetime.js";

/** A position from one, several of them, a mask, or ":" for all. */
export type Subscript = number | ":" | readonly number[] | readonly boolean[] | TypedArray | Matrix;

export type Nested = (number | bigint | boolean | string | Nested)[];

/** The first rows of the table of functions. */
const indexFunction = 0;
const assignFunction = 1;

/** Calls a function of the table, and gives the handles of its results. */
export function apply(instance: Instance, position: number, count: number, args: readonly Input[]) {
  const handles: Handle[] = [];
  const given = countGiven(args);
  try {
    for (let k = 0; k < given; ++k) {
      const argument = args[k];
      handles.push(argument instanceof Matrix ? getHandle(argument) : toMatlab(instance, argument));
    }
    return instance.call(
      instance.api.matFunctionCall,
      getFunction(instance, position),
      count,
      handles,
    );
  } finally {
    for (let k = 0; k < handles.length; ++k) {
      if (!(args[k] instanceof Matrix)) instance.destroy(handles[k]);
    }
  }
}

function getHandle({ resource }: Matrix): Handle {
  if (!resource.handle) throw new Error("This matrix has been disposed.");
  if (resource.instance.isBroken) throw new Error("This matrix was lost when the module trapped.");
  return resource.handle;
}

/** An array of any rank, in column order. Positions and dimensions count from one. */
export class Matrix implements Convertible {
  /** @internal */
  readonly resource: Resource;
  private description: Description | undefined = undefined;

  /** @internal Takes over `handle`. */
  constructor(instance: Instance, handle: Handle) {
    this.resource = new Resource(instance, handle);
    adopt(this);
  }

  private describe(): Description {
    const handle = getHandle(this);
    if (!this.description) {
      this.description = this.resource.instance.describe(handle);
      Object.freeze(this.description.shape);
    }
    return this.description;
  }

  get shape(): readonly number[] {
    return this.describe().shape;
  }
  /** The number of elements. */
  get size(): number {
    return this.describe().size;
  }
  get className(): ClassName | undefined {
    return this.describe().className;
  }
  get complex(): boolean {
    return this.describe().complex;
  }

  /** @internal The elements, until the next call into the module. */
  getElements(forWriting = false): TypedArray & Layout {
    const { className, complex, shape, size } = this.describe();
    const { instance, handle } = this.resource;
    if (!className || !instance.api.matArrayGetData(handle)) {
      throw new TypeError("This matrix does not hold numbers: use toValue().");
    }
    if (forWriting) enter().check(instance.api.matArrayGetMutableData(handle));
    const elements = instance.getElements(handle, className, complex ? 2 * size : size);
    return withLayout(elements, { className, complex, shape });
  }

  /** The place in column order of a real element. One subscript counts through all elements. */
  private locate(subscripts: readonly number[]): number {
    const { complex, shape, size } = this.describe();
    if (complex) throw new TypeError("This matrix is complex: use real() and imag().");
    let place = 0;
    let stride = 1;
    for (let dim = 0; dim < subscripts.length; ++dim) {
      const extent = dim + 1 < subscripts.length ? (shape[dim] ?? 1) : size / stride;
      const subscript = subscripts[dim];
      if (!(Number.isInteger(subscript) && subscript >= 1 && subscript <= extent)) {
        const message = `Index in position ${dim + 1} must be a whole number from 1 to ${extent || 0}.`;
        throw new MatlabError("MATLAB:badsubscript", message);
      }
      place += (subscript - 1) * stride;
      stride *= extent;
    }
    return place;
  }

  /** One real element, as a number. */
  get(first: number, ...rest: number[]): number {
    const place = this.locate([first, ...rest]);
    const { instance, handle } = this.resource;
    return this.className === "double"
      ? instance.getDouble(handle, place)
      : Number(this.getElements()[place]);
  }

  /** The only element. */
  item(): number {
    if (this.size !== 1) throw new RangeError(`This matrix has ${this.size} elements, not one.`);
    return this.get(1);
  }

  /** `A(i, j, ...)` */
  index(...subscripts: Subscript[]): Matrix {
    const instance = enter();
    return new Matrix(instance, apply(instance, indexFunction, 1, [this, ...subscripts])[0]);
  }

  /** A copy in which `A(i, j, ...) = value`. It grows if it must. */
  assign(subscripts: readonly Subscript[], value: Input): Matrix {
    const instance = enter();
    return new Matrix(
      instance,
      apply(instance, assignFunction, 1, [this, value, ...subscripts])[0],
    );
  }

  /** Lends the elements to `use`, as `view` does. */
  view<T>(use: (elements: TypedArray & Layout) => T): T {
    return view([this], use);
  }

  /** A copy of the elements. */
  toTypedArray(): TypedArray & Layout {
    const elements = this.getElements();
    return withLayout(elements.slice(), elements);
  }

  /** A copy as an array of rows, nested as deep as the rank. */
  toArray(): Nested {
    if (this.complex) throw new TypeError("This matrix is complex: use real() and imag().");
    const elements = this.getElements();
    const { className, shape } = elements;
    const nest = (dim: number, place: number, stride: number): Nested =>
      Array.from({ length: shape[dim] }, (_, k) =>
        dim + 1 < shape.length
          ? nest(dim + 1, place + k * stride, stride * shape[dim])
          : toScalar(elements[place + k * stride], className),
      );
    return nest(0, 0, 1);
  }

  /** A copy in the form that a compiled function would give. */
  toValue(): Value {
    return fromMatlab(enter(), getHandle(this));
  }

  /** What a compiled function gets in place of this. */
  toMatlab(): Input {
    return this.toValue();
  }

  toString(): string {
    if (!this.resource.handle) return "disposed Matrix";
    return `${this.shape.join("x")} ${this.complex ? "complex " : ""}${this.className ?? "opaque"} Matrix`;
  }

  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return `[${this.toString()}]`;
  }

  /** Lets this outlive every scope. */
  keep(): this {
    this.resource.isKept = true;
    return this;
  }

  /** Frees the memory now. A second call does nothing. */
  dispose(): void {
    if (viewed.includes(this)) throw new Error("A matrix cannot be disposed while it is viewed.");
    this.resource.free();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }
}

let viewed: readonly Matrix[] = [];

/** A copy of `input`. With `shape`, its elements fill that shape in column order. */
export function matrix(input: Input, shape?: readonly number[]): Matrix {
  const instance = enter();
  if (!shape) return new Matrix(instance, toMatlab(instance, input));
  const flat = matrix(input);
  try {
    const { className, complex } = flat;
    const data = flat.toTypedArray();
    return matrix({ data, shape, className, complex });
  } finally {
    flat.dispose();
  }
}

/**
 * Lends `use` the elements of each matrix, for reading and writing, without a copy. Until it
 * returns, whatever could move them throws. They must not be kept beyond that, so a
 * view that `use` returns is copied.
 */
export function view<T>(
  matrices: readonly Matrix[],
  use: (...elements: (TypedArray & Layout)[]) => T,
): T {
  // Unsharing one may move the memory under another.
  for (const each of matrices) each.getElements(true);
  const elements = matrices.map((each) => each.getElements());
  viewed = matrices;
  try {
    const result = whileViewing(() => use(...elements));
    if (result instanceof Promise) throw new TypeError("A view cannot be asynchronous.");
    const isView = ArrayBuffer.isView(result) && result.buffer === elements[0]?.buffer;
    return isView ? ((result as unknown as TypedArray).slice() as T) : result;
  } finally {
    viewed = [];
  }
}
