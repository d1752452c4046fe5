// Facts from values that exist.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_ANALYSIS_OBSERVE_H
#define MATDIALECT_ANALYSIS_OBSERVE_H

#include "MatDialect/IR/Fact.h"
#include "MatDialect/Runtime/Value.h"

#include "llvm/ADT/DenseMap.h"

namespace mat {

/// Gives equal extents of values that are observed together one symbol.
struct SeenExtents {
  void add(const runtime::Value &value);

  llvm::SmallDenseMap<int64_t, unsigned> symbols;
};

/// What was `known` of `value`, with what it shows of its class and its form.
/// Its numbers and its larger extents are left out, so that code for this fact
/// serves other data of the same kind.
Fact sharpen(mlir::MLIRContext *context, const Fact &known,
             const runtime::Value &value, SeenExtents *extents = nullptr);

} // namespace mat

#endif // MATDIALECT_ANALYSIS_OBSERVE_H
