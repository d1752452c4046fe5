// Entering a compiled function by the generic convention.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_ABI_ENTER_H
#define MATDIALECT_ABI_ENTER_H

#include "MatDialect/ABI/ABI.h"
#include "MatDialect/Runtime/Context.h"

#include <memory>

namespace mat::abi {

/// Runs `function` as code of the class `owner`, which may be null. It empties
/// `given`, some of what `call` passes, so that it can change those in place.
[[gnu::always_inline]] inline runtime::Status
enter(const CompiledFunction &function, runtime::Call &call,
      const runtime::ObjectClass *owner, std::span<runtime::Value> given = {}) {
  using runtime::Status;
  using runtime::Value;
  const runtime::Callable &callee = function.callable;
  size_t numInputs = function.numCaptures + std::abs(callee.numParameters),
         count = numInputs + 2 + std::abs(callee.numResults);
  auto *values = static_cast<Value *>(__builtin_alloca(count * sizeof(Value)));
  Value *parameters = values + function.numCaptures,
        *results = values + numInputs + 2;

  // A constructor gets its object as a capture, so the counts may differ.
  for (size_t k = 0; k < size_t(function.numCaptures); ++k)
    new (values + k)
        Value(k < call.captures.size() ? call.captures[k] : Value());
  bool isPlain = call.nargin() <= callee.numParameters &&
                 (call.nargout <= callee.numResults || callee.numResults < 0);
  for (int k = 0; k < std::abs(callee.numParameters); ++k)
    new (parameters + k)
        Value(isPlain && k < call.nargin() ? call[k] : Value());
  new (values + numInputs) Value(Value::number(call.nargin()));
  new (values + numInputs + 1) Value(Value::number(call.nargout));
  std::uninitialized_default_construct(results, values + count);

  Status status =
      isPlain ? Status::Ok : bindArguments(callee, call, parameters);
  if (!failed(status)) {
    std::fill(given.begin(), given.end(), Value());
    const runtime::ObjectClass *caller =
        std::exchange(call.context.activeClass, owner);
    status = function.body(&call.context, values, results);
    call.context.activeClass = caller;
  }
  if (!failed(status)) {
    bool hasNamedResult = callee.numResults > 0 || callee.numResults < -1;
    if (call.nargout <= 1 && hasNamedResult && results->isDefined())
      *call.outs = std::move(*results);
    else
      status = deliverResults(callee, function.resultNames, results, call);
  }
  std::destroy_n(values, count);
  return status;
}

} // namespace mat::abi

#endif // MATDIALECT_ABI_ENTER_H
