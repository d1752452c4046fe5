// Elimination and substitution by plain loops, which unroll for a fixed order.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_BUILTINS_LINEARALGEBRA_KERNELS_UNBLOCKED_H
#define MATDIALECT_LIB_BUILTINS_LINEARALGEBRA_KERNELS_UNBLOCKED_H

#include "LinearAlgebra/Kernels/Kernels.h"

#include <algorithm>

namespace mat::runtime::algebra {

inline constexpr int64_t maxUnblockedOrder = 16;

/// For small matrices, and for those with NaN, which LAPACKE refuses.
template <typename T>
void eliminate(Block<T> a, int *swaps) {
  auto size = [](T x) {
    return std::abs(std::real(x)) + std::abs(std::imag(x));
  };
  for (int64_t k = 0; k < a.diagonalLength(); ++k) {
    int64_t pivot = k;
    for (int64_t i = k + 1; i < a.rows; ++i)
      if (size(a(i, k)) > size(a(pivot, k)))
        pivot = i;
    swaps[k] = int(pivot);
    if (a(pivot, k) == T())
      continue;
    for (int64_t j = 0; j < a.columns; ++j)
      std::swap(a(k, j), a(pivot, j));
    for (int64_t i = k + 1; i < a.rows; ++i)
      a(i, k) /= a(k, k);
    for (int64_t j = k + 1; j < a.columns; ++j)
      for (int64_t i = k + 1; i < a.rows; ++i)
        a(i, j) -= product(a(i, k), a(k, j));
  }
}

template <typename T>
void substitute(Block<T> a, Triangle triangle, Form form, T *x) {
  int64_t order = a.columns;
  bool upper = triangle == Triangle::Upper;
  bool backward = upper == (form == Form::Plain);
  for (int64_t step = 0; step < order; ++step) {
    int64_t k = backward ? order - 1 - step : step;
    int64_t first = upper ? 0 : k + 1, last = upper ? k : order;
    const T *column = a.column(k);
    T value = x[k];
    if (form == Form::Adjoint)
      for (int64_t i = first; i < last; ++i)
        value -= product(conjugate(column[i]), x[i]);
    if (triangle != Triangle::UnitLower)
      value /= form == Form::Plain ? column[k] : conjugate(column[k]);
    x[k] = value;
    if (form == Form::Plain)
      for (int64_t i = first; i < last; ++i)
        x[i] -= product(column[i], value);
  }
}

/// Whether `factors`, which are upper, lower or both as LU leaves them, surely
/// have a reciprocal condition number above `least`.
///
/// Substitution in which nothing cancels bounds the column sums of the inverse,
/// at the cost of one solve where an estimate takes five or more. The bound
/// grows exponentially with the order, so it serves only small systems.
template <typename T>
bool areSurelyConditioned(Block<T> factors, bool hasUpper, bool hasLower,
                          double norm, double least) {
  int64_t order = factors.rows;
  double sums[maxUnblockedOrder];
  std::fill_n(sums, order, 1.0);
  auto substitute = [&](int64_t j, int64_t first, int64_t last, T pivot) {
    for (int64_t i = first; i < last; ++i)
      sums[j] += std::abs(factors(i, j)) * sums[i];
    sums[j] /= std::abs(pivot);
  };
  if (hasUpper)
    for (int64_t j = 0; j < order; ++j)
      substitute(j, 0, j, factors(j, j));
  if (hasLower)
    for (int64_t j = order - 1; j >= 0; --j)
      substitute(j, j + 1, order, hasUpper ? T(1) : factors(j, j));
  // The factor of two leaves room for rounding.
  return std::all_of(sums, sums + order,
                     [&](double sum) { return 2 * sum * norm * least < 1; });
}

} // namespace mat::runtime::algebra

#endif // MATDIALECT_LIB_BUILTINS_LINEARALGEBRA_KERNELS_UNBLOCKED_H
