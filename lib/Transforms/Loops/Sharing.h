// How the trips of a loop are shared among threads.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_LIB_TRANSFORMS_LOOPS_SHARING_H
#define MATDIALECT_LIB_TRANSFORMS_LOOPS_SHARING_H

#include "ThreadSafety.h"

#include "MatDialect/Analysis/Loops.h"

namespace mat::loops {

/// A plan that stays valid while other loops of the function change.
struct Sharing {
  ForOp counter;
  mlir::Block *entry, *latch;
  /// The blocks that threads run, after the header and in reverse postorder.
  llvm::SmallVector<mlir::Block *> blocks = {};
  /// Where the part of the body starts that the loop keeps to itself, if any.
  mlir::Operation *rest = nullptr;
  /// The values within the loop of the arrays that threads write.
  llvm::SmallVector<mlir::Value> versions = {};
  bool mayGiveUp = true;
  /// What a trip costs, if they all do the same and need no context. Else zero.
  int64_t fixedCost = 0;
};

/// Nothing if sharing would not pay, or after a remark that says why it cannot
/// be done.
std::optional<Sharing> planSharing(mlir::CFGLoop &loop, const Loops &loops,
                                   ThreadSafety &safety);

} // namespace mat::loops

#endif // MATDIALECT_LIB_TRANSFORMS_LOOPS_SHARING_H
