// Keeping small arrays of static shape in registers.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_TRANSFORMS_FUSE_SMALLARRAYS_H
#define MATDIALECT_LIB_TRANSFORMS_FUSE_SMALLARRAYS_H

#include "MatDialect/IR/MatOps.h"

namespace mat {

/// Turns the loops over small arrays, and the block arguments that carry them,
/// into scalars. An array is then only built where something needs it whole.
void scalarizeSmallArrays(mlir::func::FuncOp function);

/// Has an edge pass new literals for its small arrays, so that the code on one
/// side of it can keep them in registers though the other side needs them
/// whole.
void rebuildSmallArrays(mlir::BlockOperand &edge);

} // namespace mat

#endif // MATDIALECT_LIB_TRANSFORMS_FUSE_SMALLARRAYS_H
