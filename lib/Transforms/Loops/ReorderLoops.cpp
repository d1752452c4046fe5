// --mat-reorder-loops.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//   for i = 1:m                          for j = 1:n
//     for j = 1:n                          for k = 1:4:p
//       for k = 1:p               ->         for i = 1:m
//         C(i,j) += A(i,k) * B(k,j)            C(i,j) += ... four times
//
// Each element sees the same operations in the same order. The nest must be
// perfect and unable to fail, so that nothing else can tell.

#include "Dependence.h"

#include "MatDialect/IR/Schedule.h"
#include "MatDialect/Transforms/Outline.h"
#include "MatDialect/Transforms/Passes.h"
#include "MatDialect/Transforms/Utils.h"

using namespace mlir;
using namespace mat;
using namespace mat::loops;

namespace mat {
#define GEN_PASS_DEF_REORDERLOOPSPASS
#include "MatDialect/Transforms/Passes.h.inc"
} // namespace mat

static bool isShort(ForOp counter) {
  APInt count;
  return matchPattern(counter.getCount(), m_ConstantInt(&count)) &&
         count.slt(8);
}

/// Whether `loop` only computes scalars and stores them, and runs to its end.
static bool isPlain(const CFGLoop &loop) {
  return loop.getExitingBlock() == loop.getHeader() &&
         llvm::all_of(loop.getBlocks(), [](Block *block) {
           return llvm::all_of(*block, [](Operation &op) {
             return isa<StoreOp, ForOp>(op) ||
                    (isMemoryEffectFree(&op) &&
                     !isa<BoxOp, UnboxOp, CastOp>(op));
           });
         });
}

/// Whether all that `outer` does happens inside `inner`, but for arithmetic
/// that could be repeated there.
static bool isPerfect(const CFGLoop &outer, const CFGLoop &inner) {
  ForOp counter = getCounter(outer), nested = getCounter(inner);
  if (!counter || outer.getSubLoops().size() != 1 ||
      outer.getNumBlocks() != inner.getNumBlocks() + 3 ||
      counter.getBody() != inner.getLoopPredecessor() ||
      nested.getExit() != outer.getLoopLatch() ||
      outer.getExitingBlock() != outer.getHeader() ||
      &outer.getHeader()->front() != counter)
    return false;
  auto canSink = [&](Operation &op) {
    auto load = dyn_cast<LoadOp>(op);
    return isMemoryEffectFree(&op) && op.getNumRegions() == 0 &&
           !isa<BoxOp, UnboxOp, CastOp>(op) &&
           llvm::all_of(op.getOperands(), [&](Value operand) {
             return operand == counter.getTrip() ||
                    isInvariant(operand, outer) ||
                    (operand.getDefiningOp() &&
                     !(load && operand == load.getArray()));
           });
  };
  Operation *next =
      getIncoming(cast<BlockArgument>(counter.getTrip()), outer.getLoopLatch())
          .get()
          .getDefiningOp();
  // The inner loop carries just what the outer one does.
  auto isHandedOn = [&](BlockArgument argument) {
    if (argument == nested.getTrip())
      return true;
    auto own =
        dyn_cast<BlockArgument>(getIncoming(argument, counter.getBody()).get());
    return own && own.getOwner() == outer.getHeader() &&
           own != counter.getTrip() &&
           getIncoming(own, outer.getLoopLatch()).get() == argument &&
           llvm::count_if(own.getUsers(), [&](Operation *user) {
             return user != counter && outer.contains(user->getBlock());
           }) == 1;
  };
  return llvm::all_of(counter.getBody()->without_terminator(), canSink) &&
         llvm::all_of(outer.getLoopLatch()->without_terminator(),
                      [&](Operation &op) { return &op == next; }) &&
         isa<cf::BranchOp>(counter.getBody()->back()) &&
         outer.getHeader()->getNumArguments() ==
             inner.getHeader()->getNumArguments() &&
         llvm::all_of(inner.getHeader()->getArguments(), isHandedOn);
}

/// Whether `largest` is only ever raised to magnitudes, as in a test of
/// convergence. No order of those changes it.
static bool isRunningMaximum(BlockArgument largest, const CFGLoop &loop) {
  auto isMagnitude = [](Value value) {
    auto kernel = value.getDefiningOp<KernelOp>();
    return kernel && kernel.getName() == "abs";
  };
  Value next = getIncoming(largest, loop.getLoopLatch()).get();
  auto users = llvm::filter_to_vector(largest.getUsers(), [&](Operation *user) {
    return !isa<ForOp>(user) && loop.contains(user->getBlock());
  });
  if (!next.hasOneUse())
    return false;
  if (auto kernel = next.getDefiningOp<KernelOp>())
    return kernel.getName() == "max" && users.size() == 1 &&
           users.front() == kernel &&
           llvm::any_of(kernel.getOperands(), isMagnitude);
  auto choice = next.getDefiningOp<arith::SelectOp>();
  auto test =
      choice ? choice.getCondition().getDefiningOp<arith::CmpFOp>() : nullptr;
  return test && users.size() == 2 && test->hasOneUse() &&
         test.getPredicate() == arith::CmpFPredicate::OGT &&
         test.getRhs() == largest && choice.getFalseValue() == largest &&
         test.getLhs() == choice.getTrueValue() && isMagnitude(test.getLhs());
}

/// `if x > m, m = x; end` needs no branch.
static void selectLarger(cf::CondBranchOp branch) {
  auto test = branch.getCondition().getDefiningOp<arith::CmpFOp>();
  auto yes = dyn_cast<cf::BranchOp>(branch.getTrueDest()->front()),
       no = dyn_cast<cf::BranchOp>(branch.getFalseDest()->front());
  if (!test || !yes || !no || branch->getNumOperands() > 1 ||
      yes.getDest() != no.getDest() || yes->getNumOperands() != 1 ||
      yes.getOperand(0) != test.getLhs() || no.getOperand(0) != test.getRhs())
    return;
  IRRewriter rewriter(branch);
  Value larger = arith::SelectOp::create(rewriter, branch.getLoc(), test,
                                         test.getLhs(), test.getRhs());
  rewriter.replaceOpWithNewOp<cf::BranchOp>(branch, yes.getDest(), larger);
}

namespace {
/// Perfectly nested loops that may run in any order, the outermost first.
class Nest {
public:
  explicit Nest(CFGLoop *innermost) : loops{innermost} {
    if (!llvm::all_of(Dependences(*innermost).others, [&](BlockArgument other) {
          return isRunningMaximum(other, *innermost);
        }))
      return;
    constexpr size_t maxDepth = 4;
    for (CFGLoop *outer = innermost->getParentLoop();
         outer && loops.size() < maxDepth && isPerfect(*outer, *loops.front());
         outer = outer->getParentLoop()) {
      hoistIntegers(*outer);
      loops.insert(loops.begin(), outer);
      if (llvm::any_of(loops,
                       [&](CFGLoop *loop) {
                         return !isInvariant(getCounter(*loop).getCount(),
                                             *outer);
                       }) ||
          !Dependences(*outer).arePermutable(getTrips())) {
        loops.erase(loops.begin());
        break;
      }
    }
  }

  void interchange() {
    // Of equal loops the innermost stays.
    size_t best = loops.size() - 1;
    SmallVector<Value> trips = getTrips();
    for (size_t level : llvm::reverse(llvm::seq(best)))
      if (!isShort(getCounter(*loops[level])) &&
          rateAsInnermost(trips[level]) > rateAsInnermost(trips[best]))
        best = level;
    if (best + 1 == loops.size())
      return;
    sinkArithmetic();
    SmallVector<SmallVector<OpOperand *>> uses = llvm::map_to_vector(
        trips, [&](Value trip) { return getUsesInBody(trip); });
    auto counts = llvm::map_to_vector(loops, [](CFGLoop *loop) -> Value {
      return getCounter(*loop).getCount();
    });
    std::rotate(&uses[best], &uses[best + 1], uses.end());
    std::rotate(&counts[best], &counts[best + 1], counts.end());
    for (auto [loop, trip, count, readers] :
         llvm::zip(loops, trips, counts, uses)) {
      getCounter(*loop).getCountMutable().assign(count);
      for (OpOperand *use : readers)
        use->set(trip);
    }
  }

  /// Several trips of the next loop in one body save the loads and stores of an
  /// element that they all add to, or overlap recurrences that wait on
  /// themselves.
  bool isWorthJamming() {
    constexpr size_t maxSize = 60;
    size_t size = 0;
    for (Block *block : loops.back()->getBlocks())
      size += block->getOperations().size();
    if (loops.size() < 2 || size > maxSize ||
        isShort(getCounter(*loops.back())) ||
        isShort(getCounter(*loops.end()[-2])))
      return false;
    Dependences inner(*loops.back());
    return llvm::any_of(inner.targets, [&](const Target &target) {
      return target.isRead() &&
             (!inner.isSliced(target) || isAccumulated(target));
    });
  }

  /// A copy of the two innermost loops does the outer trips four at a time, and
  /// leaves the rest to the original. It invalidates the loops around.
  void jam() {
    constexpr int64_t factor = 4;
    sinkArithmetic();
    CFGLoop &outer = *loops.end()[-2], &inner = *loops.back();
    ForOp counter = getCounter(outer), nested = getCounter(inner);
    Location loc = counter.getLoc();
    Operation *entry = outer.getLoopPredecessor()->getTerminator();
    OpBuilder builder(entry);
    auto integer = [&](int64_t value) {
      return getInteger(builder, loc, value);
    };
    Value groups = arith::DivUIOp::create(builder, loc, counter.getCount(),
                                          integer(factor));
    Value done = arith::MulIOp::create(builder, loc, groups, integer(factor));

    IRMapping copy;
    SmallVector<Block *> frame{outer.getHeader(), counter.getBody(),
                               inner.getHeader(), outer.getLoopLatch()};
    cloneBlocks(frame, outer.getHeader(), copy);
    SmallVector<Block *> body = llvm::to_vector(inner.getBlocks().drop_front());
    Operation *link = copy.lookup(inner.getHeader())->getTerminator();

    auto carried = llvm::to_vector_of<Value>(
        copy.lookup(inner.getHeader())->getArguments());
    for (int64_t k : llvm::seq(factor)) {
      IRMapping step = copy;
      builder.setInsertionPoint(
          copy.lookup(counter.getBody())->getTerminator());
      constexpr auto noWrap = arith::IntegerOverflowFlags::nsw;
      Value first =
          arith::MulIOp::create(builder, loc, copy.lookup(counter.getTrip()),
                                integer(factor), noWrap);
      step.map(inner.getHeader()->getArguments(), carried);
      step.map(nested.getTrip(), copy.lookup(nested.getTrip()));
      step.map(counter.getTrip(), builder.createOrFold<arith::AddIOp>(
                                      loc, first, integer(k), noWrap));
      cloneBlocks(body, outer.getHeader(), step);
      link->setSuccessor(step.lookup(nested.getBody()), 0);
      if (k > 0)
        link->setOperands({});
      link = step.lookup(inner.getLoopLatch())->getTerminator();
      carried = llvm::to_vector(link->getOperands());
    }

    auto jammed = cast<ForOp>(copy.lookup(outer.getHeader())->getTerminator());
    jammed.getCountMutable().assign(groups);
    jammed->setSuccessor(outer.getHeader(), 1);
    auto rest = llvm::to_vector_of<Value>(jammed->getBlock()->getArguments());
    rest[cast<BlockArgument>(counter.getTrip()).getArgNumber()] = done;
    jammed.getExitOperandsMutable().assign(rest);
    for (BlockOperand &edge : entry->getBlockOperands())
      if (edge.get() == outer.getHeader())
        edge.set(jammed->getBlock());
  }

private:
  SmallVector<Value> getTrips() const {
    return llvm::map_to_vector(loops, [](CFGLoop *loop) -> Value {
      return getCounter(*loop).getTrip();
    });
  }

  /// Whether each trip of the second innermost loop visits the same elements.
  bool isAccumulated(const Target &target) const {
    Value outer = getTrips().end()[-2];
    return llvm::all_of(target.accesses, [&](const Access &access) {
      return llvm::all_of(access.indices, [&](const LinearForm &index) {
        return llvm::all_of(index.terms, [&](auto term) {
          return term.first != outer &&
                 (isa<BlockArgument>(term.first) ||
                  isInvariant(term.first, *loops.front()));
        });
      });
    });
  }

  SmallVector<OpOperand *> getUsesInBody(Value trip) const {
    return llvm::filter_to_vector(
        llvm::make_pointer_range(trip.getUses()), [&](OpOperand *use) {
          return !isa<ForOp>(use->getOwner()) &&
                 !increments.contains(use->getOwner());
        });
  }

  /// Accesses that `trip` walks along a column, less those that it takes
  /// across.
  int rateAsInnermost(Value trip) const {
    int rating = 0;
    auto rate = [&](ArrayType type, ValueRange indices) {
      size_t first = indices.size() > 1 && type.getShape().front() == 1;
      for (auto [dim, index] : llvm::enumerate(indices))
        if (int64_t stride = LinearForm::of(index).getFactor(trip))
          rating += dim == first && std::abs(stride) == 1 ? 1 : -2;
    };
    for (Block *block : loops.front()->getBlocks())
      block->walk([&](Operation *op) {
        if (auto load = dyn_cast<LoadOp>(op))
          rate(load.getArray().getType(), load.getIndices());
        else if (auto store = dyn_cast<StoreOp>(op))
          rate(store.getType(), store.getIndices());
      });
    return rating;
  }

  /// Leaves nothing outside the innermost body but counting.
  void sinkArithmetic() {
    if (!increments.empty())
      return;
    Block *body = getCounter(*loops.back()).getBody();
    for (CFGLoop *loop : llvm::reverse(loops)) {
      ForOp counter = getCounter(*loop);
      if (counter.getBody() != body)
        body->getOperations().splice(body->begin(),
                                     counter.getBody()->getOperations(),
                                     counter.getBody()->begin(),
                                     counter.getBody()->back().getIterator());
      OpOperand &next = getIncoming(cast<BlockArgument>(counter.getTrip()),
                                    loop->getLoopLatch());
      Operation *shared = next.get().getDefiningOp();
      OpBuilder builder(next.getOwner());
      next.set(arith::AddIOp::create(builder, counter.getLoc(),
                                     counter.getTrip(),
                                     getInteger(builder, counter.getLoc(), 1)));
      increments.insert(next.get().getDefiningOp());
      if (shared->use_empty())
        shared->erase();
    }
  }

  SmallVector<CFGLoop *, 4> loops;
  SmallPtrSet<Operation *, 4> increments;
};

struct ReorderLoopsPass : mat::impl::ReorderLoopsPassBase<ReorderLoopsPass> {
  void runOnOperation() override {
    for (func::FuncOp function : getOperation().getOps<func::FuncOp>())
      if (!function.getOps<StoreOp>().empty() &&
          !function.getOps<ForOp>().empty())
        run(function);
  }

  static bool isCandidate(CFGLoop *loop) {
    ForOp counter = getCounter(*loop);
    return counter && loop->isInnermost() &&
           !counter->hasAttr(fallbackAttribute) &&
           &loop->getHeader()->front() == counter &&
           isa<cf::BranchOp>(loop->getLoopLatch()->back()) && isPlain(*loop);
  }

  static void run(func::FuncOp function) {
    llvm::for_each(llvm::to_vector(function.getOps<cf::CondBranchOp>()),
                   selectLarger);
    cleanUp(function);
    reorder(function);
    cleanUp(function);
    {
      Loops loops(function);
      llvm::for_each(llvm::filter_to_vector(loops.getAll(), isCandidate),
                     [](CFGLoop *loop) { promoteElements(*loop); });
    }
    Loops loops(function);
    llvm::for_each(llvm::filter_to_vector(loops.getAll(), isCandidate),
                   markIfIndependent);
  }

  static void reorder(func::FuncOp function) {
    Loops loops(function);
    SmallVector<Nest> jams;
    for (CFGLoop *loop : llvm::filter_to_vector(loops.getAll(), isCandidate)) {
      Nest nest(loop);
      nest.interchange();
      if (nest.isWorthJamming())
        jams.push_back(nest);
    }
    llvm::for_each(jams, std::mem_fn(&Nest::jam));
  }

  static void markIfIndependent(CFGLoop *loop) {
    Dependences dependences(*loop);
    if (llvm::all_of(dependences.targets,
                     [&](const Target &target) {
                       return dependences.isSliced(target);
                     }) &&
        llvm::none_of(dependences.others,
                      [](Value other) { return isCounted(other.getType()); }))
      getCounter(*loop)->setAttr(
          independentAttribute,
          UnitAttr::get(loop->getHeader()->getParent()->getContext()));
  }
};
} // namespace
