// What every back end does alike on the way to the runtime.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_CONVERSION_ENCODING_H
#define MATDIALECT_CONVERSION_ENCODING_H

#include "MatDialect/IR/MatOps.h"

namespace mat {

/// The `abi::TestFlags` with which `mat_is` tests for `fact`.
int32_t getTestFlags(const Fact &fact);

/// The `abi::PathFlags` of an operation on a path.
int32_t getPathFlags(mlir::Operation *op);

/// Turns `guard` into a weighted branch around a call of its continuation.
void expandGuard(GuardOp guard, mlir::SymbolTable &symbols);

} // namespace mat

#endif // MATDIALECT_CONVERSION_ENCODING_H
