// The passes that stay within the mat dialect.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_TRANSFORMS_PASSES_H
#define MATDIALECT_TRANSFORMS_PASSES_H

#include "MatDialect/IR/MatOps.h"
#include "MatDialect/Transforms/Versioning.h"

#include "mlir/Pass/Pass.h"

namespace mat {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "MatDialect/Transforms/Passes.h.inc"

} // namespace mat

#endif // MATDIALECT_TRANSFORMS_PASSES_H
