// The comments of an imported program.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_FRONTEND_COMMENTS_H
#define MATDIALECT_FRONTEND_COMMENTS_H

#include "mlir/IR/BuiltinOps.h"

namespace mat {

/// Gives each function of `module` whose file can be read its `mat.comments`.
void attachComments(mlir::ModuleOp module, llvm::StringRef encoding);

} // namespace mat

#endif // MATDIALECT_FRONTEND_COMMENTS_H
