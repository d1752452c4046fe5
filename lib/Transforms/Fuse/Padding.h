// Arrays that are filled and then overwritten but for a border.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_TRANSFORMS_FUSE_PADDING_H
#define MATDIALECT_LIB_TRANSFORMS_FUSE_PADDING_H

#include "MatDialect/IR/MatOps.h"

namespace mat::fusion {

/// Makes one map of each such array that is only read, so that it can fuse.
/// Says whether there was any.
bool mergePaddings(mlir::func::FuncOp function);

} // namespace mat::fusion

#endif // MATDIALECT_LIB_TRANSFORMS_FUSE_PADDING_H
