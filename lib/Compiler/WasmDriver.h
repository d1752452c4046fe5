// The commands of matc with --target wasm.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_COMPILER_WASMDRIVER_H
#define MATDIALECT_LIB_COMPILER_WASMDRIVER_H

#include "Session.h"

#include "MatDialect/Target/Wasm.h"

namespace mat::driver {

int runOnWasm(const Options &options);
int buildForWasm(const Options &options);

/// Writes the library of the session's module, which has been inlined if the
/// options optimize.
mlir::LogicalResult buildWasmLibrary(Session &session, const Options &options,
                                     wasm::Goal goal);

} // namespace mat::driver

#endif // MATDIALECT_LIB_COMPILER_WASMDRIVER_H
