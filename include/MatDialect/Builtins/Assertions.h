// What the checking modes need of the runtime.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_BUILTINS_ASSERTIONS_H
#define MATDIALECT_BUILTINS_ASSERTIONS_H

#include "MatDialect/Runtime/Callable.h"

namespace mat::runtime {

/// Only the compiler can read a fact, so it supplies this.
struct FactChecker {
  virtual ~FactChecker() = default;
  /// Given the arguments of `assert_facts_`.
  virtual Status check(Call &call) = 0;
};

struct Assertions final : ContextState {
  std::unique_ptr<FactChecker> checker;
};

/// Raises an error that no `catch` can hide.
[[gnu::cold]] Status refute(Context &context, const std::string &belief);

} // namespace mat::runtime

#endif // MATDIALECT_BUILTINS_ASSERTIONS_H
