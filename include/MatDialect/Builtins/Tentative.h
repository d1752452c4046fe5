// Marking work that a loop may do again itself.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_BUILTINS_TENTATIVE_H
#define MATDIALECT_BUILTINS_TENTATIVE_H

#include "MatDialect/Runtime/Context.h"

namespace mat::runtime {

struct Tentative final : ContextState {
  /// While this is not zero, a failed guard gives up rather than resumes.
  int depth = 0;
};

} // namespace mat::runtime

#endif // MATDIALECT_BUILTINS_TENTATIVE_H
