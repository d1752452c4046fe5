// LU factorization with partial pivoting.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "LinearAlgebra/Kernels/Eigen.h"
#include "LinearAlgebra/Kernels/Unblocked.h"

#include <Eigen/LU>

namespace mat::runtime::algebra {

template <typename T>
void factorLU(Block<T> a, int *swaps) {
  int64_t steps = a.diagonalLength();
  if (steps <= 16 || toEigen(a).hasNaN())
    return eliminate(a, swaps);
  // PartialPivLU itself takes only square matrices, and copies them.
  int count = 0;
  Eigen::internal::partial_lu_impl<T, Eigen::ColMajor, int>::blocked_lu(
      a.rows, steps, a.data, a.stride, swaps, count);
  Block<T> rest = a.block(0, steps, steps, a.columns - steps);
  for (int64_t j = 0; j < rest.columns; ++j)
    for (int64_t k = 0; k < steps; ++k)
      std::swap(rest(k, j), rest(swaps[k], j));
  solveTriangular(a.block(0, 0, steps, steps), Triangle::UnitLower, Form::Plain,
                  rest);
}

#define INSTANTIATE(T) template void factorLU(Block<T>, int *);
MAT_FOR_EACH_FIELD(INSTANTIATE)

} // namespace mat::runtime::algebra
