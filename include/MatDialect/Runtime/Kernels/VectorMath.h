// The elementary functions that have vector forms.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_RUNTIME_KERNELS_VECTORMATH_H
#define MATDIALECT_RUNTIME_KERNELS_VECTORMATH_H

#include <cmath>
#include <cstdint>

/// SLEEF's scalar and vector forms of these agree bit for bit, so a result does
/// not depend on whether its loop was vectorized. Its scalar `log` and `pow`
/// are far slower than the C library's, which therefore serves for the rest.
#define MAT_FOR_EACH_VECTOR_FUNCTION(X) X(exp) X(sin) X(cos) X(tan)

#ifdef __x86_64__
#define MAT_DECLARE(NAME)                                                      \
  extern "C" [[gnu::const]] double mat_##NAME(double) noexcept;                \
  extern "C" [[gnu::const]] float mat_##NAME##f(float) noexcept;               \
  namespace mat::kernels {                                                     \
  void NAME##OfAll(double *result, int64_t count, const double *x);            \
  void NAME##OfAll(float *result, int64_t count, const float *x);              \
  namespace real {                                                             \
  inline double NAME(double x) { return mat_##NAME(x); }                       \
  inline float NAME(float x) { return mat_##NAME##f(x); }                      \
  }                                                                            \
  }
#else
#define MAT_DECLARE(NAME)                                                      \
  namespace mat::kernels::real {                                               \
  using std::NAME;                                                             \
  }
#endif
MAT_FOR_EACH_VECTOR_FUNCTION(MAT_DECLARE)
#undef MAT_DECLARE

#endif // MATDIALECT_RUNTIME_KERNELS_VECTORMATH_H
