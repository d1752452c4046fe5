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

/// On a `mat.map`: it holds the elements of the array that it reads, in their
/// order.
inline constexpr llvm::StringLiteral reshapesAttribute = "mat.reshapes";

/// On a `mat.for`: a faster copy of the loop usually runs instead.
inline constexpr llvm::StringLiteral fallbackAttribute = "mat.fallback";

/// On the `mat.for` of a `parfor`, and on the call that shares it: its trips
/// are probably long.
inline constexpr llvm::StringLiteral parforAttribute = "mat.parfor";

/// On a function whose first two parameters are the ends of a range of work,
/// and on its one call: threads may each make that call for a part of the
/// range. Any results are how far the range is done, and then the arrays that
/// were written in place.
///
/// - `"elements"`: it cannot fail. An estimate of the work follows the ends,
/// and then those arrays.
/// - `"trips"`: it may give up by failing, which does not fail the call. The
/// arrays follow the ends.
/// - `"batch"`: the same, but it puts results in the cell that follows the
/// ends, and the call may stop early.
inline constexpr llvm::StringLiteral sharedAttribute = "mat.shared";

/// On a function that runs on behalf of a shared call: it must not resume.
inline constexpr llvm::StringLiteral tentativeAttribute = "mat.tentative";

/// On a module: it runs on one thread.
inline constexpr llvm::StringLiteral serialAttribute = "mat.serial";

/// Whether `function` runs on threads that share one context and the same
/// headers, so that it must neither poll nor count references.
inline bool isBarePart(mlir::Operation *function) {
  auto mode = function->getAttrOfType<mlir::StringAttr>(sharedAttribute);
  return mode && mode == "elements";
}

inline bool mayUseThreads(mlir::ModuleOp module) {
  return !module->hasAttr(serialAttribute) && !isForWasm(module);
}

} // namespace mat

#endif // MATDIALECT_IR_SCHEDULE_H
