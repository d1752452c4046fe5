// Attributes and builtins by which other passes talk to block versioning.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_TRANSFORMS_VERSIONINGHINTS_H
#define MATDIALECT_TRANSFORMS_VERSIONINGHINTS_H

#include "llvm/ADT/StringRef.h"

namespace mat {

/// On a reduction of one operand: what may be a vector or `[]` is one of them.
inline constexpr llvm::StringLiteral expectVectorAttribute =
    "mat.expect_vector";

/// On a `mat.expect`, in place of its guess: the box types that the value is
/// likely to have. One becomes a guard, and several become branches.
inline constexpr llvm::StringLiteral likelyAttribute = "mat.likely";

/// Beside it: other types are not rare, so even one becomes a branch.
inline constexpr llvm::StringLiteral orOtherAttribute = "mat.or_other";

/// On a `mat.index`: a bit for each subscript that is proved to be in bounds.
inline constexpr llvm::StringLiteral inBoundsAttribute = "mat.in_bounds";

/// On a module that records a profile.
inline constexpr llvm::StringLiteral profiledAttribute = "mat.profiled";

/// The builtin that records a value in a profile. Inference drops the calls
/// that would tell it nothing.
inline constexpr llvm::StringLiteral observeBuiltin = "observe_";

} // namespace mat

#endif // MATDIALECT_TRANSFORMS_VERSIONINGHINTS_H
