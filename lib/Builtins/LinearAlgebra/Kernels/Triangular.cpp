// Forward and back substitution.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "LinearAlgebra/Kernels/Unblocked.h"

#ifndef __wasm__
#include <cblas.h>
#endif

using namespace mat::runtime::algebra;

#ifndef __wasm__

template <typename T>
static void solveLarge(Block<T> a, Triangle triangle, Form form, Block<T> b) {
  auto side = triangle == Triangle::Upper ? CblasUpper : CblasLower;
  auto transpose = form == Form::Plain ? CblasNoTrans : CblasConjTrans;
  auto unit = triangle == Triangle::UnitLower ? CblasUnit : CblasNonUnit;
  const T one = 1;
  if constexpr (std::is_same_v<T, Complex>)
    cblas_ztrsm(CblasColMajor, CblasLeft, side, transpose, unit, b.rows,
                b.columns, &one, a.data, a.stride, b.data, b.stride);
  else if (b.columns == 1)
    cblas_dtrsv(CblasColMajor, side, transpose, unit, b.rows, a.data, a.stride,
                b.data, 1);
  else
    cblas_dtrsm(CblasColMajor, CblasLeft, side, transpose, unit, b.rows,
                b.columns, one, a.data, a.stride, b.data, b.stride);
}

#else

/// Halves the system, so that most of the work is in one product.
template <typename T>
static void solveLarge(Block<T> a, Triangle triangle, Form form, Block<T> b) {
  int64_t half = b.rows / 2, rest = b.rows - half;
  bool upper = triangle == Triangle::Upper;
  Block<T> first = a.block(0, 0, half, half);
  Block<T> second = a.block(half, half, rest, rest);
  Block<T> x = b.block(0, 0, half, b.columns);
  Block<T> y = b.block(half, 0, rest, b.columns);
  if (upper == (form == Form::Plain)) {
    std::swap(first, second);
    std::swap(x, y);
  }
  solveTriangular(first, triangle, form, x);
  multiply(upper ? a.block(0, half, half, rest) : a.block(half, 0, rest, half),
           x, y, Update::Subtract, form);
  solveTriangular(second, triangle, form, y);
}

#endif

namespace mat::runtime::algebra {

template <typename T>
void solveTriangular(Block<T> a, Triangle triangle, Form form, Block<T> b) {
  if (b.rows > 16 && b.columns > 0)
    return solveLarge(a, triangle, form, b);
  for (int64_t j = 0; j < b.columns; ++j)
    substitute(a, triangle, form, b.column(j));
}

#define INSTANTIATE(T)                                                         \
  template void solveTriangular(Block<T>, Triangle, Form, Block<T>);
MAT_FOR_EACH_FIELD(INSTANTIATE)

} // namespace mat::runtime::algebra
