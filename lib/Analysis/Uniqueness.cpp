// Which arrays have no other reference.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "MatDialect/Analysis/Uniqueness.h"

#include "MatDialect/Analysis/Loops.h"

using namespace mlir;
using namespace mat;

BlockArgument mat::getDestination(OpOperand &use) {
  auto branch = dyn_cast<BranchOpInterface>(use.getOwner());
  return branch ? branch.getSuccessorBlockArgument(use.getOperandNumber())
                      .value_or(nullptr)
                : nullptr;
}

bool mat::isLastUse(OpOperand &use, const Liveness &liveness) {
  Operation *user = use.getOwner();
  if (BlockArgument destination = getDestination(use)) {
    Block *target = destination.getOwner();
    return !liveness.getLiveIn(target).contains(use.get()) &&
           llvm::count_if(user->getOpOperands(), [&](OpOperand &other) {
             BlockArgument also = getDestination(other);
             return other.get() == use.get() && also &&
                    also.getOwner() == target;
           }) == 1;
  }
  return liveness.isDeadAfter(use.get(), user) &&
         llvm::count_if(use.get().getUsers(), [&](Operation *other) {
           return user->isAncestor(other);
         }) == 1;
}

Uniqueness::Uniqueness(func::FuncOp function, const Liveness &liveness,
                       const DenseSet<OpOperand *> &granted)
    : liveness(liveness) {
  SmallVector<BlockArgument> arguments;
  for (Block &block : llvm::drop_begin(function.getBody()))
    llvm::copy_if(
        block.getArguments(), std::back_inserter(arguments),
        [](Value argument) { return isa<ArrayType>(argument.getType()); });
  for (bool changed = true; changed;) {
    changed = false;
    for (BlockArgument argument : arguments)
      forEachIncoming(argument, [&](OpOperand &incoming) {
        if (!granted.contains(&incoming) && !isUniqueAt(incoming))
          changed |= maybeShared.insert(argument).second;
      });
  }
}

bool Uniqueness::isUnique(Value array) const {
  Operation *op = array.getDefiningOp();
  bool isBornSo =
      !op ? !array.getParentBlock()->isEntryBlock() &&
                !maybeShared.contains(array)
      : isa<GrowOp, CastOp>(op)
          ? isUniqueAt(op->getOpOperand(0))
          : isa<MapOp, FromElementsOp, UnshareOp, StoreOp, UpdateOp>(op);
  return isBornSo && llvm::all_of(array.getUses(), [&](OpOperand &use) {
           return isa<LoadOp, DimOp, GuardOp>(use.getOwner()) ||
                  isLastUse(use, liveness);
         });
}
