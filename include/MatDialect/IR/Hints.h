// Attributes that only a few passes set and read.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_IR_HINTS_H
#define MATDIALECT_IR_HINTS_H

#include "llvm/ADT/StringRef.h"

namespace mat {

/// On a long function of the standard library. Most of it reads options, and
/// optimizing that takes far longer than running it, so none of it is hot.
inline constexpr llvm::StringLiteral quietAttribute = "mat.quiet";

/// On a `mat.reduce` over one extent whose body adds a term: it adds in the
/// order of Runtime/Summation.h.
inline constexpr llvm::StringLiteral lanesAttribute = "mat.lanes";

/// On a `mat.index` that is an operand: several values are an error.
inline constexpr llvm::StringLiteral onlyOneAttribute = "mat.only_one";

/// On an `mtimes`: a row times a column is probably their inner product.
inline constexpr llvm::StringLiteral expectInnerAttribute = "mat.expect_inner";

/// On a `mat.box` of a complex array: it stays complex, and so the same array.
inline constexpr llvm::StringLiteral staysComplexAttribute =
    "mat.stays_complex";

} // namespace mat

#endif // MATDIALECT_IR_HINTS_H
