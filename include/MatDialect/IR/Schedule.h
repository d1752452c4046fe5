// Attributes that say when and in what order work may be done.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_IR_SCHEDULE_H
#define MATDIALECT_IR_SCHEDULE_H

#include "MatDialect/IR/Target.h"

namespace mat {

/// On a `mat.update`: its steps write different elements, so they may run in
/// any order. On a `mat.for`: no trip reads or writes what another writes.
inline constexpr llvm::StringLiteral independentAttribute = "mat.independent";

/// On a `mat.map`: only the guard that follows uses it, and only if it fails.
inline constexpr llvm::StringLiteral rareAttribute = "mat.rare";

/// On a `mat.map`: every element is replaced before it is read.
inline constexpr llvm::StringLiteral overwrittenAttribute = "mat.overwritten";

/// On a `mat.for`: a faster copy of the loop usually runs instead.
inline constexpr llvm::StringLiteral fallbackAttribute = "mat.fallback";

/// On a `func.call` whose first two operands are the ends of a range of work:
/// threads may each make the call for a part of it.
///
/// `"elements"`: the callee cannot fail. The third operand estimates the work.
/// `"trips"`: it may give up by failing. The call then succeeds, and its result
/// says how far the range is done. `"batch"`: the same, but the call may also
/// stop early because the cell in its third operand is full.
inline constexpr llvm::StringLiteral sharedAttribute = "mat.shared";

/// On a function that runs on behalf of a shared call: it must not resume.
inline constexpr llvm::StringLiteral tentativeAttribute = "mat.tentative";

/// On a module: it runs on one thread.
inline constexpr llvm::StringLiteral serialAttribute = "mat.serial";

inline bool mayUseThreads(mlir::ModuleOp module) {
  return !module->hasAttr(serialAttribute) && !isForWasm(module);
}

} // namespace mat

#endif // MATDIALECT_IR_SCHEDULE_H
