// Calls into and out of compiled code.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Operands.h"

#include "MatDialect/ABI/Enter.h"
#include "MatDialect/Builtins/Builtin.h"
#include "MatDialect/Runtime/Program.h"

using namespace mat;
using namespace mat::runtime;

[[gnu::noinline]] static Status callFlattened(const Callable &callee,
                                              Call call) {
  std::vector<Value> storage;
  call.args = abi::flatten(call.args, storage);
  return abi::callInto(callee, call);
}

[[gnu::always_inline]] static Status
callWith(const Callable &callee, Context &context, int32_t nargout, Value *outs,
         std::span<const Value> args, std::span<const Value> captures = {}) {
  Call call{context, nargout, outs, args, captures};
  return abi::haveList(args) ? callFlattened(callee, call)
                             : abi::callInto(callee, call);
}

MAT_BOXED_OPERATION(mat_call) {
  return callWith(*static_cast<const Callable *>(what), context, nargout, outs,
                  {args, size_t(nargin)});
}

MAT_BOXED_OPERATION(mat_call_compiled) {
  const auto &function = *static_cast<const abi::CompiledFunction *>(what);
  std::span<const Value> all(args, nargin);
  MAT_TRY(context.poll());
  return callWith(function.callable, context, nargout, outs,
                  all.subspan(function.numCaptures),
                  all.first(function.numCaptures));
}

MAT_BOXED_OPERATION(mat_closure) {
  return abi::give(outs,
                   makeHandle(context, *static_cast<const Callable *>(what),
                              {args, size_t(nargin)}));
}

/// Calls a builtin only to learn whether its result is real.
MAT_BOXED_OPERATION(mat_stays_real) {
  MAT_TRY(mat_call(context, what, nargout, outs, nargin, args));
  *outs = Value::of(!outs->isComplex());
  return Status::Ok;
}

/// The `entry` of every CompiledFunction.
extern "C" Status mat_enter(const Callable &self, Call &call) {
  return abi::enter(reinterpret_cast<const abi::CompiledFunction &>(self), call,
                    nullptr);
}

Status abi::callForEffect(Context &context, const CompiledFunction &function,
                          std::span<const Value> args) {
  Value answer;
  Call call{context, 0, &answer, args};
  return mat_enter(function.callable, call);
}

int mat_run_program(const abi::CompiledFunction *entry, int32_t numWords,
                    const char *const *words, int32_t printsStatistics) {
  auto body = [&](Context &context, std::span<const Value> args) {
    return abi::callForEffect(context, *entry, args);
  };
  return runProgram(body, std::vector<std::string>(words, words + numWords),
                    printsStatistics);
}
