// The facts of the builtins that make or question containers.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_ANALYSIS_CONTAINERRULES_H
#define MATDIALECT_LIB_ANALYSIS_CONTAINERRULES_H

#include "MatDialect/IR/Fact.h"

namespace mat {

/// The one result of the builtin `name`, if it is one of those.
std::optional<Fact> applyContainerRule(mlir::MLIRContext *context,
                                       llvm::StringRef name,
                                       llvm::ArrayRef<Fact> arguments);

} // namespace mat

#endif // MATDIALECT_LIB_ANALYSIS_CONTAINERRULES_H
