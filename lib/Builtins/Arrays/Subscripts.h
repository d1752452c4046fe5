// From several subscripts to one position.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_BUILTINS_ARRAYS_SUBSCRIPTS_H
#define MATDIALECT_LIB_BUILTINS_ARRAYS_SUBSCRIPTS_H

#include "Arrays/Support.h"

#include <bit>

namespace mat::runtime {

/// `subscript - 1` if that is a whole number below `extent`, and otherwise -1.
inline int64_t toPosition(double subscript, int64_t extent) {
  // The last bits of the sum are the number, at less cost than a conversion.
  constexpr double shift = 0x1p52;
  double sum = subscript + shift;
  uint64_t position =
      std::bit_cast<uint64_t>(sum) - std::bit_cast<uint64_t>(shift + 1);
  return position < uint64_t(extent) && sum - shift == subscript ? position
                                                                 : -1;
}

/// The zero-based positions in an array of `shape`, for equally long arrays of
/// one-based double subscripts. The last covers all remaining dimensions.
Result<std::vector<int64_t>> linearPositions(Context &context,
                                             const Shape &shape,
                                             std::span<const Value> subscripts);

} // namespace mat::runtime

#endif // MATDIALECT_LIB_BUILTINS_ARRAYS_SUBSCRIPTS_H
