// MATLAB's values as JavaScript's.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import type { Handle } from "./api.js";
import { toScalar } from "./classes.js";
import type { Description, Instance } from "./instance.js";
import type { ClassName, Layout, Value } from "./types.js";

/** The properties are not enumerable, so the array still compares and prints as a plain one. */
export function withLayout<T extends object>(elements: T, layout: Layout): T & Layout {
  return Object.defineProperties(elements, {
    shape: { value: layout.shape },
    className: { value: layout.className },
    complex: { value: layout.complex },
  }) as T & Layout;
}

/** Unlike a TextDecoder, this keeps unpaired surrogates. */
function decode(units: Uint16Array): string {
  const step = 4096;
  let text = "";
  for (let start = 0; start < units.length; start += step) {
    text += String.fromCharCode(...units.subarray(start, start + step));
  }
  return text;
}

function readPlain(instance: Instance, array: Handle, layout: Description & Layout): Value {
  const { className, complex, shape, size } = layout;
  if (className === "double" && size === 1 && !complex) return instance.getDouble(array);
  const elements = instance.getElements(array, className, complex ? 2 * size : size);
  if (className === "char" && shape.length === 2 && (shape[0] === 1 || shape[0] + shape[1] === 0)) {
    return decode(elements as Uint16Array);
  }
  return size === 1 && !complex
    ? toScalar(elements[0], className)
    : withLayout(elements.slice(), layout);
}

/** Gives a function that reads the element at a position of a container. */
function getReader(instance: Instance, array: Handle, className: ClassName) {
  const { api } = instance;
  const take = (value: Handle) => takeFromMatlab(instance, instance.check(value));
  if (className === "struct") {
    const names = Array.from(
      { length: api.matStructGetNumFields(array) },
      (_, field) => take(api.matWasmGetFieldName(instance.context, array, field)) as string,
    );
    return (position: bigint): Value =>
      Object.fromEntries(
        names.map((name, field) => [name, take(api.matStructGetFieldAt(array, position, field))]),
      );
  }
  return (position: bigint): Value => {
    const element = take(api.matElementGet(array, position));
    // A missing string arrives as [].
    return className === "string" && typeof element !== "string" ? null : element;
  };
}

/** A copy of `value`, which is borrowed. */
export function fromMatlab(instance: Instance, value: Handle): Value {
  const description = instance.describe(value);
  const { className, size } = description;
  if (!className) {
    const name = instance.readText(instance.api.matValueGetClassName(value));
    const kind = name === "double" || name === "logical" ? "sparse matrix" : name;
    throw new TypeError(`A MATLAB ${kind} has no form in JavaScript.`);
  }
  const layout = description as Description & Layout;
  if (className !== "cell" && className !== "struct" && className !== "string") {
    return readPlain(instance, value, layout);
  }
  const read = getReader(instance, value, className);
  if (size === 1 && className !== "cell") return read(0n);
  return withLayout(
    Array.from({ length: size }, (_, position) => read(BigInt(position))),
    layout,
  );
}

/** The same for a value that it takes over. */
export function takeFromMatlab(instance: Instance, value: Handle): Value {
  return instance.consume(value, () => fromMatlab(instance, value));
}
