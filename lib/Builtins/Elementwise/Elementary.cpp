// Roots, logarithms, trigonometry and their kin.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Elementwise/Operation.h"

using namespace mat::kernels;
using namespace mat::runtime;

#define MAT_BUILTIN_ENTIRE(NAME, SUMMARY)                                      \
  MAT_OPERATION(NAME, nullptr, MAT_FLOATS)                                     \
  MAT_BUILTIN_UNARY(NAME, "numeric", "", SUMMARY)
#define MAT_BUILTIN_BRANCHED(NAME, SUMMARY)                                    \
  MAT_OPERATION(NAME, nullptr, MAT_FLOATS)                                     \
  MAT_BUILTIN_UNARY(NAME, "complex numeric", "", SUMMARY)
#define MAT_BUILTIN_REAL(NAME, RANGE, COMPLAINT, SUMMARY)                      \
  MAT_OPERATION(NAME, COMPLAINT, MAT_REALS)                                    \
  MAT_BUILTIN_UNARY(NAME, "real numeric", RANGE, SUMMARY)

#ifdef __x86_64__
#define MAT_BUILTIN_VECTORIZED(NAME, SUMMARY)                                  \
  MAT_SCALAR_KERNEL(NAME)                                                      \
  struct NAME##Vector : NAME##Scalar {                                         \
    template <Real T>                                                          \
    static void applyToAll(T *result, int64_t count, const T *x) {             \
      NAME##OfAll(result, count, x);                                           \
    }                                                                          \
  };                                                                           \
  static constexpr Operation NAME##Operation = {                               \
      #NAME, loopsOf<NAME##Vector, MAT_FLOATS>};                               \
  MAT_BUILTIN_UNARY(NAME, "numeric", "", SUMMARY)
#else
#define MAT_BUILTIN_VECTORIZED MAT_BUILTIN_ENTIRE
#endif

MAT_BUILTIN_VECTORIZED(exp, "The exponential.")
MAT_BUILTIN_ENTIRE(expm1, "exp(x) - 1, accurate for small x.")
MAT_BUILTIN_VECTORIZED(sin, "The sine of radians.")
MAT_BUILTIN_VECTORIZED(cos, "The cosine of radians.")
MAT_BUILTIN_VECTORIZED(tan, "The tangent of radians.")
MAT_BUILTIN_ENTIRE(atan, "The inverse tangent, in radians.")
MAT_BUILTIN_ENTIRE(sinh, "The hyperbolic sine.")
MAT_BUILTIN_ENTIRE(cosh, "The hyperbolic cosine.")
MAT_BUILTIN_ENTIRE(tanh, "The hyperbolic tangent.")
MAT_BUILTIN_ENTIRE(asinh, "The inverse hyperbolic sine.")
MAT_BUILTIN_ENTIRE(sind, "The sine of degrees.")
MAT_BUILTIN_ENTIRE(cosd, "The cosine of degrees.")
MAT_BUILTIN_ENTIRE(tand, "The tangent of degrees.")
MAT_BUILTIN_ENTIRE(deg2rad, "Degrees as radians.")
MAT_BUILTIN_ENTIRE(rad2deg, "Radians as degrees.")

MAT_BUILTIN_BRANCHED(log, "The natural logarithm.")
MAT_BUILTIN_BRANCHED(log10, "The logarithm to base 10.")
MAT_BUILTIN_BRANCHED(log1p, "log(1 + x), accurate for small x.")
MAT_BUILTIN_BRANCHED(asin, "The inverse sine, in radians.")
MAT_BUILTIN_BRANCHED(acos, "The inverse cosine, in radians.")
MAT_BUILTIN_BRANCHED(acosh, "The inverse hyperbolic cosine.")
MAT_BUILTIN_BRANCHED(atanh, "The inverse hyperbolic tangent.")

MAT_OPERATION(sqrt, nullptr, MAT_FLOATS)
MAT_BUILTIN_UNARY(sqrt, "complex numeric", "", "The square root.")

MAT_BUILTIN_REAL(erf, "", nullptr, "The error function.")
MAT_BUILTIN_REAL(erfc, "nonnegative", nullptr,
                 "The complementary error function.")
MAT_BUILTIN_REAL(gamma, "", nullptr, "The gamma function.")
MAT_BUILTIN_REAL(gammaln, "", "The argument of gammaln must not be negative.",
                 "The logarithm of the gamma function.")

MAT_OPERATION(atan2, nullptr, MAT_REAL_PAIRS)
MAT_BUILTIN_BINARY(atan2, "real arithmetic",
                   .summary = "The angle of a point, from -pi to pi.")

template <Real T>
static T fractionKernel(T x) {
  int exponent;
  return std::frexp(x, &exponent);
}
template <Real T>
static T exponentKernel(T x) {
  return std::isfinite(x) && x != 0 ? std::logb(x) + 1 : 0;
}
MAT_OPERATION(fraction, nullptr, MAT_REALS)
MAT_OPERATION(exponent, nullptr, MAT_REALS)
MAT_OPERATION(log2, nullptr, MAT_FLOATS)

MAT_BUILTIN(log2, .arguments = {1, 1}, .results = 2,
            .classes = "complex numeric, real numeric", .shape = "A -> A",
            .summary = "The logarithm to base 2, or a fraction and an "
                       "exponent.") {
  if (call.nargout < 2)
    return call.result(MAT_APPLY(log2, call.context, call[0]));
  MAT_TRY(requireReal(call.context, "log2", call[0]));
  call.outs[1] = MAT_TRY(MAT_APPLY(exponent, call.context, call[0]));
  return call.result(MAT_APPLY(fraction, call.context, call[0]));
}

template <Real T>
static T epsKernel(T x) {
  if (!std::isfinite(x))
    return notANumber<T>;
  using Limits = std::numeric_limits<T>;
  int exponent = std::ilogb(std::max(std::abs(x), Limits::min()));
  return std::ldexp(Limits::epsilon(), exponent);
}
MAT_OPERATION(eps, nullptr, MAT_REALS)

MAT_BUILTIN(eps, .arguments = {0, 2}, .shape = "-> $ || $ -> $",
            .range = "nonnegative",
            .summary = "The spacing of floating-point numbers.") {
  if (call.nargin() == 0)
    return call.result(Value::of(epsKernel(1.0)));
  Value at = call[0];
  if (call[0].is(Class::Char)) {
    bool like = call.nargin() == 2 && isOption(call[0], "like");
    Class cls = like ? call[1].cls()
                     : MAT_TRY(toPlainClass(call.context, "eps", call[0]));
    at = MAT_TRY(convert(call.context, Value::number(1),
                         isPlain(cls) ? cls : Class::Logical));
  } else if (call.nargin() == 2) {
    return raiseTooManyInputs(call.context);
  }
  if (!isFloat(at.cls()))
    return call.context.raise("MATLAB:eps:invalidClass",
                              "The class must be 'single' or 'double'.");
  return call.result(MAT_APPLY(eps, call.context, at));
}
