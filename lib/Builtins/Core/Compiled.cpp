// The rows that the compiler's own passes call.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Builtins/Builtin.h"
#include "MatDialect/Builtins/Stages.h"
#include "MatDialect/Runtime/Containers.h"

using namespace mat::runtime;

MAT_BUILTIN(varargin_, .arguments = {0, many}, .classes = "!cell",
            .accepts = AcceptsAll) {
  int64_t count = call.nargin();
  Value cell =
      MAT_TRY(Value::create(call.context, Class::Cell, {count > 0, count}));
  std::copy(call.args.begin(), call.args.end(), cell.mutableData<Value>());
  return call.result(std::move(cell));
}

MAT_BUILTIN(leave_result_, .arguments = {1, 1}, .results = 0,
            .effects = Effects::Any, .accepts = AcceptsAll) {
  call.context.state<Handover>().values.push_back(call[0]);
  return Status::Ok;
}

MAT_BUILTIN(take_result_, .effects = Effects::Any) {
  std::vector<Value> &values = call.context.state<Handover>().values;
  Value last = std::move(values.back());
  values.pop_back();
  return call.result(std::move(last));
}

MAT_BUILTIN(stage_, .arguments = {2, many}, .results = 0,
            .effects = Effects::Any) {
  auto &runStage = call.context.state<Handover>().runStage;
  return runStage
             ? runStage(call)
             : call.context.raise("MatDialect:noCompiler",
                                  "This program has no compiler to finish it.");
}

MAT_BUILTIN(is_handle_to_, .arguments = {2, 2}, .classes = "!logical",
            .accepts = AcceptsAll) {
  if (!call[0].is(Class::Function))
    return call.result(Value::of(false));
  // A name that is not ASCII is never asked for.
  const char *name = handleCallee(call[0]).name;
  for (char16_t unit : textOf(call[1]))
    if (unit != char16_t(*name++))
      return call.result(Value::of(false));
  return call.result(Value::of(*name == '\0'));
}
