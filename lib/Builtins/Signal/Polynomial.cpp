// Evaluating a polynomial.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Runtime/Struct.h"
#include "Signal/Convolution.h"

using namespace mat::runtime;
using namespace mat::runtime::algebra;

/// Horner's rule in place, on blocks that stay in the cache.
template <typename T>
static void evaluatePolynomial(std::span<const T> p, std::span<T> x) {
  constexpr size_t block = 256;
  T sums[block];
  for (size_t first = 0; first < x.size(); first += block) {
    size_t count = std::min(block, x.size() - first);
    std::fill_n(sums, count, p.empty() ? T() : p[0]);
    for (size_t k = 1; k < p.size(); ++k)
      for (size_t i = 0; i < count; ++i)
        sums[i] = product(x[first + i], sums[i]) + p[k];
    std::copy_n(sums, count, &x[first]);
  }
}

/// The standard error of a prediction at each of `x`, from polyfit's `fit`.
template <typename T>
static Result<Matrix<double>> predictionErrors(const Call &call,
                                               std::span<const T> x) {
  Context &context = call.context;
  auto field = [&](std::u16string_view name) {
    bool hasFit =
        call.nargin() > 2 && call[2].is(Class::Struct) && call[2].isScalar();
    const Value *found = hasFit ? getField(call[2], name) : nullptr;
    return found ? *found : Value::empty();
  };
  int64_t order = call[0].numel();
  if (order == 0 || field(u"R").shape() != Shape(order, order))
    return context.raise("MATLAB:polyval:RequiresS",
                         "Error estimates need the structure from 'polyfit'.");
  auto r = MAT_TRY(Matrix<Complex>::read(context, field(u"R")));
  double freedom = MAT_TRY(toScalar(context, field(u"df")));
  double residual = MAT_TRY(toScalar(context, field(u"normr")));
  auto errors = MAT_TRY(Matrix<double>::read(
      context,
      MAT_TRY(Value::create(context, Class::Double, call[1].shape()))));
  std::vector<Complex> powers(order);
  for (size_t i = 0; i < x.size(); ++i) {
    Complex power = 1;
    for (int64_t k = order - 1; k >= 0; --k, power *= conjugate(x[i]))
      powers[k] = power;
    solveTriangular(r, Triangle::Upper, Form::Adjoint,
                    columnAt(powers.data(), order));
    errors.data[i] = freedom == 0 ? INFINITY
                                  : residual / std::sqrt(freedom) *
                                        std::hypot(1, euclideanNorm(powers));
  }
  return errors;
}

MAT_BUILTIN(polyval, .arguments = {2, 4}, .results = 2,
            .classes = "floats, any", .shape = "#, A, #* -> A",
            .summary = "Evaluates a polynomial, with error estimates.") {
  Context &context = call.context;
  auto [complex, cls] =
      MAT_TRY(Operands::check(context, "polyval", call.args.first(2)));
  if (!call[0].isVector() && !call[0].isEmpty())
    return context.raise("MATLAB:polyval:InvalidP", "P must be a vector.");
  if (call.nargin() > 3 && (call[3].numel() != 2 || call[3].isComplex()))
    return context.raise("MATLAB:polyval:InvalidMu",
                         "MU must hold a real mean and a scale.");
  return visitField(complex, [&]<typename T>(T) -> Status {
    auto p = MAT_TRY(Matrix<T>::read(context, call[0]));
    auto x = MAT_TRY(Matrix<T>::copy(context, call[1]));
    if (call.nargin() > 3) {
      auto mu = MAT_TRY(Matrix<double>::read(context, call[3]));
      for (T &point : x.elements())
        point = (point - mu.data[0]) / mu.data[1];
    }
    if (call.nargout > 1)
      MAT_TRY(MAT_TRY(predictionErrors<T>(call, x.elements()))
                  .deliver(call, 1, cls));
    evaluatePolynomial<T>(p.elements(), x.elements());
    return x.deliver(call, 0, cls);
  });
}
