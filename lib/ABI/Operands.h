// Handling the operands and results of boxed operations.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_ABI_OPERANDS_H
#define MATDIALECT_LIB_ABI_OPERANDS_H

#include "MatDialect/ABI/ABI.h"
#include "MatDialect/Runtime/Indexing.h"
#include "MatDialect/Support/Scratch.h"

namespace mat::abi {

using mat::Scratch;

/// `values` with each comma list replaced by its elements, which go in
/// `storage`.
inline std::span<const runtime::Value>
flatten(std::span<const runtime::Value> values,
        std::vector<runtime::Value> &storage) {
  auto isList = [](const runtime::Value &value) {
    return value.is(runtime::Class::List);
  };
  if (std::none_of(values.begin(), values.end(), isList)) [[likely]]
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
