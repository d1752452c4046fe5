// --bind: making parameters of the entry function constant.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_COMPILER_BIND_H
#define MATDIALECT_LIB_COMPILER_BIND_H

#include "MatDialect/Compiler/Driver.h"

#include "mlir/IR/BuiltinOps.h"

namespace mat::driver {

/// Evaluates `options.bindings`, and takes those parameters out of the entry of
/// a module that was just imported.
mlir::LogicalResult bindParameters(mlir::ModuleOp module,
                                   const Options &options);

} // namespace mat::driver

#endif // MATDIALECT_LIB_COMPILER_BIND_H
