// Systems of two to four unknowns, which loops solve by the million.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "LinearAlgebra/Kernels/Unblocked.h"
#include "LinearAlgebra/Solvers.h"

using namespace mat::runtime;
using namespace mat::runtime::algebra;

/// The steps of SquareSolver for a fixed order, on the stack.
template <int64_t Order>
[[gnu::flatten]] static Value solve(Context &context, const Value &a,
                                    const Value &b, bool fromRight) {
  double elements[Order * Order];
  Block<double> factors{elements, Order, Order, Order};
  const double *given = a.data<double>();
  for (int64_t j = 0; j < Order; ++j)
    for (int64_t i = 0; i < Order; ++i)
      factors(i, j) = given[fromRight ? j + i * Order : i + j * Order];
  if (isTriangular(factors, Triangle::Upper) ||
      isTriangular(factors, Triangle::Lower))
    return {};
  double norm = oneNorm(factors);
  int swaps[Order];
  eliminate(factors, swaps);
  if (!areSurelyConditioned(factors, true, true, norm,
                            epsilonOf(Class::Double)))
    return {};

  Result<Value> x =
      Value::create(context, Class::Double, Shape(b.rows(), b.columns()));
  if (!x)
    return {};
  int64_t count = b.numel() / Order, step = fromRight ? count : 1;
  for (int64_t system = 0; system < count; ++system) {
    int64_t first = fromRight ? system : system * Order;
    double column[Order];
    for (int64_t k = 0; k < Order; ++k)
      column[k] = b.data<double>()[first + k * step];
    for (int64_t k = 0; k < Order; ++k)
      std::swap(column[k], column[swaps[k]]);
    substitute(factors, Triangle::UnitLower, Form::Plain, column);
    substitute(factors, Triangle::Upper, Form::Plain, column);
    for (int64_t k = 0; k < Order; ++k)
      x->mutableData<double>()[first + k * step] = column[k];
  }
  return std::move(*x);
}

Value algebra::solveTinySystem(Context &context, const Value &a, const Value &b,
                               bool fromRight) {
  auto isRealMatrix = [](const Value &x) {
    return x.is(Class::Double) && !x.isComplex() && x.rank() == 2;
  };
  int64_t order = a.rows();
  if (!isRealMatrix(a) || !isRealMatrix(b) || a.columns() != order ||
      (fromRight ? b.columns() : b.rows()) != order)
    return {};
  return order == 2   ? solve<2>(context, a, b, fromRight)
         : order == 3 ? solve<3>(context, a, b, fromRight)
         : order == 4 ? solve<4>(context, a, b, fromRight)
                      : Value();
}

Value algebra::invertTinyMatrix(Context &context, const Value &a) {
  int64_t order = a.rows();
  if (order > 4)
    return {};
  Result<Matrix<double>> identity =
      Matrix<double>::identity(context, order, order);
  Result<Value> columns = identity ? identity->finish(context) : Value();
  Value inverse = columns && columns->isDefined()
                      ? solveTinySystem(context, a, *columns, false)
                      : Value();
  auto view = [&](const Value &x) {
    return Block<double>{const_cast<double *>(x.data<double>()), order, order,
                         order};
  };
  if (inverse.isDefined() && isHermitian(view(a)))
    mirrorUpperTriangle(view(inverse));
  return inverse;
}
