// Matrix division, the inverse, the determinant and the condition.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "LinearAlgebra/Products.h"
#include "LinearAlgebra/Solvers.h"

using namespace mat::runtime;
using namespace mat::runtime::algebra;

MAT_USE_BUILTIN(ldivide);
MAT_USE_BUILTIN(rdivide);
MAT_USE_BUILTIN(transpose);

/// The basic least-squares solution: no more non-zeros than the rank.
template <typename T>
static Result<Matrix<T>> solveLeastSquares(Context &context, const Value &a,
                                           Matrix<T> b, Class cls) {
  auto qr = MAT_TRY(QRFactors<T>::factor(context, a, /*pivoted=*/true));
  const Matrix<T> &r = qr.packed;
  double tolerance =
      double(std::max(r.rows, r.columns)) * epsilonOf(cls) * std::abs(r(0, 0));
  int64_t rank = 0;
  while (rank < r.diagonalLength() && !(std::abs(r(rank, rank)) <= tolerance))
    ++rank;
  if (rank < r.diagonalLength())
    MAT_TRY(context.warn("MATLAB:rankDeficientMatrix",
                         "Rank deficient, rank = %d, tol = %e.", int(rank),
                         tolerance));
  MAT_TRY(qr.applyQ(context, Form::Adjoint, b));
  solveTriangular(r.block(0, 0, rank, rank), Triangle::Upper, Form::Plain,
                  b.block(0, 0, rank, b.columns));
  auto x = MAT_TRY(Matrix<T>::zeros(context, r.columns, b.columns));
  for (int64_t j = 0; j < b.columns; ++j)
    for (int64_t k = 0; k < rank; ++k)
      x(qr.order[k], j) = b(k, j);
  return x;
}

Result<Value> algebra::solveSystem(Context &context, const Value &a,
                                   const Value &b, Class cls) {
  if (a.isEmpty() || b.isEmpty())
    return Value::zeros(context, cls, Shape(a.columns(), b.columns()));
  bool complex = a.isComplex() || b.isComplex();
  return visitField(complex, [&]<typename T>(T) -> Result<Value> {
    auto x = MAT_TRY(Matrix<T>::copy(context, b));
    if (a.rows() != a.columns())
      return MAT_TRY(solveLeastSquares(context, a, std::move(x), cls))
          .finish(context, cls);
    auto solver = MAT_TRY(SquareSolver<T>::factor(context, a));
    if (!solver.isSurelyConditioned(epsilonOf(cls)))
      MAT_TRY(warnIfSingular(context, solver.reciprocalCondition(), cls));
    solver.solve(x);
    return x.finish(context, cls);
  });
}

Status algebra::checkSystem(Context &context, const Value &a, const Value &b) {
  MAT_TRY(checkMatrix(context, "mldivide", a));
  MAT_TRY(checkMatrix(context, "mldivide", b));
  if (a.rows() != b.rows())
    return context.raise("MATLAB:dimagree", "Matrix dimensions must agree.");
  return Status::Ok;
}

MAT_BUILTIN(mldivide, .arguments = {2, 2}, .classes = "arithmetic",
            .shape = "$, A -> A || [m,n], [m,k] -> [n,k] || error",
            .summary = "Solves `A * X = B` by substitution, Cholesky, LU or "
                       "pivoted QR, as the structure of `A` allows.") {
  Context &context = call.context;
  const Value &a = call[0], &b = call[1];
  if (a.isScalar())
    return call.result(callBuiltin(context, mat_builtin_ldivide, {a, b}));
  if (Value x = solveTinySystem(context, a, b, /*fromRight=*/false);
      x.isDefined())
    return call.result(std::move(x));
  MAT_TRY(checkSystem(context, a, b));
  return call.result(solveSystem(context, a, b, floatClassOf(a, b)));
}

MAT_BUILTIN(mrdivide, .arguments = {2, 2}, .classes = "arithmetic",
            .shape = "A, $ -> A || [m,n], [k,n] -> [m,k] || error",
            .accepts = AcceptsSparse,
            .summary = "Solves `X * B = A`, as `(B.' \\ A.').'`.") {
  Context &context = call.context;
  if (call[1].isScalar())
    return call.result(
        callOne(context, mat_builtin_rdivide.callable, call.args));
  if (Value x = solveTinySystem(context, call[1], call[0], /*fromRight=*/true);
      x.isDefined())
    return call.result(std::move(x));
  auto transpose = [&](const Value &matrix) -> Result<Value> {
    MAT_TRY(checkMatrix(context, "mrdivide", matrix));
    return callBuiltin(context, mat_builtin_transpose, {matrix});
  };
  Value a = MAT_TRY(transpose(call[0]));
  Value b = MAT_TRY(transpose(call[1]));
  return call.result(
      transpose(MAT_TRY(callBuiltin(context, mat_builtin_mldivide, {b, a}))));
}

template <typename T>
static Result<Matrix<T>> invert(Context &context, const Value &a) {
  if (a.isEmpty())
    return Matrix<T>::zeros(context, 0, 0);
  auto solver = MAT_TRY(SquareSolver<T>::factor(context, a));
  if (solver.isSingular()) {
    MAT_TRY(warnIfSingular(context, 0, a.cls()));
    auto infinite = MAT_TRY(Matrix<T>::zeros(context, a.rows(), a.rows()));
    std::fill_n(infinite.data, a.numel(), T(INFINITY));
    return infinite;
  }
  Matrix<T> inverse = MAT_TRY(solver.inverse(context));
  MAT_TRY(
      warnIfSingular(context, 1 / oneNorm(inverse) / solver.norm(), a.cls()));
  if (isHermitian(MAT_TRY(Matrix<T>::read(context, a))))
    mirrorUpperTriangle(inverse);
  return inverse;
}

MAT_BUILTIN(inv, .arguments = {1, 1}, .classes = "numeric",
            .shape = "[n,n] -> [n,n] || error",
            .summary = "The inverse of a square matrix.") {
  const Value &a = call[0];
  MAT_TRY(checkSquare(call.context, "inv", a));
  if (Value inverse = invertTinyMatrix(call.context, a); inverse.isDefined())
    return call.result(std::move(inverse));

  return visitField(a.isComplex(), [&]<typename T>(T) -> Status {
    return MAT_TRY(invert<T>(call.context, a))
        .deliver(call, 0, floatClassOf(a));
  });
}

MAT_BUILTIN(det, .arguments = {1, 1}, .classes = "numeric",
            .shape = "[n,n] -> $ || error",
            .summary = "The determinant of a square matrix.") {
  Context &context = call.context;
  const Value &a = call[0];
  MAT_TRY(checkSquare(context, "det", a));
  return visitField(a.isComplex(), [&]<typename T>(T) -> Status {
    auto lu = MAT_TRY(Matrix<T>::copy(context, a));
    int few[16];
    std::vector<int> many(lu.rows > std::ssize(few) ? lu.rows : 0);
    int *swaps = many.empty() ? few : many.data();
    factorLU(lu, swaps);
    T determinant = 1;
    for (int64_t k = 0; k < lu.rows; ++k)
      determinant *= swaps[k] == k ? lu(k, k) : -lu(k, k);
    // Adding zero drops the sign of a zero.
    return call.result(
        convert(context, Value::of(determinant + T()), floatClassOf(a)));
  });
}

MAT_BUILTIN(rcond, .arguments = {1, 1}, .classes = "real numeric",
            .shape = "[n,n] -> $ || error", .range = "nonnegative",
            .summary = "An estimate of the reciprocal condition number in the "
                       "1-norm.") {
  Context &context = call.context;
  const Value &a = call[0];
  MAT_TRY(checkSquare(context, "rcond", a));
  double estimate = INFINITY;
  if (!a.isEmpty())
    estimate =
        MAT_TRY(visitField(a.isComplex(), [&]<typename T>(T) -> Result<double> {
          return MAT_TRY(SquareSolver<T>::factor(context, a))
              .reciprocalCondition();
        }));
  return call.result(convert(context, Value::of(estimate), floatClassOf(a)));
}
