// Names of fields and properties as numbers, and the caches that use them.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_RUNTIME_MEMBERKEY_H
#define MATDIALECT_RUNTIME_MEMBERKEY_H

#include <cstdint>
#include <span>
#include <string_view>

namespace mat::runtime {

/// A short ASCII name packed into a word, or the hash of any other name.
class MemberKey {
public:
  constexpr explicit MemberKey(uint64_t bits) : bits(bits) {}
  constexpr explicit MemberKey(std::u16string_view name) {
    constexpr size_t maxPacked = 9;
    bool fits = name.size() <= maxPacked;
    uint64_t hash = 0;
    for (char16_t unit : name) {
      fits &= unit > 0 && unit < 0x80;
      bits = bits << 7 | unit;
      hash = hash * 0x100000001B3 + unit;
    }
    if (!fits)
      bits = hash | hashedBit;
  }

  /// Whether no other name has this key.
  bool isExact() const { return !(bits & hashedBit); }
  uint64_t raw() const { return bits; }
  bool operator==(const MemberKey &) const = default;

private:
  static constexpr uint64_t hashedBit = uint64_t(1) << 63;
  uint64_t bits = 0;
};

/// What one place in compiled code remembers: where it last found its name.
/// That is checked on each use, so the cache needs no invalidation, holds no
/// pointer into a context, and may be shared by threads.
struct InlineCache {
  /// A position of the key among `keys`, or -1.
  [[gnu::always_inline]] int32_t find(std::span<const MemberKey> keys) {
    MemberKey key(uint64_t(highBits) << 32 | lowBits);
    uint32_t last = __atomic_load_n(&position, __ATOMIC_RELAXED);
    if (last < keys.size() && keys[last] == key) [[likely]]
      return int32_t(last);
#pragma clang loop vectorize(disable) unroll(disable)
    for (uint32_t found = 0; found < keys.size(); ++found)
      if (keys[found] == key) {
        __atomic_store_n(&position, found, __ATOMIC_RELAXED);
        return int32_t(found);
      }
    return -1;
  }

  uint32_t lowBits, highBits, position;
};

} // namespace mat::runtime

#endif // MATDIALECT_RUNTIME_MEMBERKEY_H
