// Replacing a call by the body of its callee.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_TRANSFORMS_INLINING_H
#define MATDIALECT_LIB_TRANSFORMS_INLINING_H

#include "MatDialect/IR/MatOps.h"

namespace mat {

/// Locations keep the callee's name, for the stack of an error.
void inlineCall(mlir::func::CallOp call, mlir::func::FuncOp callee);

} // namespace mat

#endif // MATDIALECT_LIB_TRANSFORMS_INLINING_H
