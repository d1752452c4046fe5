// Attributes that say how a loop over elements reads its arrays.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_IR_ELEMENTHINTS_H
#define MATDIALECT_IR_ELEMENTHINTS_H

#include "llvm/ADT/StringRef.h"

namespace mat {

/// On a `mat.map`: it reads only its own element of arrays of its own shape, so
/// one linear index does as well as several.
inline constexpr llvm::StringLiteral flatAttribute = "mat.flat";

/// On an `scf.if`: it tests that an index lies within an extent, which is so
/// for all but a few steps.
inline constexpr llvm::StringLiteral interiorAttribute = "mat.interior";

} // namespace mat

#endif // MATDIALECT_IR_ELEMENTHINTS_H
