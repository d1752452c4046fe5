// Unrolling loops over constant matrices.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_TRANSFORMS_STAGECONSTANTS_UNROLLING_H
#define MATDIALECT_LIB_TRANSFORMS_STAGECONSTANTS_UNROLLING_H

#include "MatDialect/IR/MatOps.h"

namespace mat {

/// See the options of --mat-stage-constants.
void unrollOverConstants(mlir::func::FuncOp function, double denseThreshold,
                         unsigned budget);

/// Whether no element of `value`, a typed scalar or array, is negative zero.
bool isNeverNegativeZero(mlir::Value value);

} // namespace mat

#endif // MATDIALECT_LIB_TRANSFORMS_STAGECONSTANTS_UNROLLING_H
