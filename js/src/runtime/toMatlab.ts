// JavaScript's values as MATLAB's.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import type { Handle, Status } from "./api.js";
import { classNames, storageOf } from "./classes.js";
import type { Instance } from "./instance.js";
import type { ClassName, Convertible, Input, Layout, TypedArray } from "./types.js";

/** What `--export` says of a parameter. It settles only what a value leaves open. */
export interface Hint {
  readonly className?: ClassName;
  readonly column?: boolean;
}

type Fields = Readonly<Record<string, Input>>;
type Scalar = number | bigint | boolean;

const maxDepth = 200;

/** By name, because an array from another realm is no instance of our constructors. */
const classOfStorage = new Map<string, ClassName>([["Uint8ClampedArray", "uint8"]]);
for (const name of classNames.slice().reverse()) {
  const Storage = name && storageOf[name];
  if (Storage) classOfStorage.set(new Storage(0)[Symbol.toStringTag], name);
}

const isList = (value: unknown): value is readonly Input[] => Array.isArray(value);

const isTyped = (value: unknown): value is TypedArray =>
  ArrayBuffer.isView(value) && !(value instanceof DataView);

const isConvertible = (value: object): value is Convertible =>
  typeof (value as Partial<Convertible>).toMatlab === "function";

/** `{ data, shape }` is an array, and not a struct. */
const isWrapped = (value: object): value is { data: TypedArray } & Partial<Layout> =>
  isTyped((value as Fields).data) && isList((value as Fields).shape);

const isStruct = (value: unknown): value is Fields =>
  Object.prototype.toString.call(value) === "[object Object]" &&
  !isConvertible(value as object) &&
  !isWrapped(value as object);

function getShape(given: Partial<Layout>, size: number, hint: Hint): readonly number[] {
  const shape = given.shape ?? (hint.column ? [size, 1] : [1, size]);
  if (shape.reduce((product, extent) => product * extent, 1) !== size) {
    throw new RangeError(`The shape [${shape.join(", ")}] does not have ${size} elements.`);
  }
  return shape;
}

/** Gives `array` once `fill` has run. */
function filled(instance: Instance, array: Handle, fill: (array: Handle) => void): Handle {
  try {
    fill(array);
  } catch (error) {
    instance.destroy(array);
    throw error;
  }
  return array;
}

function fromTyped(instance: Instance, data: TypedArray, given: Partial<Layout>, hint: Hint) {
  const stored = classOfStorage.get(data[Symbol.toStringTag]);
  const { className = stored, complex = false } = given;
  if (!stored || !className || storageOf[className] !== storageOf[stored]) {
    throw new TypeError(
      `A ${data[Symbol.toStringTag]} cannot hold the class ${className ?? "it has"}.`,
    );
  }
  const shape = getShape(given, complex ? data.length / 2 : data.length, hint);
  return filled(instance, instance.createArray(className, shape, complex), (array) => {
    const source =
      className === "logical" ? (data as Uint8Array).map((x) => Number(x !== 0)) : data;
    instance.getElements(array, className, data.length).set(source as never);
  });
}

/** `elements` in the class `className`, unless that would change a whole number. */
function pack(elements: readonly Scalar[], className: ClassName): TypedArray | undefined {
  const Storage = storageOf[className];
  if (!Storage || className === "char") return undefined;
  const isFloat = className === "double" || className === "single";
  const isWide = className.endsWith("64");
  const data = new Storage(elements.length);
  for (let k = 0; k < elements.length; ++k) {
    const element = elements[k];
    if ((typeof element === "boolean") !== (className === "logical")) return undefined;
    if (typeof element === "bigint" ? isFloat : !isFloat && !Number.isInteger(+element))
      return undefined;
    const exact = isWide ? BigInt(element) : Number(element);
    data[k] = exact;
    if (!isFloat && data[k] !== exact) return undefined;
  }
  return data;
}

function fromScalars(
  instance: Instance,
  elements: readonly Scalar[],
  given: Partial<Layout>,
  hint: Hint,
) {
  const first = elements[0];
  const natural: ClassName[] =
    typeof first === "bigint"
      ? ["int64", "uint64"]
      : [typeof first === "boolean" ? "logical" : "double"];
  for (const className of hint.className ? [hint.className, ...natural] : natural) {
    const data = pack(elements, className);
    if (data) return fromTyped(instance, data, { shape: given.shape, className }, hint);
  }
  throw new RangeError("A bigint does not fit in 64 bits.");
}

/** The elements in column order, if `list` is rectangular and holds scalars of one type. */
function flatten(list: readonly Input[]): { shape: number[]; elements: Scalar[] } | undefined {
  const shape: number[] = [];
  let first: Input = list;
  for (; isList(first) && !("className" in first) && shape.length < 32; first = first[0]) {
    shape.push(first.length);
  }
  const type = typeof first;
  if (type !== "number" && type !== "boolean" && type !== "bigint") return undefined;
  const isRectangular = (item: Input, dim: number): boolean =>
    dim === shape.length
      ? typeof item === type
      : isList(item) &&
        item.length === shape[dim] &&
        item.findIndex((part) => !isRectangular(part, dim + 1)) < 0;
  if (!isRectangular(list, 0)) return undefined;

  const elements = new Array<Scalar>(shape.reduce((product, extent) => product * extent));
  const place = (item: Input, dim: number, position: number, stride: number) => {
    if (!isList(item)) elements[position] = item as Scalar;
    else
      item.forEach((part, k) => place(part, dim + 1, position + k * stride, stride * shape[dim]));
  };
  place(list, 0, 0, 1);
  return { shape, elements };
}

function store(instance: Instance, input: Input, depth: number, set: (value: Handle) => Status) {
  instance.consume(toMatlab(instance, input, {}, depth + 1), (value) => {
    if (set(value)) throw instance.getError();
  });
}

function fromStructs(
  instance: Instance,
  list: readonly Input[],
  shape: readonly number[],
  depth: number,
) {
  if (!list.every(isStruct))
    throw new TypeError("Each element of a struct array must be an object.");
  return filled(instance, instance.createArray("struct", shape), (array) => {
    for (const name of new Set(list.flatMap((fields) => Object.keys(fields)))) {
      instance.withText(name, (text) => {
        list.forEach((fields, position) => {
          store(instance, Object.hasOwn(fields, name) ? fields[name] : null, depth, (value) =>
            instance.api.matStructSetField(array, BigInt(position), text, value),
          );
        });
      });
    }
  });
}

/** As with `jsondecode`, objects that have the same keys are a struct array. */
function haveSameFields(list: readonly Input[]): boolean {
  const keys = list.map((item) => isStruct(item) && Object.keys(item).sort().join());
  return keys.findIndex((key) => typeof key !== "string" || key !== keys[0]) < 0;
}

function fromList(
  instance: Instance,
  list: readonly Input[] & Partial<Layout>,
  hint: Hint,
  depth: number,
) {
  let className = list.className ?? hint.className;
  if (!className || storageOf[className]) {
    if (list.length === 0)
      return fromScalars(instance, [], className ? list : { shape: [0, 0] }, hint);
    const flat = flatten(list);
    if (flat) {
      const shape = flat.shape.length > 1 ? flat.shape : list.shape;
      return fromScalars(instance, flat.elements, { shape }, hint);
    }
    className = haveSameFields(list) ? "struct" : "cell";
  }
  const shape = getShape(list, list.length, hint);
  if (className === "struct") return fromStructs(instance, list, shape, depth);
  return filled(instance, instance.createArray(className, shape), (array) => {
    list.forEach((item, position) => {
      if (item === null || item === undefined) return;
      store(instance, item, depth, (value) =>
        instance.api.matElementSet(array, BigInt(position), value),
      );
    });
  });
}

function fromText(instance: Instance, text: string): Handle {
  const array = instance.createArray("char", [text ? 1 : 0, text.length]);
  const units = instance.getElements(array, "char", text.length);
  for (let k = 0; k < text.length; ++k) units[k] = text.charCodeAt(k);
  return array;
}

/** A copy of `input`, for the caller to destroy. */
export function toMatlab(instance: Instance, input: Input, hint: Hint = {}, depth = 0): Handle {
  if (typeof input === "number" && (hint.className ?? "double") === "double") {
    return instance.check(instance.api.matDoubleCreate(instance.context, input));
  }
  if (depth > maxDepth)
    throw new RangeError(`A value is circular, or nested over ${maxDepth} deep.`);
  if (input === null || input === undefined) return instance.createArray("double", [0, 0]);
  if (typeof input === "number" || typeof input === "boolean" || typeof input === "bigint") {
    return fromScalars(instance, [input], {}, hint);
  }
  if (typeof input === "string") {
    return hint.className === "string"
      ? fromList(instance, [input], hint, depth)
      : fromText(instance, input);
  }
  if (isTyped(input)) return fromTyped(instance, input, input as Partial<Layout>, hint);
  if (isList(input)) return fromList(instance, input, hint, depth);
  if (isStruct(input)) return fromStructs(instance, [input], [1, 1], depth);
  if (isConvertible(input)) return toMatlab(instance, input.toMatlab(), hint, depth + 1);
  const other: object = input;
  if (isWrapped(other)) return fromTyped(instance, other.data, other, hint);
  throw new TypeError(`${Object.prototype.toString.call(input)} has no form in MATLAB.`);
}
