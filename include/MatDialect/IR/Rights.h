// Which class a function belongs to.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_IR_RIGHTS_H
#define MATDIALECT_IR_RIGHTS_H

#include "mlir/IR/Operation.h"

namespace mat {

/// On a function: the name of the class whose private members it may use.
inline constexpr llvm::StringLiteral classAttribute = "mat.class";

/// Only the generic convention changes the running class, so a call may be made
/// direct only between two functions for which this holds.
inline bool haveSameRights(mlir::Operation *caller, mlir::Operation *callee) {
  return caller->getAttr(classAttribute) == callee->getAttr(classAttribute);
}

} // namespace mat

#endif // MATDIALECT_IR_RIGHTS_H
