// --profile-generate and --profile-use.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_COMPILER_PROFILE_H
#define MATDIALECT_LIB_COMPILER_PROFILE_H

#include "mlir/IR/BuiltinOps.h"

namespace mat::driver {

/// Has a module that was just imported record the kinds of its values in
/// `path`.
mlir::LogicalResult instrument(mlir::ModuleOp module, llvm::StringRef path);

/// Leaves, in such a module, a `mat.expect` for each value that the profile at
/// `path` has seen.
mlir::LogicalResult applyProfile(mlir::ModuleOp module, llvm::StringRef path);

/// Calls `visit` with the place of each of those hints and of each operation in
/// a loop, and how often the profile saw its value or a trip.
void forEachCount(mlir::ModuleOp module,
                  llvm::function_ref<void(mlir::Location, uint64_t)> visit);

} // namespace mat::driver

#endif // MATDIALECT_LIB_COMPILER_PROFILE_H
