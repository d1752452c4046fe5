// What a target that prints source code wants to know of the original.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_IR_SOURCEATTRIBUTES_H
#define MATDIALECT_IR_SOURCEATTRIBUTES_H

#include "llvm/ADT/StringRef.h"

namespace mat {

/// On a function: an array with `[line, text]` for each comment in and before
/// it, and `[line]` for each empty line.
inline constexpr llvm::StringLiteral commentsAttribute = "mat.comments";

} // namespace mat

#endif // MATDIALECT_IR_SOURCEATTRIBUTES_H
