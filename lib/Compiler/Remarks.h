// Hearing why the passes left something as it was.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_COMPILER_REMARKS_H
#define MATDIALECT_LIB_COMPILER_REMARKS_H

#include "mlir/IR/Location.h"

namespace mat::driver {

using RemarkHandler = std::function<void(mlir::Location, llvm::StringRef pass,
                                         llvm::StringRef reason)>;

/// Calls `handler` for each missed optimization in `context` from now on.
void listenToRemarks(mlir::MLIRContext &context, RemarkHandler handler);

} // namespace mat::driver

#endif // MATDIALECT_LIB_COMPILER_REMARKS_H
