// When a map may be computed where it is read.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_TRANSFORMS_FUSE_LEGALITY_H
#define MATDIALECT_LIB_TRANSFORMS_FUSE_LEGALITY_H

#include "MatDialect/IR/MatOps.h"

namespace mat::fusion {

/// Whether the reads of `producer` can wait until `consumer`, later in its
/// block.
bool canDelay(MapOp producer, mlir::Operation *consumer);

/// The reads by `producer` of the array that `consumer` is about to write.
llvm::SmallVector<LoadOp> findReadsOfTarget(MapOp producer,
                                            mlir::Operation *consumer);

/// Whether, with `producer` computed at `load`, each step of `update` would
/// `read` the element that it writes, or one that no step writes.
bool isHarmless(LoadOp read, MapOp producer, LoadOp load, UpdateOp update);

/// Whether two loads from `producer` give the same element, perhaps by way of
/// different implicit expansions.
bool readSameElement(MapOp producer, LoadOp a, LoadOp b);

/// Replaces `load` by a copy of the body of `producer`.
void computeAt(MapOp producer, LoadOp load);

} // namespace mat::fusion

#endif // MATDIALECT_LIB_TRANSFORMS_FUSE_LEGALITY_H
