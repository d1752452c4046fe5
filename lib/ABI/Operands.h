// Handling the operands and results of boxed operations.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_ABI_OPERANDS_H
#define MATDIALECT_LIB_ABI_OPERANDS_H

#include "MatDialect/ABI/ABI.h"
#include "MatDialect/Runtime/Indexing.h"
#include "MatDialect/Support/Scratch.h"

namespace mat::abi {

using mat::Scratch;

inline bool haveList(std::span<const runtime::Value> values) {
  for (const runtime::Value &value : values)
    if (value.is(runtime::Class::List))
      return true;
  return false;
}

/// Makes `call`, whose results are raw memory unless and until it succeeds.
inline runtime::Status callInto(const runtime::Callable &callee,
                                runtime::Call &call) {
  new (call.outs) runtime::Value();
  for (int k = 1; k < call.nargout; ++k)
    new (call.outs + k) runtime::Value();
  runtime::Status status = callee.entry(callee, call);
  if (failed(status)) [[unlikely]]
    std::destroy_n(call.outs, std::max(call.nargout, 1));
  return status;
}

/// `values` with each comma list replaced by its elements, which go in
/// `storage`.
inline std::span<const runtime::Value>
flatten(std::span<const runtime::Value> values,
        std::vector<runtime::Value> &storage) {
  if (!haveList(values)) [[likely]]
    return values;
  for (const runtime::Value &value : values)
    for (const runtime::Value &element : runtime::listElements(value))
      storage.push_back(element);
  return storage;
}

inline runtime::Status give(runtime::Value *outs,
                            runtime::Result<runtime::Value> result) {
  new (outs) runtime::Value(MAT_TRY(std::move(result)));
  return runtime::Status::Ok;
}

/// Runs `update` on `base`, which generated code gives up only if that
/// succeeds.
template <typename Update>
runtime::Status updateInPlace(runtime::Value &base, runtime::Value *outs,
                              Update update) {
  // Whatever is not unique may be swapped for a copy before the failure.
  bool mayBeSwapped = !base.isHeap() || !base.array()->isUnique();
  runtime::Value updated = mayBeSwapped ? base : std::move(base);
  if (failed(update(updated))) {
    if (!mayBeSwapped)
      base = std::move(updated);
    return runtime::Status::Error;
  }
  base = runtime::Value();
  return give(outs, std::move(updated));
}

} // namespace mat::abi

#endif // MATDIALECT_LIB_ABI_OPERANDS_H
