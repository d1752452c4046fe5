// Counting and listing the true elements of a logical array.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_RUNTIME_MASKS_H
#define MATDIALECT_RUNTIME_MASKS_H

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <span>

namespace mat::runtime {

inline int64_t countTrue(const bool *mask, int64_t length) {
  // A block is short enough for its count to fit a byte, and so a vector lane.
  constexpr int64_t blockLength = 128;
  int64_t count = 0, k = 0;
  for (; k + blockLength <= length; k += blockLength)
    count += std::accumulate(mask + k, mask + k + blockLength, uint8_t(0));
  return std::accumulate(mask + k, mask + length, count);
}

/// Fills `found` with the positions of true elements from `next` on, plus
/// `base`. There must be enough of them.
template <typename T>
void listTrue(std::span<const bool> mask, size_t next, int64_t base,
              std::span<T> found) {
  constexpr size_t group = 64;
  // Moves the low bit of each byte into the top byte.
  constexpr uint64_t gather = 0x0102040810204080;
  size_t count = 0;
  for (; count < found.size() && next + group <= mask.size(); next += group) {
    uint64_t bits = 0, bytes;
    for (size_t k = 0; k < group; k += sizeof bytes) {
      std::memcpy(&bytes, &mask[next + k], sizeof bytes);
      bits |= (bytes * gather >> 56) << k;
    }
    for (; bits && count < found.size(); bits &= bits - 1)
      found[count++] = T(int64_t(next) + std::countr_zero(bits) + base);
  }
  for (; count < found.size(); count += mask[next++])
    found[count] = T(int64_t(next) + base);
}

} // namespace mat::runtime

#endif // MATDIALECT_RUNTIME_MASKS_H
