// Room for the operands of one call.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_SUPPORT_SCRATCH_H
#define MATDIALECT_SUPPORT_SCRATCH_H

#include <array>
#include <vector>

namespace mat {

/// An array that needs no allocation while it is short.
template <typename T, size_t inlineSize>
class Scratch {
public:
  explicit Scratch(size_t size) : spilled(size > inlineSize ? size : 0) {}
  T *data() { return spilled.empty() ? local.data() : spilled.data(); }

private:
  std::array<T, inlineSize> local;
  std::vector<T> spilled;
};

} // namespace mat

#endif // MATDIALECT_SUPPORT_SCRATCH_H
