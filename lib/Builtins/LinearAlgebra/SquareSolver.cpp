// Solving a square system by the method that its structure allows.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "LinearAlgebra/Kernels/Unblocked.h"
#include "LinearAlgebra/Solvers.h"

namespace mat::runtime::algebra {

template <typename T>
static bool hasPositiveDiagonal(Block<T> a) {
  for (int64_t k = 0; k < a.rows; ++k)
    if (!(std::real(a(k, k)) > 0))
      return false;
  return true;
}

template <typename T>
Result<SquareSolver<T>> SquareSolver<T>::factor(Context &context,
                                                const Value &a) {
  SquareSolver solver;
  Matrix<T> matrix = MAT_TRY(Matrix<T>::read(context, a));
  solver.normOfA = oneNorm(matrix);
  bool upper = isTriangular(matrix, Triangle::Upper);
  if (upper || isTriangular(matrix, Triangle::Lower)) {
    solver.method = upper ? Method::Upper : Method::Lower;
    solver.factors = std::move(matrix);
    return solver;
  }
  solver.factors = MAT_TRY(Matrix<T>::copy(context, matrix));
  // A small system gains nothing from Cholesky, whose square roots would spoil
  // answers that elimination gets exactly.
  if (matrix.rows > 16 && hasPositiveDiagonal(matrix) && isHermitian(matrix)) {
    if (factorCholesky(solver.factors) == 0) {
      solver.method = Method::Cholesky;
      return solver;
    }
    solver.factors = MAT_TRY(Matrix<T>::copy(context, matrix));
  }
  solver.swaps.resize(matrix.rows);
  factorLU(solver.factors, solver.swaps.data());
  return solver;
}

template <typename T>
void SquareSolver<T>::exchangeRows(Block<T> b, bool undo) const {
  for (int64_t j = 0; j < b.columns; ++j)
    for (int64_t step = 0; step < b.rows; ++step) {
      int64_t k = undo ? b.rows - 1 - step : step;
      std::swap(b(k, j), b(swaps[k], j));
    }
}

template <typename T>
void SquareSolver<T>::solve(Block<T> b, Form form) const {
  switch (method) {
  case Method::Upper:
    return solveTriangular(factors, Triangle::Upper, form, b);
  case Method::Lower:
    return solveTriangular(factors, Triangle::Lower, form, b);
  case Method::Cholesky:
    solveTriangular(factors, Triangle::Upper, Form::Adjoint, b);
    return solveTriangular(factors, Triangle::Upper, Form::Plain, b);
  case Method::LU:
    if (form == Form::Plain) {
      exchangeRows(b, /*undo=*/false);
      solveTriangular(factors, Triangle::UnitLower, form, b);
      return solveTriangular(factors, Triangle::Upper, form, b);
    }
    solveTriangular(factors, Triangle::Upper, form, b);
    solveTriangular(factors, Triangle::UnitLower, form, b);
    return exchangeRows(b, /*undo=*/true);
  }
}

template <typename T>
Result<Matrix<T>> SquareSolver<T>::inverse(Context &context) const {
  int64_t order = factors.rows;
  Matrix<T> x = MAT_TRY(Matrix<T>::identity(context, order, order));
  if (method == Method::Upper || method == Method::Lower) {
    solve(x);
    return x;
  }
  // The inverse of the lower factor is lower too, which saves most of its work.
  constexpr int64_t panel = 128;
  bool isLU = method == Method::LU;
  for (int64_t k = 0; k < order; k += panel) {
    int64_t rest = order - k;
    solveTriangular(factors.block(k, k, rest, rest),
                    isLU ? Triangle::UnitLower : Triangle::Upper,
                    isLU ? Form::Plain : Form::Adjoint,
                    x.block(k, k, rest, std::min(panel, rest)));
  }
  solveTriangular(factors, Triangle::Upper, Form::Plain, x);
  for (int64_t k = int64_t(swaps.size()) - 1; k >= 0; --k)
    if (swaps[k] != k)
      std::swap_ranges(x.column(k), x.column(k + 1), x.column(swaps[k]));
  return x;
}

template <typename T>
bool SquareSolver<T>::isSingular() const {
  for (int64_t k = 0; k < factors.rows; ++k)
    if (factors(k, k) == T())
      return true;
  return false;
}

/// Hager's method, with Higham's safeguard (ACM TOMS 14, 1988): climbs to the
/// column of the inverse that seems largest, and then tries a vector that the
/// known counterexamples cannot hide from.
template <typename T>
double SquareSolver<T>::estimateInverseNorm() const {
  int64_t order = factors.rows;
  std::vector<T> x(order, T(1.0 / double(order)));
  Block<T> column = columnAt(x.data(), order);
  auto smaller = [](T a, T b) { return std::abs(a) < std::abs(b); };
  solve(column);
  double estimate = oneNorm(column);
  for (int64_t round = 0, previous = -1; round < 4; ++round) {
    for (T &element : x)
      element = element == T() ? T(1) : element / std::abs(element);
    solve(column, Form::Adjoint);
    int64_t best = std::max_element(x.begin(), x.end(), smaller) - x.begin();
    if (best == std::exchange(previous, best))
      break;
    std::fill(x.begin(), x.end(), T());
    x[best] = 1;
    solve(column);
    double next = oneNorm(column);
    if (next <= estimate)
      break;
    estimate = next;
  }
  for (int64_t i = 0; i < order; ++i)
    x[i] = (i % 2 ? -1 : 1) * (1 + double(i) / std::max(order - 1.0, 1.0));
  solve(column);
  return largerOrNaN(estimate, 2 * oneNorm(column) / (3 * double(order)));
}

template <typename T>
double SquareSolver<T>::reciprocalCondition() const {
  if (std::isnan(normOfA))
    return normOfA;
  if (isSingular() || std::isinf(normOfA))
    return 0;
  double estimate = estimateInverseNorm();
  return std::isfinite(estimate) ? 1 / estimate / normOfA : 0;
}

template <typename T>
bool SquareSolver<T>::isSurelyConditioned(double least) const {
  return factors.rows <= maxUnblockedOrder && method != Method::Cholesky &&
         areSurelyConditioned<T>(factors, method != Method::Lower,
                                 method != Method::Upper, normOfA, least);
}

Status warnIfSingular(Context &context, double reciprocalCondition, Class cls) {
  if (reciprocalCondition == 0)
    return context.warn("MATLAB:singularMatrix",
                        "Matrix is singular to working precision.");
  if (std::isnan(reciprocalCondition))
    return context.warn("MATLAB:illConditionedMatrix",
                        "Matrix is singular, close to singular or badly "
                        "scaled. Results may be inaccurate. RCOND = NaN.");
  if (reciprocalCondition < epsilonOf(cls))
    return context.warn("MATLAB:nearlySingularMatrix",
                        "Matrix is close to singular or badly scaled. Results "
                        "may be inaccurate. RCOND = %e.",
                        reciprocalCondition);
  return Status::Ok;
}

#define INSTANTIATE(T) template class SquareSolver<T>;
MAT_FOR_EACH_FIELD(INSTANTIATE)

} // namespace mat::runtime::algebra
