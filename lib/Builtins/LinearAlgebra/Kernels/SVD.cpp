// The singular value decomposition.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "LinearAlgebra/Kernels/Eigen.h"

#include <Eigen/SVD>

namespace mat::runtime::algebra {

#ifndef __wasm__
/// Eigen would ask LAPACK for QR iteration, which takes several times as long
/// to find the vectors of a large matrix.
template <typename T>
static bool divideAndConquer(Block<T> a, double *values, Block<T> left,
                             Block<T> right, bool full) {
  EigenMatrix<T> copy = toEigen(a), adjoint(right.columns, right.rows);
  auto routine = routineFor<T>(LAPACKE_sgesdd, LAPACKE_dgesdd, LAPACKE_cgesdd,
                               LAPACKE_zgesdd);
  int failure = routine(LAPACK_COL_MAJOR, full ? 'A' : 'S', a.rows, a.columns,
                        copy.data(), a.rows, values, left.data, left.stride,
                        adjoint.data(), right.columns);
  toEigen(right) = adjoint.adjoint();
  return failure == 0;
}
#endif

template <typename T>
bool decomposeSingular(Block<T> a, double *values, Block<T> left,
                       Block<T> right) {
  bool full = left.columns == a.rows && right.columns == a.columns;
#ifndef __wasm__
  // Past the upper bound, its workspace is more than an `int` counts.
  if (!left.isEmpty() && a.diagonalLength() > 25 &&
      a.rows * a.columns < 400'000'000 &&
      divideAndConquer(a, values, left, right, full))
    return true;
#endif
  unsigned options = left.isEmpty() ? 0
                     : full         ? Eigen::ComputeFullU | Eigen::ComputeFullV
                                    : Eigen::ComputeThinU | Eigen::ComputeThinV;
  Eigen::JacobiSVD<EigenMatrix<T>> solver(toEigen(a), options);
  std::copy_n(solver.singularValues().data(), a.diagonalLength(), values);
  if (options) {
    toEigen(left) = solver.matrixU();
    toEigen(right) = solver.matrixV();
  }
  return solver.info() == Eigen::Success;
}

#define INSTANTIATE(T)                                                         \
  template bool decomposeSingular(Block<T>, double *, Block<T>, Block<T>);
MAT_FOR_EACH_FIELD(INSTANTIATE)

} // namespace mat::runtime::algebra
