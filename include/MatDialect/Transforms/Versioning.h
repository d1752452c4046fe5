// The settings of block versioning.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_TRANSFORMS_VERSIONING_H
#define MATDIALECT_TRANSFORMS_VERSIONING_H

namespace mat {

/// docs/performance.md has the measurements behind it.
inline constexpr unsigned defaultVersionLimit = 2;

/// How to choose the two versions of a block to merge.
enum class MergeHeuristic { Similarity, Arithmetic, Random };

} // namespace mat

#endif // MATDIALECT_TRANSFORMS_VERSIONING_H
