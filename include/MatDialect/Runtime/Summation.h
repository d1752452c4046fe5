// The order of sums, which the runtime and generated code share.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_RUNTIME_SUMMATION_H
#define MATDIALECT_RUNTIME_SUMMATION_H

#include <algorithm>
#include <cstdint>
#include <numeric>

namespace mat::runtime {

/// A sum of up to this many adjacent terms goes from first to last. A longer
/// one is added block by block, each in interleaved lanes, and then what is
/// left over. The order is fixed, so that no result depends on the processor.
inline constexpr int64_t maxOrderedLength = 64, numLanes = 16,
                         blockLength = 1024;

/// The sum of `term(0)` to `term(count - 1)`.
template <typename T>
T sumTerms(int64_t count, auto term) {

  T total = 0;
  int64_t k = 0;
  while (count > maxOrderedLength && count - k >= numLanes) {
    T lanes[numLanes] = {};
    for (int64_t end = std::min(count, k + blockLength); k + numLanes <= end;
         k += numLanes)
      for (int lane = 0; lane < numLanes; ++lane)
        lanes[lane] += term(k + lane);
    total += std::accumulate(lanes, lanes + numLanes, T(0));
  }
  for (; k < count; ++k)
    total += term(k);
  return total;
}

/// Whether each element of a matrix product adds its `inner` terms in order
/// from zero. Other products go to BLAS.
inline bool isOrderedProduct(int64_t results, int64_t inner) {
  return (results <= 16 && inner <= maxOrderedLength) || inner == 1 ||
         double(results) * double(inner) <= 256;
}

/// A norm whose sum of squares is outside these bounds is computed again, from
/// elements multiplied or divided by `squaresScale`.
inline constexpr double smallestPlainSquares = 1e-290,
                        largestPlainSquares = 1e290, squaresScale = 0x1p600;

} // namespace mat::runtime

#endif // MATDIALECT_RUNTIME_SUMMATION_H
