// Keeping in a register an element that every trip updates.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//   for j = i+1:n                        t = a(i);
//     a(i) = a(i) + f(a(j));     ->      for j = i+1:n, t = t + f(a(j)); end
//                                        a(i) = t;
//
// LLVM does this itself unless the loop also touches other elements of the
// array.

#include "Dependence.h"

#include "MatDialect/Transforms/Utils.h"

using namespace mlir;
using namespace mat;
using namespace mat::loops;

static ValueRange getIndices(Operation *access) {
  auto load = dyn_cast<LoadOp>(access);
  return load ? load.getIndices() : cast<StoreOp>(access).getIndices();
}

static bool isZero(const LinearForm &form) {
  return !form.isLost && form.terms.empty() && form.constant == 0;
}

/// Whether `gap` is zero on no trip, because it starts and moves away from zero
/// or ends before it gets there.
static bool avoidsZero(const LinearForm &gap, ForOp counter) {
  int64_t slope = gap.getFactor(counter.getTrip());
  auto getSign = [](const LinearForm &form) {
    return form.isLost || !form.terms.empty()
               ? 0
               : (form.constant > 0) - (form.constant < 0);
  };
  LinearForm first = gap - LinearForm::of(counter.getTrip()) * slope;
  if (getSign(first) && getSign(first) * slope >= 0)
    return true;
  auto range = counter.getCount().getDefiningOp<TripCountOp>();
  APInt step;
  if (!range || !matchPattern(range.getStep(), m_ConstantInt(&step)) ||
      !step.abs().isOne())
    return false;
  LinearForm lastTrip =
      (LinearForm::of(range.getStop()) - LinearForm::of(range.getStart())) *
      step.getSExtValue();
  return getSign(first + lastTrip * slope) * slope < 0;
}

namespace {
class Promoter {
public:
  Promoter(const CFGLoop &loop, const Target &target)
      : counter(getCounter(loop)) {
    for (Operation &op : *counter.getBody())
      if (isa<LoadOp, StoreOp>(op) &&
          target.versions.contains(op.getOperand(0)))
        accesses.push_back(&op);
    isComplete = accesses.size() == target.accesses.size();
  }

  /// For each element that can be promoted, the accesses to it.
  SmallVector<SmallVector<Operation *>> findElements(const CFGLoop &loop) {
    SmallVector<SmallVector<Operation *>> elements;
    DenseSet<Operation *> seen;
    for (Operation *store :
         isComplete ? ArrayRef(accesses) : ArrayRef<Operation *>()) {
      if (!isa<StoreOp>(store) || seen.contains(store) ||
          !llvm::all_of(getIndices(store),
                        [&](Value index) { return isInvariant(index, loop); }))
        continue;
      auto same = llvm::filter_to_vector(accesses, [&](Operation *other) {
        return llvm::all_of(getGaps(store, other), isZero);
      });
      seen.insert_range(same);
      if (same.size() < accesses.size() &&
          llvm::all_of(accesses, [&](Operation *other) {
            return llvm::is_contained(same, other) ||
                   llvm::any_of(getGaps(store, other),
                                [&](const LinearForm &gap) {
                                  return avoidsZero(gap, counter);
                                });
          }))
        elements.push_back(same);
    }
    return elements;
  }

private:
  static SmallVector<LinearForm> getGaps(Operation *a, Operation *b) {
    if (getIndices(a).size() != getIndices(b).size()) {
      LinearForm unknown;
      unknown.isLost = true;
      return {unknown};
    }
    return llvm::map_to_vector(llvm::zip(getIndices(a), getIndices(b)),
                               [](auto pair) {
                                 return LinearForm::of(std::get<1>(pair)) -
                                        LinearForm::of(std::get<0>(pair));
                               });
  }

  ForOp counter;
  SmallVector<Operation *> accesses;
  bool isComplete;
};
} // namespace

/// Lets a loop without trips go around the header, whose exit gets a block of
/// its own. Gives the branches into the header and out of that block.
static std::pair<Operation *, Operation *> isolate(const CFGLoop &loop) {
  ForOp counter = getCounter(loop);
  Block *header = loop.getHeader();
  Operation *entry =
      splitEdge(*llvm::find_if(header->getUses(), [&](BlockOperand &edge) {
        return !loop.contains(edge.getOwner()->getBlock());
      }))->getTerminator();
  Block *join = splitEdge(counter->getBlockOperands()[1]);
  Operation *leave = splitEdge(counter->getBlockOperands()[1])->getTerminator();
  for (BlockArgument argument : header->getArguments()) {
    argument.replaceUsesWithIf(
        join->addArgument(argument.getType(), argument.getLoc()),
        [&](OpOperand &use) {
          return !loop.contains(header->getParent()->findAncestorBlockInRegion(
              *use.getOwner()->getBlock()));
        });
    leave->insertOperands(leave->getNumOperands(), argument);
  }
  Block *before = entry->getBlock(), *enter = before->splitBlock(entry);
  OpBuilder builder = OpBuilder::atBlockEnd(before);
  Location loc = counter.getLoc();
  Value runs = arith::CmpIOp::create(
      builder, loc, arith::CmpIPredicate::slt,
      entry->getOperand(cast<BlockArgument>(counter.getTrip()).getArgNumber()),
      counter.getCount());
  cf::CondBranchOp::create(builder, loc, runs, enter, ValueRange(), join,
                           entry->getOperands());
  return {entry, leave};
}

bool loops::promoteElements(const CFGLoop &loop) {
  if (loop.getNumBlocks() != 2)
    return false;
  hoistIntegers(loop);
  SmallVector<std::pair<BlockArgument, SmallVector<Operation *>>> elements;
  for (const Target &target : Dependences(loop).targets)
    for (SmallVector<Operation *> &accesses :
         Promoter(loop, target).findElements(loop))
      elements.emplace_back(target.array, accesses);
  if (elements.empty())
    return false;
  Operation *back = loop.getLoopLatch()->getTerminator();
  auto [entry, leave] = isolate(loop);
  for (const auto &[array, accesses] : elements) {
    Operation *store = *llvm::find_if(accesses, llvm::IsaPred<StoreOp>);
    auto indices = llvm::to_vector(getIndices(store));
    Location loc = store->getLoc();
    unsigned position = array.getArgNumber();
    OpBuilder builder(entry);
    Value first =
        LoadOp::create(builder, loc, entry->getOperand(position), indices);
    entry->insertOperands(entry->getNumOperands(), first);
    Value carried = loop.getHeader()->addArgument(first.getType(), loc),
          current = carried;
    for (Operation *access : accesses) {
      if (auto write = dyn_cast<StoreOp>(access))
        current = write.getValue();
      access->getResult(0).replaceAllUsesWith(
          isa<StoreOp>(access) ? access->getOperand(0) : current);
      access->erase();
    }
    back->insertOperands(back->getNumOperands(), current);
    builder.setInsertionPoint(leave);
    leave->setOperand(position,
                      StoreOp::create(builder, loc, leave->getOperand(position),
                                      indices, carried));
  }
  return true;
}
