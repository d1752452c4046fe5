// Which arrays have no other reference.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef MATDIALECT_ANALYSIS_UNIQUENESS_H
#define MATDIALECT_ANALYSIS_UNIQUENESS_H

#include "MatDialect/IR/MatOps.h"

#include "mlir/Analysis/Liveness.h"

namespace mat {

/// The block argument that `use` is passed to, if it is passed to one.
mlir::BlockArgument getDestination(mlir::OpOperand &use);

/// Whether nothing sees the value of `use` afterwards.
bool isLastUse(mlir::OpOperand &use, const mlir::Liveness &liveness);

/// An array is unique if it was born so and every use before its last only
/// reads.
class Uniqueness {
public:
  /// The arguments in `granted` count as unique on entry to their loop.
  Uniqueness(mlir::func::FuncOp function, const mlir::Liveness &liveness,
             const llvm::DenseSet<mlir::OpOperand *> &granted = {});

  bool isUniqueAt(mlir::OpOperand &use) const {
    return isLastUse(use, liveness) && isUnique(use.get());
  }

private:
  bool isUnique(mlir::Value array) const;

  const mlir::Liveness &liveness;
  llvm::DenseSet<mlir::Value> maybeShared;
};

} // namespace mat

#endif // MATDIALECT_ANALYSIS_UNIQUENESS_H
