// Deciding how the trips of a loop are shared among threads.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Sharing.h"
#include "Dependence.h"

#include "MatDialect/IR/Schedule.h"
#include "MatDialect/Runtime/Threads.h"
#include "MatDialect/Transforms/Utils.h"

#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mat;
using namespace mat::loops;

/// Stands for any count that is not known.
static constexpr int64_t manyTrips = 1 << 20;

static int64_t estimateTrips(Value count) {
  APInt known;
  return matchPattern(count, m_ConstantInt(&known))
             ? std::min(known.getSExtValue(), manyTrips)
             : manyTrips;
}

static llvm::SetVector<Value> getInputs(Operation *op) {
  llvm::SetVector<Value> inputs(op->operand_begin(), op->operand_end());
  getUsedValuesDefinedAbove(op->getRegions(), inputs);
  return inputs;
}

/// Whether a caller may be looking at the elements of `array`, as Python is
/// when it lends its own.
static bool mayBeLent(Value array) {
  llvm::SetVector<Value> earlier;
  earlier.insert(array);
  for (size_t next = 0; next < earlier.size(); ++next) {
    Operation *op = earlier[next].getDefiningOp();
    if (isa_and_present<StoreOp, UpdateOp, GrowOp, CastOp>(op))
      earlier.insert(op->getOperand(0));
    else if (!op && !Value(earlier[next]).getParentBlock()->isEntryBlock())
      forEachIncoming(
          cast<BlockArgument>(earlier[next]),
          [&](OpOperand &incoming) { earlier.insert(incoming.get()); });
    else if (!isa_and_present<MapOp, FromElementsOp, UnshareOp>(op))
      return true;
  }
  return false;
}

namespace {
class Planner {
public:
  Planner(CFGLoop &loop, const Loops &loops, ThreadSafety &safety)
      : loop(loop), loops(loops), safety(safety), counter(getCounter(loop)),
        sharing{counter, loop.getLoopPredecessor(), loop.getLoopLatch()} {}

  std::optional<Sharing> plan() {
    // Beside this, handing a trip's results over costs little.
    constexpr int64_t minCostAhead = 10'000;
    sharing.blocks = llvm::to_vector(loop.getBlocks().drop_front());
    if (estimateTrips(counter.getCount()) * estimateTrip() <
        runtime::minParallelWork)
      return std::nullopt;
    StringRef obstacle = findObstacle();
    if (obstacle.empty())
      return sharing;
    findRest();
    if (estimateTrip() >= minCostAhead)
      return sharing;
    remarkMissed(counter.getLoc(), "mat-parallelize",
                 "the loop stays on one thread, because " + obstacle);
    return std::nullopt;
  }

private:
  /// Calls `visit` with each operation that threads would run.
  void forEachShared(function_ref<void(Operation &)> visit) {
    for (Block *block : sharing.blocks)
      for (Operation &op : llvm::make_range(
               block->begin(), sharing.rest && sharing.rest->getBlock() == block
                                   ? sharing.rest->getIterator()
                                   : block->end()))
        visit(op);
  }

  int64_t estimateTrip() {
    constexpr int64_t costOfRuntime = 200;
    int64_t total = 1;
    forEachShared([&](Operation &op) {
      int64_t cost = isa<func::CallOp>(op) ? manyTrips
                     : isa<BuiltinOp, IndexOp, AssignOp>(op)
                         ? costOfRuntime
                         : estimateCost(&op) + isa<arith::CmpIOp>(op);
      auto multiply = [&](int64_t trips) {
        cost = std::min(cost * trips, manyTrips);
      };
      if (auto builtin = dyn_cast<BuiltinOp>(op);
          builtin && counter->hasAttr(parforAttribute))
        multiply(manyTrips);
      for (Value extent : isElementLoop(&op) && !op.hasAttr(rareAttribute)
                              ? getLoopExtents(&op)
                              : ValueRange())
        multiply(estimateTrips(extent));
      for (CFGLoop *inner = loops.getLoopFor(op.getBlock()); inner != &loop;
           inner = inner->getParentLoop()) {
        auto header = dyn_cast<ForOp>(inner->getHeader()->getTerminator());
        multiply(header ? estimateTrips(header.getCount()) : manyTrips);
      }
      total += cost;
    });
    return total;
  }

  /// An exit that raises an error is only a way of giving up.
  bool leavesEarly(Operation *op) {
    return llvm::any_of(op->getSuccessors(), [&](Block *next) {
      return !loop.contains(next) && !isa<UnreachableOp>(next->getTerminator());
    });
  }

  /// The runtime would close the gaps of a padded array in every thread at
  /// once.
  bool canRunOnThreads(Operation *op) {
    return safety.holdsOf(op) && !leavesEarly(op) &&
           llvm::none_of(getInputs(op), [&](Value input) {
             auto array = dyn_cast<ArrayType>(input.getType());
             bool isOuter = isInvariant(input, loop) ||
                            input.getParentBlock() == loop.getHeader();
             return !isa<GuardOp>(op) && isOuter &&
                    (isa<ListType>(input.getType()) ||
                     (array && array.getPadded()));
           });
  }

  /// Why threads cannot do whole trips, if they cannot.
  StringRef findObstacle() {
    Dependences dependences(loop);
    bool isSafe = true, isSimple = loop.isInnermost();
    sharing.mayGiveUp = loop.getExitingBlock() != loop.getHeader();
    for (Block *block : loop.getBlocks())
      for (Operation &op : *block) {
        isSafe &= &op == counter || canRunOnThreads(&op);
        sharing.mayGiveUp |= mayFail(&op) || isa<GuardOp>(op);
        bool usesBox =
            llvm::any_of(op.getOperandTypes(), llvm::IsaPred<BoxType>);
        sharing.mayGiveUp |= usesBox;
        isSimple &= !isa<BoxOp, CastOp>(op) && !isElementLoop(&op);
      }
    if (!isSafe)
      return "it may print, draw random numbers, call a handle, use a struct "
             "or stop early";
    if (!dependences.others.empty())
      return "each trip uses a value that the one before has left";
    if (!dependences.areTripsIndependent())
      return "a trip may use an element that another writes";
    if (sharing.mayGiveUp &&
        llvm::any_of(dependences.targets, [&](const Target &target) {
          return target.isRead() ||
                 mayBeLent(getIncoming(target.array, sharing.entry).get());
        }))
      return "a trip that failed could not be done again";
    for (const Target &target : dependences.targets)
      llvm::append_range(sharing.versions, target.versions);
    if (isSimple && !sharing.mayGiveUp && !dependences.targets.empty())
      sharing.fixedCost = estimateTrip();
    return "";
  }

  /// Finds the longest start of the body that needs nothing from earlier trips.
  void findRest() {
    DenseSet<Value> handedOn(llvm::from_range,
                             loop.getHeader()->getArguments());
    handedOn.erase(counter.getTrip());
    auto isAhead = [&](Operation &op) {
      return canRunOnThreads(&op) &&
             (isa<GuardOp>(op) ||
              llvm::none_of(getInputs(&op), [&](Value input) {
                return handedOn.contains(input);
              }));
    };
    for (Operation &op : loop.getHeader()->without_terminator())
      handedOn.insert_range(op.getResults());

    // It must end where every trip passes, and once.
    auto isOnEveryTrip = [&](Block *block) {
      return loops.getLoopFor(block) == &loop &&
             loops.dominance.dominates(block, sharing.latch);
    };
    sharing.rest = sharing.latch->getTerminator();
    for (Block *block : sharing.blocks) {
      auto found = llvm::find_if_not(*block, isAhead);
      if (found == block->end())
        continue;
      Operation *stop = &*found;
      while (!isOnEveryTrip(stop->getBlock()))
        stop = loops.dominance.getDomTree(stop->getParentRegion())
                   .getNode(stop->getBlock())
                   ->getIDom()
                   ->getBlock()
                   ->getTerminator();
      if (loops.dominance.dominates(stop, sharing.rest))
        sharing.rest = stop;
    }
    llvm::erase_if(sharing.blocks, [&](Block *block) {
      return loops.dominance.properlyDominates(sharing.rest->getBlock(), block);
    });
    sharing.mayGiveUp = true;
  }

  CFGLoop &loop;
  const Loops &loops;
  ThreadSafety &safety;
  ForOp counter;
  Sharing sharing;
};
} // namespace

std::optional<Sharing> loops::planSharing(CFGLoop &loop, const Loops &loops,
                                          ThreadSafety &safety) {
  ForOp counter = getCounter(loop);
  if (!counter || !isa<cf::BranchOp>(loop.getLoopLatch()->back()) ||
      !matchPattern(getIncoming(cast<BlockArgument>(counter.getTrip()),
                                loop.getLoopPredecessor())
                        .get(),
                    m_Zero()))
    return std::nullopt;
  return Planner(loop, loops, safety).plan();
}
