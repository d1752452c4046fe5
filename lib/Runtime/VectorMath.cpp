// The elementary functions that have vector forms, from SLEEF.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Runtime/Kernels/VectorMath.h"

#ifdef __x86_64__

#include <cstring>

using Doubles [[gnu::vector_size(32)]] = double;
using Floats [[gnu::vector_size(32)]] = float;

/// Without these, SLEEF rounds differently and is slower than the C library.
static bool hasVectors() {
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
}

/// Gives how many elements it has done, which is a number of whole vectors.
template <typename Vector, typename T>
[[gnu::target("avx2")]] static int64_t
applyToVectors(Vector (*function)(Vector), T *result, int64_t count,
               const T *x) {
  constexpr int64_t width = sizeof(Vector) / sizeof(T);
  int64_t k = 0;
  for (Vector lanes; k + width <= count; k += width) {
    std::memcpy(&lanes, x + k, sizeof lanes);
    lanes = function(lanes);
    std::memcpy(result + k, &lanes, sizeof lanes);
  }
  return k;
}

// SLEEF's header declares a vector form only where the whole file targets it.
#define DEFINE(NAME, SYMBOL, T, VECTOR, SCALAR_FORM, VECTOR_FORM)              \
  extern "C" T Sleef_finz_##NAME##SCALAR_FORM##_u10purecfma(T);                \
  extern "C" VECTOR Sleef_finz_##NAME##VECTOR_FORM##_u10avx2(VECTOR);          \
  T SYMBOL(T x) noexcept {                                                     \
    return hasVectors() ? Sleef_finz_##NAME##SCALAR_FORM##_u10purecfma(x)      \
                        : std::NAME(x);                                        \
  }                                                                            \
  void mat::kernels::NAME##OfAll(T *result, int64_t count, const T *x) {       \
    int64_t k = hasVectors()                                                   \
                    ? applyToVectors(Sleef_finz_##NAME##VECTOR_FORM##_u10avx2, \
                                     result, count, x)                         \
                    : 0;                                                       \
    for (; k < count; ++k)                                                     \
      result[k] = SYMBOL(x[k]);                                                \
  }
#define DEFINE_BOTH(NAME)                                                      \
  DEFINE(NAME, mat_##NAME, double, Doubles, d1, d4)                            \
  DEFINE(NAME, mat_##NAME##f, float, Floats, f1, f8)
MAT_FOR_EACH_VECTOR_FUNCTION(DEFINE_BOTH)

#endif
