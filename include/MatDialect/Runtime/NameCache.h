// Remembering what a few names meant.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_RUNTIME_NAMECACHE_H
#define MATDIALECT_RUNTIME_NAMECACHE_H

#include "MatDialect/Runtime/MemberKey.h"

#include <array>

#include <string>
#include <string_view>

namespace mat::runtime {

/// A direct-mapped cache: a name may displace another.
template <typename T>
class NameCache {
public:
  /// The entry of `name`, which is `T()` if it is new. It lasts until the next
  /// look-up.
  T &find(std::u16string_view name, uint64_t salt = 0) {
    MemberKey key(name);
    auto &[knownKey, known, entry] =
        entries[(key.raw() + salt) * 0x9E3779B97F4A7C15 >> 56];
    if (knownKey != key.raw() || (!key.isExact() && known != name)) {
      knownKey = key.raw();
      known = name;
      entry = T();
    }
    return entry;
  }

  void clear() { entries = {}; }

private:
  struct Entry {
    uint64_t key = 0;
    std::u16string name;
    T value = {};
  };
  std::array<Entry, 256> entries = {};
};

} // namespace mat::runtime

#endif // MATDIALECT_RUNTIME_NAMECACHE_H
