// Letting the library tell inference what it has checked.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Builtins/Builtin.h"
#include "MatDialect/Runtime/Errors.h"

using namespace mat::runtime;

static bool isLike(const Value &model, const Value &value) {
  return value.is(Class::Double) && !value.isComplex() && value.rank() == 2 &&
         model.rank() == 2 && value.rows() == model.rows() &&
         value.columns() == model.columns();
}

MAT_BUILTIN(is_like_, .arguments = {2, many}, .classes = "! logical",
            .shape = "! #* -> $", .accepts = AcceptsAll,
            .summary =
                "Whether the other arguments are real matrices of doubles of "
                "the size of the first.") {
  return call.result(Value::of(
      std::all_of(call.args.begin() + 1, call.args.end(),
                  [&](const Value &value) { return isLike(call[0], value); })));
}

MAT_BUILTIN(like_, .arguments = {2, 2}, .classes = "! double",
            .shape = "! A, # -> A", .accepts = AcceptsAll,
            .summary = "Its second argument, of which is_like_ must hold.") {
  return isLike(call[0], call[1]) ? call.result(call[1])
                                  : raiseSizeMismatch(call.context);
}
