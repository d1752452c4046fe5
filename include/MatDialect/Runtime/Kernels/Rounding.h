// Rounding to whole numbers, and remainders.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_RUNTIME_KERNELS_ROUNDING_H
#define MATDIALECT_RUNTIME_KERNELS_ROUNDING_H

#include "MatDialect/Runtime/Kernels/Arithmetic.h"

#include <numeric>
#include <utility>

namespace mat::kernels {

#define MAT_ROUNDING(KERNEL, EXPRESSION)                                       \
  template <typename T>                                                        \
  inline T KERNEL(T x) {                                                       \
    if constexpr (Complex<T>)                                                  \
      return {KERNEL(x.real()), KERNEL(x.imag())};                             \
    else if constexpr (Real<T>)                                                \
      return EXPRESSION;                                                       \
    else                                                                       \
      return x;                                                                \
  }
MAT_ROUNDING(floorKernel, std::floor(x))
MAT_ROUNDING(ceilKernel, std::ceil(x))
MAT_ROUNDING(fixKernel, std::trunc(x))
MAT_ROUNDING(roundKernel, std::trunc(nudgeOutward(x)))
#undef MAT_ROUNDING

namespace detail {
/// Whether `x / y` cannot round across a whole number, and the multiple of `y`
/// next to `x` is exact. For a constant `y` at most one comparison remains.
template <Real T>
inline bool dividesExactly(T x, T y) {
  constexpr T limit = 2 / std::numeric_limits<T>::epsilon();
  T size = std::abs(y);
  if (!(size >= 1 && size <= limit && isWhole(size)))
    return false;
  constexpr u64 fraction = (u64(1) << 52) - 1;
  bool isPowerOfTwo = (std::bit_cast<u64>(double(size)) & fraction) == 0;
  return isPowerOfTwo || std::abs(x) < limit - size;
}

/// The remainder with the sign of `x`. Within roundoff of a multiple of a
/// fractional `y` it is zero, so that 0.3 is a multiple of 0.1.
template <Real T>
[[gnu::noinline]] inline T generalRemainder(T x, T y) {
  T quotient = std::abs(x / y);
  if (!isWhole(y) && quotient > 0 &&
      std::abs(quotient - roundKernel(quotient)) <=
          std::numeric_limits<T>::epsilon() * quotient)
    return std::copysign(T(0), x);
  return std::fmod(x, y);
}

/// Moves a remainder to the side of zero that the divisor is on.
template <typename T>
inline T followDivisor(T left, T divisor) {
  return left == 0                     ? T(0)
         : (left < 0) != (divisor < 0) ? T(left + divisor)
                                       : left;
}
} // namespace detail

template <Real T>
inline T remKernel(T x, T y) {
  if (detail::dividesExactly(x, y)) [[likely]]
    return std::copysign(x - std::trunc(x / y) * y, x);
  return detail::generalRemainder(x, y);
}

/// Never negative zero, unless `y` is zero.
template <Real T>
inline T modKernel(T x, T y) {
  if (detail::dividesExactly(x, y)) [[likely]]
    return x - std::floor(x / y) * y;
  return y == 0 ? x : detail::followDivisor(detail::generalRemainder(x, y), y);
}

template <Integer T>
inline T remKernel(T x, T y) {
  bool traps = y == 0 || (std::is_signed_v<T> && y == T(-1));
  return traps ? T(0) : T(x % y);
}

template <Integer T>
inline T modKernel(T x, T y) {
  return y == 0 ? x : detail::followDivisor(remKernel(x, y), y);
}

MAT_MIX_PRECISIONS(remKernel)
MAT_MIX_PRECISIONS(modKernel)
MAT_MIX_INTEGERS(remKernel)
MAT_MIX_INTEGERS(modKernel)

template <typename T>
inline bool gcd_is_validKernel(T a, T b) {
  return Integer<T> || (isWhole(double(a)) && std::isfinite(double(a)) &&
                        isWhole(double(b)) && std::isfinite(double(b)));
}

template <typename T>
inline T gcdKernel(T a, T b) {
  if constexpr (Real<T>)
    if (std::abs(a) < T(0x1p62) && std::abs(b) < T(0x1p62))
      return T(std::gcd(i64(a), i64(b)));
  while (b != 0)
    a = std::exchange(b, remKernel(a, b));
  return absKernel(a);
}

} // namespace mat::kernels

#endif // MATDIALECT_RUNTIME_KERNELS_ROUNDING_H
