// What typed code costs, and what of it a loop repeats.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_ANALYSIS_WORK_H
#define MATDIALECT_ANALYSIS_WORK_H

#include "MatDialect/Analysis/Loops.h"

namespace mat {

/// The extents that a map, an update or a reduction runs over.
mlir::ValueRange getLoopExtents(mlir::Operation *loop);

inline bool isElementLoop(mlir::Operation *op) {
  return llvm::isa_and_present<MapOp, UpdateOp, ReduceOp>(op);
}

/// Roughly how many additions `op` is worth, or for a loop over elements, one
/// step of it. Arithmetic on indices counts for nothing.
int64_t estimateCost(mlir::Operation *op);

/// From here on an element is better stored than computed again.
inline constexpr int64_t minCostToKeep = 8;

/// Finds the operations that give the same results on every trip of a loop.
class Invariance {
public:
  explicit Invariance(const mlir::CFGLoop &loop) : loop(loop) {}

  bool holdsOf(mlir::Operation *op);

private:
  const mlir::CFGLoop &loop;
  llvm::DenseMap<mlir::Operation *, bool> known;
};

} // namespace mat

#endif // MATDIALECT_ANALYSIS_WORK_H
