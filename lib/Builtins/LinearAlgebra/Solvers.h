// Square systems and least squares.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_BUILTINS_LINEARALGEBRA_SOLVERS_H
#define MATDIALECT_LIB_BUILTINS_LINEARALGEBRA_SOLVERS_H

#include "LinearAlgebra/Matrix.h"

namespace mat::runtime::algebra {

/// A square matrix, factored in the cheapest way that its structure allows.
template <typename T>
class SquareSolver {
public:
  /// `a` is not empty.
  static Result<SquareSolver> factor(Context &context, const Value &a);

  /// Replaces `b` by `a \ b`, or by `a' \ b`.
  void solve(Block<T> b, Form form = Form::Plain) const;
  /// Requires `!isSingular()`.
  Result<Matrix<T>> inverse(Context &context) const;
  /// Whether a pivot is exactly zero.
  bool isSingular() const;
  /// An estimate of the reciprocal condition number in the 1-norm.
  double reciprocalCondition() const;
  /// A quick test that the reciprocal condition number exceeds `least`. It may
  /// miss that it does.
  bool isSurelyConditioned(double least) const;
  /// The 1-norm of `a`.
  double norm() const { return normOfA; }

private:
  enum class Method : uint8_t { Upper, Lower, Cholesky, LU };
  void exchangeRows(Block<T> b, bool undo) const;
  double estimateInverseNorm() const;

  Method method = Method::LU;
  Matrix<T> factors;
  std::vector<int> swaps;
  double normOfA = 0;
};

/// Warns if a result of class `cls` cannot be trusted at this reciprocal
/// condition number.
Status warnIfSingular(Context &context, double reciprocalCondition, Class cls);

/// A Householder QR factorization.
template <typename T>
struct QRFactors {
  static Result<QRFactors> factor(Context &context, const Value &a,
                                  bool pivoted);
  /// Replaces `c` by `Q * c`, or by `Q' * c`.
  Status applyQ(Context &context, Form form, Block<T> c) const;

  /// R, with the reflectors below it.
  Matrix<T> packed;
  std::vector<T> scales;
  /// The original position of each column.
  std::vector<int> order;
};

/// `a \ b` for matrices whose extents have been checked, as the class `cls`.
Result<Value> solveSystem(Context &context, const Value &a, const Value &b,
                          Class cls);

/// `a \ b`, or with `fromRight`, `b / a`. Undefined unless that is a real
/// system of a few unknowns with nothing special about it.
Value solveTinySystem(Context &context, const Value &a, const Value &b,
                      bool fromRight);
/// Undefined in the same cases.
Value invertTinyMatrix(Context &context, const Value &a);

} // namespace mat::runtime::algebra

#endif // MATDIALECT_LIB_BUILTINS_LINEARALGEBRA_SOLVERS_H
