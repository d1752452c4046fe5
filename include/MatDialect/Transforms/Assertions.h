// Testing at run time what the optimizer believes.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_TRANSFORMS_ASSERTIONS_H
#define MATDIALECT_TRANSFORMS_ASSERTIONS_H

#include "MatDialect/IR/MatOps.h"

namespace mat {

namespace runtime {
class Context;
}

/// On a module: a check that is removed leaves an assertion. On a
/// `mat.unshare`: it fails instead of copying.
inline constexpr llvm::StringLiteral assertsAttribute = "mat.asserts";

/// Asserts, before a check that is about to be removed, that it would have done
/// nothing, if its module asks for that.
void assertNeedless(mlir::Operation *check);

/// Lets the code that `--mat-assert-facts` has made run in `context`.
void installFactChecker(runtime::Context &context);

} // namespace mat

#endif // MATDIALECT_TRANSFORMS_ASSERTIONS_H
