// Roots, logarithms, powers, trigonometry and their kin.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_RUNTIME_KERNELS_ELEMENTARY_H
#define MATDIALECT_RUNTIME_KERNELS_ELEMENTARY_H

#include "MatDialect/Runtime/Kernels/Rounding.h"
#include "MatDialect/Runtime/Kernels/VectorMath.h"

#include <bit>
#include <numbers>

namespace mat::kernels {

/// A function that is real on the whole real line. A real number held as
/// complex gets the same result as the real one.
#define MAT_ENTIRE(LIBRARY, NAME, COMPLEX)                                     \
  template <Real T>                                                            \
  inline T NAME##Kernel(T x) {                                                 \
    return LIBRARY::NAME(x);                                                   \
  }                                                                            \
  template <Complex T>                                                         \
  inline T NAME##Kernel(T z) {                                                 \
    return z.imag() == 0 ? T(LIBRARY::NAME(z.real())) : COMPLEX;               \
  }
MAT_ENTIRE(real, exp, std::exp(z))
MAT_ENTIRE(std, expm1,
           Part<T>(2) *
               timesKernel(std::exp(z / Part<T>(2)), std::sinh(z / Part<T>(2))))
MAT_ENTIRE(real, sin, std::sin(z))
MAT_ENTIRE(real, cos, std::cos(z))
MAT_ENTIRE(real, tan, std::tan(z))
MAT_ENTIRE(std, atan, std::atan(z))
MAT_ENTIRE(std, sinh, std::sinh(z))
MAT_ENTIRE(std, cosh, std::cosh(z))
MAT_ENTIRE(std, tanh, std::tanh(z))
MAT_ENTIRE(std, asinh, std::asinh(z))
#undef MAT_ENTIRE

/// A function that leaves the real line where LEAVES holds of `x`. On that
/// branch cut it takes the side that the signed zero SIDE points to.
#define MAT_BRANCHED(NAME, LEAVES, SIDE, COMPLEX)                              \
  template <Real T>                                                            \
  inline bool NAME##_is_realKernel(T x) {                                      \
    return !(LEAVES);                                                          \
  }                                                                            \
  template <Real T>                                                            \
  inline T NAME##Kernel(T x) {                                                 \
    return std::NAME(x);                                                       \
  }                                                                            \
  template <Complex T>                                                         \
  inline T NAME##Kernel(T z) {                                                 \
    if (Part<T> x = z.real(); z.imag() == 0) {                                 \
      if (NAME##_is_realKernel(x))                                             \
        return std::NAME(x);                                                   \
      z.imag(SIDE);                                                            \
    }                                                                          \
    return COMPLEX;                                                            \
  }
MAT_BRANCHED(sqrt, x < 0, 0, std::sqrt(z))
MAT_BRANCHED(log, x < 0, 0, std::log(z))
MAT_BRANCHED(log2, x < 0, 0,
             T(std::log2(absKernel(z)),
               std::arg(z) / std::numbers::ln2_v<Part<T>>))
MAT_BRANCHED(log10, x < 0, 0,
             T(std::log10(absKernel(z)),
               std::arg(z) / std::numbers::ln10_v<Part<T>>))
MAT_BRANCHED(log1p, x < -1, 0,
             absKernel(z) < 0.5
                 ? Part<T>(2) * std::atanh(rdivideKernel(z, z + Part<T>(2)))
                 : std::log(z + Part<T>(1)))
MAT_BRANCHED(asin, std::abs(x) > 1, x > 0 ? -0.0 : 0.0, std::asin(z))
MAT_BRANCHED(acos, std::abs(x) > 1, x > 0 ? -0.0 : 0.0, std::acos(z))
MAT_BRANCHED(acosh, x < 1, 0, std::acosh(z))
MAT_BRANCHED(atanh, std::abs(x) > 1, 0, std::atanh(z))
#undef MAT_BRANCHED

template <Real T>
inline T atan2Kernel(T y, T x) {
  return std::atan2(y, x);
}
MAT_MIX_PRECISIONS(atan2Kernel)

// Degrees. Multiples of a right angle give exact results.

template <Float T>
inline T deg2radKernel(T x) {
  return std::numbers::pi_v<Part<T>> / 180 * x;
}
template <Float T>
inline T rad2degKernel(T x) {
  return 180 / std::numbers::pi_v<Part<T>> * x;
}

namespace detail {
/// The sine of `degrees` plus a number of right angles.
template <Real T>
inline T sineOfDegrees(T degrees, int rightAngles) {
  if (!std::isfinite(degrees))
    return notANumber<T>;
  T turn = remKernel(degrees, T(360));
  T quadrant = roundKernel(turn / 90);
  T rest = turn - 90 * quadrant;
  rightAngles += int(quadrant);
  T result = rightAngles & 1        ? std::cos(deg2radKernel(rest))
             : std::abs(rest) == 30 ? rest / 60
                                    : std::sin(deg2radKernel(rest));
  return rightAngles & 2 ? 0 - result : result;
}
} // namespace detail

template <Float T>
inline T sindKernel(T x) {
  return imagKernel(x) == 0 ? detail::sineOfDegrees(realKernel(x), 0)
                            : sinKernel(deg2radKernel(x));
}
template <Float T>
inline T cosdKernel(T x) {
  return imagKernel(x) == 0 ? detail::sineOfDegrees(realKernel(x), 1)
                            : cosKernel(deg2radKernel(x));
}
template <Float T>
inline T tandKernel(T x) {
  T sine = sindKernel(x), cosine = cosdKernel(x);
  if (remKernel(realKernel(x), Part<T>(90)) != 0 &&
      remKernel(realKernel(x), Part<T>(45)) == 0 && imagKernel(x) == 0)
    return rdivideKernel(signKernel(sine), signKernel(cosine));
  return rdivideKernel(sine, cosine);
}

// Special functions.

inline auto erfKernel(Real auto x) { return std::erf(x); }
inline auto erfcKernel(Real auto x) { return std::erfc(x); }

template <Real T>
inline T gammaKernel(T x) {
  return x < 0 && isWhole(x) ? infinity<T> : std::tgamma(x);
}

inline bool gammaln_is_validKernel(Real auto x) { return !(x < 0); }
inline auto gammalnKernel(Real auto x) { return std::lgamma(x); }

// Powers.

template <Real T>
inline bool power_is_realKernel(T base, T exponent) {
  return !(std::floor(exponent) < exponent && base < 0);
}
MAT_MIX_PRECISIONS(power_is_realKernel)

namespace detail {
/// By repeated squaring in twice the precision, so that it is rounded just
/// once.
template <Real T>
inline T smallPower(T base, unsigned exponent) {
  T high = base, low = 0;
  auto multiply = [&](T factor, T rest) {
    T product = high * factor;
    low = std::fma(high, factor, -product) + rest;
    high = product;
  };

  for (int bit = std::bit_width(exponent) - 2; bit >= 0; --bit) {
    multiply(high, 2 * high * low);
    if (exponent >> bit & 1)
      multiply(base, low * base);
  }
  // What is left over is NaN after an overflow, and must not change a zero's
  // sign.
  return std::abs(low) > 0 && std::abs(high) < infinity<T> ? high + low : high;
}
} // namespace detail

template <Real T>
inline T powerKernel(T base, T exponent) {
#ifndef __wasm__ // It has no fused multiply-add.
  if (exponent >= 4 && exponent <= 16 && isWhole(exponent))
    return detail::smallPower(base, unsigned(exponent));
#endif
  if (exponent == 2)
    return base * base;
  if (exponent == 3)
    return base * base * base;
  if (exponent == -1)
    return 1 / base;
  if (exponent == T(0.5))
    return std::sqrt(base);
  return std::pow(base, exponent);
}

namespace detail {
/// By repeated squaring. Requires `exponent >= 1`.
template <typename T>
inline T wholePower(T base, u64 exponent) {
  T result = base;
  for (int bit = std::bit_width(exponent) - 2; bit >= 0; --bit) {
    result = timesKernel(result, result);
    if (exponent >> bit & 1)
      result = timesKernel(result, base);
  }
  return result;
}

template <Real T>
[[gnu::noinline]] inline std::complex<T> complexPower(std::complex<T> base,
                                                      T exponent) {
  if (base.imag() == 0 && power_is_realKernel(base.real(), exponent))
    return powerKernel(base.real(), exponent);
  if (exponent == 0)
    return 1;
  if (exponent == T(0.5))
    return sqrtKernel(base);
  if (fits<i16>(exponent)) {
    std::complex<T> power = wholePower(base, u64(std::abs(exponent)));
    return exponent < 0 ? rdivideKernel(T(1), power) : power;
  }
  T size = std::pow(absKernel(base), exponent);
  T angle = angleKernel(base) * exponent;
  return {size * std::cos(angle), size * std::sin(angle)};
}
} // namespace detail

template <Real T>
inline std::complex<T> powerKernel(std::complex<T> base, T exponent) {
  return exponent == 2   ? timesKernel(base, base)
         : exponent == 3 ? timesKernel(timesKernel(base, base), base)
                         : detail::complexPower(base, exponent);
}

template <Complex T, SamePrecision<T> Base>
inline T powerKernel(Base base, T exponent) {
  if (exponent.imag() == 0)
    return powerKernel(T(base), exponent.real());
  if (base == Base(0) && exponent.real() > 0)
    return 0;
  return expKernel(timesKernel(exponent, logKernel(T(base))));
}
MAT_MIX_PRECISIONS(powerKernel)

template <Integer T>
inline T powerKernel(T base, T exponent) {
  if (exponent > 0)
    return detail::wholePower(base, u64(exponent));
  // Only the parity of a huge exponent matters, and a double would lose it.
  double reduced = std::max(double(exponent), -4.0 + (exponent & 1));
  return convert<T>(std::pow(double(base), reduced));
}
MAT_MIX_INTEGER_FIRST(powerKernel)

template <Real F, Integer T>
inline T powerKernel(F base, T exponent) {
  // An integer would lose the sign of a zero.
  if (base != 0 && fits<T>(base))
    return powerKernel(T(base), exponent);
  return convert<T>(powerKernel(Extended<T>(base), Extended<T>(exponent)));
}

} // namespace mat::kernels

#endif // MATDIALECT_RUNTIME_KERNELS_ELEMENTARY_H
