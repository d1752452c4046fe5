// The rows of the checking modes.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Builtins/Assertions.h"

#include "MatDialect/Builtins/Builtin.h"

using namespace mat::runtime;

Status mat::runtime::refute(Context &context, const std::string &belief) {
  Status status =
      context.raise("MatDialect:assertion", "The compiler was wrong that %s.",
                    belief.c_str());
  context.error.catchable = false;
  return status;
}

MAT_BUILTIN(assert_facts_, .arguments = {1, many}, .results = 0,
            .effects = Effects::Any, .accepts = AcceptsAll,
            .summary = "Fails unless the types in this text are true of the "
                       "values that follow it.") {
  FactChecker *checker = call.context.state<Assertions>().checker.get();
  return checker ? checker->check(call)
                 : call.context.raise("MatDialect:noCompiler",
                                      "Only `matc run` can assert facts.");
}

MAT_BUILTIN(refute_check_, .arguments = {1, 1}, .effects = Effects::Any,
            .summary = "Reports that a check which was removed has failed.") {
  return refute(call.context, "a check could be removed");
}
