// Taking `a' * b` apart.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_TRANSFORMS_ADJOINTS_H
#define MATDIALECT_TRANSFORMS_ADJOINTS_H

#include "MatDialect/IR/MatOps.h"

namespace mat {

/// Makes a `ctranspose` and an `mtimes` of each `adjoint_times_` that
/// `isWanted`. For large matrices that may change how BLAS rounds.
void splitAdjointProducts(mlir::func::FuncOp function,
                          llvm::function_ref<bool(BuiltinOp)> isWanted);

} // namespace mat

#endif // MATDIALECT_TRANSFORMS_ADJOINTS_H
