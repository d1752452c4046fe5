// The four operations and the signs, for every class.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_RUNTIME_KERNELS_ARITHMETIC_H
#define MATDIALECT_RUNTIME_KERNELS_ARITHMETIC_H

#include "MatDialect/Runtime/Kernels/Convert.h"

#include <bit>

namespace mat::kernels {

// Floating point. A real operand is never promoted to complex, which would turn
// an infinity into NaN.

template <typename A, typename B>
concept SamePrecision = Float<A> && Float<B> && std::same_as<Part<A>, Part<B>>;

template <typename A, SamePrecision<A> B>
inline auto plusKernel(A a, B b) {
  return a + b;
}
template <typename A, SamePrecision<A> B>
inline auto minusKernel(A a, B b) {
  return a - b;
}

/// An imaginary part that is zero takes no part, so that a real number held as
/// complex gets the same product as the real one.
template <typename A, SamePrecision<A> B>
inline auto timesKernel(A a, B b) {
  auto scale = [](auto imag, auto by) { return imag == 0 ? 0 : imag * by; };
  if constexpr (Complex<A> && Complex<B>)
    return A(a.real() * b.real() -
                 (b.imag() == 0 ? 0 : scale(a.imag(), b.imag())),
             scale(b.imag(), a.real()) + scale(a.imag(), b.real()));
  else if constexpr (Complex<A>)
    return A(a.real() * b, scale(a.imag(), b));
  else if constexpr (Complex<B>)
    return timesKernel(b, a);
  else
    return a * b;
}

namespace detail {
/// A part that is zero stays zero, even over zero: `1i / 0` is `Inf * 1i`.
template <Real T>
inline std::complex<T> divideParts(T real, T imag, T divisor) {
  return {real == 0 && imag != 0 ? 0 : real / divisor,
          imag == 0 ? 0 : imag / divisor};
}

/// Smith's method, which scales by the larger part so as not to overflow.
template <Real T>
inline std::complex<T> divideComplex(std::complex<T> a, std::complex<T> b) {
  if (b.imag() == 0)
    return divideParts(a.real(), a.imag(), b.real());
  if (std::abs(b.real()) < std::abs(b.imag())) {
    a = {a.imag(), -a.real()};
    b = {b.imag(), -b.real()};
  }
  T ratio = b.imag() / b.real();
  T scale = b.real() + b.imag() * ratio;
  return {(a.real() + a.imag() * ratio) / scale,
          (a.imag() - a.real() * ratio) / scale};
}
} // namespace detail

template <typename A, SamePrecision<A> B>
inline auto rdivideKernel(A a, B b) {
  if constexpr (Complex<B>)
    return detail::divideComplex(B(a), b);
  else if constexpr (Complex<A>)
    return detail::divideParts(a.real(), a.imag(), b);
  else
    return a / b;
}

MAT_MIX_PRECISIONS(plusKernel)
MAT_MIX_PRECISIONS(minusKernel)
MAT_MIX_PRECISIONS(timesKernel)
MAT_MIX_PRECISIONS(rdivideKernel)

// Two integers of one class.

namespace detail {
/// Holds any product of two `T`, which has at most 32 bits.
template <Integer T>
using Widened = std::conditional_t<std::is_signed_v<T>,
                                   std::conditional_t<sizeof(T) < 4, i32, i64>,
                                   std::conditional_t<sizeof(T) < 4, u32, u64>>;

template <Integer T>
inline u64 magnitude(T x) {
  return x < 0 ? 0 - u64(x) : u64(x);
}

template <Integer T>
inline T withSign(u64 size, bool negative) {
  if (!negative)
    return convert<T>(size);
  return size > magnitude(lowest<T>) ? lowest<T> : T(0 - size);
}
} // namespace detail

template <Integer T>
inline T plusKernel(T a, T b) {
  return __builtin_elementwise_add_sat(a, b);
}

template <Integer T>
inline T minusKernel(T a, T b) {
  return __builtin_elementwise_sub_sat(a, b);
}

template <Integer T>
inline T timesKernel(T a, T b) {
  if constexpr (sizeof(T) == 1) {
    return convert<T>(std::conditional_t<std::is_signed_v<T>, i16, u16>(a * b));
  } else if constexpr (sizeof(T) < 8) {
    return convert<T>(detail::Widened<T>(a) * detail::Widened<T>(b));
  } else {
    T product;
    if (__builtin_mul_overflow(a, b, &product)) [[unlikely]]
      return (a < 0) != (b < 0) ? lowest<T> : highest<T>;
    return product;
  }
}

template <Integer T>
inline T rdivideKernel(T a, T b) {
  // A quotient of narrow integers is too far from a tie to be misrounded, and
  // unlike integer division, these vectorize.
  if constexpr (sizeof(T) < 4) {
    return convert<T>(float(a) / float(b));
  } else if constexpr (sizeof(T) == 4) {
    return convert<T>(double(a) / double(b));
  } else {
    if (b == 0) [[unlikely]]
      return a == 0 ? 0 : a < 0 ? lowest<T> : highest<T>;
    u64 top = detail::magnitude(a), bottom = detail::magnitude(b);
    u64 left = top % bottom;
    return detail::withSign<T>(top / bottom + (left >= bottom - left),
                               (a < 0) != (b < 0));
  }
}

// An integer with a double or a single: the exact result, rounded once. Where
// the float is a value of the integer's class, which folds for a constant, the
// work stays in integers.

#define MAT_MIX_INTEGER_FIRST(KERNEL)                                          \
  template <Integer T, Real F>                                                 \
  inline T KERNEL(T a, F b) {                                                  \
    if (fits<T>(b))                                                            \
      return KERNEL(a, T(b));                                                  \
    return convert<T>(KERNEL(Extended<T>(a), Extended<T>(b)));                 \
  }
#define MAT_MIX_INTEGER_SECOND(KERNEL)                                         \
  template <Real F, Integer T>                                                 \
  inline T KERNEL(F a, T b) {                                                  \
    if (fits<T>(a))                                                            \
      return KERNEL(T(a), b);                                                  \
    return convert<T>(KERNEL(Extended<T>(a), Extended<T>(b)));                 \
  }
#define MAT_MIX_INTEGERS(KERNEL)                                               \
  MAT_MIX_INTEGER_FIRST(KERNEL)                                                \
  MAT_MIX_INTEGER_SECOND(KERNEL)

MAT_MIX_INTEGERS(plusKernel)
MAT_MIX_INTEGERS(minusKernel)
MAT_MIX_INTEGERS(timesKernel)
MAT_MIX_INTEGER_SECOND(rdivideKernel)

template <Integer T, Real F>
inline T rdivideKernel(T a, F b) {
  if (b > 0 && fits<T>(b)) {
    if constexpr (sizeof(T) == 8) {
      return rdivideKernel(a, T(b));
    } else if (auto divisor = u32(b); std::has_single_bit(divisor)) {
      auto half = detail::Widened<T>(divisor / 2);
      return T((a + half - (a < 0 && half > 0)) >> std::countr_zero(divisor));
    }
  }
  return convert<T>(Extended<T>(a) / Extended<T>(b));
}

inline auto ldivideKernel(auto a, auto b) { return rdivideKernel(b, a); }

// Signs and parts.

inline auto uplusKernel(auto x) { return x; }

template <typename T>
inline T uminusKernel(T x) {
  if constexpr (Integer<T>)
    return minusKernel(T(0), x);
  else
    return -x;
}

template <Real T>
inline T hypotKernel(T a, T b) {
  T square = a * a + b * b;
  constexpr T tiny =
      std::numeric_limits<T>::min() / std::numeric_limits<T>::epsilon();
  if (square >= tiny && square <= highest<T>) [[likely]]
    return std::sqrt(square);
  return std::hypot(a, b);
}
MAT_MIX_PRECISIONS(hypotKernel)

template <typename T>
inline auto absKernel(T x) {
  if constexpr (Complex<T>)
    return hypotKernel(x.real(), x.imag());
  else if constexpr (Real<T>)
    return std::abs(x);
  else
    return x < 0 ? uminusKernel(x) : x;
}

template <typename T>
inline T signKernel(T x) {
  if constexpr (Complex<T>)
    return x.imag() == 0 ? T(signKernel(x.real())) : x / absKernel(x);
  else
    return x > 0 ? T(1) : x < 0 ? T(-1) : x == 0 ? T(0) : x;
}

template <typename T>
inline auto realKernel(T x) {
  if constexpr (Complex<T>)
    return x.real();
  else
    return x;
}

template <typename T>
inline auto imagKernel(T x) {
  if constexpr (Complex<T>)
    return x.imag();
  else
    return T(0);
}

template <typename T>
inline T conjKernel(T x) {
  if constexpr (Complex<T>)
    return {x.real(), -x.imag()};
  else
    return x;
}

template <Real T>
inline std::complex<T> complexKernel(T real, T imag) {
  return {real, imag};
}

/// Adding zero makes a real number held as complex agree with the real one.
template <Float T>
inline Part<T> angleKernel(T x) {
  return std::atan2(imagKernel(x) + 0, realKernel(x));
}

} // namespace mat::kernels

#endif // MATDIALECT_RUNTIME_KERNELS_ARITHMETIC_H
