// The eigenvalues and eigenvectors of a Hermitian matrix.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "LinearAlgebra/Kernels/Eigen.h"

#include <Eigen/Eigenvalues>

namespace mat::runtime::algebra {

template <typename T>
bool decomposeHermitian(Block<T> a, double *values, bool wantVectors) {
#ifndef __wasm__
  // Eigen would ask LAPACK for QR iteration, not divide and conquer, and from
  // the lower triangle, which gives eigenvectors other signs than is usual.
  auto routine = routineFor<T>(LAPACKE_ssyevd, LAPACKE_dsyevd, LAPACKE_cheevd,
                               LAPACKE_zheevd);
  // Its workspace is twice the matrix, and must be what an `int` counts.
  if (a.rows > 32000)
    routine = routineFor<T>(LAPACKE_ssyev, LAPACKE_dsyev, LAPACKE_cheev,
                            LAPACKE_zheev);
  return routine(LAPACK_COL_MAJOR, wantVectors ? 'V' : 'N', 'U', a.rows, a.data,
                 a.stride, values) == 0;
#else
  Eigen::SelfAdjointEigenSolver<EigenMatrix<T>> solver(
      toEigen(a),
      wantVectors ? Eigen::ComputeEigenvectors : Eigen::EigenvaluesOnly);
  std::copy_n(solver.eigenvalues().data(), a.rows, values);
  if (wantVectors)
    toEigen(a) = solver.eigenvectors();
  return solver.info() == Eigen::Success;
#endif
}

#define INSTANTIATE(T)                                                         \
  template bool decomposeHermitian(Block<T>, double *, bool);
MAT_FOR_EACH_FIELD(INSTANTIATE)

} // namespace mat::runtime::algebra
