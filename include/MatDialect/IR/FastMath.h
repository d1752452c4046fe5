// The permission that --fast-math gives.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_IR_FASTMATH_H
#define MATDIALECT_IR_FASTMATH_H

#include "llvm/ADT/StringRef.h"

namespace mat {

/// On a module: its sums and products may be regrouped and contracted.
inline constexpr llvm::StringLiteral fastMathAttribute = "mat.fast_math";

} // namespace mat

#endif // MATDIALECT_IR_FASTMATH_H
