// What is known of the place that a store names.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_IR_STOREHINTS_H
#define MATDIALECT_IR_STOREHINTS_H

#include "llvm/ADT/StringRef.h"

namespace mat {

/// On a `mat.assign` to a cell or struct array whose first step has one scalar
/// subscript: that element exists already, or is the one just past the end.
inline constexpr llvm::StringLiteral withinAttribute = "mat.within",
                                     appendsAttribute = "mat.appends";

} // namespace mat

#endif // MATDIALECT_IR_STOREHINTS_H
