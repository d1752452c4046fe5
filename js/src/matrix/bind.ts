// The functions of the table, as the generated bindings call them.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import { checkResultCount } from "../runtime/errors.js";
import { takeFromMatlab } from "../runtime/fromMatlab.js";
import { maxValues } from "../runtime/instance.js";
import type { Input, MatlabFunction } from "../runtime/types.js";
import { enter } from "./engine.js";
import { apply, Matrix } from "./matrix.js";

export type MatrixFunction<Arguments extends Input[]> = MatlabFunction<Arguments, Matrix, Matrix>;

export function bind<Arguments extends Input[]>(position: number): MatrixFunction<Arguments> {
  const first = (...args: Arguments) => {
    const instance = enter();
    return new Matrix(instance, apply(instance, position, 1, args)[0]);
  };
  first.results = (count: number, ...args: Arguments) => {
    checkResultCount(count, maxValues);
    const instance = enter();
    return apply(instance, position, count, args).map((handle) => new Matrix(instance, handle));
  };
  return first;
}

/** For a function that always gives a real scalar. */
export function bindScalar(position: number): (...args: Input[]) => never {
  return (...args) => {
    const instance = enter();
    return takeFromMatlab(instance, apply(instance, position, 1, args)[0]) as never;
  };
}
